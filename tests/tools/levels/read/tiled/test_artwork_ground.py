"""What is solid in a map that is painted with an ordinary tileset, and how large it becomes."""

import numpy as np
import pytest

from picoslope.engine import Level
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from support.painted_maps import group, layer, paint, squares, thing, tile
from support.tiled_maps import line, typed
from support.worlds import grid, run

FLOOR = "#" * 16
WALL = ["     #"] * 3 + [""]
HIDDEN = 'visible="0"'


def ground_of(folder, *layers, **options):
    return read_drawing(paint(folder, *layers, **options)).ground


@pytest.mark.parametrize("size", [16, 21, 70, 128])
def test_opaque_pixels_are_ground_and_slopes_are_slopes(tmp_path, size):
    drawing = read_drawing(paint(tmp_path, layer("a", "   /#  =", "  /##", FLOOR), size=size))
    x, y = grid(160, 80)
    expected = (
        (y > 70) | (x + y > 89.9) & (y > 50) & (x < 50) | (abs(x - 75) < 5) & (abs(y - 52.5) < 2.5)
    )
    assert np.array_equal(drawing.ground, expected)
    assert (drawing.marks, drawing.one_way, drawing.boosts) == ([], None, None)


@pytest.mark.parametrize("size", [4, 8, 11, 12, 16, 32, 70])
def test_a_gap_of_one_tile_is_entered_and_a_step_of_two_is_jumped(tmp_path, size):
    rows = ("   ###", "   ###    ######", "          ######", FLOOR)
    level = Level(load_level(paint(tmp_path, layer("a", *rows), size=size)).data)
    unit = level.terrain.right / 16
    end = run(level.terrain, "R*100 RA*25 R*60", level.start)[-1]
    assert (end.x, end.y) == pytest.approx((16 * unit - 4, 5 * unit - 4), abs=1)


def test_collision_shapes_replace_pixels_and_flip_with_their_tile(tmp_path):
    shapes = group(
        "", thing(0, 0, inside=line([(0, 16), (16, 16), (16, 8)], "polygon")), thing(1, 1)
    )
    flipped = layer("a", "**").replace("4,4", f"4,{4 | 1 << 31}")
    ground = ground_of(tmp_path, flipped, tiles=tile("*", shapes))
    x, y = grid(160, 80)
    depth = y - (75 + abs(x - 10) / 2)
    assert ground[(depth > 0.5) & (x < 20)].all()
    assert not ground[(depth < -0.5) | (x > 20)].any()


def test_a_thin_plank_does_not_vanish(tmp_path):
    assert np.argwhere(ground_of(tmp_path, layer("a", "-"), size=64)).tolist() == [
        [70, x] for x in range(10)
    ]


@pytest.mark.parametrize(
    "name",
    [
        *("Background", "BG 2", "back_walls", "castledeco", "Decorations", "Foreground", "Clouds"),
        *("Ladders", "Water", "noncollidable", "Moving Platforms", "enemyWalls"),
        *("terrain fore", "GroundFront", "walls_fg", "Foreground Blocks", "ground shadows"),
    ],
)
@pytest.mark.parametrize("floor", ["Tile Layer 1", "Layer 1", "Platforms", "ground"])
def test_scenery_is_not_solid(tmp_path, name, floor):
    ground = ground_of(tmp_path, layer(name, *WALL), layer(floor, FLOOR))
    assert np.array_equal(ground, squares(FLOOR))


ALL_FLOOR = {
    "a hidden layer of markers": [
        layer("Terrain", *WALL[:3], FLOOR),
        layer("Collisions", "o" * 16, attributes=HIDDEN),
    ],
    "invisible markers": [layer("art", *WALL), layer("solid", "_" * 16)],
    "hidden shapes": [layer("a", *WALL), group("colliders", thing(0, 7, 16, 1), attributes=HIDDEN)],
    "shapes named platforms": [
        layer("a", *WALL[:3], FLOOR),
        group("Platforms", thing(0, 7, 16, 1)),
    ],
    "hidden ground": [layer("a", *WALL), layer("Ground", FLOOR, attributes=HIDDEN)],
    "a hidden draft": [layer("Ground", FLOOR), layer("Ground2", *WALL, attributes=HIDDEN)],
    "a hidden layer": [layer("a", FLOOR), layer("b", *WALL, attributes=HIDDEN)],
    "the foreground alone": [layer("Background", *WALL), layer("Foreground", FLOOR)],
    "the background alone": [layer("Clouds", *WALL), layer("background", FLOOR)],
    "a backdrop": [layer("a", *["~" * 16] * 8), layer("b", FLOOR)],
    "a sky in the same layer": [layer("a", *["~" * 16] * 7, FLOOR)],
    "a clear tile for air": [layer("a", *["_" * 16] * 7, FLOOR)],
    "a group of scenery": [
        f'<group name="Backdrop">{layer("walls", *WALL)}</group>',
        layer("a", FLOOR),
    ],
    "a layer's class": [layer("b", *WALL, attributes='class="Decor"'), layer("a", FLOOR)],
    "a faint layer": [layer("b", *WALL, attributes='opacity="0.3"'), layer("a", FLOOR)],
    "parallax": [layer("walls", *WALL, attributes='parallaxy="0.5"'), layer("a", FLOOR)],
    "properties of layers": [
        layer("Ground", *WALL, solid=False),
        layer("Sky", FLOOR, collides=True),
    ],
    "objects of a class": [layer("sky", *WALL), group("a", thing(0, 7, 16, 1, class_="Platform"))],
    "tile objects": [group("a", thing(0, 8, 16, 1, more='gid="1"'))],
    "tile objects, some marked": [
        group(
            "ground",
            thing(0, 8, 16, 1, inside=typed(bodyType="static"), more='gid="1"'),
            thing(3, 7, 1, 1, more='gid="1"'),
        )
    ],
    "a missing image of scenery": [
        '<imagelayer><image source="gone.png"/></imagelayer>',
        layer("a", FLOOR),
    ],
}


