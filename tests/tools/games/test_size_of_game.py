"""`check` says which boards have the flash for a game."""

import random
import re

import pytest

from picoslope_tools.cli import main
from support.games import EMPTY_GAME, write_game


def check_with(kilobytes):
    """In files of 60 KB, each of which a Pico could read."""
    chance = random.Random(1)
    data = {f"data/{at}.bin": chance.randbytes(60 * 1024) for at in range(kilobytes // 60)}
    return main(["check", str(write_game({"game.py": EMPTY_GAME, **data}))])


@pytest.mark.parametrize(("kilobytes", "boards"), [(0, "Pico, Pico W"), (600, "Pico")])
def test_a_game_that_fits_is_told_where(kilobytes, boards, capsys):
    assert check_with(kilobytes) == 0
    assert f"KB of flash (fits {boards})" in capsys.readouterr().out


@pytest.mark.parametrize("kilobytes", [1200, 6000])
def test_a_game_that_a_pico_cannot_hold_is_refused(kilobytes, capsys):
    assert check_with(kilobytes) == 2
    said = re.search(r"mine takes (\d+) KB .* a Pico has 1408 KB: move", capsys.readouterr().err)
    assert kilobytes < int(said[1]) < kilobytes + 848
