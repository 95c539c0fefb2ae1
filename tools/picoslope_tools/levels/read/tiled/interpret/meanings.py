"""What each tile and object in a layer is, given whether the layer is solid."""

from pytiled_parser import ImageLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.read.properties import PATH
from picoslope_tools.levels.read.tiled.interpret import classes, layers, names
from picoslope_tools.levels.read.tiled.interpret.classes import BOXED, IGNORE
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, Role, our_class
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece, place_of
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.tiles import NoSuchTileError, Picture, Tiles

GROUND = Meaning("ground")
NOTHING = Meaning()

_SOLID_WORDS = f"ground|terrain|floors?|{layers.PLATFORM_WORDS}|{layers.COLLISION_WORDS}"
_GROUND_OBJECTS = r"ground|terrain|floor|platform|wall|slope|solid|collision|collider"
_SCENERY_TILES = (
    "air|sky|water|ladder|rope|vine|chain|sign|torch|bush|cactus|plant|flower|tree|fence|window|"
    "door|key|bg"
)
_NEVER_GROUND = (Role.SCENERY, Role.OTHER, Role.NOT_SOLID)


def pieces_of(leaf: Leaf, is_solid: bool, tiles: Tiles) -> list[Piece]:
    whole = Piece(leaf.cells, leaf.place, leaf.offset, leaf.properties)
    if leaf.objects:
        return _objects(leaf, is_solid, tiles)
    if not is_solid and (leaf.is_hidden or leaf.role in (Role.SCENERY, Role.NOT_SOLID)):
        return []
    if isinstance(leaf.layer, ImageLayer):
        meaning = GROUND if is_solid else Meaning(leaf.class_ or IGNORE)
        piece = whole._replace(part=tiles.of_layer(leaf.layer), meaning=meaning)
        return [piece] if meaning != NOTHING else []
    whole = whole._replace(is_marker=leaf.role is Role.COLLISION)
    return [whole.with_tiles(_tile_meanings(leaf, is_solid, tiles))]


def tile_says_solid(picture: Picture) -> bool | None:
    said = names.says_solid(picture.properties)
    if said is None and (names.is_not_solid(picture.class_) or names.is_creature(picture.class_)):
        return False
    if said is None and not picture.shapes and names.is_only(_first_word(picture), _SCENERY_TILES):
        return False
    return said


def _first_word(picture: Picture) -> str:
    """Of its class or its file's name. A "coinGold" is a coin, and a "boxCoin" is not."""
    return names.words(picture.class_ or picture.file_name).partition(" ")[0]


def _tile_class(picture: Picture, by_file_name: bool = True) -> str:
    ours = classes.match(picture.class_, classes.CLASSES)
    if ours and ours not in ("air", classes.LOOP, classes.SIGN, PATH):
        return ours
    class_ = names.class_for(picture.class_) or names.class_in(picture.properties)
    if not class_ and by_file_name and names.class_for(picture.file_name):
        class_ = names.class_for(_first_word(picture))
    is_a_block = class_ in BOXED and names.says_solid(picture.properties)  # with a coin in it
    return "" if is_a_block else class_


def _tile_meanings(leaf: Leaf, is_solid: bool, tiles: Tiles) -> dict[int, Meaning]:
    """Where some tiles of a layer are marked as solid, the others are not."""
    pictures: dict[int, Picture | None] = {}
    for number in leaf.cells.counts():
        try:
            pictures[number] = tiles.picture(number)
        except NoSuchTileError:
            pictures[number] = None
        except UserError:  # its tileset cannot be read
            if is_solid or leaf.class_:
                raise
    said = {number: tile_says_solid(it) for number, it in pictures.items() if it}
    only_marked = any(said.values()) and leaf.role not in (Role.SOLID, Role.COLLISION)

    def meaning(number: int, picture: Picture | None) -> Meaning:
        if not picture:  # the painter says that it is missing
            return GROUND if is_solid else NOTHING
        class_ = _tile_class(picture)
        if class_ not in ("", "ground") or leaf.class_:
            return Meaning(class_ if class_ not in ("", "ground") else leaf.class_)
        is_marked = said[number] or picture.shapes or names.is_only(picture.class_, _SOLID_WORDS)
        if is_solid and said[number] is not False and (is_marked or not only_marked):
            return GROUND
        is_own = names.is_creature(picture.class_) or leaf.role in (Role.UNKNOWN, Role.OTHER)
        return Meaning(kind=picture.class_) if is_own and not class_ else NOTHING

    meanings = {number: meaning(number, picture) for number, picture in pictures.items()}
    return {number: it for number, it in meanings.items() if it != NOTHING}


