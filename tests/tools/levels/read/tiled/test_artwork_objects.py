"""The start, the usual names and the other objects of a map that was made for another game."""

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import CHECKPOINT, GEM, GOAL, START, Level
from picoslope_tools.levels.check.playable import require_playable
from picoslope_tools.levels.compile.encoding import pack_objects
from picoslope_tools.levels.loading import load_level
from support.painted_maps import group, layer, paint, squares, thing, tile
from support.tiled_maps import line, positions, things_of, typed

FLOOR = layer("a", "#" * 16)
HIDDEN = 'visible="0"'


def load(folder, *layers, **options):
    """Whatever it has, it must be fit for a Pico."""
    loaded = load_level(paint(folder, *layers, **options))
    require_playable(loaded)
    return loaded


def marks(loaded, kind):
    return [tuple(mark[1:]) for mark in Level(loaded.data).marks if mark[0] == kind]


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *(
            (START, name)
            for name in ("player", "Spawn Point", "player_start", "mainPlayer", "HERO")
        ),
        *((GEM, name) for name in ("coin", "CoinEntity", "Diamonds", "collectible")),
        *((GOAL, name) for name in ("flag", "Exit", "finish line", "levelEnd", "exitdoor")),
        (CHECKPOINT, "Save Point"),
    ],
)
@pytest.mark.parametrize("way", ["name", "class", "layer", "tile", "property"])
def test_the_usual_names_mean_what_they_say(tmp_path, kind, name, way):
    things = {
        "name": group("b", thing(8, 6, 1, 1, name=name)),
        "class": group("b", thing(8, 6, 1, 1, class_=name)),
        "layer": group(name, thing(8, 6, 1, 1)),
        "property": group("b", thing(8, 6, 1, 1, inside=typed(type=name))),
        "tile": layer("b", "        *", ""),
    }[way]
    loaded = load(tmp_path, FLOOR, things, tiles=tile("*", class_=name))
    assert marks(loaded, kind) == [(80, 60, 10, 10)]
    assert np.array_equal(loaded.drawing.ground, squares("#" * 16))


@pytest.mark.parametrize(
    ("layers", "tiles"),
    [
        (layer("Lava", "        ~", "        ~"), ""),
        (layer("Don't Touch", "        ~", ""), ""),
        (layer("ground 2", "        ~", ""), tile("~", isSpike=True, collides=True)),
        (group("b", thing(8, 6, 1, 1, name="Spikes")), ""),
        (group("Player Death Zones", thing(8, 6, 1, 1)), ""),
    ],
)
def test_spikes_and_lava_are_hazards_and_are_not_solid(tmp_path, layers, tiles):
    drawing = load(tmp_path, layer("Ground", "#" * 16), layers, tiles=tiles).drawing
    assert np.array_equal(drawing.hazards, squares("        #", ""))
    assert np.array_equal(drawing.ground, squares("#" * 16))


def test_a_tile_with_a_file_to_itself_goes_by_the_first_word_of_its_name(tmp_path):
    files = ("grassMid.png", "coinGold.png", "boxCoin.png", "waterTop.png")
    for name in files:
        Image.new("RGB", (16, 16), (200, 150, 95)).save(tmp_path / name)
    images = "".join(
        f'<tile id="{at}"><image source="{it}"/></tile>' for at, it in enumerate(files)
    )
    loaded = load(tmp_path, layer("Platforms", "   / = *", "#" * 16), tiles=images)
    assert marks(loaded, GEM) == [(30, 60, 10, 10)]
    assert np.array_equal(loaded.drawing.ground, squares("     #", "#" * 16))


def test_the_likeliest_start_is_taken_and_the_others_are_kept(tmp_path):
    things = [
        thing(2 * at, 5, name=name) for at, name in enumerate(["spawn", "enemy spawn", "Player"], 1)
    ]
    loaded = load(tmp_path, FLOOR, group("b", *things))
    assert Level(loaded.data).start == (60, 49)
    assert [it.kind for it in Level(loaded.data).objects] == ["spawn", "enemy spawn"]


def test_a_hidden_layer_of_objects_counts_only_if_it_has_the_start(tmp_path):
    live = group("b", thing(6, 5, name="player"), thing(8, 5, name="coin"), attributes=HIDDEN)
    draft = group("c", thing(9, 5, name="coin"), attributes=HIDDEN)
    loaded = load(tmp_path, FLOOR, live, draft, group("d", thing(7, 5, name="coin", more=HIDDEN)))
    assert [mark[:3] for mark in Level(loaded.data).marks] == [(START, 60, 49), (GEM, 80, 49)]
    assert '"c" (hidden)' in loaded.choices[1]
    assert "hidden objects (1)" in loaded.notes[0]


