"""The rule that chooses between artwork and the colour code, and what each makes of plain tiles."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from picoslope.engine import GEM, GOAL, START, Level
from picoslope.game.storage.catalogue import Card
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from support.painted_maps import group, layer, paint, squares, thing, tile

FLOOR = layer("floor", "#" * 16)
MARKS = group("marks", thing(1, 6, class_="start"), thing(15, 7, class_="goal"))


def in_code(folder, *layers, colours=("black",), **options):
    """A map whose tiles are flat. The first has three shades of its colour if that is brown."""
    path = paint(folder, *layers, **options)
    sheet = Image.new("RGBA", (128, 16))
    for at, colour in enumerate(colours):
        sheet.paste(colour, (16 * at, 0, 16 * at + 16, 16))
    if colours[0] == "#503018":
        sheet.paste("#402810", (0, 4, 16, 8))
        sheet.paste("#302008", (0, 8, 16, 12))
    sheet.save(folder / "sheet.png")
    return path


# Each has the fingerprint that release 0.1 gives it.
IN_CODE = {
    "a rectangle named spikes": (
        [FLOOR, group("a", thing(5, 6, 1, 1, name="spikes")), MARKS],
        {},
        "d26448fb",
    ),
    "only shapes": ([group("background", thing(0, 7, 16, 1))], {}, "1e876bcd"),
    "only a foreground": ([layer("Foreground", "#" * 16), MARKS], {}, "b5930165"),
    "solid and slopes": (
        [layer("solid", "#" * 8), layer("slopes", " " * 8 + "#" * 8), MARKS],
        {},
        "b5930165",
    ),
    "dark brown": ([FLOOR, MARKS], {"colours": ["#503019"]}, "b5930165"),
}
ARTWORK = {
    "a background": ([FLOOR, layer("Background", "   #", ""), MARKS], {}, "1f6ca23c"),
    "a hidden collision layer": (
        [FLOOR, layer("collision", "#" * 16, attributes='visible="0"'), MARKS],
        {},
        "b5930165",
    ),
    "a tile property": ([FLOOR, MARKS], {"tiles": tile("#", solid=True)}, "b5930165"),
    "shaded tiles": ([FLOOR, MARKS], {"colours": ["#503018"]}, "b5930165"),
    "only a goal": (
        [FLOOR, layer("decor", "#", ""), group("a", thing(9, 7, class_="goal"))],
        {},
        "4a6631f4",
    ),
}


@pytest.mark.parametrize("case", IN_CODE)
def test_a_map_in_the_colour_code_keeps_its_fingerprint(tmp_path, case):
    layers, options, fingerprint = IN_CODE[case]
    assert Card(load_level(in_code(tmp_path, *layers, **options)).data).fingerprint == fingerprint


@pytest.mark.parametrize("case", ARTWORK)
def test_a_sign_of_artwork_decides_unless_the_map_says_otherwise(tmp_path, case):
    layers, options, fingerprint = ARTWORK[case]
    ground = load_level(in_code(tmp_path, *layers, **options)).drawing.ground
    assert np.array_equal(ground, squares("#" * 16))
    settled = load_level(in_code(tmp_path, *layers, **options, artwork=False))
    assert Card(settled.data).fingerprint == fingerprint


@pytest.mark.parametrize("colour", ["black", "#503018"])
@pytest.mark.parametrize("scenery", ["", layer("Background", "   #", "")])
def test_what_the_start_is_called_changes_nothing(tmp_path, colour, scenery):
    def data(**words):
        things = group("a", thing(1, 6, 1, 1, **words))
        loaded = load_level(in_code(tmp_path, FLOOR, scenery, things, colours=[colour]))
        return loaded.drawing.ground.tobytes(), loaded.drawing.marks

    assert data(name="start") == data(name="player") == data(class_="start")


def test_the_usual_names_count_among_plain_tiles(tmp_path):
    things = group("a", thing(1, 6, 1, 1, name="Player"), thing(9, 6, 1, 1, name="exit"))
    drawing = load_level(
        in_code(tmp_path, FLOOR, things, group("b", thing(5, 6, 1, 1, name="coin")))
    ).drawing
    assert [mark[:2] for mark in drawing.marks] == [(START, 16), (GOAL, 144), (GEM, 80)]
    assert drawing.ground.sum() == 256 * 16


def test_layers_that_are_named_for_their_colours_are_in_the_code(tmp_path):
    layers = (
        layer("sky", "*" * 16, ""),
        FLOOR,
        layer("coins", "   /", ""),
        layer("spikes", "     =", ""),
    )
    colours = ["black", "#80ff00", "#ff0080", "white"]
    drawing = load_level(in_code(tmp_path, *layers, MARKS, colours=colours)).drawing
    assert (drawing.marks[-1], drawing.hazards.sum()) == ((GEM, 48, 96, 16, 16), 256)


def test_a_map_in_plain_colours_keeps_its_size_and_needs_no_note(tmp_path):
    loaded = load_level(
        in_code(tmp_path, layer("a", "####////########"), MARKS, colours=["black", "cyan"])
    )
    assert (loaded.drawing.ground.shape, loaded.drawing.ice.sum()) == ((128, 256), 4 * 256)
    assert loaded.notes == []
    assert load_level(in_code(tmp_path, FLOOR, MARKS, artwork=True)).drawing.ground.shape == (
        80,
        160,
    )


PLAIN_SHAPES = {
    "a slope": lambda pen, n: pen.polygon([(0, n), (n, n), (n, 0)], "black"),
    "a gentle slope": lambda pen, n: pen.polygon([(0, n), (n, n), (n, n / 2)], "black"),
    "a valley": lambda pen, n: pen.polygon(
        [(0, n), (0, n / 2), (n / 2, n), (n, n / 2), (n, n)], "black"
    ),
    "a plank": lambda pen, n: pen.rectangle((0, 0, n, 1), "black"),
    "a tall slab": lambda pen, n: pen.rectangle((0, 1, n, n), "black"),
    "a pillar": lambda pen, n: pen.rectangle((1, 0, n - 2, n), "black"),
    "a ball": lambda pen, n: pen.ellipse((0, 0, n - 1, n - 1), "black"),
    "a hill": lambda pen, n: pen.ellipse((0, 0, 2 * n, 2 * n), "black"),
}


@pytest.mark.parametrize("size", [8, 16, 32])
@pytest.mark.parametrize("paper", ["white", "#00000000"])
@pytest.mark.parametrize("shape", PLAIN_SHAPES)
def test_a_plain_black_shape_is_in_the_colour_code(tmp_path, shape, paper, size):
    path = paint(tmp_path, layer("a", "#"), size=size)
    sheet = Image.new("RGBA", (size, size), paper)
    PLAIN_SHAPES[shape](ImageDraw.Draw(sheet), size)
    sheet.save(tmp_path / "sheet.png")
    loaded = load_level(path)
    black = (np.asarray(sheet) == (0, 0, 0, 255)).all(axis=2)
    assert not loaded.is_artwork
    assert np.array_equal(loaded.drawing.ground[-size:, :size], black)


def test_a_mistake_in_the_colour_code_is_an_error(tmp_path):
    with pytest.raises(UserError, match="there are starts at"):
        load_level(in_code(tmp_path, FLOOR, MARKS, group("more", thing(3, 6, class_="start"))))


def test_a_usual_class_in_such_a_map_means_what_it_says_and_is_kept_too(tmp_path):
    others = group("a", thing(5, 5, 1, 1, class_="coin"), thing(7, 5, class_="spawn"))
    level = Level(load_level(in_code(tmp_path, group("b", thing(0, 7, 16, 1)), MARKS, others)).data)
    assert (GEM, 80, 80, 16, 16) in map(tuple, level.marks)
    assert (level.start, [it.kind for it in level.objects]) == ((16, 95), ["coin", "spawn"])


@pytest.mark.parametrize("colour", ["#c8281e", "#28c828", "#e6d2a0", "#b4b4b4", "white"])
def test_a_floor_that_the_code_would_take_for_no_floor_is_artwork(tmp_path, colour):
    loaded = load_level(in_code(tmp_path, FLOOR, MARKS, colours=[colour]))
    assert np.flatnonzero(loaded.drawing.ground.all(axis=1)).tolist() == list(range(70, 80))
    assert loaded.choices[0].startswith("read: as artwork, since its tiles")


@pytest.mark.parametrize("class_", ["lighting", "sound", "Fx", "chekpoint"])
@pytest.mark.parametrize("floor", [group("floor", thing(0, 7, 16, 1)), layer("a", "#" * 16)])
def test_a_layer_of_an_unknown_class_is_left_out_with_a_note(tmp_path, class_, floor):
    without = load_level(paint(tmp_path, floor, MARKS))
    lamps = layer("lamps", "#" * 16, "", "", attributes=f'class="{class_}"')
    loaded = load_level(paint(tmp_path, floor, lamps, MARKS))
    assert loaded.data == without.data
    (note,) = loaded.notes
    assert note.startswith(f'layer "lamps" has the unknown class "{class_}", so it is left out')


def test_the_only_tiles_are_ground_whatever_their_class(tmp_path):
    loaded = load_level(paint(tmp_path, layer("a", "#" * 16, attributes='class="Stage"'), MARKS))
    assert (np.array_equal(loaded.drawing.ground, squares("#" * 16)), loaded.notes) == (True, [])
