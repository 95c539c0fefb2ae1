"""Templates, infinite maps and the other things that Tiled can save, and the limits on a map."""

import base64
import json
import random
import zlib

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import GEM, Level
from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.read.tiled.paint.painter import Painter
from support.painted_maps import group, layer, paint, squares, thing, tile, write_sheet
from support.paths import FIXTURES
from support.tiled_maps import line, shape, typed, write_map
from support.worlds import grid

FLOOR = layer("a", "#" * 16)
GRID = {"tilewidth": 16, "tileheight": 16}


def write_json(folder, layers, tileset=(), **header):
    write_sheet(folder / "sheet.png", 16)
    tilesets = [{"firstgid": 1, "image": "sheet.png", **GRID, **dict(tileset)}]
    document = {"width": 16, "height": 8, **GRID, "tilesets": tilesets, "layers": layers, **header}
    (folder / "map.json").write_text(json.dumps(document))
    return folder / "map.json"


@pytest.mark.parametrize("template", ["crate.tx", "crate.tj"])
@pytest.mark.parametrize("kind", ["xml", "json"])
def test_an_object_overrides_its_template_in_either_format(tmp_path, kind, template):
    (tmp_path / "crate.tx").write_text(
        '<template><object name="a" type="crate" width="16" height="32">'
        f"{typed(hp=1, wood=True)}</object></template>"
    )
    given = [
        {"name": "hp", "type": "int", "value": 1},
        {"name": "wood", "type": "bool", "value": True},
    ]
    crate = {"name": "a", "type": "crate", "width": 16, "height": 32, "properties": given}
    (tmp_path / "crate.tj").write_text(json.dumps({"type": "template", "object": crate}))
    if kind == "xml":
        own = f'<object template="{template}" x="32" name="b" width="48">{typed(hp=5)}</object>'
        inner = group("b", f'<object template="{template}"/>', own)
        path = paint(tmp_path, FLOOR, f"<group>{inner}</group>")
    else:
        own = {"x": 32, "name": "b", "width": 48, "properties": [given[0] | {"value": 5}]}
        things = [{"template": template}, {"template": template, **own}]
        floor = {"type": "tilelayer", "data": [0] * 112 + [1] * 16}
        path = write_json(tmp_path, [floor, {"type": "objectgroup", "objects": things}])
    loaded = load_level(path)
    assert [
        (it.kind, it.name, it.left, it.width, it.height, it.properties)
        for it in Level(loaded.data).objects
    ] == [
        ("crate", "a", 0, 10, 20, {"hp": 1, "wood": True}),
        ("crate", "b", 20, 30, 20, {"hp": 5, "wood": True}),
    ]
    assert tmp_path / template in loaded.sources


def test_a_template_brings_its_own_tileset_and_a_missing_one_is_noted(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "set.tsx").write_text(
        f'<tileset tilewidth="16" tileheight="16"><image source="../sheet.png"/>'
        f"{tile('=', class_='coin')}</tileset>"
    )
    (tmp_path / "parts" / "coin.tx").write_text(
        '<template><tileset firstgid="5" source="set.tsx"/><object gid="7"/></template>'
    )
    things = '<object template="Parts/Coin.tx" x="64" y="64"/><object template="gone.tx"/>'
    drawing = read_drawing(paint(tmp_path, FLOOR, group("b", things)))
    assert drawing.marks == [(GEM, 40, 30, 10, 10)]
    assert "its template gone.tx is missing" in drawing.notes[0]


@pytest.mark.parametrize("packing", ["csv", "zlib", "json"])
def test_an_infinite_map_is_cropped_to_its_tiles_under_some_sky(tmp_path, packing):
    rows = np.zeros((16, 16), dtype="<u4")
    rows[3, 5:] = 1
    chunks = [(-32, -16, rows), (-16, -16, rows[:, ::-1])]
    player = thing(-20, -14, name="player")
    if packing == "json":
        size = {"width": 16, "height": 16}
        listed = [{"x": x, "y": y, **size, "data": it.ravel().tolist()} for x, y, it in chunks]
        things = {"type": "objectgroup", "objects": [{"name": "player", "x": -320, "y": -224}]}
        layers = [{"type": "tilelayer", "chunks": it} for it in (listed, [])]
        path = write_json(tmp_path, [*layers, things], infinite=True)
    else:
        how = 'encoding="csv"' if packing == "csv" else 'encoding="base64" compression="zlib"'
        data = "".join(
            f'<chunk x="{x}" y="{y}" width="16" height="16">'
            + (
                ",".join(map(str, it.ravel()))
                if packing == "csv"
                else base64.b64encode(zlib.compress(it.tobytes())).decode()
            )
            + "</chunk>"
            for x, y, it in chunks
        )
        layers = f"<layer><data {how}>{data}</data></layer><layer><data {how}/></layer>"
        path = paint(tmp_path, layers, group("b", player), header='infinite="1"')
    loaded = load_level(path)
    ground = loaded.drawing.ground
    assert (ground.shape, ground[-10:].all(), ground[:-10].any()) == ((90, 220), True, False)
    assert Level(loaded.data).start == (70, 69)