def test_a_chosen_start_is_not_on_a_roof_in_a_pocket_or_on_spikes(tmp_path):
    rows = ("####", "#" * 16, "# #            #", "###       ==   #", "###            #", "#" * 16)
    loaded = load(
        tmp_path, layer("a", *rows), layer("spikes", "   ~~", ""), layer("coins", "         *", "")
    )
    x, y = Level(loaded.data).start
    assert (54 <= x < 70, y) == (True, 69)
    assert f"start: chosen at {x},{y} in the level, as the map has none" in loaded.choices[2]


@pytest.mark.parametrize("where", [(9.5, 3), (6.5, 7.9), (99, 3)], ids=["a pit", "rock", "outside"])
def test_a_start_with_no_safe_ground_is_moved(tmp_path, where):
    ground = layer("a", "########   #####", "########   #####")
    loaded = load(tmp_path, ground, group("b", thing(*where, name="player")))
    x, y = Level(loaded.data).start
    assert y == 59
    assert abs(x - 10 * where[0]) < 25 or where[0] == 99
    assert "has no safe ground under it" in loaded.choices[2]


def test_marks_that_would_spoil_the_level_are_left_out(tmp_path):
    things = (thing(2, 6, 1, 1, name=name) for name in ("player", "exit"))
    loaded = load(
        tmp_path, layer("a", "#####"), group("b", *things, thing(9, 6, name="checkpoint"))
    )
    assert [mark[0] for mark in Level(loaded.data).marks] == [START]
    assert loaded.notes == [
        "the checkpoint at 90,59 has no safe ground under it, so it is left out",
        "the goal at 20,60 touches the start, so it is left out",
    ]


def test_any_other_object_is_kept_where_it_is_in_the_level(tmp_path):
    things = [
        thing(4, 6, 1, 1, class_="Beetle", inside=typed(hp=3)),
        thing(6, 6, 1, 1, name="chest", inside=typed(collides=True)),
        thing(8, 2, inside=line([(0, 0), (16, 32)])),
        thing(9, 2, 2, 1, inside="<text>Hello</text>"),
    ]
    loaded = load(tmp_path, FLOOR, group("things", *things, attributes='draworder="index"'))
    found = Level(loaded.data).objects
    assert [(it.kind, it.left, it.top, it.width, it.properties) for it in found] == [
        ("Beetle", 40, 60, 10, {"hp": 3}),
        ("chest", 60, 60, 10, {"collides": True}),
        ("things", 80, 20, 10, {}),
        ("text", 90, 20, 20, {"text": "Hello"}),
    ]
    assert np.array_equal(loaded.drawing.ground, squares("#" * 16))
    assert '1 "Beetle", 1 "chest", 1 "things" and 1 "text"' in loaded.notes[0]


@pytest.mark.parametrize(
    ("odd", "said"),
    [
        (thing(1e9, 0, name="moon"), "reaches far outside the map"),
        (thing(-5, 0, name="coin"), "is outside the map"),
        (thing(4, 4, 1, 1, class_="sign"), "is a sign with no words"),
        (thing(4, 4, 1, 1, class_="loop"), "must be an ellipse"),
        (thing(4, 1, 5, 5, class_="boulder"), "make a boulder 4 to 16 px"),
        (thing(4, 4, class_="creature", inside=typed(path="gone")), 'follows "gone"'),
        (thing(4, 4, 1, 1, more='gid="99999"', name="coin"), ""),
    ],
)
def test_no_object_refuses_the_map(tmp_path, odd, said):
    assert said in "".join(load(tmp_path, FLOOR, group("b", odd)).notes)


def test_gems_and_objects_that_do_not_fit_are_left_out_before_the_goal_is(tmp_path):
    coins = [thing(1 + at % 100 / 8, 1 + at // 100, name="coin") for at in range(300)]
    rocks = [thing(3, 3, name="rock", inside=typed(words="x" * 99))] * 700
    loaded = load(tmp_path, FLOOR, group("b", *coins, *rocks, thing(15, 7, name="flag")))
    assert [len(marks(loaded, kind)) for kind in (START, GOAL, GEM)] == [1, 1, 254]
    assert "46 of its gems and other marks are left out" in loaded.notes[0]
    assert f"only the first {len(Level(loaded.data).objects)} of its objects" in loaded.notes[-1]
    assert 63 * 1024 < len(pack_objects(loaded.drawing.objects)) <= 64 * 1024


def test_our_own_classes_work_and_their_distances_are_scaled(tmp_path):
    lift = thing(4, 5, 2, 0.5, class_="mover", inside=typed(dy=-32, period=100))
    path = paint(tmp_path, FLOOR, layer("ice", "##", ""), group("b", lift))
    (mover,) = things_of(path)
    assert positions(mover)[[0, 50]].tolist() == [40 + 50j, 40 + 30j]
    assert np.array_equal(load_level(path).drawing.ice, squares("##", ""))
