"""Things that move, marked in a picture by their exact colours."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from picoslope.engine.terrain import things as kinds
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.read.things.painted import COLOURS
from support.paths import ROOT
from support.tiled_maps import positions, shape, shape_of, things_of, write_map

BOXES = {
    "mover": (20, 20, 30, 6),
    "boulder": (120, 30, 12, 12),
    "crumbling": (160, 50, 24, 4),
    "breakable": (280, 90, 8, 30),
    "seesaw": (200, 108, 60, 4),
    "creature": (80, 112, 8, 8),
}


def paint(*names, scale=1, paper="white", ink="black"):
    image = Image.new("RGB", (320 * scale, 160 * scale), paper)
    for colour, (x, y, width, height) in [(ink, (0, 120, 320, 40))] + [
        (COLOURS[name], BOXES[name]) for name in names
    ]:
        image.paste(colour, [scale * edge for edge in (x, y, x + width, y + height)])
    return image


def saved(image, folder, name="map.png", **options):
    image.save(folder / name, **options)
    return folder / name


@pytest.mark.parametrize("name", ["map.png", "map.gif", "map.bmp"])
def test_a_picture_gives_the_level_that_a_map_does(tmp_path, name):
    objects = [shape(it, box, **{"dx": 32} if it == "mover" else {}) for it, box in BOXES.items()]
    as_map = write_map(tmp_path, shape("ground", (0, 120, 320, 40)), *objects)
    assert load_level(saved(paint(*BOXES), tmp_path, name)).data == load_level(as_map).data


@pytest.mark.parametrize(
    ("points", "thickness", "ends"),
    [
        ([(50, 22), (89, 22)], 1, (0, 40)),
        ([(35, 22), (89, 22)], 1, (0, 40)),
        ([(35, 10), (35, 75)], 2, (-10j, 50j)),
        ([(50, 22), (69, 22), (99, 52)], 1, (0, 50 + 30j)),
    ],
)
def test_a_mover_goes_as_far_as_the_lines_from_it(tmp_path, points, thickness, ends):
    image = paint("mover")
    ImageDraw.Draw(image).line(points, COLOURS["path"], thickness)
    (mover,) = things_of(saved(image, tmp_path))
    places = sorted(positions(mover) - (20 + 20j), key=lambda at: at.real + at.imag)
    assert (places[0], places[-1]) == ends
    assert shape_of(mover) == bytes([0b111111] * 30)


def test_a_line_makes_a_creature_fly_and_leaves_no_hole_in_the_ground(tmp_path):
    image = paint("creature")
    ImageDraw.Draw(image).line([(84, 120), (84, 140)], COLOURS["path"])
    assert things_of(path := saved(image, tmp_path))[0].flags == kinds.FLIES
    assert read_drawing(path).ground[120:].all()


def test_a_blob_with_three_lines_is_refused(tmp_path):
    image = paint("mover")
    for x in (22, 32, 42):
        ImageDraw.Draw(image).line([(x, 26), (x, 40)], COLOURS["path"])
    with pytest.raises(UserError, match="the mover at 20,20 has 3 lines"):
        load_level(saved(image, tmp_path))


@pytest.mark.parametrize("invert", [False, True])
def test_a_soft_edge_belongs_to_its_thing_and_leaves_no_ground(tmp_path, invert):
    large = paint(scale=8, **{"paper": "black", "ink": "white"} if invert else {})
    ImageDraw.Draw(large).ellipse((800, 240, 895, 335), COLOURS["boulder"])
    path = saved(large.reduce(8), tmp_path)
    (boulder,) = things_of(path, invert)
    assert (boulder.left, boulder.top, boulder.width) == (100, 30, 12)
    assert not read_drawing(path, invert).ground[:120].any()


@pytest.mark.parametrize("name", BOXES)
def test_specks_gradients_and_jpegs_make_no_things(tmp_path, name):
    sky = np.array(paint())
    sky[:40] = COLOURS[name] + (np.arange(40) // 4 - 5)[:, np.newaxis, np.newaxis]
    sky[50:90:2, ::3] = sky[100] = COLOURS[name]
    assert not things_of(saved(Image.fromarray(sky), tmp_path))
    assert not things_of(saved(paint(name), tmp_path, "map.jpg", quality=100, subsampling=0))


def test_the_manual_gives_each_colour():
    page = (ROOT / "docs/moving-things.md").read_text("utf-8")
    for name, colour in COLOURS.items():
        assert f"| `{name}` | `#{bytes(colour).hex().upper()}` |" in page