def _objects(leaf: Leaf, is_solid: bool, tiles: Tiles) -> list[Piece]:
    """People hide layers that still count: those that are solid, and the one with the start.

    Where some tile objects of a layer are marked as solid, the others are decoration.
    """
    only_marked = leaf.role not in (Role.SOLID, Role.COLLISION) and any(
        names.says_solid(it.properties) for it in leaf.objects if isinstance(it, tiled_object.Tile)
    )
    pieces = []
    for thing in leaf.objects:
        picture = None
        if isinstance(thing, tiled_object.Tile):
            picture = tiles.readable([thing.gid]).get(thing.gid)  # or else the painter says why
        meaning = _object_meaning(thing, picture, leaf, is_solid and not (picture and only_marked))
        if meaning != NOTHING and (thing.visible or meaning.class_ == "start"):
            properties = {**leaf.properties, **(picture.properties if picture else {})}
            place = place_of(thing, leaf.offset, leaf.place)
            piece = Piece(thing, place, leaf.offset, properties | thing.properties, meaning)
            pieces.append(piece._replace(is_marker=leaf.role is Role.COLLISION))
    counts = is_solid or not leaf.is_hidden or any("start" in piece.classes for piece in pieces)
    return pieces if counts else []


def kind_of(thing: TiledObject, leaf: Leaf, picture: Picture | None = None) -> str:
    """What the author's own game is to know it by."""
    choices = (thing.class_, picture.class_ if picture else "", thing.name, leaf.layer.name)
    return next((it.strip() for it in choices if it.strip()), "object")


def _object_meaning(
    thing: TiledObject, picture: Picture | None, leaf: Leaf, is_solid: bool
) -> Meaning:
    is_text = isinstance(thing, tiled_object.Text)
    own = Meaning(kind="text" if is_text and not thing.class_ else kind_of(thing, leaf, picture))
    class_ = our_class(thing)
    if class_ == IGNORE:
        return NOTHING
    if is_text or (not class_ and names.is_creature(thing.class_ or thing.name)):
        return own
    class_ = class_ or names.class_for(thing.class_) or names.class_for(thing.name)
    class_ = class_ or names.class_named_in(thing.properties)
    if class_ == "start" and not our_class(thing) and _spawns_creatures(thing, leaf):
        return own
    if picture and not class_:
        class_ = _tile_class(picture, by_file_name=leaf.role is not Role.SCENERY)
    # A layer of spawns may hold anything, so only an object that is nothing else is its start.
    if not class_ and (leaf.class_ != "start" or own.kind == leaf.layer.name.strip()):
        class_ = leaf.class_
    if not class_ and _is_ground(thing, picture, leaf, is_solid):
        class_ = "ground"
    is_nameless = not (class_ or thing.class_ or thing.name or thing.properties)
    is_a_picture = picture and not picture.class_ and is_nameless
    if is_a_picture and (leaf.role is Role.SCENERY or leaf.is_named_solid):
        return NOTHING  # decoration, of which a game could make nothing
    may_be_a_point = class_ in (*BOXED, "hazard", IGNORE)
    return Meaning(class_) if class_ and (may_be_a_point or outlines.has_extent(thing)) else own


def _spawns_creatures(thing: TiledObject, leaf: Leaf) -> bool:
    is_player = names.has(f"{thing.class_} {thing.name}", names.PLAYER)
    return not is_player and any(map(names.is_creature, (leaf.layer.name, *thing.properties)))


def _is_ground(thing: TiledObject, picture: Picture | None, leaf: Leaf, is_solid: bool) -> bool:
    said = names.says_solid(thing.properties)
    label = thing.class_ or thing.name
    # In other games a pickup collides too, so of a thing with a name only "solid" is believed.
    is_meant = "solid" in thing.properties or not label or names.has(label, _SOLID_WORDS)
    if said is False or (said and is_meant):
        return bool(said) and leaf.role is not Role.NOT_SOLID
    if names.has(label, "moving|falling|dynamic"):
        return False
    if is_solid:
        is_foreign = thing.class_ and not names.has(thing.class_, f"{_SOLID_WORDS}|static|tiles?")
        return not is_foreign and not (picture and tile_says_solid(picture) is False)
    if leaf.role in _NEVER_GROUND or picture:
        return False
    is_drawn_for_us = classes.our_properties(thing.properties).keys() & {"smooth", "fill"}
    return bool(is_drawn_for_us) or names.is_only(label, _GROUND_OBJECTS)
