"""The table of scenes: for each route, the scene that it leads to and what that scene is given.

The heap holds one scene's code at a time. So each is imported only when it is wanted, and this
module, with the code that reads the saves, is dropped before that for play is loaded.
"""

from picoslope.engine.tuning import Tuning
from picoslope.game import routes
from picoslope.game.routes import Scene
from picoslope.game.shared import Shared
from picoslope.game.storage.catalogue import Catalogue, is_own, path_of, title_of
from picoslope.game.storage.saves import Saves
from picoslope.game.troubles import Troubles


def follow(route: routes.Route, shared: Shared) -> Scene | routes.Route:
    """The scene that a route leads to, or the next route on the way."""
    shared.remember(route)
    if not shared.has_settings:  # at power-on
        shared.has_settings = True
        _saves(shared).load().apply(shared.sound, shared.board.adjust)
    board, assets, font, sound = shared.board, shared.assets, shared.font, shared.sound

    if isinstance(route, routes.ToTitle):
        from picoslope.game.scenes.title import Title

        return Title(assets, font, shared.scenery, sound, board.stuck_buttons, route.demo_turn)
    if isinstance(route, routes.ToDemo):
        return _load_demo(route.turn, shared)
    if isinstance(route, routes.ToMenu):
        from picoslope.game.scenes.menu import Menu

        catalogue, saves = _catalogue(shared), _saves(shared)
        return Menu(catalogue, saves, font, sound, shared.level, route.item, board.can_quit)
    if isinstance(route, routes.ToLevelMenu):
        return _level_menu(route.level, shared)
    if isinstance(route, routes.ToLevel):
        return _load_race(route, shared)
    if isinstance(route, routes.Unplayable):
        return _leave_out(route.level, route.error, shared.troubles)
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


def _load_race(route: routes.ToLevel, shared: Shared) -> routes.ToPlay:
    name = route.level
    race = _open(name, shared)
    race.world_clock = route.world_clock
    fingerprint = _catalogue(shared).card(name).fingerprint
    saves = _saves(shared)
    kept_as = saves.name_of(name, fingerprint)
    race.ghost = saves.open_ghost(kept_as, fingerprint, saves.record(kept_as, fingerprint)[0])
    if race.ghost:
        from picoslope.game.rules.splits import splits_of

        race.splits = splits_of(race.opened, *race.ghost)
    return race


def _load_demo(turn: int, shared: Shared) -> routes.ToPlay:
    names = sorted(shared.assets.names("demos"))
    if not names:
        raise ValueError("there is no demo")
    demo = _open(names[turn % len(names)], shared)
    demo.demo = turn, shared.assets.read("demos/" + demo.name)
    return demo


def _open(name: str, shared: Shared) -> routes.ToPlay:
    race = routes.ToPlay(name, shared.open_level(path_of(name)), Tuning())
    words, race.opened.words = race.opened.words, {}
    pictures = shared.assets.sprites("posts")
    for mark, text in words.items():
        if picture := pictures.get(str(text, "utf-8")):
            race.posts[mark] = picture
        else:
            race.opened.words[mark] = text
    return race


def _leave_out(level: str, error: Exception, troubles: Troubles) -> routes.Route:
    """Tell the player why, and take the level off the menu."""
    if isinstance(error, MemoryError):
        reason = "it is too large for this board's memory"
    else:
        reason = "it is missing or damaged" if isinstance(error, OSError) else str(error)
        reason += ". Flash it again"
    troubles.tell(f"Cannot play {title_of(level)}: {reason}.")
    print("picoslope:", troubles.message)
    if level not in troubles.left_out:
        troubles.left_out.append(level)
    return routes.ToLevelMenu(level)


def _level_menu(level: str, shared: Shared) -> Scene | routes.Route:
    catalogue = _catalogue(shared)
    font, sound = shared.font, shared.sound
    if not is_own(level):
        from picoslope.game.scenes.campaign_menu import CampaignMenu

        saves = _saves(shared)
        return CampaignMenu(shared.assets, catalogue, saves, font, sound, level, shared.invited)
    if catalogue.own_levels():
        from picoslope.game.scenes.own_levels import OwnLevels

        return OwnLevels(catalogue, _saves(shared), font, sound, level)
    return routes.ToMenu()


def _catalogue(shared: Shared) -> Catalogue:
    return Catalogue(shared.assets, shared.troubles.left_out)


def _saves(shared: Shared) -> Saves:
    return Saves(shared.board.saves(), shared.troubles)
