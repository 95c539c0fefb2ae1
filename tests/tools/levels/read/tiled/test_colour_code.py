"""Maps in the colour code: those that Tiled wrote, judged by its own pictures, and their parts."""

import base64
import math
import random
import re
import shutil
import unicodedata
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from picoslope.engine import CHECKPOINT, GEM, GOAL, START, Level
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.starter import STARTER
from support import paths
from support.worlds import grid, run

FIXTURES = paths.FIXTURES / "tiled"
SHEET = '<tileset firstgid="1" source="sheet.tsx"/>'
SIGN = '<object class="sign" name="{}" width="9" height="9"/>'


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIXTURES, tmp_path / "mes niveaux d'été"))


@pytest.fixture
def write(folder):
    def write(inside, **attributes):
        header = {"width": 20, "height": 10, "tilewidth": 8, "tileheight": 8} | attributes
        words = " ".join(f'{name}="{value}"' for name, value in header.items())
        (folder / "map.tmx").write_text(f"<map {words}>{inside}</map>", "utf-8")
        return folder / "map.tmx"

    return write


def objects(*things, layer=""):
    return f"<objectgroup {layer}>{''.join(things)}</objectgroup>"


def with_properties(**values):
    entries = (f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{''.join(entries)}</properties>"


def tiles(*numbers, layer=""):
    data = ",".join(map(str, [*numbers, *[0] * (200 - len(numbers))]))
    return f'<layer {layer}><data encoding="csv">{data}</data></layer>'


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("tiles-*")), ids=lambda path: path.name)
def test_tiles_match_tmxrasterizer_to_the_pixel(path):
    """All eight flips, a large tile, tile objects, and offsets in nested groups."""
    theirs = np.asarray(Image.open(FIXTURES / "tiles.png").convert("LA"))[3:, 3:]  # its margin
    assert np.array_equal(read_drawing(path).ground, (theirs[..., 0] < 128) & (theirs[..., 1] > 0))


@pytest.mark.parametrize("name", ["shapes.tmx", "shapes.tmj"])
def test_shapes_match_tmxrasterizer_to_within_its_outline(name):
    theirs = (
        Image.open(FIXTURES / "shapes.png").getchannel("A").point(lambda alpha: 255 * (alpha > 25))
    )
    core = np.asarray(theirs.filter(ImageFilter.MinFilter(7)))[3:, 4:] > 0
    ours = read_drawing(FIXTURES / name).ground
    assert not (ours & (np.asarray(theirs)[3:, 4:] == 0)).any()
    assert (core & ~ours).sum() < 15  # it draws a dot on a shape's first point
    assert core.sum() > 2500


def test_the_two_starters_are_one_map():
    assert load_level(STARTER).data == load_level(STARTER.with_suffix(".tmj")).data


def test_a_pixel_is_in_a_shape_if_its_centre_is(write):
    ground = read_drawing(
        write(
            objects(
                '<object x="2.4" y="3.6" width="10" height="5"/>',
                '<object x="30" y="4" width="41" height="27"><ellipse/></object>',
                '<object x="80" y="70"><polygon points="0,0 200,-60.1 200,99 0,99"/></object>',
                '<object x="4" y="50"><polyline points="0,0 40,0"/></object>',
            )
        )
    ).ground
    x, y = grid(160, 80)
    expected = (abs(x - 7.4) < 5) & (abs(y - 6.1) < 2.5)
    expected |= np.hypot((x - 50.5) / 20.5, (y - 17.5) / 13.5) < 1
    expected |= (x > 80) & (y > 70 - (x - 80) * 60.1 / 200)
    expected |= np.hypot(x - np.clip(x, 4, 44), y - 50) < 1
    assert np.array_equal(ground, expected)


def test_smooth_goes_through_the_points_and_follows_the_curve_between_them(write):
    def height(x):
        return 40 + 20 * np.sin(x / 20)

    points = " ".join(f"{x},{height(x)}" for x in range(-16, 180, 16))

    def error(**properties):
        line = f'<object>{with_properties(**properties)}<polyline points="{points}"/></object>'
        tops = read_drawing(write(objects(line))).ground.argmax(axis=0)
        return abs(tops - height(np.arange(160) + 0.5))[16:-16].max()

    assert error(fill="true", smooth="true") < 0.85  # half a pixel of that is rounding
    assert error(fill="true") > 1.5


