"""People's own levels and games, on the emulated Pico."""

import pytest

from picoslope.engine import A
from picoslope.game.app import run
from picoslope.kit.own_game import OwnGame
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_sim.emulator.serial_port import serving
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.cli import main
from picoslope_tools.script import parse_script
from support.emulated import RETRO, choose, press, shows, shows_title, standing_at
from support.games import load_game
from support.library import GOLF, ROLL, mip_files, rolled_on_cpython

pytestmark = pytest.mark.pico

OWN = "picoslope/data/own/"


def test_a_picture_and_a_map_are_flashed_and_finished_and_a_damaged_level_is_skipped(
    firmware, tmp_path
):
    for name in ("a.png", "b.tmx"):
        assert main(["new", str(tmp_path / name)]) == 0
    pico = EmulatedPico(firmware | {OWN + "0.lvl": game_data()["title.lvl"][:-9]})
    pico.run(0.1)
    with serving(pico) as port:
        assert main(["flash", "--port", port, "--levels", str(tmp_path)]) == 0
    pico.run_until(lambda: shows_title(pico), 2)
    choose(pico, "MY LEVELS")
    choose(pico, "LEVEL 1 OF 3", "D")
    choose(pico, "CANNOT PLAY 0: IT IS CUT")
    choose(pico, "LEVEL 1 OF 2")
    for moves in ("", "D"):
        press(pico, f"{moves or '.'}*3 .*3 A*3")
        pico.run_until(lambda: standing_at(pico), 2)
        press(pico, "R*45 RD*119 RA*25 R*22")
        pico.run_until(lambda: shows(pico, "RETRY"), 2)
        choose(pico, "OF 2")


def test_the_example_game_runs_as_it_does_in_the_simulator():
    pico = EmulatedPico(build(extras=Extras.read(None, False, GOLF)))
    pico.run_until(lambda: pico.panel.on, 2)
    pico.run(0.1)
    board = HostBoard(game_data(), parse_script(".*30"))
    board.record = (frames := []).append
    run(OwnGame(board, load_game(GOLF)), board)
    assert pico.panel.frame() == frames[-1]
    pico.hold(A)
    pico.run(0.2)
    pico.hold(0)
    pico.run_until(lambda: shows(pico, "STROKES 1"), 0.2)


def test_what_mip_installs_compiles_on_the_pico_and_agrees_with_cpython():
    pico = EmulatedPico(mip_files(), RETRO)
    assert pico.execute(ROLL.format(ticks=40)).strip() == rolled_on_cpython(40)