def test_an_animated_tile_is_its_first_frame(tmp_path):
    frames = (
        '<animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation>'
    )
    ground = read_drawing(paint(tmp_path, layer("a", "**"), tiles=tile("*", frames))).ground
    assert np.array_equal(ground, squares("##"))


def test_tiles_keyed_by_id_keep_their_properties(tmp_path):
    old = {"tileproperties": {"0": {"solid": "true"}}, "tiles": {"1": {"type": "coin"}}}
    floor = {
        "type": "tilelayer",
        "encoding": "csv",
        "data": [0] * 96 + [4, 2] + [0] * 14 + [1] * 16,
    }
    drawing = read_drawing(write_json(tmp_path, [floor], old))
    assert np.array_equal(drawing.ground, squares("#" * 16))
    assert drawing.marks == [(GEM, 10, 60, 10, 10)]


def test_a_tile_can_be_scaled_to_the_grid(tmp_path):
    path = paint(tmp_path, layer("a", "# #"))
    write_sheet(tmp_path / "sheet.png", 64)
    large = 'name="s" tilerendersize="grid" tilewidth="64" tileheight="64"'
    path.write_text(path.read_text().replace('name="s" tilewidth="16" tileheight="16"', large))
    assert np.array_equal(read_drawing(path).ground, squares("# #"))


@pytest.mark.parametrize(
    ("inside", "layer_words", "note"),
    [
        ("", 'parallaxx="0.5"', "has parallax, so it is left out"),
        ("", 'mode="multiply"', "has a blend mode, so it is left out"),
        ("<text>hi</text>", "", "is text, so it is left out"),
    ],
)
def test_what_has_no_meaning_here_gets_a_note(tmp_path, inside, layer_words, note):
    drawing = read_drawing(write_map(tmp_path, shape("", (9, 9, 9, 9), inside), layer=layer_words))
    assert not drawing.ground.any()
    assert [note in each for each in drawing.notes] == [True]


@pytest.mark.parametrize(("wide", "high"), [(100, 40), (30, 90)])
def test_a_capsule_has_round_ends(tmp_path, wide, high):
    ground = read_drawing(write_map(tmp_path, shape("", (9, 9, wide, high), "<capsule/>"))).ground
    radius, (x, y) = min(wide, high) / 2, grid(320, 160)
    apart = [it - 9 - np.clip(it - 9, radius, side - radius) for it, side in ((x, wide), (y, high))]
    assert ground[np.hypot(*apart) < radius - 0.1].all()
    assert not ground[np.hypot(*apart) > radius].any()


@pytest.mark.parametrize("name", ["world.ldtk", "world.json", "Level_0.ldtkl"])
def test_an_ldtk_project_is_named_with_its_cure(tmp_path, name):
    (tmp_path / name).write_text('{"__header__": {"app": "LDtk"}, "levels": []}')
    with pytest.raises(UserError, match=r"is an LDtk project.*export of Tiled files"):
        load_level(tmp_path / name)


