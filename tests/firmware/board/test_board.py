"""Buttons, the clock and the heap."""

import itertools
import random
import runpy
import sys
import time

import pytest

import support.handheld  # noqa: F401  (it stands in for `machine`)

# isort: split
from picoslope.board.switches import Debouncer
from picoslope.board.ticker import Ticker
from picoslope_tools.sources import PACKAGE
from support.runtimes import run_micropython


def test_a_bouncing_switch_gives_one_press_at_once_and_one_release():
    wire = [0] * 30 + [1, 0, 1, 0, 0, 1, 0] + [1] * 60 + [0, 1, 1, 0, 1] + [0] * 60
    debouncer = Debouncer(6)
    seen = [debouncer.update(bit << 4, 1) for bit in wire]
    assert [state for state, _ in itertools.groupby(seen)] == [0, 16, 0]
    assert seen.index(16) == 30


def test_one_ringing_button_does_not_hold_up_another():
    debouncer = Debouncer(6)
    assert debouncer.update(0b01, 1) == 0b01
    assert debouncer.update(0b10, 1) == 0b11
    assert debouncer.update(0b10, 100_000) == 0b10


def test_an_hour_is_exactly_216000_ticks_at_any_frame_rate():
    ticker, chance = Ticker(), random.Random(1)
    left, ticks = 3_600_000_000, 0
    while left:
        elapsed = min(left, chance.randrange(80_000))
        ticks += ticker.due(elapsed)
        left -= elapsed
    assert ticks == 216_000


def test_sleeping_as_told_always_brings_one_tick():
    ticker = Ticker()
    assert {ticker.due(ticker.until_next_us()) for _ in range(1000)} == {1}


@pytest.mark.parametrize(
    ("chip", "expected"), [("RP2040", [("ms", 3)]), ("RP2350", [("us", 1000)] * 3)]
)
def test_an_rp2350_waits_only_in_pieces_that_spin(monkeypatch, chip, expected):
    waits = []
    monkeypatch.setattr(sys.implementation, "_machine", f"A board with {chip}", raising=False)
    for unit in ("ms", "us"):
        sleep = lambda length, unit=unit: waits.append((unit, length))  # noqa: E731
        monkeypatch.setattr(time, f"sleep_{unit}", sleep, raising=False)
    for name in ("ticks_diff", "ticks_ms", "ticks_us"):
        monkeypatch.setattr(time, name, None, raising=False)
    runpy.run_path(PACKAGE / "board" / "clock.py")["sleep_ms"](3)
    assert waits == expected


def test_a_long_stall_is_not_made_up_in_a_rush():
    assert Ticker().due(5_000_000) == 1


@pytest.mark.micropython
@pytest.mark.parametrize("words", [1, 256, 1024])
def test_once_holes_are_plugged_the_first_free_block_starts_a_large_stretch(tmp_path, words):
    """Among the small holes is one of `words`, which looking for a stretch must not use up."""
    code = (
        "import gc\n"
        "from picoslope.board.heap import plug_holes\n"
        "def apart():\n"
        "    return id((0,) * size) - id(object())\n"
        "size = before = 30\n"  # named now, or the table of names would grow into the hole
        "gc.collect()\n"
        "gc.disable()\n"
        "kept = [None] * 4000\n"
        "for at in range(4000):\n"
        f"    kept[at] = (at,) * {words} if at == 2001 else object()\n"
        "for at in range(1, 4000, 2):\n"
        "    kept[at] = None\n"
        "gc.enable()\n"
        "gc.collect()\n"
        "before = apart()\n"
        "plug_holes()\n"
        "print(abs(before), abs(apart()))"
    )
    before, after = map(int, run_micropython(tmp_path, code).split())
    assert after < 1000 < before


@pytest.mark.micropython
def test_a_full_heap_has_its_holes_plugged_up_to_the_longest_stretch_that_is_left(tmp_path):
    code = (
        "import gc\n"
        "from picoslope.board.heap import plug_holes\n"
        "def fill():\n"
        "    global rest\n"
        "    for words in (4096, 256, 16, 1):\n"
        "        try:\n"
        "            while True:\n"
        "                rest = (rest,) * words\n"
        "        except MemoryError:\n"
        "            pass\n"
        "rest = stretch = first = 0\n"
        "kept = [None] * 4000\n"
        "gc.collect()\n"
        "for at in range(4000):\n"
        "    kept[at] = (at,) * 150 if at == 3001 else object()\n"
        "stretch = id(kept[3001])\n"
        "fill()\n"
        "for at in range(1, 4000, 2):\n"
        "    kept[at] = None\n"
        "plug_holes()\n"
        "first = id(object())\n"
        "rest = None\n"
        "print(first - stretch)"
    )
    assert 0 <= int(run_micropython(tmp_path, code)) < 200
