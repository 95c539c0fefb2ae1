"""The table of scenes: for each route, the scene that it leads to and what that scene is given.

Each module is imported only when it is wanted. Two budgets need that: the time from power-on to
the title, and the heap, which cannot hold the code of the menus beside a level.
"""

from picoslope.game import routes
from picoslope.game.scenes.base import Scene
from picoslope.game.shared import Shared
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.game.storage.catalogue import Catalogue
    from picoslope.game.storage.saves import Saves


def make_scene(route: routes.Route, shared: Shared) -> Scene:
    shared.remember(route)
    board, assets, font, sound = shared.board, shared.assets, shared.font, shared.sound

    if isinstance(route, routes.ToTitle):
        from picoslope.game.scenes.title import Title

        return Title(assets, font, shared.scenery, sound, board.stuck_buttons, route.demo_turn)
    if isinstance(route, routes.ToDemo):
        from picoslope.game.scenes.loading_demo import LoadingDemo

        return LoadingDemo(shared, route.turn)
    if isinstance(route, routes.ToMenu):
        from picoslope.game.scenes.menu import Menu

        catalogue, saves = _catalogue(shared), _saves(shared)
        return Menu(catalogue, saves, font, sound, shared.level, route.item, board.can_quit)
    if isinstance(route, routes.ToLevelMenu):
        return _level_menu(route.level, shared)
    if isinstance(route, routes.ToLevel):
        from picoslope.game.scenes.loading import LoadingLevel

        return LoadingLevel(shared, route.level)
    if isinstance(route, routes.ToResults):
        from picoslope.game.scenes.results import Results

        return Results(assets, _catalogue(shared), _saves(shared), font, sound, route)
    if isinstance(route, routes.ToEnding):
        from picoslope.game.scenes.ending import Ending

        return Ending(assets, _catalogue(shared), _saves(shared), font, shared.scenery, sound)
    if isinstance(route, routes.ToEndlessMenu):
        from picoslope.game.scenes.endless_menu import EndlessMenu

        return EndlessMenu(assets, _saves(shared), font, sound, shared.seed, route)
    if isinstance(route, routes.ToEndless):
        from picoslope.game.scenes.endless import Endless

        saves = _saves(shared)
        return Endless(assets, saves, board.after_loading, font, sound, shared.pad, route.seed)
    if isinstance(route, routes.ToLab):
        from picoslope.game.scenes.lab import Lab

        return Lab(assets, font, sound)
    if isinstance(route, routes.ToSettings):
        from picoslope.game.scenes.settings import Settings

        return Settings(_saves(shared), shared.troubles, board.adjust, font, sound)
    raise ValueError(f"no scene is known for {type(route).__name__}")


def apply_settings(shared: Shared) -> None:
    """At power-on, make the saved settings take effect."""
    _saves(shared).load().apply(shared.sound, shared.board.adjust)


def _level_menu(level: str, shared: Shared) -> Scene:
    from picoslope.game.storage.catalogue import is_own

    catalogue = _catalogue(shared)
    font, sound = shared.font, shared.sound
    if not is_own(level):
        from picoslope.game.scenes.campaign_menu import CampaignMenu

        saves = _saves(shared)
        return CampaignMenu(shared.assets, catalogue, saves, font, sound, level, shared.invited)
    if catalogue.own_levels():
        from picoslope.game.scenes.own_levels import OwnLevels

        return OwnLevels(catalogue, _saves(shared), font, sound, level)
    return make_scene(routes.ToMenu(), shared)


def _catalogue(shared: Shared) -> "Catalogue":
    from picoslope.game.storage.catalogue import Catalogue

    return Catalogue(shared.assets, shared.troubles.left_out)


def _saves(shared: Shared) -> "Saves":
    from picoslope.game.storage.saves import Saves

    return Saves(shared.board.saves(), shared.troubles)
