"""Row S2: one input gives the same state and pixels on every tick, wherever it runs."""

import zlib
from pathlib import Path

import numpy as np
import pytest
import random_steps
import replay
import toys

from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_tools.build.assets import game_data
from picoslope_tools.device.bench.courses import HILLS
from picoslope_tools.device.bench.yard import YARD, compile_yard
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import parse_script, read_proof
from picoslope_tools.sources import built_in_levels
from support.playing import Session
from support.random_cases import Case, caves, jagged, smooth, thin_walls
from support.random_worlds import level_with, random_things
from support.runtimes import run_micropython
from support.worlds import World

LEVEL = "own/hills"
DATA = {name: data for name, data in game_data().items() if name.startswith(("art/", "tunes/"))}
DATA["own/hills.lvl"] = compile_level(HILLS)
# It pauses, goes on, and starts again before the run itself.
SCRIPT = parse_script("R*9 U . D . U . A . R*9 U*26 .") + read_proof(HILLS) + bytes(10)
HELPERS = {
    Path(module.__file__).name: Path(module.__file__).read_bytes()
    for module in (replay, random_steps, toys)
}


@pytest.fixture(scope="module")
def saves():
    """With a ghost to race."""
    session = Session(level=LEVEL, files=DATA)
    session.press(parse_script("B .*20") + read_proof(HILLS) + bytes(60))
    assert len(session.saves.files) == 2
    return session.saves.files


@pytest.fixture(scope="module")
def expected(saves):
    lines = []
    replay.Replay(DATA.__getitem__, SCRIPT, LEVEL, saves, lines.append).play()
    return lines


def test_the_recorded_run_goes_through_the_loop_to_the_goal_with_sound(expected):
    assert expected[-1].endswith("finished")
    assert {line.split()[9] for line in expected} == {"0", "1"}  # both layers
    assert len({line.split()[11] for line in expected}) > 4  # tones
    assert len({line.split()[1] for line in expected}) > 0.9 * len(expected)  # it keeps moving


@pytest.mark.micropython
def test_unix_micropython_plays_the_recorded_run_alike_and_allocates_nothing(
    expected, saves, tmp_path
):
    code = (
        "from replay import Replay\n"
        f"Replay(lambda name: open(name, 'rb').read(), {SCRIPT}, {LEVEL!r}, {saves}).play()"
    )
    assert run_micropython(tmp_path, code, DATA | HELPERS).splitlines() == expected


@pytest.mark.micropython
def test_being_lost_and_coming_back_allocates_nothing(tmp_path):
    script = read_proof(built_in_levels()["thorn-patch"])[:300] + parse_script("R*400 L*900")
    lines = []
    replay.Replay(game_data().__getitem__, script, "thorn-patch", {}, lines.append).play()
    xs = [int(line.split()[2]) for line in lines]
    assert np.abs(np.diff(xs)).max() > 20 * 256
    code = (
        "from replay import Replay\n"
        f"Replay(lambda name: open(name, 'rb').read(), {script}, 'thorn-patch', {{}}).play()"
    )
    assert run_micropython(tmp_path, code, game_data() | HELPERS).splitlines() == lines


@pytest.mark.pico
def test_emulated_pico_plays_the_recorded_run_alike_and_allocates_nothing(
    expected, saves, firmware
):
    added = {"main.py": b"", "keys": SCRIPT, "picoslope/data/own/hills.lvl": DATA["own/hills.lvl"]}
    pico = EmulatedPico(firmware | HELPERS | added)
    printed = pico.execute(
        "from picoslope.board.pico import PicoBoard\n"
        "from replay import Replay\n"
        "board = PicoBoard()\n"
        "board.present(bytearray(1024))\n"  # the first picture is timed, which allocates
        "keys = open('keys', 'rb').read()\n"
        f"Replay(board.read, keys, {LEVEL!r}, {saves}, panel=board.present).play()\n"
        "while not board.display.poll(): pass"
    )
    assert [line for line in printed.splitlines() if line[0].isdigit()] == expected
    assert str(zlib.crc32(pico.panel.frame())) == expected[-1].split()[1]


@pytest.fixture(scope="module")
def yard():
    """The files, the program and the expected lines of a run among every kind of moving thing."""
    data = DATA | {"own/yard.lvl": compile_yard()}
    script = read_proof(YARD)[:110]
    lines = []
    replay.Replay(data.__getitem__, script, "own/yard", {}, lines.append).play()
    program = f"from replay import Replay\nReplay(read, {script}, 'own/yard', {{}}).play()"
    return data, program, lines


@pytest.mark.micropython
def test_unix_micropython_moves_things_alike_and_allocates_nothing(yard, tmp_path):
    data, program, lines = yard
    code = "def read(name): return open(name, 'rb').read()\n" + program
    assert run_micropython(tmp_path, code, data | HELPERS).splitlines() == lines


@pytest.mark.pico
def test_emulated_pico_moves_things_alike_and_allocates_nothing(yard, firmware):
    data, program, lines = yard
    added = {"main.py": b"", "picoslope/data/own/yard.lvl": data["own/yard.lvl"]}
    code = "from picoslope import runtime\nruntime.sparing = True\n"
    code += "from picoslope.board.pico import PicoBoard\nread = PicoBoard().read\n" + program
    printed = EmulatedPico(firmware | HELPERS | added).execute(code)
    assert [line for line in printed.splitlines() if line[0].isdigit()] == lines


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


def random_worlds(count, ticks):
    """The files and the program that play so many, and the lines that CPython gives."""
    files, code, lines = {}, "import random_steps\n", []
    for number in range(count):
        case = Case((smooth, jagged, caves, thin_walls)[number % 4], number, ticks)
        things = random_things(case.random, case.solid, case.start, case.radius)
        files[f"world{number}"] = level = level_with(case.solid, things)
        run = case.start, case.radius, bytes(case.keys)
        code += f"random_steps.report_world(open('world{number}', 'rb').read(), *{run})\n"
        random_steps.report_world(level, *run, lines.append)
    return files, code, lines


@pytest.mark.micropython
def test_unix_micropython_agrees_in_random_worlds(tmp_path):
    files, code, lines = random_worlds(16, 200)
    assert run_micropython(tmp_path, code, HELPERS | files).splitlines() == lines


@pytest.mark.pico
def test_emulated_pico_agrees_in_random_worlds(firmware):
    files, code, lines = random_worlds(2, 40)
    pico = EmulatedPico(firmware | HELPERS | files | {"main.py": b""})
    assert pico.execute(code).splitlines() == lines


def toys_on_cpython(seeds, ticks):
    lines = []
    toys.report(seeds, ticks, lines.append)
    return lines


@pytest.mark.micropython
def test_unix_micropython_agrees_on_driven_ground_links_and_pulls(tmp_path):
    printed = run_micropython(tmp_path, "import toys\ntoys.report(6, 400)", HELPERS)
    assert printed.splitlines() == toys_on_cpython(6, 400)


@pytest.mark.pico
def test_emulated_pico_agrees_on_driven_ground_links_and_pulls(firmware):
    pico = EmulatedPico(firmware | HELPERS | {"main.py": b""})
    assert pico.execute("import toys\ntoys.report(1, 120)").splitlines() == toys_on_cpython(1, 120)