def tiny_tiles(columns, rows, size=1):
    data = base64.b64encode(zlib.compress(np.ones(columns * rows, "<u4").tobytes())).decode()
    return (
        f'<map width="{columns}" height="{rows}" tilewidth="1" tileheight="1">'
        f'<tileset firstgid="1" tilewidth="{size}" tileheight="{size}"><image source="a.png"/>'
        f'</tileset><layer><data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )


def drawn(*objects):
    return (
        '<map width="1024" height="64" tilewidth="8" tileheight="8">'
        f"<objectgroup>{''.join(objects)}</objectgroup></map>"
    )


def scribble(count, reach):
    chance = random.Random(1)
    return [(chance.randint(-reach, reach), chance.randint(-reach, reach)) for _ in range(count)]


def tiled(inside="", numbers=(1,), size=8, images=1):
    """A row of tiles. `inside` is the collision shapes of the first."""
    shapes = f'<tile id="0"><objectgroup>{inside}</objectgroup></tile>'
    tilesets = (
        f'<tileset firstgid="{at + 1}" tilewidth="{size}" tileheight="{size}">'
        f'<image source="a.png"/>{shapes}</tileset>'
        for at in range(images)
    )
    return (
        f'<map width="{len(numbers)}" height="1" tilewidth="8" tileheight="8">{"".join(tilesets)}'
        f'<layer><data encoding="csv">{",".join(map(str, numbers))}</data></layer></map>'
    )


FLIPS = [1 + (flips << 29) for flips in range(8)]
TOO_MUCH = {
    "501 layers": lambda: drawn("</objectgroup><objectgroup>" * 500),
    "501 tilesets": lambda: tiled(images=501),
    "5,001 different tiles": lambda: tiled(numbers=range(1, 5002), size=1),
    "20,001 objects or collision shapes": lambda: tiled(shape("", (0, 0, 4, 4)) * 20_001),
    "24,000 objects or collision shapes": lambda: tiled(shape("", (0, 0, 4, 4)) * 3000, FLIPS),
    "56,000 points": lambda: tiled(shape("", (0, 0), line(scribble(7000, 9), "polygon")), FLIPS),
    "lines and curves": lambda: (
        (FIXTURES / "cases" / "tile-line.tmx").read_text().replace("art/block", "a")
    ),
    "4,194,304 cells in its tile layers": lambda: tiny_tiles(8192, 512),
    "251,000 tiles to paint": lambda: tiny_tiles(1000, 251),
    "px of tiles and shapes to paint": lambda: tiny_tiles(100, 100, 200),
    "20,001 objects": lambda: drawn("<object/>" * 20_001),
    "50,001 points": lambda: drawn(shape("", (0, 0), line(scribble(50_001, 9), "polygon"))),
    "px of lines and curves,": lambda: drawn(shape("", (0, 0), line(scribble(1000, 130_000)))),
    "px of lines and curves": lambda: drawn(
        shape("", (0, 0), line(scribble(3000, 250)), smooth=True)
    ),
}


@pytest.mark.parametrize("expected", TOO_MUCH)
def test_too_much_is_refused_before_any_is_painted(tmp_path, monkeypatch, expected):
    for name in ("_paint_cells", "_paint_object"):
        monkeypatch.setattr(Painter, name, lambda *_: pytest.fail("it began to paint"))
    Image.new("RGB", (200, 200)).save(tmp_path / "a.png")
    (tmp_path / "map.tmx").write_text(TOO_MUCH[expected]())
    with pytest.raises(UserError, match=f"it has .*{expected}.* the most is"):
        read_drawing(tmp_path / "map.tmx")


def test_large_tiles_count_once_for_each_flip(tmp_path):
    Image.new("RGB", (2000, 2000)).save(tmp_path / "a.png")
    (tmp_path / "map.tmx").write_text(tiled(numbers=FLIPS, size=2000))
    with pytest.raises(UserError, match="32,000,000 px in the different tiles"):
        read_drawing(tmp_path / "map.tmx")


def test_the_limit_on_images_is_for_all_of_them_together(tmp_path):
    Image.new("1", (8, 8)).save(tmp_path / "a.png")
    Image.new("1", (8192, 8192)).save(tmp_path / "b.png")
    text = tiled(numbers=(1, 1, 2), images=2)
    (tmp_path / "map.tmx").write_text("b.png".join(text.rsplit("a.png", 1)))
    with pytest.raises(UserError, match=r"b\.png: .* over 64 megapixels in all"):
        read_drawing(tmp_path / "map.tmx")


def test_only_the_part_of_a_line_that_is_on_the_map_is_painted():
    patches = list(shapes.stroke(np.array([(-130_000.0, 50), (130_000, 50)]), 2, (320, 160)))
    assert len(patches) <= 12
    mask, left, top = shapes.merge(patches, (320, 160))
    assert (mask.all(), mask.shape, left, top) == (True, (2, 320), 0, 49)


@pytest.mark.parametrize("fault", ["a missing tile", "a bad thickness"])
def test_a_fault_that_does_not_stop_the_painting_does_not_lift_the_limits(tmp_path, fault):
    if fault == "a missing tile":
        path = paint(tmp_path, layer("ground", *["#" * 16] * 7).replace(",1,", ",99,", 1))
        Image.new("RGB", (2000, 2000), "green").save(tmp_path / "sheet.png")
        large = 'name="s" tilewidth="2000" tileheight="2000"'
        path.write_text(path.read_text().replace('name="s" tilewidth="16" tileheight="16"', large))
    else:
        path = tmp_path / "map.tmx"
        points = line(scribble(3000, 250), "polygon")
        path.write_text(drawn(shape("", (0, 0), points, smooth=True, thickness="fat")))
    with pytest.raises(UserError, match="and the most is"):
        read_drawing(path)
