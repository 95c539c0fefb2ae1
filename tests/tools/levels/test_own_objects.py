"""What a level keeps for its author's own game: objects, signs and its look."""

import json
import re

import pytest

from picoslope.engine import Level
from picoslope_tools.cli import main
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from support.paths import FIXTURES
from support.runtimes import run_micropython
from support.tiled_maps import line, shape, typed, write_map

FLOOR = shape("ground", (0, 120, 320, 40))
PROPERTIES = [  # the type, as Tiled saves it, and as a game gets it
    ("int", -3, -3),
    ("bool", True, True),
    ("string", "Grüße 🙂", "Grüße 🙂"),
    ("float", 2, 2 * 256),
    ("color", "#ff102030", "#ff102030"),
    ("file", "art/key.png", "art/key.png"),
    ("object", 12, 12),
]


def level_of(path):
    return Level(load_level(path).data)


def test_an_object_of_another_class_is_kept_and_is_not_ground(tmp_path):
    path = write_map(
        tmp_path,
        shape("Key", (10, 20, 8, 6), "", 'id="4" name="Gold"', Weight=1.5),
        shape("spawn", (30.4, 40.6), "<point/>"),
        shape("rope", (50, 9), line([(0, 0), (-5, 20)])),
    )
    key, spawn, rope = level_of(path).objects
    assert (key.kind, key.name, key.id, key.properties) == ("Key", "Gold", 4, {"Weight": 384})
    boxes = [(it.left, it.top, it.width, it.height) for it in (key, spawn, rope)]
    assert boxes == [(10, 20, 8, 6), (30, 41, 0, 0), (45, 9, 5, 20)]
    assert (key.points, rope.points) == ([], [(50, 9), (45, 29)])
    assert not read_drawing(path).ground.any()


def test_properties_of_every_type_come_alike_from_both_kinds_of_map(tmp_path):
    entries = [{"name": kind, "type": kind, "value": value} for kind, value, _ in PROPERTIES]
    tags = "".join(
        f'<property name="{kind}" type="{kind}" value="{"true" if value is True else value}"/>'
        for kind, value, _ in PROPERTIES
    )
    tags += f'<property name="stats" type="class">{typed(hp=3)}</property>'
    entries.append({"name": "stats", "type": "class", "value": {"hp": 3}})
    layer = {"type": "objectgroup", "objects": [{"type": "door", "properties": entries}]}
    document = {"width": 40, "height": 20, "tilewidth": 8, "tileheight": 8, "layers": [layer]}
    (tmp_path / "map.tmj").write_text(json.dumps(document))
    write_map(tmp_path, f'<object class="door"><properties>{tags}</properties></object>')
    for name in ("map.tmx", "map.tmj"):
        (door,) = level_of(tmp_path / name).objects
        assert door.properties == {kind: kept for kind, _, kept in PROPERTIES}
        assert '"stats", which is left out' in load_level(tmp_path / name).notes[0]


def test_a_layer_gives_its_objects_their_class_and_one_note(tmp_path):
    path = write_map(tmp_path, typed(value=5), *[shape("", (9, 9, 4, 4))] * 3, layer='class="key"')
    assert [(it.kind, it.properties) for it in level_of(path).objects] == [
        ("key", {"value": 5})
    ] * 3
    (note,) = load_level(path).notes
    assert '"key" (as do 2 more), so it is not ground' in note


def test_a_mistyped_class_is_named_when_the_level_fails_for_want_of_it(tmp_path, capsys):
    path = write_map(tmp_path, FLOOR, shape("strat", (9, 99), "<point/>"))
    assert main(["check", str(path)]) == 2
    assert re.search(r'no start.*"strat".*did you mean start\?', capsys.readouterr().err)


def test_signs_come_out_in_plain_letters_with_their_boxes(tmp_path):
    signs = [
        shape("sign", (x, 9, 20, 30), "", f'name="{words}"')
        for x, words in ((5, "Café"), (50, "Søren\u2019s Straße…"))
    ]
    level = level_of(write_map(tmp_path, FLOOR, *signs, before=typed(look="snow")))
    assert [(it.left, it.top, it.width, it.height, it.text) for it in level.signs] == [
        (5, 9, 20, 30, "CAFE"),
        (50, 9, 20, 30, "SOREN'S STRASSE..."),
    ]
    assert level.look == "snow"


def test_a_level_from_the_first_format_has_none_of_them():
    level = Level((FIXTURES / "format-1.lvl").read_bytes())
    assert (level.objects, level.signs, level.look) == ([], [], "meadow")
    assert level.objects is level.objects
    assert not hasattr(level, "object")


@pytest.mark.micropython
def test_micropython_reads_them_and_loads_no_code_for_them_until_asked(tmp_path):
    objects = (
        shape("key", (1, 2), "", 'name="é🙂"', on=True),
        shape("sign", (5, 9, 20, 30), "", 'name="hi"'),
    )
    (tmp_path / "map.lvl").write_bytes(load_level(write_map(tmp_path, FLOOR, *objects)).data)
    program = f"""
import sys
from picoslope.engine import Level
level = Level(open({str(tmp_path / "map.lvl")!r}, "rb").read())
print([name for name in sys.modules if name.endswith("details") or name.endswith("things")])
key = level.objects[0]
print(key.name == "é🙂", key.properties, level.signs[0].text, level.look)
"""
    assert run_micropython(tmp_path, program) == "[]\nTrue {'on': True} HI meadow\n"
