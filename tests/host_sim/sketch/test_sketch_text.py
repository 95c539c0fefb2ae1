"""The reader of .sketch files, which may be a stranger's."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as some

from picoslope_sim.sketch.model import SketchError
from picoslope_sim.sketch.text import read_sketch, write_sketch
from support.sketches import FLAT, ONE_OF_EACH, parts_of, seeded, sketches, text_of

CLEAN = ONE_OF_EACH.read_text("utf-8")


@seeded(80)
@given(sketches())
def test_what_is_written_is_read_back(sketch):
    assert parts_of(read_sketch(write_sketch(sketch))) == parts_of(sketch)


def test_a_file_that_is_cut_short_anywhere_is_refused():
    for length in range(len(CLEAN.rstrip())):
        with pytest.raises(SketchError, match=r"cut short|not a sketch"):
            read_sketch(CLEAN[:length])


@seeded(300)
@given(
    some.integers(0, len(CLEAN)),
    some.integers(0, 9),
    some.text("0123456789-, \n#*eR.²٣\0", max_size=12) | some.text(max_size=4),
)
def test_a_changed_file_is_refused_or_is_a_sketch_that_can_be_kept(at, removed, added):
    with contextlib.suppress(SketchError):
        sketch = read_sketch(CLEAN[:at] + added + CLEAN[at + removed :])
        try:
            again = read_sketch(write_sketch(sketch))
        except SketchError as error:
            pytest.fail(str(error))
        assert parts_of(again) == parts_of(sketch)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "# mine\n\n" + text.replace("\n", "  \n\n\t") + "# the end",
        lambda text: text.replace("hill plain", "HILL").replace("one_way", "One-Way"),
        lambda text: text.replace("0,100", "0, 100").replace(" 60,", "\u00a060 ,"),
        lambda text: text.replace("gem 200,140", "gem\t200,140  # by the boost").rstrip(),
    ],
)
def test_a_file_as_someone_typed_it_is_the_same_sketch(change):
    assert write_sketch(read_sketch(change(CLEAN))) == CLEAN


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["hill 0,100 50.5,100"], 'line 5: cannot read "50.5,100": give a point in whole pixels'),
        (["hill lava 0,1 9,1"], "or first one of plain, ice"),
        (["hill one_way 0,1 9,1"], "cannot be made of one_way"),
        (["hill 50,1 9,1"], "must go from left to right"),
        (["import os"], 'line 5: a line cannot start with "import"'),
        (["loop 100,90"], "needs a size"),
        (["loop 100,90 9"], "make it 14 to 64"),
        (["lift 100,90"], "has 1 points: give it 2"),
        (["lift 100,90 3000,90"], "goes over 2000 px"),
        (["wheel 10,50 40"], "over the left or top edge"),
        (["start 50,100"], "both the start at 20,100 and the start at 50,100"),
        (["look lava"], "meadow, works"),
        (["name " + "x" * 41], "1 to 40 letters"),
        (["name a\x1b[2J"], "1 to 40 letters"),
        (["end", "gem 9,9"], 'line 6 comes after "end"'),
        (["run Q*3"], 'cannot read "Q\\*3"'),
        (["run R*999999999"], "more than 10800 ticks"),
        (["gem 9,9"] * 255, "more than 256 marks"),
        (["creature 9,9 9"] * 101, "more than 100 things that move"),
        (["boulder 9,9"] * 17, "more than 16 boulders"),
        (["\x1b[2Jgem"], 'start with "\\?\\[2jgem"'),
        (["line 1,1 2,2"] * 1000, "more than 1000 strokes"),
        (["line" + " 1,1" * 8000], "more than 8000 points"),
        (["line" + " 1,1 30000,1" * 2], "more than 80000 px of strokes"),
        (["erase 999999999,1 8"], "too far out"),
        (["gem 30000,1000"], "it is 30005×1040 px"),
        (["#" * 300_000], "more than 262144 letters"),
    ],
)
def test_a_refusal_names_its_cause(lines, words):
    with pytest.raises(SketchError, match=words):
        read_sketch(text_of(*FLAT, *lines))


def test_a_later_format_asks_for_a_newer_picoslope():
    with pytest.raises(SketchError, match="format 2, which needs a newer picoslope"):
        read_sketch("picoslope sketch 2\nanything")
