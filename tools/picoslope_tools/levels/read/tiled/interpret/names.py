"""What the names that people usually give to objects, tiles, layers and properties mean."""

import re
from functools import lru_cache

from picoslope_tools.levels.read.properties import Properties

# The first that matches wins, so that a "player death zone" is no start.
_USUAL = {
    "hazard": "spikes?|lava|magma|hazards?|danger(ous)?|death|dead(ly)?|kill(er)?|lethal|traps?|"
    "(kill|death|dead)(zones?|box)|acid|thorns?|(?<!see )saws?|damage|hurt|"
    "don ?t touch|do not touch",
    "checkpoint": "check ?points?|save ?points?|respawn",
    "one_way": "one ?way|jump ?(through|thru)|(pass|drop) ?through|semi ?solids?",
    "gem": "coins?|gems?|diamonds?|collect[ai]bles?|pick ?ups?|treasures?|fruits?|^(star|rings?)$",
    "goal": "goals?|flags?|flag ?pole|exits?|exitdoor|endflag|finish|victory|level ?end|"
    "end ?(of )?level|^(end|win)$|end ?(point|zone)",
    "start": "players?|hero|(player|hero)?(spawn|start) ?(points?|pos)?|main ?player|"
    "^(begin|entrance)$",
}
PLAYER = r"player\w*|hero"
_FILLERS = "points?|zones?|areas?|pos|position|line|level|main|the|layer|one|1"
_CREATURES = (
    "enem(y|ies|ytype)|monsters?|mobs?|boss(es)?|npcs?|foes?|baddies|critters?|bullets?|zombies?|"
    "slimes?|goombas?|bats?|beetles?"
)
_LABELS = "name|type|kind|class|tag"  # of properties that are used in place of a class
_BLOCKS = "blocks?|box(es)?|bricks?"
_NOT_A_START = "items?|platforms?|camera|path|colli\\w+|bounds|music|sound|text|button"
_SOLID = "solid|collides?|collision|collidable|collider|blocked|blocking|impassable|wall|ground"
_NOT_SOLID = "(no|non|not) ?(solid|colli\\w+)|passable|decor\\w*|background|ladder|climbable"


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """In lower case with spaces between, however they were joined: "player spawn 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def has(name: str, pattern: str) -> bool:
    """Whether any whole words of the name match."""
    return bool(re.search(rf"\b(?:{pattern})\b", words(name)))


def is_only(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{pattern})\b ?)+", words(name)))


@lru_cache(maxsize=4096)
def class_for(name: str) -> str:
    """The class of ours that a name stands for, or ""."""
    class_ = next((class_ for class_, pattern in _USUAL.items() if has(name, pattern)), "")
    if class_ in ("gem", "goal") and has(name, _BLOCKS):
        return ""
    if (class_ == "start" and has(name, _NOT_A_START)) or is_creature(name):
        return ""
    return class_


def class_for_exactly(name: str) -> str:
    """The same, but only if no word of the name says anything else."""
    class_ = class_for(name)
    return class_ if class_ and is_only(name, f"{_USUAL[class_]}|{_FILLERS}") else ""


def is_creature(name: str) -> bool:
    return has(name, _CREATURES)


def class_named_in(properties: Properties) -> str:
    """What a property such as `type`, set to "coin", says that something is."""
    labels = (value for name, value in properties.items() if is_only(name, _LABELS))
    return next(filter(None, (class_for(str(label)) for label in labels)), "")


def class_in(properties: Properties) -> str:
    """The same, or what one such as `isSpike` says that a tile is."""
    flags = (name for name, value in properties.items() if _is_true(value))
    bare = (re.sub(r"^(\w+ )?(is|has) | platform$", "", words(name)) for name in flags)
    return class_named_in(properties) or next(filter(None, map(class_for_exactly, bare)), "")


def says_solid(properties: Properties) -> bool | None:
    """What a property such as `solid` or `collides` says, if there is one."""
    for name, value in properties.items():
        bare = re.sub(r"^(is|has|can) ", "", words(name))
        if is_only(bare, "body ?type") and words(str(value)) == "static":  # as Box2D has it
            return True
        if is_only(bare, _SOLID):
            return _is_true(value)
        if is_only(bare, _NOT_SOLID) and _is_true(value):
            return False
    return None


def is_not_solid(name: str) -> bool:
    return has(name, _NOT_SOLID)


def _is_true(value: object) -> bool:
    """Before Tiled had bool properties, a property with no value was a way to say true."""
    return str(value).strip().lower() not in ("false", "no", "none", "0", "0.0", "off")
