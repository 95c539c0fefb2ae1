"""What each of a map's layers is for, as its name, its class or its properties say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from pytiled_parser import Layer, LayerGroup, ObjectLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.tiled.interpret import classes, names
from picoslope_tools.levels.read.tiled.interpret.pieces import in_order
from picoslope_tools.levels.read.tiled.parse import limits
from picoslope_tools.levels.read.tiled.parse.document import Cells, Document, cells_of
from picoslope_tools.levels.read.tiled.parse.outlines import Offset


class Role(Enum):
    SOLID = auto()  # a property says so
    COLLISION = auto()
    GROUND = auto()
    PLATFORMS = auto()  # ground, though there may be more in a layer with a less telling name
    UNKNOWN = auto()
    FOREGROUND = auto()  # the ground in some maps, and what is drawn in front of it in others
    SCENERY = auto()
    OTHER = auto()  # it holds coins, enemies, ladders or the like
    NOT_SOLID = auto()  # a property says so


GROUND_WORDS = "ground|terrain|floors?|land|main|world|mid ?ground|middle ?ground"
PLATFORM_WORDS = (
    "platforms?|walls?|blocks?|bricks?|pipes?|slopes?|ramps?|bridges?|crates?|dirt|obstacles?|"
    "ceilings?|ledges?"
)
COLLISION_WORDS = (
    r"\w*collisions?\w*|collid\w+|coll?|solids?|block(ed|ing|ers?)|hit ?box(es)?|physics|"
    "geom(etry)?|^meta$"
)
# The first that matches wins, so that "cloud platforms" are solid and "background walls" are not.
_ROLES = (
    (Role.OTHER, "moving|dynamic|falling|triggers?|sensors?|cameras?|zones?|paths?"),
    (Role.COLLISION, COLLISION_WORDS),
    (Role.SCENERY, r"\w*back ?(ground|drop)s?|bg|back|behind|\w*deco\w*|details?|scenery|parallax"),
    (Role.SCENERY, "overlays?|shad(ows?|ing)"),
    (Role.FOREGROUND, r"\w*foregrounds?|fore|fg|(in)?front"),
    (Role.GROUND, rf"{GROUND_WORDS}|ground\w+"),
    (Role.PLATFORMS, PLATFORM_WORDS),
    (
        Role.SCENERY,
        "sky|clouds?|stars|mountains?|far|distant|props?|light(s|ing)?|"
        "fog|trees?|plants?|foliage|bush(es)?|flowers?|above|art|visuals?|effects?|ui|hud|text",
    ),
    (Role.OTHER, "water|ladders?|ropes?|vines?|items?|doors?|keys?|bombs?|signs?|spawn\\w*"),
)
_RARE_NAMES = ("air", "gate", "layer_0", "layer_1", "loop", "sign")  # ours only as a Class
_FAINT = 0.5  # a layer of less opacity than this is shading, unless its name says otherwise


@dataclass(eq=False)
class Leaf:
    """A layer that is not a group, with all that it takes from the groups that it is in."""

    document: Document
    lineage: tuple[Layer, ...]  # itself, and then its groups from the inside out

    @property
    def layer(self) -> Layer:
        return self.lineage[0]

    @property
    def place(self) -> str:
        return f'layer "{self.layer.name}"'

    @cached_property
    def offset(self) -> Offset:
        return sum(it.offset.x for it in self.lineage), sum(it.offset.y for it in self.lineage)

    @cached_property
    def properties(self) -> Properties:
        inward = reversed(self.lineage)
        return {name: value for it in inward for name, value in (it.properties or {}).items()}

    @property
    def is_hidden(self) -> bool:
        return not all(layer.visible for layer in self.lineage)

    @property
    def effect(self) -> str:
        return next(filter(None, map(self.document.effect_on, self.lineage)), "")

    @cached_property
    def cells(self) -> Cells:
        return cells_of(self.layer, self.document)

    @cached_property
    def objects(self) -> list[TiledObject]:
        return in_order(self.layer) if isinstance(self.layer, ObjectLayer) else []

    @cached_property
    def tile_counts(self) -> Counter[int]:
        """How often each tile is used, in a cell or as an object."""
        placed = Counter(it.gid for it in self.objects if isinstance(it, tiled_object.Tile))
        return placed + Counter(self.cells.counts())

    @property
    def unknown_class(self) -> str:
        """For a layer of tiles or an image: a Class that does not make it part of the level."""
        given = next(filter(None, ((it.class_ or "").strip() for it in self.lineage)), "")
        is_known = self.objects or self.class_ or self.is_named_solid
        return "" if is_known or classes.match(given, classes.CLASSES) else given

    @property
    def is_empty(self) -> bool:
        image = getattr(self.layer, "image", None)
        return not (len(self.cells) or self.objects or (image and image.name))

    @cached_property
    def class_(self) -> str:
        """The class that it gives to what is in it, or "". Ground is left to its role."""
        if self._says_solid:
            return next(filter(None, map(our_class, self.lineage)), "").replace("ground", "")
        for layer in self.lineage:
            if class_ := our_class(layer):
                return "" if class_ == "ground" else class_
            for name in (layer.class_ or "", layer.name):
                role, class_ = role_for(name), names.class_for(name)
                if class_ == "start" and role not in (Role.UNKNOWN, Role.OTHER):
                    return names.class_for_exactly(name)  # "player collisions" are ground
                if role is Role.SCENERY or class_:
                    return "" if role is Role.SCENERY else class_
        return ""

    @cached_property
    def role(self) -> Role:
        if self.class_:
            return Role.OTHER
        if self._says_solid is not None:
            return Role.SOLID if self._says_solid else Role.NOT_SOLID
        roles = [role_for(name) for it in self.lineage for name in (it.class_ or "", it.name)]
        role = next((role for role in roles if role is not Role.UNKNOWN), Role.UNKNOWN)
        if role is not Role.COLLISION and Role.SCENERY in roles[2:]:
            return Role.SCENERY
        if role is Role.UNKNOWN and any(it.class_ for it in self.lineage) and not self.objects:
            return Role.FOREGROUND  # of an unknown class, so ground only for want of any other
        is_faint = min(layer.opacity for layer in self.lineage) < _FAINT
        return Role.SCENERY if is_faint and role is Role.UNKNOWN else role

    @property
    def is_named_solid(self) -> bool:
        return self.role in (Role.SOLID, Role.COLLISION, Role.GROUND, Role.PLATFORMS)

    @property
    def _says_solid(self) -> bool | None:
        said = (names.says_solid(layer.properties or {}) for layer in self.lineage)
        return next((it for it in said if it is not None), None)


def leaves_of(document: Document) -> list[Leaf]:
    """From the bottom up. Those that are empty, or of the class ignore, are left out."""

    def within(layers: Sequence[Layer], groups: tuple[Layer, ...]) -> Iterator[Leaf]:
        for layer in layers:
            if our_class(layer) == classes.IGNORE:
                continue
            if isinstance(layer, LayerGroup):
                yield from within(layer.layers or [], (layer, *groups))
            else:
                yield Leaf(document, (layer, *groups))

    leaves = [leaf for leaf in within(document.layers, ()) if not leaf.is_empty]
    limits.DIFFERENT_TILES.check(len({number for leaf in leaves for number in leaf.tile_counts}))
    return leaves


def our_class(part: Layer | TiledObject) -> str:
    """Its Class, or else its name, if that is a class of ours. "Layer 1" is only a name."""
    class_ = classes.choose_class(part.class_, part.name, "")
    is_ours = class_ in classes.CLASSES and (part.class_ or class_ not in _RARE_NAMES)
    return class_ if is_ours else ""


def role_for(name: str) -> Role:
    if names.is_creature(name):
        return Role.OTHER
    if names.has(name, r"(no|non|not|un) ?(solid|colli\w+)|passable|fake"):
        return Role.SCENERY
    return next((role for role, words in _ROLES if names.has(name, words)), Role.UNKNOWN)
