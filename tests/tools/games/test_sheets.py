"""Sprite sheets from pictures, as people save them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from picoslope.gfx import draw_sprite, make_sprite
from picoslope.kit.sheets import Sheet
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.cli import main
from picoslope_tools.errors import UserError
from picoslope_tools.games.sheets import compile_sheet
from support.games import picture
from support.paths import FIXTURES


def sheet_of(image, name="a.png", notes=None):
    image.save(name)
    return Sheet(compile_sheet(Path(name), [] if notes is None else notes))


def drawn(sheet, number=0):
    """With a pixel all round, in the letters of `picture`."""
    seen = []
    for fill in (b"\x00", b"\xff"):
        draw_sprite(frame := bytearray(fill * 1024), sheet[number], 1, 1)
        seen.append(pixels(frame)[: sheet.height + 2, : sheet.width + 2])
    return ["".join(row) for row in np.choose(seen[0] + seen[1], ["o", " ", "#"])]


SHAPE = ("#o   ", "     ", "    o")
OUTLINED = ["ooo    ", "o#o    ", "ooo    ", "     o ", "       "]
GREENS = {"#": (139, 172, 15, 255), "o": (15, 56, 15, 255), " ": (255, 0, 255, 0)}
BLUES = {"#": (0, 0, 255, 255), "o": (0, 0, 0, 255), " ": (0, 0, 0, 0)}
REDS = {"#": (255, 0, 0, 200), "o": (0, 0, 0, 255), " ": (0, 0, 0, 100)}


@pytest.mark.parametrize(
    "image",
    [
        picture(*SHAPE),
        picture(*SHAPE).convert("LA"),
        picture(*SHAPE).quantize(3),
        picture(*SHAPE, colours=GREENS),
        picture(*SHAPE, colours=REDS),
        picture(*SHAPE, colours=BLUES),
    ],
    ids=["RGBA", "grey", "palette", "greens", "red", "blue"],
)
def test_light_is_lit_dark_is_dark_and_transparent_shows_what_is_behind(image):
    assert drawn(sheet_of(image)) == OUTLINED


def test_invert_lights_the_dark_and_a_black_shape_is_lit_without_it():
    assert drawn(sheet_of(picture("o#   ", "     ", "    #"), "a.invert.png")) == OUTLINED
    assert drawn(sheet_of(picture("o  "))) == ["ooo  ", "o#o  ", "ooo  "]


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB"])
def test_a_picture_with_no_transparency_is_the_sprite_that_its_text_would_be(mode):
    rows = ("oooooo", "o#o#oo", "oo#ooo", "oooooo")
    assert sheet_of(picture(*rows).convert(mode))[0] == make_sprite(*rows)
    paper = picture(*(row.translate({35: "o", 111: "#"}) for row in rows)).convert(mode)
    assert sheet_of(paper, "a.invert.png")[0] == make_sprite(*rows)
    sheet_of(paper, notes=(notes := []))
    assert ".invert.png" in notes[0]


def test_a_solid_picture_covers_just_its_own_pixels():
    sheet = sheet_of(picture("##", "#o"), "a.solid.png", notes := [])
    assert (drawn(sheet), notes) == (["    ", " ## ", " #o ", "    "], [])


def test_a_title_replaces_the_whole_frame():
    noise = np.random.default_rng(1).integers(0, 2, (64, 128), np.uint8)
    noise[:, :20] = 0
    frame = bytearray(b"\x55" * 1024)
    draw_sprite(frame, sheet_of(Image.fromarray(noise * 255))[0], 0, 0)
    assert (pixels(frame) == noise).all()


@pytest.mark.parametrize("name", ["a.2x1.png", "a_2x1.PNG", "a-2X1.png"])
def test_frames_count_across_and_then_down(name):
    sheet = sheet_of(picture("#oo#", "##oo"), name.replace("1.", "1.solid."))
    assert (len(sheet), sheet.width, sheet.height) == (4, 2, 1)
    assert [drawn(sheet, number)[1] for number in range(4)] == [" #o ", " o# ", " ## ", " oo "]


def laid_out(frames, columns, gap, before, after, paper):
    """Frames of 8×8 on paper of one colour, with a margin before them and another after."""
    rows = len(frames) // columns
    size = [before + count * (8 + gap) - gap + after for count in (columns, rows)]
    sheet = Image.new("RGBA", size, paper)
    for at, frame in enumerate(frames):
        sheet.paste(frame, [before + it * (8 + gap) for it in divmod(at, columns)[::-1]])
    return sheet


@pytest.mark.parametrize("paper", ["#00000000", "black", "magenta"])
@pytest.mark.parametrize("columns", [1, 3, 5, 8, 9])
@pytest.mark.parametrize(
    "spacing", [(1, 0, 0), (2, 0, 0), (1, 1, 1), (1, 0, 1), (2, 1, 1), (4, 0, 0)]
)
def test_gaps_between_frames_are_left_out(spacing, columns, paper):
    noise = np.random.default_rng(1).integers(0, 2, (2 * columns, 8, 8), np.uint8)
    frames = [Image.fromarray(each * 255) for each in noise]
    packed = sheet_of(laid_out(frames, columns, 0, 0, 0, paper), "a.8x8.png")
    spaced = sheet_of(laid_out(frames, columns, *spacing, paper), "a.8x8.png", notes := [])
    assert (len(spaced), list(spaced)) == (2 * columns, list(packed))
    assert "gaps between its frames" in notes[0]


def test_nine_frames_with_gaps_are_not_ten(capsys):
    game = str(FIXTURES / "cases" / "gaps-a")
    assert main(["play", "--game", game, "--keys", ".", "--record", "a.png"]) == 0
    assert "frames 9" in capsys.readouterr().out


def test_a_dot_that_moves_from_frame_to_frame_is_not_taken_for_gaps():
    strip = Image.new("RGBA", (80, 8))
    for at in range(7):
        strip.paste("white", (9 * at, 3, 9 * at + 2, 5))
    assert (len(sheet_of(strip, "a.8x8.png", notes := [])), notes) == (10, [])


@pytest.mark.parametrize(
    ("size", "name", "expected"),
    [
        ((33, 16), "a.16x16.png", "is 33×16, which does not divide into frames of 16×16"),
        ((8, 8), "a.0x8.png", "does not divide"),
        ((256, 16), "a.png", "as in a.16x16.png"),
        ((1024, 512), "a.64x64.png", "the most is 64"),
    ],
)
def test_a_picture_that_will_not_do_is_refused_with_the_cure(size, name, expected):
    with pytest.raises(UserError, match=expected):
        sheet_of(Image.new("L", size), name)


def test_an_animation_shows_each_frame_for_its_ticks_and_loops_or_stops():
    sheet = sheet_of(picture("#oo##o", "oooo##"), "a.2x2.png")

    def shown(animation, ticks):
        return "".join(str(list(sheet).index(animation.at(tick))) for tick in ticks)

    assert shown(sheet.animation(ticks=2), range(-1, 8)) == "200112200"
    once = sheet.animation(2, 0, 1, ticks=(1, 3, 2), loop=False)
    assert (shown(once, range(-1, 9)), once.ticks) == ("2200011111", 6)
    with pytest.raises(ValueError, match="ticks"):
        sheet.animation(0, 1, ticks=(1,))
