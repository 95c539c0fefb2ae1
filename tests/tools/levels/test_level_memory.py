"""What a level takes of the heap, and what `check`, `flash` and the game say of it."""

import re

import pytest

from picoslope.engine.terrain.level import SIGN
from picoslope_tools.build.installation import Extras
from picoslope_tools.cli import main
from picoslope_tools.device.flashing import install
from picoslope_tools.errors import UserError
from picoslope_tools.levels.compile.encoding import PICO_BYTES
from support.flash_chip import HostPico
from support.installs import OWN
from support.large import busy, crowded, padded, taking
from support.playing import Session, course


@pytest.fixture
def check(tmp_path, capsys):
    def run(level):
        (tmp_path / "a.lvl").write_bytes(level)
        return main(["check", str(tmp_path / "a.lvl")]), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("ram", "expected"),
    [
        (20_000, "(fits Pico, Pico W, Pico 2)"),
        (50_000, "(fits Pico, Pico 2; too large for Pico W)"),
        (86_400, "(fits Pico 2, Pico only under MicroPython 1.25; too large for Pico W)"),
    ],
)
def test_check_says_which_boards_a_level_fits(check, ram, expected):
    status, said = check(taking(crowded(SIGN) if ram > PICO_BYTES else course(), ram))
    assert status == 0
    assert f"{ram / 1024:.1f} KB of RAM {expected}" in said


def test_check_counts_the_things_of_a_level_whose_file_alone_would_fit(check):
    assert check(padded(course(), PICO_BYTES))[0] == 0
    status, said = check(padded(busy(), PICO_BYTES))
    assert status == 2
    assert re.search(r"a\.lvl: it takes 1\d\d\.\d KB of RAM, and a Pico has 96\.1 KB", said)


def test_check_weighs_the_bus_load_against_what_a_real_pico_carries(check):
    assert "of 660 bytes a frame" in check(course())[1]  # 357 kHz, at 9 clocks a byte


def test_flash_refuses_a_level_only_to_the_board_that_it_is_too_large_for():
    extras = Extras({OWN + "big.lvl": taking(crowded(SIGN), 86_400)})
    older, pico = HostPico(blocks=352, heap=233_664), HostPico(blocks=352)
    with pytest.raises(UserError, match=r"level big: it takes 84\.4 KB .* Pico on COM7 has"):
        install(older, None, extras)
    assert older.files() == {}
    install(pico, None, extras)
    assert OWN + "big.lvl" in pico.files()


def test_the_game_does_not_blame_the_flashing_for_a_level_that_is_too_large(capsys):
    class TooLarge(bytes):
        def __getitem__(self, part):
            if part.stop is None:  # the whole file, and not just its card
                raise MemoryError
            return super().__getitem__(part)

    session = Session(files={"own/a.lvl": TooLarge(course())}).tap("ADAA")
    assert session.shows("CANNOT PLAY A")
    assert capsys.readouterr().out == (
        "picoslope: Cannot play a: it is too large for this board's memory.\n"
    )
