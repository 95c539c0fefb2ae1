"""The largest levels and saves, in the smallest heaps."""

import io
import runpy

import pytest

from picoslope.engine import RIGHT
from picoslope.engine.terrain.level import SIGN
from picoslope.engine.terrain.level_file import open_sections
from picoslope.game.shared import LONGEST_PATH
from picoslope.game.storage.catalogue import Card
from picoslope.game.storage.ghost_files import ghost_name
from picoslope.game.storage.saves import SAVE
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_tools.levels.check.heap import (
    GAME_HEAP,
    LARGEST_PICO_HEAP,
    PICO_HEAP,
    ram_bytes,
    room_in,
)
from support.emulated import choose, press, shows, shows_title, standing_at
from support.installs import OWN
from support.large import busy, crowded, one_of_each, padded, with_heap, with_most_creatures
from support.paths import FIXTURES, ROOT
from support.playing import course
from support.saved import editions, pack_ghost, progress_in, save_with

pytestmark = pytest.mark.pico

SAVES = "picoslope/saves/"


def with_longest_ghosts(levels):
    records = [(f"own/{name}", Card(data).fingerprint) for name, data in levels.items()]
    ghost = pack_ghost(bytes([128]) * LONGEST_PATH)
    files = {f"{OWN}{name}.lvl": data for name, data in levels.items()}
    files |= {SAVES + ghost_name(*record, 9999): ghost for record in records}
    return files | {SAVES + SAVE: save_with(*(f"level {it} 9999 0 {name}" for name, it in records))}


def open_own_levels(pico, count):
    pico.run_until(lambda: pico.panel.on and shows_title(pico), 4)
    choose(pico, "MY LEVELS", patience=6)
    choose(pico, f"LEVEL 1 OF {count}", "D", patience=6)


def start(pico, move="."):
    press(pico, f"{move}*3 .*6 A*3")
    pico.run_until(lambda: standing_at(pico), 10)
    pico.run(0.1)


def play_to_the_results(pico, move="."):
    start(pico, move)
    pico.hold(RIGHT)
    pico.run_until(lambda: shows(pico, "RETRY"), 15)
    pico.hold(0)
    pico.run(0.05)


@pytest.mark.older_pico
def test_what_check_allows_is_played_in_the_smallest_heap_and_more_is_explained(firmware):
    levels = {"a": with_most_creatures(PICO_HEAP), "b": crowded(SIGN), "c": busy(200)}
    pico = EmulatedPico(
        firmware | with_heap(PICO_HEAP) | with_longest_ghosts(levels), micropython="1.24.1"
    )
    open_own_levels(pico, 3)
    for move in ".D":
        play_to_the_results(pico, move)
        choose(pico, "OF 3", patience=6)
    choose(pico, "CANNOT PLAY C", "D", patience=10)
    assert b"too large for this board's memory." in pico.console.output
    assert b"Flash it again" not in pico.console.output


def test_what_check_allows_is_played_in_the_largest_heap(
    firmware,
):
    levels = {"a": with_most_creatures(LARGEST_PICO_HEAP), "b": one_of_each()}
    assert ram_bytes(levels["b"]) <= room_in(LARGEST_PICO_HEAP)
    pico = EmulatedPico(firmware | with_longest_ghosts(levels))
    open_own_levels(pico, 2)
    for move in ".D":
        play_to_the_results(pico, move)
        choose(pico, "OF 2", patience=6)


def test_a_level_of_300_kb_and_a_large_one_in_format_1_start_within_the_budget(firmware):
    long_level = runpy.run_path(ROOT / "benchmarks" / "long_level.py")["long_level"]()
    old = padded((FIXTURES / "format-1.lvl").read_bytes(), 64 * 1024)
    pico = EmulatedPico(
        firmware | with_heap(GAME_HEAP) | with_longest_ghosts({"a": long_level, "b": old})
    )
    open_own_levels(pico, 2)
    for move in ".D":
        start(pico, move)
        choose(pico, "OF 2", "UU")
    assert pico.files()[OWN + "b.lvl"] == open_sections(io.BytesIO(old)).file.getvalue()


def test_a_thousand_records_and_300_levels_work_within_the_budget_and_none_is_dropped(firmware):
    lines = editions(1000)
    levels = {f"{OWN}my-own-level-number-{number:03}.lvl": b"" for number in range(1, 300)}
    levels[OWN + "a.lvl"] = course()
    save = {SAVES + SAVE: save_with(*lines)}
    pico = EmulatedPico(firmware | with_heap(GAME_HEAP) | levels | save)
    open_own_levels(pico, 300)
    play_to_the_results(pico)
    choose(pico, "LEVEL 1 OF 300", patience=6)
    saves = {name: data for name, data in pico.files().items() if name.startswith(SAVES)}
    assert len(saves) == 2  # with the ghost
    assert set(saves[SAVES + SAVE].decode().splitlines()) > set(lines)
    assert len(progress_in(saves[SAVES + SAVE]).records) == 1001


def test_a_program_of_the_owners_that_imports_the_engine_has_most_of_the_heap_in_one_piece(
    firmware,
):
    pico = EmulatedPico(firmware | {"main.py": b""})
    imports = "from picoslope.engine import Body, Hills\nfrom picoslope.gfx import Camera\n"
    assert pico.execute(imports + "print(len(bytearray(120_000)))") == "120000\n"
