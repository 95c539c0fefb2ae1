"""Programs that use every name in the manual's tables, and give each argument by its keyword."""

import re

from support.paths import ROOT

SET_UP = """
from picoslope.engine import *
from picoslope.gfx import *
from picoslope.audio import make_sound

def use_all(kit):
    level = kit.level("all")
    terrain, tuning, hills, heights = level.terrain, Tuning(), Hills(1), Heights([9] * 20, 16)
    world, body, scout, camera = World(level), Body(terrain), Scout(terrain), Camera(terrain)
    member, creature, sheet = world.add(body), world.creatures[0], kit.sprites("hero")
    body.place(*level.start)
    animation, frame, sound = sheet.animation(), bytearray(1024), make_sound("C4")
    sprite, place, data, tops, angles = sheet[0], terrain, kit.read("all.bin"), [9] * 20, "tile"
    x, y = level.start
"""
# A Pico has no room for the code of a game's own ground and links beside all that.
SET_UP_FOR_TOYS = """
from picoslope.engine import *

def use_all(kit):
    level = kit.level("all")
    world, body, (x, y) = World(level), Body(level.terrain), level.start
    member = world.add(body)
    body.place(x, y)
    corners, other = [(0, 0), (9, 0), (0, 9)], (9, 9)
    ground = world.add_ground(corners, 99, 9)
"""
TOYS = ("ground.", "world.add_", "world.ground_named", "member.ground", "member.hit")
_VALUES = {"text": '"C4"', "name": '"gravity"', "buttons": "A", "layer": "0", "value": "3"}
_NAMED = {"kit.level": '"all"', "kit.read": '"all.bin"', "kit.sprites": '"hero"'}
_NAMED["world.ground_named"] = '"door"'
_OWNERS = {"top": "heights", "set_top": "heights", "follow": "camera", "cut_to": "camera"}
_OBJECTS = [
    "level",
    "terrain",
    "tuning",
    "world",
    "body",
    "frame",
    "sound",
    "sprite",
    "place",
    "data",
    "tops",
    "angles",
    "corners",
    "other",
    "x",
    "y",
]
_NOT_OURS = {"Game", "update", "draw", "len", "sheet"}  # what a game defines, and Python's own


def uses():
    """Expressions, from the first column of each table of names or events."""
    found = []
    for page in ("engine", "world", "games"):
        text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
        for table in re.findall(r"^\| (?:Name|Event) \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE):
            for row in table.splitlines():
                found += _in_row(row)
    return found


def _in_row(row):
    owner, found = "", []
    first, rest = row[2:].split(" | ", 1)
    also = [it for it in re.findall(r"`(\w+\(.+?\))`", rest) if it.split("(")[0] in _OWNERS]
    for spelling in re.findall(r"`(.+?)`", first) + also:
        name, parameters = re.fullmatch(
            r"((?:\w+\(\)\.)?[\w.]+)(?:\[n\]|\((.*)\))?", spelling
        ).groups()
        if name in _NOT_OURS:
            continue
        if spelling in also:
            name = f"{_OWNERS[name]}.{name}"
        elif "." in name:
            owner = name.rpartition(".")[0]
        elif owner:  # as in `body.x`, `y`
            name = f"{owner}.{name}"
        found.append(name if parameters is None else _call(name, parameters))
    return found


def _call(name, parameters):
    def argument(parameter):
        if parameter.startswith("*"):
            return {"**values": "gravity=3", "*rows": '"#"', "*frames": "0"}[parameter]
        keyword, _, default = parameter.partition("=")
        if name.startswith("heights."):
            return f"{keyword}=3"
        if keyword == "name" and name in _NAMED:
            return f"name={_NAMED[name]}"
        value = keyword if keyword in _OBJECTS else default or _VALUES.get(keyword, "16")
        return f"{keyword}={value}"

    return f"{name}({', '.join(map(argument, filter(None, parameters.split(', '))))})"
