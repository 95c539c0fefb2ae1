"""Secret levels, the ending, and what becomes of a save from a release."""

import ast

import pytest

from picoslope.game.routes import ToEnding, ToEndless, ToLevelMenu
from picoslope.game.storage.catalogue import Card, Catalogue, path_of
from picoslope.game.storage.ghost_files import ghost_name
from picoslope.game.storage.saves import SAVE
from picoslope.game.storage.standing import Standing
from picoslope_sim.saves.memory import Memory
from picoslope_tools.build.assets import game_data
from picoslope_tools.sources import built_in_levels, worlds
from support.playing import Session
from support.saved import opened, pack_ghost, save_with

MEADOW = worlds()["meadow"]


def record(level, gems, ticks=1800, edition=None):
    return (
        f"level {edition or Card(game_data()[path_of(level)]).fingerprint} {ticks} {gems} {level}"
    )


def with_gems(*counts):
    return Memory({SAVE: save_with(*map(record, MEADOW, counts))})


def test_a_secret_level_is_nameless_and_shut_until_its_world_has_given_fifteen_gems():
    shut = Session(saves=with_gems(3, 3, 3, 3, 1, 1), first=ToLevelMenu("burrow")).tap("A")
    assert shut.shows("YOU HAVE 14.")
    assert not shut.shows("BURROW")
    session = Session(saves=with_gems(3, 3, 3, 3, 2, 1), first=ToLevelMenu("burrow"))
    assert session.shows("1-8 BURROW")
    assert session.tap("A").scene.level == "burrow"


def test_the_results_say_so_when_a_secret_level_opens_and_only_then():
    session = Session("first-steps", with_gems(1, 3, 3, 3, 3, 0))
    assert session.finish(gems=True).shows("SECRET LEVEL OPEN!")
    assert not session.tap("RA").finish(gems=True).shows("SECRET")


def test_the_campaign_goes_past_a_secret_level():
    assert Session("windmill").finish().tap("A").scene.level == "half-pipe"


def test_the_last_level_leads_to_the_ending_and_that_to_the_menu():
    session = Session("mainspring").finish().tap("A")
    assert session.press(".*120").shows("THE SKY IS QUIET")
    assert session.press(".*360").shows("PICO ROLLS HOME")
    assert session.press(".*120").shows("THE END")
    assert session.tap("A").shows("CAMPAIGN")


def test_the_ending_sums_the_times_and_gems():
    lines = [record(level, 2, ticks=1206) for level in list(built_in_levels())[:10]]
    session = Session(saves=Memory({SAVE: save_with(*lines)}), first=ToEnding()).tap("A")
    for words in ("10/40", "3:21.0", "20/120"):
        assert session.shows(words)


CARDS = """
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.sources import built_in_levels
print({name: compile_level(path)[:40] for name, path in built_in_levels().items()})
"""


def test_a_save_from_the_second_release_keeps_every_time_and_opens_the_finales(second_release):
    starts = ast.literal_eval(second_release.python("-c", CARDS))
    cards = {level: Card(start) for level, start in starts.items()}
    assert len(cards) == 35
    save = save_with(*[record(level, 3, 2490, card.fingerprint) for level, card in cards.items()])
    for level in built_in_levels():
        session = Session(saves=Memory({SAVE: save}), first=ToLevelMenu(level))
        if level in cards:
            is_same = Card(game_data()[path_of(level)]).fingerprint == cards[level].fingerprint
            assert session.shows("BEST 41.50" if is_same else "EARLIER EDITION 41.50")
            assert session.shows("GEMS 3/3")
        assert session.tap("A").scene.level == level
        assert session.saves.files == {SAVE: save}


def test_no_finale_shuts_a_level_that_was_open_without_it():
    before = [level for world in worlds().values() for level in world[:6]]
    for at, level in enumerate(before):
        session = Session(saves=Memory({SAVE: save_with(record(level, 0))}))
        standing = Standing(Catalogue(session.game.shared.assets, []), opened(session.saves)[0])
        assert all(map(standing.is_open, before[at : at + 3]))


@pytest.fixture(scope="module")
def released(release):
    """The files of a player who finished every level of the first release, and played Endless."""
    cards = {
        path.rpartition("/")[2].removesuffix(".lvl"): Card(data)
        for path, data in release.build().items()
        if "/levels/" in path
    }
    assert len(cards) == 24
    lines = [record(level, 3, 2490, card.fingerprint) for level, card in cards.items()]
    ghost = pack_ghost(bytes([128]) * 20)
    ghosts = {ghost_name(level, card.fingerprint, 2490): ghost for level, card in cards.items()}
    return cards, ghosts | {SAVE: save_with("endless 1 4321", "endless 77 99", *lines)}


def test_a_released_saves_levels_stay_finished_and_open_with_their_gems_and_times(released):
    cards, files = released
    for level in cards:
        session = Session(saves=Memory(dict(files)), first=ToLevelMenu(level))
        assert session.shows("EARLIER EDITION 41.50")
        assert session.shows("GEMS 3/3")
        assert session.tap("A").scene.level == level
        assert not session.scene.ghost.visible
    for level in ("burrow", "thin-air", "clock-in"):
        assert Session(saves=Memory(dict(files)), first=ToLevelMenu(level)).tap("A").scene.attempt


def test_playing_on_from_a_released_save_loses_none_of_it(released):
    files = released[1]
    session = Session("rollers", Memory(dict(files))).finish()
    session.game.go(ToEndless(1))
    score = session.press("A*100 U .").scene.run.score
    assert session.tap("DDA").shows(f"NEW BEST {score}")
    assert session.press(".*180").shows("EARLIER EDITION")
    assert session.shows("4321")
    assert session.saves.files.keys() > files.keys()
    assert set(session.saves.files[SAVE].splitlines()) > set(files[SAVE].splitlines()[:-1])
    assert Session(saves=session.saves, first=ToLevelMenu("rollers")).shows("EARLIER EDITION 41.50")
