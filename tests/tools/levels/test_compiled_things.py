"""From a map's classes to the records of the things that move."""

import math
import re

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import Level
from picoslope.engine.terrain import things as kinds
from picoslope.game.storage.catalogue import Card
from picoslope_tools.errors import UserError
from picoslope_tools.levels import preview
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.preview import draw_preview
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.read.things.painted import COLOURS
from picoslope_tools.levels.read.things.records import shape_pixels
from support.tiled_maps import line, positions, shape, shape_of, things_of, typed, write_map

FLOOR = shape("ground", (0, 120, 320, 40))
LIFT = (40, 60, 32, 6)
POINT, ELLIPSE = "<point/>", "<ellipse/>"


@pytest.fixture
def one(tmp_path):
    def one(*objects, **options):
        (thing,) = things_of(write_map(tmp_path, FLOOR, *objects, **options))
        return thing

    return one


def route(points, tag="polyline", **properties):
    return shape("path", (0, 0), line(points, tag), 'id="7" name="Rail"', **properties)


@pytest.mark.parametrize("period", [40, 121, 600])
@pytest.mark.parametrize("way", [60, -40 + 25j, -50j])
def test_a_mover_is_dx_and_dy_away_at_half_its_period(one, way, period):
    way = complex(way)
    mover = one(shape("mover", LIFT, dx=int(way.real), dy=int(way.imag), period=period))
    share = 1 - abs(1 - 2 * np.arange(period + 1) / period)
    assert (
        abs(positions(mover) - (40 + 60j + share * way)).max()
        <= abs(way) / period * (period % 2) + 1e-9
    )
    assert positions(mover)[period // 2] == 40 + 60j + way


@pytest.mark.parametrize("dx", [60, 60.0, "60", " 60.0 "])
def test_a_number_can_be_a_property_of_any_type(one, dx):
    assert list(one(shape("Movers", LIFT, DX=dx)).path()) == [(120, 60, 0), (240, 0, 0)]


def test_a_mover_waits_at_each_end_and_can_start_late(one):
    mover = one(shape("mover", LIFT, dx=30, period=100, wait=20, phase=-25, **{"one-way": True}))
    assert list(mover.path()) == [(20, 0, 0), (50, 30, 0), (70, 30, 0), (100, 0, 0)]
    assert (mover.numbers, mover.flags) == ((75, 0), kinds.ONE_WAY)


@pytest.mark.parametrize("reference", ['type="object" value="7"', 'value="rail"'])
def test_a_mover_goes_to_and_fro_along_a_polyline_at_an_even_speed(one, reference):
    mover = shape("mover", LIFT).replace(
        "<properties>", f'<properties><property name="path" {reference}/>'
    )
    places = positions(one(mover, route([(56, 63), (86, 23), (186, 23)])))
    assert len(places) - 1 == 2 * 2 * (50 + 100)
    assert (places[100], places[300]) == (70 + 20j, 170 + 20j)
    assert np.allclose(abs(np.diff(places)), 0.5)
    assert np.allclose(places, places[::-1])


def test_a_mover_goes_round_a_polygon(one):
    square = route([(40, 60), (100, 60), (100, 20), (40, 20)], "polygon")
    mover = one(shape("mover", LIFT, path=7, speed=256), square)
    assert list(mover.path()) == [(60, 60, 0), (100, 60, -40), (160, 0, -40), (200, 0, 0)]


def test_a_mover_part_way_along_its_path_sets_off_from_there(one):
    mover = one(shape("mover", (90, 60, 20, 6), path=7), route([(50, 63), (200, 63)]))
    places = positions(mover).real + 10
    assert (places[0], places[200], places[500], places[600]) == (100, 200, 50, 100)


def test_movers_anywhere_on_an_ellipse_keep_to_it_and_in_step(tmp_path):
    turns = np.exp(1j * np.array([0.1, 2, 4]))
    boxes = [(round(it.real) - 8, round(it.imag) - 2, 16, 4) for it in 100 + 60j + 40 * turns]
    ring = shape("path", (60, 20, 80, 80), ELLIPSE, 'id="7"')
    movers = things_of(
        write_map(tmp_path, ring, *(shape("mover", box, path=7, period=500) for box in boxes))
    )
    for mover, turn in zip(movers, turns, strict=True):
        expected = 100 + 60j + 40 * turn * np.exp(1j * math.tau * np.arange(501) / 500)
        assert abs(positions(mover) + 8 + 2j - expected).max() < 2


@pytest.mark.parametrize("class_", ["mover", "crumbling", "breakable"])
@pytest.mark.parametrize(
    "parts",
    [
        ((30, 20, 41, 13),),
        ((30, 20, 41, 13), "", 'rotation="25"'),
        ((30, 20, 41, 23), ELLIPSE),
        ((30, 20), line([(0, 0), (50, 9), (20, 30)], "polygon")),
        ((30, 20), line([(0, 0), (50, 9), (90, 40)])),
    ],
)
def test_a_thing_has_the_pixels_that_ground_would_and_is_not_ground(tmp_path, class_, parts):
    expected = read_drawing(
        write_map(tmp_path, shape("ground", *parts, smooth=len(parts) == 2))
    ).ground
    path = write_map(tmp_path, shape(class_, *parts, smooth=len(parts) == 2))
    (thing,), found = things_of(path), np.zeros_like(expected)
    found[thing.top :, thing.left :][: thing.height, : thing.width] = shape_pixels(thing)
    assert np.array_equal(found, expected)
    assert not read_drawing(path).ground.any()


def test_a_shape_is_stored_in_columns_with_the_top_pixel_lowest(one):
    hook = line([(0, 0), (2, 0), (2, 1), (1, 1), (1, 10), (0, 10)], "polygon")
    assert shape_of(one(shape("breakable", (8, 8), hook))) == bytes([255, 3, 1, 0])


@pytest.mark.parametrize(
    ("class_", "given", "expected"),
    [
        ("crumbling", {}, (kinds.CRUMBLING, 0, 30, 180)),
        (
            "crumbling",
            {"delay": 5, "back": 0, "one_way": "yes"},
            (kinds.CRUMBLING, kinds.ONE_WAY, 5, 0),
        ),
        ("breakable", {}, (kinds.BREAKABLE, 0, 640, 0)),
        ("breakable", {"speed": 900}, (kinds.BREAKABLE, 0, 900, 0)),
        ("see-saw", {}, (kinds.SEESAW, 0, 228, 228)),  # 20° of 360, in 4096ths
        ("seesaw", {"tilt": 45}, (kinds.SEESAW, 0, 512, 512)),
        (
            "boulder",
            {"radius": 3, "trigger": 50, "deadly": True},
            (kinds.BOULDER, kinds.DEADLY, 50, 0),
        ),
    ],
)
def test_properties_and_their_defaults_reach_the_record(one, class_, given, expected):
    thing = one(shape(class_, LIFT, **given))
    assert (thing.kind, thing.flags, *thing.numbers) == expected


def test_each_end_of_a_see_saw_stops_at_the_ground_and_not_at_its_stand(one):
    stand = shape("ground", (140, 110), line([(0, 0), (12, 10), (-12, 10)], "polygon"))
    block = shape("ground", (170, 114, 20, 6))
    seesaw = one(shape("seesaw", (100, 110, 80, 4)), stand, block)
    for limit, drop in zip(seesaw.numbers, (10, 4), strict=True):
        assert limit == pytest.approx(math.asin(drop / 40) * 4096 / math.tau, abs=1)


@pytest.mark.parametrize(
    ("box", "form", "expected"),
    [
        ((50, 30, 10, 10), ELLIPSE, (50, 30, 10)),
        ((50, 30), POINT, (44, 24, 12)),
        ((50, 120), POINT, (44, 108, 12)),
        ((50, 106, 16, 16), ELLIPSE, (50, 104, 16)),
    ],
)
def test_a_boulder_hangs_where_it_is_drawn_or_is_lifted_clear(one, box, form, expected):
    boulder = one(shape("boulder", box, form))
    assert (boulder.left, boulder.top, boulder.width) == expected


def test_objects_take_the_class_and_properties_of_their_layer(tmp_path):
    layer = f'<objectgroup class="mover">{typed(dy=20)}{shape("", LIFT)}</objectgroup>'
    path = write_map(tmp_path, FLOOR, before=layer)
    assert next(things_of(path)[0].path()) == (40, 0, 20)
    assert not load_level(path).notes


def test_tiles_crumble_one_by_one_and_move_as_one(tmp_path):
    Image.new("RGB", (16, 8), "black").save(tmp_path / "tiles.png")
    tileset = (
        '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>'
        f'<tile id="1" class="mover">{typed(dx=16)}</tile></tileset>'
    )
    cells = ",".join(map(str, [1, 1, 0, 2, 2, 2, 0, 2] + [0] * 792))
    layer = f'<layer class="crumbling"><data encoding="csv">{cells}</data></layer>'
    stretched = shape("", (100, 50, 32, 4), "", 'gid="2"', dx=9)
    found = things_of(write_map(tmp_path, stretched, before=tileset + layer))
    assert [
        (it.kind, it.left, it.width, max(it.path(), default=0, key=lambda at: at[1]))
        for it in found
    ] == [
        (kinds.CRUMBLING, 0, 8, 0),
        (kinds.CRUMBLING, 8, 8, 0),
        (kinds.MOVER, 24, 24, (32, 16, 0)),
        (kinds.MOVER, 56, 8, (32, 16, 0)),
        (kinds.MOVER, 100, 32, (18, 9, 0)),
    ]


@pytest.mark.parametrize("name", ["mover", "Boulders", "see-saw", "creature"])
@pytest.mark.parametrize("of_layer", [False, True])
def test_ground_that_is_only_named_like_a_thing_stays_ground(tmp_path, name, of_layer):
    plain = load_level(write_map(tmp_path, shape("", LIFT)))
    words = f'name="{name}"'
    named = load_level(
        write_map(tmp_path, shape("", LIFT, "", words * (not of_layer)), layer=words * of_layer)
    )
    assert named.data == plain.data
    assert ["set its Class to" in note for note in named.notes] == [True]


def test_things_change_the_fingerprint_but_their_names_do_not(tmp_path):
    creatures = [shape("creature", (99, 99), POINT, f'name="{name}"') for name in "ab"]
    files = [
        load_level(write_map(tmp_path, FLOOR, extra)).data
        for extra in ("", shape("key", LIFT), *creatures, shape("creature", (98, 99), POINT))
    ]
    prints = [Card(data).fingerprint for data in files]
    assert [prints.index(each) for each in prints] == [0, 0, 2, 2, 4]
    assert Level(files[0]).things is None


REFUSED = [
    (shape("mover", LIFT, dx=200, period=20), "moves 20.0 px a tick, and the most is 16"),
    (shape("mover", LIFT, dx=9, period=0), "has a period of 0: give 2 to 32767 ticks"),
    (shape("mover", LIFT, dx="far"), "has a dx of far"),
    (shape("mover", LIFT, dx=9, period=40, wait=20), "waits for all of its period"),
    (shape("mover", LIFT, dx=200, wait=20000), "takes 40800 ticks to come back"),
    (shape("mover", LIFT, dx=400), "leaves the map, to 440,60"),
    (shape("mover", (0, 0, 256, 8)), "is 256×8 px, and the most is 255"),
    (shape("mover", (9, 9), POINT), "has no size"),
    (
        shape("mover", LIFT, path="rails") + route([(0, 0), (9, 9)]),
        'follows "rails", which is missing',
    ),
    (
        shape("mover", LIFT, "", 'id="3"', path=3),
        "follows object 3, which is missing, hidden or not a path",
    ),
    (shape("mover", LIFT, path="rail") + 2 * route([(0, 0), (9, 9)]), "several paths"),
    (shape("path", (9, 9), POINT), "is a path, so draw it as a polyline"),
    (shape("seesaw", (9, 9, 12, 4)), "is 12×4 px: make a see-saw's plank 16 to 255"),
    (shape("seesaw", LIFT, "", 'rotation="10"'), "a rectangle that lies level"),
    (shape("seesaw", LIFT, tilt=60), "has a tilt of 60: give 0 to 45 degrees"),
    (shape("boulder", (50, 140), POINT), "is inside the ground"),
    (shape("boulder", (50, 40, 30, 30), ELLIPSE), "make a boulder 4 to 16 px"),
    (shape("boulder", (50, 40, 16, 6), ELLIPSE), "as wide as it is tall"),
    (shape("boulder", (2, 40), POINT), "is over the edge of the map"),
    (shape("creature", (500, 40), POINT), "is outside the map"),
    (shape("creature", (50, 150), POINT), "is inside the ground"),
    (shape("creature", (50, 40, 33, 8)), "keep a creature to 32 a side"),
    (shape("creature", (50, 40), POINT, facing="up"), "give left or right"),
    (shape("air", (30, 120, 40, 40)) + shape("creature", (50, 40), POINT), "no fixed ground below"),
    (shape("hazard", (0, 116, 99, 4)) + shape("creature", (50, 40), POINT), "no room to stand"),
    (501 * shape("breakable", (8, 8, 8, 8)), "more than 500 things"),
]


@pytest.mark.parametrize(("objects", "expected"), REFUSED, ids=[row[1] for row in REFUSED])
def test_a_thing_that_cannot_work_is_refused_with_the_cause(tmp_path, objects, expected):
    with pytest.raises(UserError, match=r"map\.tmx: .*" + re.escape(expected)):
        load_level(write_map(tmp_path, FLOOR, objects))


NOTED = [
    (shape("mover", LIFT, period=60), "goes nowhere: give it dx and dy, or a path"),
    (shape("mover", LIFT, dx=-50), "goes partly through the side of the map"),
    (shape("mover", LIFT, dx=9, peroid=60), '"peroid", which is not one of: dx, dy, path, period'),
    (shape("mover", LIFT, dx=9, period=60, speed=99), "its speed is not used"),
    (shape("mover", LIFT, dx=9, path=7) + route([(0, 0), (9, 9)]), "its dx and dy are not used"),
    (route([(0, 0), (9, 9)]), "is a path that nothing follows"),
    (shape("seesaw", (40, 120, 40, 4)), "cannot tip"),
    (shape("start", (20, 99), POINT) + shape("creature", (50, 40), POINT), "walks into the start"),
    (shape("crumbling", LIFT) + shape("creature", (50, 40), POINT), "stands only on fixed ground"),
]


@pytest.mark.parametrize(("objects", "expected"), NOTED, ids=[row[1] for row in NOTED])
def test_a_likely_mistake_gets_a_note(tmp_path, objects, expected):
    (note,) = load_level(write_map(tmp_path, FLOOR, objects)).notes
    assert expected in note


def test_the_preview_shows_each_thing_and_where_it_goes(tmp_path):
    objects = (
        shape("mover", LIFT, dx=100),
        shape("seesaw", (200, 100, 80, 6), tilt=30),
        shape("boulder", (200, 30), POINT),
        shape("creature", (60, 110), POINT, range=30),
        shape("coin", (260, 30, 10, 10)),
    )
    picture = draw_preview(load_level(write_map(tmp_path, FLOOR, *objects)).data, 1)
    for name, place in {
        "mover": (44, 61),
        "seesaw": (210, 103),
        "boulder": (200, 30),
        "creature": (60, 114),
    }.items():
        assert picture.getpixel(place) == COLOURS[name]
    path, far_end, patrol_end, tipped = (110, 63), (171, 61), (93, 114), (257, 110)
    for x, y in (path, far_end, patrol_end, tipped):
        assert preview.PATH in {picture.getpixel((x + across, y)) for across in (-1, 0, 1)}
    assert picture.getpixel((260, 35)) == preview.OWN