@pytest.mark.parametrize("case", ALL_FLOOR)
def test_the_usual_ways_of_saying_what_is_solid(tmp_path, case):
    assert np.array_equal(ground_of(tmp_path, *ALL_FLOOR[case]), squares(FLOOR))


@pytest.mark.parametrize(
    ("floor", "wall"),
    [
        ("a", "b"),
        ("a", "Platforms"),
        ("Ground", "Walls"),
        ("Ground", "collision"),
        ("ground", "groundhard"),
    ],
)
def test_ground_can_be_in_several_layers(tmp_path, floor, wall):
    ground = ground_of(tmp_path, layer(floor, FLOOR), layer(wall, *WALL))
    assert np.array_equal(ground, squares(*WALL[:3], FLOOR))


@pytest.mark.parametrize(
    "tiles",
    [
        *(tile("#", solid=True), tile("#", Collides="true"), tile("#", blocked="")),
        *(tile("*", isSolid=False), tile("*", class_="decoration"), tile("*", ladder=True)),
    ],
)
def test_a_tile_can_say_whether_it_is_solid(tmp_path, tiles):
    ground = ground_of(tmp_path, layer("Ground", "  * *", FLOOR), tiles=tiles)
    assert np.array_equal(ground, squares(FLOOR))


def test_the_scale_can_be_set(tmp_path):
    assert ground_of(tmp_path, layer("a", FLOOR), pixels_per_tile=20).shape == (160, 320)
    with pytest.raises(UserError, match="pixels_per_tile of big: give 1 to 256"):
        ground_of(tmp_path, layer("a", FLOOR), pixels_per_tile="big")


def test_with_no_tile_layers_the_player_sets_the_scale(tmp_path):
    things = group("ground", thing(0, 8, 16, 1, more='gid="1"'), thing(0, 0, 4, 5, name="hero"))
    assert ground_of(tmp_path, things).shape == (20, 40)


def test_the_size_limit_applies_after_scaling(tmp_path):
    def with_size(columns, rows, wide=16):
        things = group("ground", thing(0, rows, wide, 1, more='gid="1"'), thing(0, 0, 1, wide / 4))
        path = paint(tmp_path, things)
        size = f'width="{columns}" height="{rows}"'
        path.write_text(path.read_text().replace('width="16" height="8"', size, 1))
        return read_drawing(path).ground.shape

    assert with_size(400, 100) == (1000, 4000)
    assert with_size(512, 128) == (1024, 4096)
    assert with_size(2000, 128) == (1280, 160)
    assert with_size(513, 128, 513) == (1024, 4104)
    with pytest.raises(UserError, match=r"×1024 when scaled, .* 16 megapixels.*pixels_per_tile"):
        with_size(2049, 128, 2049)


def test_a_clear_tile_that_is_marked_as_solid_is_an_invisible_wall(tmp_path):
    tiles = tile("#", collides=True) + tile("_", collides=True)
    ground = ground_of(tmp_path, layer("a", " _", FLOOR), tiles=tiles)
    assert np.array_equal(ground, squares(" #", FLOOR))


def test_the_ground_needs_its_image_but_not_every_tile(tmp_path):
    path = paint(tmp_path, layer("a", "#", FLOOR).replace(",1,0", ",99,0"))
    drawing = read_drawing(path)
    assert np.array_equal(drawing.ground, squares(FLOOR))
    assert "column 0 and row 6, has tile 99, which is in no tileset" in drawing.notes[0]
    path = paint(tmp_path, layer("Background", *WALL), layer("a", FLOOR))
    (tmp_path / "sheet.png").unlink()
    with pytest.raises(UserError, match=r"its image sheet\.png is missing"):
        read_drawing(path)
