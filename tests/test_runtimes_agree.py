"""Row S2: one input gives the same state and pixels on every tick, wherever it runs."""

import zlib
from pathlib import Path

import numpy as np
import pytest
import random_steps
import replay

from picoslope_sim.pico.emulator import EmulatedPico
from picoslope_tools.build import game_data
from picoslope_tools.play import demo_script
from picoslope_tools.script import parse_script
from support.runtimes import run_micropython
from support.worlds import World

SCRIPT = parse_script(".*5 A*1") + demo_script("hills")[:-50]
HELPERS = {
    Path(module.__file__).name: Path(module.__file__).read_bytes()
    for module in (replay, random_steps)
}


@pytest.fixture(scope="module")
def expected():
    lines = []
    replay.Replay(game_data().__getitem__, SCRIPT, lines.append).play()
    return lines


def test_the_recorded_run_goes_from_the_title_through_the_loop_to_the_goal(expected):
    assert expected[0].endswith("title")
    assert expected[-1].endswith("finished")
    assert {line.split()[9] for line in expected[6:]} == {"0", "1"}  # both layers
    assert len({line.split()[1] for line in expected}) > 0.9 * len(expected)  # it keeps moving


@pytest.mark.micropython
def test_unix_micropython_plays_the_recorded_run_alike_and_allocates_nothing(expected, tmp_path):
    code = (
        f"from replay import Replay\nReplay(lambda name: open(name, 'rb').read(), {SCRIPT}).play()"
    )
    assert run_micropython(tmp_path, code, game_data() | HELPERS).splitlines() == expected


@pytest.mark.pico
def test_emulated_pico_plays_the_recorded_run_alike_and_allocates_nothing(expected, firmware):
    pico = EmulatedPico(firmware | HELPERS | {"main.py": b"", "keys": SCRIPT})
    printed = pico.execute(
        "from picoslope.board.pico import PicoBoard\n"
        "from replay import Replay\n"
        "board = PicoBoard()\n"
        "Replay(board.read, open('keys', 'rb').read(), panel=board.present).play()\n"
        "while not board.display.poll(): pass"
    )
    assert [line for line in printed.splitlines() if line[0].isdigit()] == expected
    assert str(zlib.crc32(pico.panel.frame())) == expected[-1].split()[1]


@pytest.fixture(scope="module")
def playground():
    """Every kind of ground, with sharp corners and specks."""

    def ground(x, y):
        hills = y > 80 + 18 * np.sin(x / 17) + 9 * (x // 37 % 2)
        return (
            hills
            | (abs(x - y - 100) < 0.6) & (y > 30) & (y < 50)
            | (x // 1 % 61 == 7) & (y // 1 == 40)
        )

    def patch(left):
        return lambda x, y: ground(x, y) & (abs(x - left) < 12)

    return World.where(
        253,
        130,
        ground,
        ice=patch(40),
        springs=patch(110),
        boosts=patch(190),
        one_way=lambda x, y: (abs(y - 45 - x / 9) < 1) & (x // 50 % 2 == 0),
        layer_1=lambda x, y: (abs(x - 220) < 2) & (y > 30),
        gates=lambda x, y: x // 1 % 80 == 70,
    ).data


def steps_on_cpython(level, throws, ticks):
    lines = []
    random_steps.report(level, throws, ticks, lines.append)
    return lines


RANDOM_STEPS = "import random_steps\nrandom_steps.report(open('level', 'rb').read(), {}, {})"


@pytest.mark.micropython
def test_unix_micropython_agrees_on_every_kind_of_ground(playground, tmp_path):
    printed = run_micropython(
        tmp_path, RANDOM_STEPS.format(60, 300), HELPERS | {"level": playground}
    )
    assert printed.splitlines() == steps_on_cpython(playground, 60, 300)


@pytest.mark.pico
def test_emulated_pico_agrees_on_every_kind_of_ground(playground, firmware):
    pico = EmulatedPico(firmware | HELPERS | {"main.py": b"", "level": playground})
    printed = pico.execute(RANDOM_STEPS.format(10, 60))
    assert printed.splitlines() == steps_on_cpython(playground, 10, 60)
