"""Makes each scene. Code takes RAM, so a scene's module is imported only when it is wanted."""

from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.scene import (
    DEMO,
    ENDLESS,
    LAB,
    LOBBY,
    MENU,
    PLAY,
    RESULTS,
    SELECT,
    SETTINGS,
    Scene,
)

if TYPE_CHECKING:
    from typing import Any

    from picoslope.game.loop import Game


def make_scene(game: "Game", scene: int, news: "Any") -> Scene:  # noqa: ANN401
    if scene == MENU:
        from picoslope.game.menu import Menu

        return Menu(game, news)
    if scene == SELECT:
        from picoslope.game.select import select_level

        return select_level(game)
    if scene == PLAY:
        from picoslope.game.launch import launch

        return launch(game) or make_scene(game, SELECT, None)
    if scene == RESULTS:
        from picoslope.game.results import Results

        return Results(game, *news)
    if scene == LOBBY:
        from picoslope.game.lobby import Lobby

        return Lobby(game, news)
    if scene == ENDLESS:
        from picoslope.game.endless import Endless

        return Endless(game)
    if scene == LAB:
        from picoslope.game.lab import Lab

        return Lab(game)
    if scene == SETTINGS:
        from picoslope.game.settings import Settings

        return Settings(game)
    if scene == DEMO:
        from picoslope.game.demo import start_demo

        return start_demo(game, news) or make_scene(game, -1, news + 1)
    from picoslope.game.title import Title

    return Title(game, news or 0)
