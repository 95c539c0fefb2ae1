"""Which maps stay in the colour code, so that times saved for them still count."""

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import GEM, Level
from picoslope.game.storage.catalogue import Card
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from support.painted_maps import group, layer, paint, thing, tile

FLOOR = layer("floor", "#" * 16)
MARKS = group("marks", thing(1, 6, class_="start"), thing(15, 7, class_="goal"))
SWITCH = "set the map's bool property artwork to true"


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


# Each has the fingerprint that the release, commit 18be585, gives it.
DOUBTFUL = {
    "a background": ([FLOOR, layer("Background", "   #", ""), MARKS], {}, "1f6ca23c"),
    "a hidden collision layer": (
        [FLOOR, layer("collision", "#", "", attributes='visible="0"'), MARKS],
        {},
        "b5930165",
    ),
    "a rectangle named spikes": (
        [FLOOR, group("a", thing(5, 6, 1, 1, name="spikes")), MARKS],
        {},
        "d26448fb",
    ),
    "a tile property": ([FLOOR, MARKS], {"tiles": tile("#", solid=False)}, "b5930165"),
    "shaded tiles": ([FLOOR, MARKS], {"colours": ["#503018"]}, "b5930165"),
    "a painted start": (
        [layer("a", " /", "#" * 16)],
        {"colours": ["#503018", "#22b14c"]},
        "fbf3e06c",
    ),
    "only a goal": (
        [FLOOR, layer("decor", "#", ""), group("a", thing(9, 7, class_="goal"))],
        {},
        "4a6631f4",
    ),
    "only shapes": ([group("background", thing(0, 7, 16, 1))], {}, "1e876bcd"),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_map_that_worked_keeps_its_fingerprint_and_is_told_of_the_switch(tmp_path, case):
    layers, options, fingerprint = DOUBTFUL[case]
    loaded = load_level(in_code(tmp_path, *layers, **options))
    assert Card(loaded.data).fingerprint == fingerprint
    assert sum(SWITCH in note for note in loaded.notes) == 1

    settled = load_level(in_code(tmp_path, *layers, **options, artwork=False))
    assert settled.data == loaded.data
    assert not any(SWITCH in note for note in settled.notes)
    switched = load_level(in_code(tmp_path, *layers, **options, artwork=True))
    assert Level(switched.data).terrain.right == 160


def test_a_map_in_plain_colours_keeps_its_size_and_needs_no_note(tmp_path):
    loaded = load_level(
        in_code(tmp_path, layer("a", "####////########"), MARKS, colours=["black", "cyan"])
    )
    assert (loaded.drawing.ground.shape, loaded.drawing.ice.sum()) == ((128, 256), 4 * 256)
    assert loaded.notes == []


def test_a_mistake_in_such_a_map_is_still_an_error(tmp_path):
    again = group("background", thing(3, 6, class_="start"), thing(9, 6, 1, 1))
    with pytest.raises(UserError, match="there are starts at"):
        load_level(in_code(tmp_path, FLOOR, MARKS, again))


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


def test_shaded_colours_are_artwork_even_with_a_start_of_ours(tmp_path):
    assert load_level(paint(tmp_path, FLOOR, MARKS)).is_artwork
