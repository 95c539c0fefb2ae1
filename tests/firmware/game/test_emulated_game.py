"""Saves, settings and scenes, on the emulated Pico."""

import numpy as np
import pytest

from picoslope.game.storage.saves import SAVE
from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_sim.emulator.serial_port import serving
from picoslope_tools.cli import main
from support.builds import relisted, with_data
from support.emulated import choose, press, shows, shows_title, standing_at, wired
from support.playing import Session, course
from support.saved import progress_in
from support.screens import find_sprite

pytestmark = pytest.mark.pico

SAVES = "picoslope/saves/"


def saves_on(pico):
    return {name: data for name, data in pico.files().items() if name.startswith(SAVES)}


def test_a_finished_level_outlasts_a_reset_and_a_flash_and_saves_are_copied(firmware, tmp_path):
    # An earlier game, whose first level is short because emulation is slow.
    pico = EmulatedPico(relisted(firmware | with_data({"levels/first-steps.lvl": course()})))

    def power_on_and_choose_the_first_level():
        pico.run_until(lambda: pico.panel.on and shows_title(pico), 3)
        choose(pico, "1/40")
        choose(pico, "1-2 ROLLERS")
        press(pico, "L*3 .*6")

    pico.run_until(lambda: shows_title(pico), 2)
    choose(pico, "0/40")
    press(pico, "A*3")
    pico.run_until(lambda: standing_at(pico), 2)
    press(pico, "R*86")
    pico.run_until(lambda: shows(pico, "NEXT"), 2)
    saved = saves_on(pico)
    assert len(saved) == 2

    pico.reset()
    power_on_and_choose_the_first_level()
    assert shows(pico, "BEST 1.36")
    press(pico, "A*3")
    pico.run_until(lambda: standing_at(pico), 2)
    press(pico, "L*30")
    assert find_sprite(pico.panel.frame(), "ghost")

    with serving(pico) as port:
        assert main(["flash", "--port", port]) == 0
    power_on_and_choose_the_first_level()
    assert shows(pico, "EARLIER EDITION 1.36")
    assert saves_on(pico) == saved

    Session("rollers", Disk(tmp_path)).finish()
    for way in ("push", "pull"):
        with serving(pico) as port:
            assert main(["saves", way, "--port", port, "--saves", str(tmp_path)]) == 0
        pico.run(0.3)
    assert {SAVES + it.name: it.read_bytes() for it in tmp_path.glob("[!.]*")} == saves_on(pico)
    assert len(saves_on(pico)) == 3


def test_a_best_in_endless_is_saved_by_a_pause_and_by_ctrl_c(firmware):
    def best():
        (score,) = progress_in(saves_on(pico)[SAVES + SAVE]).scores.values()
        return score

    pico = EmulatedPico(firmware)
    pico.run_until(lambda: shows_title(pico), 2)
    choose(pico, "CAMPAIGN")
    choose(pico, "SEED", "D")
    choose(pico, "HOLD A TO DIVE")
    pico.run_until(lambda: not shows(pico, "SEED") and shows(pico, "HOLD A TO DIVE"), 3)
    press(pico, ".*20 A*90 U*3")
    pico.run_until(lambda: shows(pico, "GO ON"), 2)
    paused = best()
    press(pico, ".*3 A*3 .*3 A*60")
    pico.execute("pass")
    assert best() > paused > 0


def test_the_brightness_and_the_turned_screen_reach_the_panel_and_are_saved(firmware):
    pico = EmulatedPico(firmware | wired(panel="sh1106"))
    pico.run_until(lambda: shows_title(pico), 2)
    choose(pico, "CAMPAIGN")
    choose(pico, "SOUND", "U")
    usual = pico.panel.contrast
    choose(pico, "4/4", "DD")
    assert pico.panel.contrast > usual
    press(pico, "D*3 .*6")
    before = pixels(pico.panel.frame())
    press(pico, "A*3 .*24")
    assert np.array_equal(pixels(pico.panel.frame())[::-1, ::-1][:, :100], before[:, :100])
    settings = progress_in(saves_on(pico)[SAVES + SAVE]).settings
    assert settings == {"sound": 1, "music": 1, "brightness": 3, "turned": 1}


def test_going_round_the_scenes_leaves_the_heap_as_it_was(firmware):
    printed = EmulatedPico(firmware | {"main.py": b""}).execute(
        "import gc\n"
        "from picoslope.board.pico import PicoBoard\n"
        "from picoslope.game.app import Game\n"
        "from picoslope.game.routes import ToLab, ToLevel\n"
        "game = Game(PicoBoard())\n"
        "for _ in range(4):\n"
        "    game.go(ToLevel('pogo')); game.go(ToLab())\n"
        "    gc.collect(); print(gc.mem_free())"
    )
    _, second, third, fourth = map(int, printed.split())
    assert second == third == fourth