def test_a_smooth_polygon_is_round_except_at_the_maps_edge(write):
    octagon = " ".join(
        f"{25 * math.cos(turn * math.pi / 4)},{25 * math.sin(turn * math.pi / 4)}"
        for turn in range(8)
    )
    ground = read_drawing(
        write(
            objects(
                with_properties(Smooth="True"),
                f'<object x="80" y="28"><polygon points="{octagon}"/></object>',
                '<object><polygon points="0,70 80,62 160,70 160,80 0,80"/></object>',
            )
        )
    ).ground
    distance = np.hypot(*np.subtract(grid(160, 80), np.array([80, 28])[:, None, None]))[:58]
    assert ground[:58][distance < 24.5].all()
    assert not ground[:58][distance > 25.3].any()
    assert ground[70:].all()


def test_a_class_comes_from_the_object_its_name_its_tile_or_its_layer(write):
    tileset = (
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="1" spacing="2">'
        '<image source="sheet.png" trans="ff00ff"/><tile id="1" type="Gem"/>'
        '<tile id="3" class="one-way"/></tileset>'
    )
    drawing = read_drawing(
        write(
            tileset
            + tiles(0, 2, 4, 1, layer='name="Ice"')
            + objects(
                '<object x="0" y="60" width="160" height="20" class="GROUND"/>',
                '<object x="10" y="60" name="Start"><point/></object>',
                '<object x="150" y="50" width="2" height="14" type="goal"/>',
                '<object x="50" y="40" gid="2" width="8" height="8"/>',
                '<object x="70" y="50" width="2" height="10"/>',
                '<object x="90" y="60" width="9" height="9" class="air"/>',
                '<object class="ignore"><text>a note</text></object>',
                layer='name="x" class="checkpoints" draworder="index"',
            )
        )
    )
    assert drawing.marks == [
        (START, 10, 59, 1, 1),
        (GOAL, 150, 50, 2, 10),
        (GEM, 8, 0, 8, 8),
        (GEM, 50, 32, 8, 8),
        (CHECKPOINT, 70, 50, 2, 10),
    ]
    assert (drawing.one_way.sum(), drawing.one_way[5:8, 16:24].all()) == (24, True)
    assert (drawing.ice.sum(), drawing.ice[:8, 24:32].all()) == (64, True)
    assert drawing.ground.sum() == 64 + 160 * 20 - 81
    assert drawing.notes == []


def test_collision_shapes_replace_a_tiles_pixels_and_flip_with_it(write):
    shape = objects('<object x="0" y="6" width="3" height="2"/>')
    tileset = (
        '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/>'
        f'<tile id="0">{shape}</tile></tileset>'
    )
    ground = read_drawing(write(tileset + tiles(1, 1 | 1 << 31))).ground
    assert np.argwhere(ground).tolist() == [[y, x] for y in (6, 7) for x in (0, 1, 2, 13, 14, 15)]


def test_an_image_layer_is_a_picture_at_its_offset(write):
    path = write(
        '<imagelayer offsetx="5" offsety="7"><image source="rock.png"/></imagelayer><imagelayer/>'
    )
    rock = np.asarray(Image.open(FIXTURES / "rock.png"))[..., 3] > 0
    assert np.array_equal(read_drawing(path).ground, np.pad(rock, ((7, 53), (5, 143))))


def test_white_tiles_in_the_colour_code_say_that_they_look_inverted(write, folder):
    Image.new("RGB", (30, 20), "white").save(folder / "sheet.png")
    path = write(with_properties(artwork="false") + SHEET + tiles(1))
    assert "add --invert" in read_drawing(path).notes[0]
    assert read_drawing(path, invert=True).ground.sum() == 64


