"""The reader of links, which are always a stranger's."""

import contextlib
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as some

from picoslope_sim.sketch.link import read_link, write_link
from picoslope_sim.sketch.model import Item, Sketch, SketchError
from picoslope_sim.sketch.text import read_sketch, write_sketch
from support.sketches import EXAMPLES, ONE_OF_EACH, parts_of, seeded, sketches

LINK = ONE_OF_EACH.with_suffix(".link").read_text("ascii").strip()
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


def sealed(letters):
    return f"{letters}{zlib.crc32(letters.encode()):08x}"


@seeded(80)
@given(sketches())
def test_what_is_written_is_read_back_and_needs_no_escaping(sketch):
    link = write_link(sketch)
    assert re.fullmatch(r"[\w-]+[0-9a-f]", link, re.ASCII)
    assert parts_of(read_link(link)) == parts_of(sketch)


@pytest.mark.parametrize("ending", ["", ".", ")."])
def test_a_link_in_format_1_opens_even_at_the_end_of_a_sentence(ending):
    assert write_sketch(read_link(LINK + ending)) == ONE_OF_EACH.read_text("utf-8")


def test_a_link_that_is_cut_short_or_has_a_wrong_letter_is_refused():
    for at in range(len(LINK)):
        for link in (LINK[:at], LINK[:at] + ("B" if LINK[at] == "A" else "A") + LINK[at + 1 :]):
            with pytest.raises(SketchError, match="cut short or has been changed"):
                read_link(link)


@seeded(500)
@given(some.integers(1, len(LINK) - 8), some.integers(0, 40), some.text(LETTERS + " é", max_size=9))
def test_a_forged_link_is_refused_or_is_a_sketch_that_can_be_kept(at, removed, added):
    body, sketch = LINK[:-8], None
    with contextlib.suppress(SketchError):
        sketch = read_link(sealed(body[:at] + added + body[at + removed :]))
    if sketch:
        assert parts_of(read_sketch(write_sketch(sketch))) == parts_of(sketch)


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        (Sketch("x" * 41, "sky", []), "40 letters in its name"),
        (Sketch("a\nhill 0,0 9,9", "sky", []), "on one line"),
        (Sketch("x", "sky", [Item("gem", [(9, 9)])] * 1400), "1356 strokes and things"),
        (Sketch("x", "sky", [Item("gem", [(9, 900_000)])]), "too far out"),
        (Sketch("x", "sky", [Item("gem", [(30_000, 4000)])]), "16 megapixels"),
        (Sketch("x", "sky", [], bytes(1_000_000)), "10800 ticks"),
        (Sketch("x", "sky", [Item("line", [(1, 1)] * 7900, "ice")]), "16000 letters"),
    ],
)
def test_a_link_that_is_past_a_limit_is_refused(sketch, words):
    with pytest.raises(SketchError, match=words):
        read_link(write_link(sketch))


def test_a_later_format_asks_for_a_newer_picoslope():
    with pytest.raises(SketchError, match="newer picoslope"):
        read_link(sealed("2" + LINK[1:-8]))


def test_a_minutes_level_and_its_run_fit_in_2000_letters():
    sketch = read_sketch((EXAMPLES / "long-way-down.sketch").read_text("utf-8"))
    assert sketch.size()[0] > 10_000  # as long as the campaign's finales
    sketch.items += [Item("creature", [(x, 500)], size=40) for x in range(500, 10_000, 400)]
    # A button changes four times a second, for a whole minute.
    sketch.run = (b"\x02" * 17 + b"\x0a" * 21 + b"\x02" * 9 + b"\x12" * 13) * 60
    assert len("https://example.org/games/picoslope.html#sketch=" + write_link(sketch)) <= 2000
