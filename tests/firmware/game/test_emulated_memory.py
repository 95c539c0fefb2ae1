"""The largest levels and saves, in the smallest heaps."""

import pytest

from picoslope.engine import RIGHT
from picoslope.engine.terrain.level import CHECKPOINT, SIGN
from picoslope.game.storage.catalogue import Card
from picoslope.game.storage.ghost_files import ghost_name
from picoslope.game.storage.saves import SAVE
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_tools.levels.check.heap import HEAPS, boards_that_fit
from picoslope_tools.levels.compile.encoding import PICO_BYTES
from support.emulated import choose, press, shows, shows_title, standing_at
from support.installs import OWN
from support.large import busy, crowded, padded, taking, with_heap
from support.playing import course
from support.saved import editions, pack_ghost, progress_in, save_with

pytestmark = pytest.mark.pico

SAVES = "picoslope/saves/"
MOST_ON_A_PICO = 86_100
LEFT_BY_THINGS = 4096  # bytes, which docs/levels.md warns of
PICO_W = with_heap(HEAPS["Pico W"])


def with_longest_ghosts(levels):
    records = [(f"own/{name}", Card(data).fingerprint) for name, data in levels.items()]
    ghost = pack_ghost(bytes([128]) * 3000)
    files = {f"{OWN}{name}.lvl": data for name, data in levels.items()}
    files |= {SAVES + ghost_name(*record, 9999): ghost for record in records}
    return files | {SAVES + SAVE: save_with(*(f"level {it} 9999 0 {name}" for name, it in records))}


def open_own_levels(pico, count):
    pico.run_until(lambda: pico.panel.on and shows_title(pico), 4)
    choose(pico, "MY LEVELS", patience=6)
    choose(pico, f"LEVEL 1 OF {count}", "D", patience=6)


def play_to_the_results(pico, move="."):
    press(pico, f"{move}*3 .*6 A*3")
    pico.run_until(lambda: standing_at(pico), 10)
    pico.run(0.1)
    pico.hold(RIGHT)
    pico.run_until(lambda: shows(pico, "RETRY"), 15)
    pico.hold(0)
    pico.run(0.05)


def test_whatever_check_says_fits_a_pico_w_is_played_there_and_a_larger_level_is_explained(
    firmware,
):
    most = next(
        ram for ram in range(50_000, 0, -100) if "Pico W" in boards_that_fit(taking(course(), ram))
    )
    levels = {"a": taking(course(), most), "b": taking(crowded(CHECKPOINT, 230), most)}
    levels["c"] = padded(course(), 60_000)
    pico = EmulatedPico(firmware | PICO_W | with_longest_ghosts(levels))
    open_own_levels(pico, 3)
    for move in ".D":
        play_to_the_results(pico, move)
        choose(pico, "OF 3", patience=6)
    choose(pico, "CANNOT PLAY C", "D", patience=10)
    assert b"too large for this board's memory." in pico.console.output
    assert b"Flash it again" not in pico.console.output


@pytest.mark.older_pico
def test_the_largest_levels_of_each_kind_are_played_in_a_picos_smallest_heap(firmware):
    levels = {"a": padded(course(), PICO_BYTES), "b": taking(crowded(SIGN), MOST_ON_A_PICO)}
    levels["c"] = taking(busy(), MOST_ON_A_PICO)
    levels["d"] = taking(crowded(SIGN), MOST_ON_A_PICO - LEFT_BY_THINGS)
    assert all("Pico" in boards_that_fit(level) for level in levels.values())
    assert "Pico" not in boards_that_fit(taking(course(), MOST_ON_A_PICO + 4))
    pico = EmulatedPico(firmware | with_longest_ghosts(levels), micropython="1.24.1")
    open_own_levels(pico, 4)
    for move in ".DD":
        play_to_the_results(pico, move)
        choose(pico, "OF 4", patience=6)
    press(pico, "D*3 .*6 A*3")
    pico.run_until(lambda: standing_at(pico), 10)


def test_a_thousand_records_and_300_levels_work_in_a_pico_ws_heap_and_none_is_dropped(firmware):
    lines = editions(1000)
    levels = {f"{OWN}my-own-level-number-{number:03}.lvl": b"" for number in range(1, 300)}
    levels[OWN + "a.lvl"] = course()
    pico = EmulatedPico(firmware | PICO_W | levels | {SAVES + SAVE: save_with(*lines)})
    open_own_levels(pico, 300)
    play_to_the_results(pico)
    choose(pico, "LEVEL 1 OF 300", patience=6)
    saves = {name: data for name, data in pico.files().items() if name.startswith(SAVES)}
    assert len(saves) == 2  # with the ghost
    assert set(saves[SAVES + SAVE].decode().splitlines()) > set(lines)
    assert len(progress_in(saves[SAVES + SAVE]).records) == 1001


def test_a_program_of_the_owners_that_imports_the_engine_has_room_for_the_largest_level(firmware):
    pico = EmulatedPico(firmware | {"main.py": b""})
    imports = "from picoslope.engine import Body, Hills\nfrom picoslope.gfx import Camera\n"
    assert pico.execute(imports + "print(len(bytearray(120_000)))") == "120000\n"