BY_HAND = objects(
    '<object x="160" y="32" width="28" height="28" class="layer 0"/>',
    '<object x="132" y="32" width="28" height="28" class="layer_1"/>',
    '<object x="132" y="8" width="56" height="24"/>',
    '<object x="136" y="12" width="48" height="48" class="air"><ellipse/></object>',
    '<object x="0" y="60" width="320" height="20"/>',
    '<object x="118" y="0" width="1" height="60" class="gate"/>',
    '<object x="202" y="0" width="1" height="60" class="gate"/>',
    '<object x="160" y="12" class="gate"><polyline points="0,0 0,14"/></object>',
    layer='draworder="index"',
)
BY_CLASS = objects(
    '<object x="136" y="12" width="48" height="48" class="loop"><ellipse/></object>',
    '<object x="0" y="60" width="320" height="20"/>',
)


@pytest.mark.parametrize("loop", [BY_CLASS, BY_HAND], ids=["by class", "by layers and gates"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_ball_goes_right_round_a_loop_from_either_side(write, loop, way):
    terrain = Level(load_level(write(loop, width=40)).data).terrain
    path = run(terrain, "D*60", (160 - 60 * way, 50), speed=6 * way)
    assert {point.state for point in path[1:]} == {"roll"}
    assert {(point.angle + 32) // 64 % 4 for point in path} == {0, 1, 2, 3}
    assert (path[-1].x - 160) * way > 40


@pytest.mark.parametrize(("y", "noted"), [(12, False), (4, True), (20, True)])
def test_a_loop_that_floats_or_is_sunk_is_pointed_out(write, y, noted):
    notes = read_drawing(write(BY_CLASS.replace('y="12"', f'y="{y}"'), width=40)).notes
    assert ["rest its lowest point" in note for note in notes] == [True] * noted


@pytest.mark.parametrize("name", ["tiles-zlib.tmx", "tiles-zlib.tmj", "tiles-gzip.tmx"])
@pytest.mark.parametrize(
    "form", ["a BOM and CRLF", "UTF-16", "capitals", "accents", "a blank line"]
)
def test_a_map_is_the_same_however_it_was_saved(folder, name, form):
    expected, path = read_drawing(folder / name).ground, folder / name
    for each in (path, folder / "sheet.tsx", folder / "sheet.tsj"):
        text = each.read_text("utf-8")
        if form == "a BOM and CRLF":
            each.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        elif form == "UTF-16":
            each.write_bytes(text.replace("UTF-8", "UTF-16").encode("utf-16"))
        elif form == "a blank line":
            each.write_text("\n" + text)
        elif form == "accents":
            slash = "\\\\" if text.startswith("{") else "\\"
            each.write_text(text.replace("sheet.png", f"mes décors{slash}é.png"), "utf-8")
    if form == "accents":
        other = folder / unicodedata.normalize("NFD", "Mes Décors")
        other.mkdir()
        (folder / "sheet.png").rename(other / "É.png")
    elif form == "capitals":
        path = path.rename(folder / name.upper())
        for each in folder.glob("sheet.*"):
            each.rename(folder / each.name.upper())
    assert np.array_equal(read_drawing(path).ground, expected)


def test_what_is_left_out_is_said(write):
    drawing = read_drawing(
        write(
            objects('<object width="9" height="9"/>', layer='name="old" visible="0"')
            + objects(
                '<object id="2" x="999" width="9" height="9"/>',
                f'<object id="3" x="1" y="2" width="2" height="2">'
                f"{with_properties(smoth=1)}</object>",
                layer='name="new"',
            )
        )
    )
    assert drawing.ground.sum() == 4
    assert drawing.notes == [
        'layer "old" is hidden, so it is left out',
        'object 3 at 1,2 in layer "new" has the property "smoth", which is not one of: '
        "smooth, fill, thickness",
        'object 2 at 999,0 in layer "new" covers no pixel of the map',
    ]


def test_a_mistyped_class_of_a_layer_is_not_ground_and_is_pointed_out(write):
    drawing = read_drawing(
        write(objects('<object width="9" height="9"/>', layer='class="chekpoint"'))
    )
    assert not drawing.ground.any()
    assert drawing.notes[0].endswith("did you mean checkpoint?")


def inline(inside):
    size = 'tilewidth="8" tileheight="8"'
    return f'<tileset firstgid="1" name="t" {size}>{inside}</tileset>' + tiles(1)


BOMB = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()
REFUSED = [
    ("", {"orientation": "isometric"}, "isometric maps are not supported"),
    ("", {"infinite": 1}, "it has nothing in it"),
    ("<layer><data>junk</data></layer>", {"width": 9999, "height": 9999}, "at most 16 megapixels"),
    ("", {"width": 0}, "it has no size"),
    ('<tileset firstgid="1" source="gone.tsx"/>', {}, "its tileset gone.tsx is missing: put it at"),
    ('<tileset firstgid="1" source="rock.png"/>', {}, "its tileset rock.png is damaged"),
    (inline('<image source="gone.png"/>'), {}, "its image gone.png is missing"),
    (inline('<image format="png"><data>x</data></image>'), {}, "has its image inside it"),
    (SHEET + tiles(0, 7, layer='name="a"'), {}, 'layer "a", at column 1 and row 0, has tile 7'),
    (tiles(layer='name="a" width="19"'), {}, 'the tiles of layer "a" are damaged'),
    (
        '<layer name="a"><data encoding="csv">1,2</data></layer>',
        {},
        'tiles of layer "a" are damaged',
    ),
    (f'<layer><data encoding="base64" compression="zlib">{BOMB}</data></layer>', {}, "are damaged"),
    (
        '<layer><data encoding="base64" compression="lzma">AAAA</data></layer>',
        {},
        "compressed by lzma",
    ),
    (objects('<object class="ice"><point/></object>'), {}, "has no size: give it one, or a class"),
    (objects('<object class="gem" x="500"/>'), {}, "is outside the map"),
    (objects('<object x="1e30" width="9" height="9"/>'), {}, "reaches far outside the map"),
    (objects('<object class="loop" width="40" height="40"/>'), {}, "must be an ellipse"),
    (
        objects('<object class="start" x="5" y="9"/>', '<object class="start" x="7" y="9"/>'),
        {},
        "starts at 5,8 and 7,8",
    ),
    (
        objects(f'<object>{with_properties(thickness="fat")}<polyline points="0,0 9,9"/></object>'),
        {},
        "thickness of fat",
    ),
    (objects('<object class="sign" name="hi"><point/></object>'), {}, "must be a rectangle"),
    (objects(SIGN.format(" ")), {}, "is a sign with no words"),
    (objects(SIGN.format("Ω")), {}, "has 'Ω', which the font lacks"),
    (objects(SIGN.format("word " * 7)), {}, "is too long for the screen"),
    (with_properties(look="moon"), {}, 'its look is "moon": choose from meadow'),
    ("<objectgroup>\n\n<object", {}, "damaged or cut off at line 3"),
]


@pytest.mark.parametrize(
    ("inside", "attributes", "expected"), REFUSED, ids=[row[2] for row in REFUSED]
)
def test_what_is_not_supported_is_refused_by_name(write, inside, attributes, expected):
    with pytest.raises(UserError, match=r"map\.tmx: .*" + re.escape(expected)):
        load_level(write(inside, **attributes))


def test_a_tileset_is_not_a_map(folder):
    for name in ("sheet.tsx", "sheet.tsj"):
        with pytest.raises(UserError, match="is a Tiled tileset and not a map"):
            load_level(folder / name)


@pytest.mark.parametrize(
    "name", ["tiles-zstd.tmx", "tiles-inline.tmj", "starter.tmx", "starter.tmj"]
)
def test_a_cut_or_changed_map_is_read_or_refused_by_name(folder, name):
    source = STARTER.with_name(name) if "starter" in name else FIXTURES / name
    whole, path, chance = source.read_text("utf-8"), folder / name, random.Random(1)
    words = list(re.finditer(r"[\w.-]+", whole))
    refused = 0
    for _ in range(150):
        word = chance.choice(words)
        odd = chance.choice(["", "0", "-8", "1e9", "nan", "99999999999", "null", "[]", "x", "2.5"])
        for text in (whole[: word.start()], whole[: word.start()] + odd + whole[word.end() :]):
            path.write_text(text, "utf-8")
            try:
                read_drawing(path)
            except UserError as error:
                assert str(error).startswith(str(path))
                assert "\n" not in str(error)
                refused += 1
    assert 150 < refused < 300
