"""What a level takes of the heap, and what `check`, `flash` and the game say of it."""

import re

import numpy as np
import pytest

from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import SIGN
from picoslope_tools.build.installation import Extras
from picoslope_tools.cli import main
from picoslope_tools.device.flashing import install
from picoslope_tools.errors import UserError
from picoslope_tools.levels.check.heap import LARGEST_PICO_HEAP, ram_bytes, room_in
from picoslope_tools.levels.compile.encoding import PICO_BYTES
from picoslope_tools.levels.read.things.records import Record
from support.flash_chip import HostPico
from support.installs import OWN
from support.large import busy, crowded, padded, with_most_creatures
from support.playing import Session, course
from support.random_worlds import level_with


@pytest.fixture
def check(tmp_path, capsys):
    def run(level):
        (tmp_path / "a.lvl").write_bytes(level)
        return main(["check", str(tmp_path / "a.lvl")]), "".join(capsys.readouterr())

    return run


def test_a_levels_ground_costs_flash_and_not_ram(check):
    status, said = check(padded(course(), PICO_BYTES))
    assert status == 0
    assert re.search(r"512\.0 KB of flash, [0-2]\.\d KB of RAM", said)
    status, said = check(padded(course(), PICO_BYTES + 1024))
    assert status == 2
    assert "513.0 KB, where the most is 512" in said


def test_check_refuses_more_things_than_any_plain_pico_has_room_for(check):
    status, said = check(busy(200))
    assert status == 2
    assert re.search(r"a\.lvl: it takes \d+\.\d KB of RAM, and a Pico has .* fewer things", said)


@pytest.mark.parametrize("kind", [things.MOVER, things.CRUMBLING, things.SEESAW, things.CREATURE])
def test_a_thing_that_sleeps_takes_a_few_bytes(kind):
    def strung_out(count):
        shape = np.ones((4, 16), bool) if kind <= things.BREAKABLE else None
        records = [Record(kind, 60 + 32 * at, 9, 16, 4, shape=shape) for at in range(count)]
        return ram_bytes(level_with(np.zeros((16, 16_200), bool), records))

    assert strung_out(500) - strung_out(100) <= 400 * 25
    assert strung_out(500) <= room_in(LARGEST_PICO_HEAP)


def test_check_says_when_a_level_needs_the_larger_heap(check):
    assert "1.25" not in check(crowded(SIGN))[1]
    status, said = check(with_most_creatures(LARGEST_PICO_HEAP))
    assert status == 0
    assert "it needs the heap of MicroPython 1.25 to 1.28" in said


def test_check_weighs_the_bus_load_against_what_a_real_pico_carries(check):
    assert "of 660 bytes a frame" in check(course())[1]  # 357 kHz, at 9 clocks a byte


def test_flash_refuses_a_level_only_to_the_board_that_it_is_too_large_for():
    extras = Extras({OWN + "big.lvl": with_most_creatures(LARGEST_PICO_HEAP)})
    older, pico = HostPico(blocks=352, heap=233_664), HostPico(blocks=352)
    with pytest.raises(UserError, match=r"level big: it takes \d+\.\d KB .* Pico on COM7 has"):
        install(older, None, extras)
    assert older.files() == {}
    install(pico, None, extras)
    assert OWN + "big.lvl" in pico.files()


def test_the_game_does_not_blame_the_flashing_for_a_level_that_is_too_large(capsys, monkeypatch):
    def no_room(*_):
        raise MemoryError

    monkeypatch.setattr("picoslope.game.scenes.play.Attempt", no_room)
    session = Session(files={"own/a.lvl": course()}).tap("ADAA")
    assert session.shows("CANNOT PLAY A")
    assert capsys.readouterr().out == (
        "picoslope: Cannot play a: it is too large for this board's memory.\n"
    )
