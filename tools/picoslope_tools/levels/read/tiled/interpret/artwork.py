"""Reads a map as artwork, and says what it took for what. docs/tilesets.md gives the rules."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.levels.drawing import clue
from picoslope_tools.levels.read.tiled.interpret import layers, names
from picoslope_tools.levels.read.tiled.interpret.classes import left_out
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, Role, our_class
from picoslope_tools.levels.read.tiled.interpret.meanings import GROUND, kind_of, pieces_of
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece, Plan, extents, listed
from picoslope_tools.levels.read.tiled.parse.document import Cells, Document
from picoslope_tools.levels.read.tiled.parse.tiles import NoSuchTileError, Picture, Tiles
from picoslope_tools.levels.shapes import Points

_PLURALS = {"gem": "gems", "goal": "the goal", "checkpoint": "checkpoints", "hazard": "hazards"}

Pieces = dict[Leaf, list[Piece]]
_FULL = 0.99  # of a layer's cells. With so many opaque, it leaves no room to play, and so has a sky


def plan_artwork(document: Document, leaves: Sequence[Leaf], tiles: Tiles, read: str) -> Plan:
    """`read` tells its maker why it is read in this way."""
    effects = [f"{leaf.place} {leaf.effect}" for leaf in leaves if leaf.effect]
    notes: list[str] = [clue(f"left out as scenery: {listed(effects)}")] if effects else []
    if hidden := sum(not thing.visible for leaf in leaves for thing in leaf.objects):
        notes.append(clue(f"it has hidden objects ({hidden}), of which only a start counts"))
    leaves = [leaf for leaf in leaves if not leaf.effect]
    ground = _Ground(document, leaves, tiles)
    by_leaf = {leaf: ground.pieces(leaf, notes) for leaf in leaves}
    for leaf, pieces in by_leaf.items():
        if leaf.unknown_class and not any(piece.classes for piece in pieces):
            notes.append(left_out(leaf.place, leaf.unknown_class))
    start = _keep_one_start(by_leaf)
    pieces = [piece for pieces in by_leaf.values() for piece in pieces]
    _require_pictures_of_ground(pieces, tiles)
    unit: float = document.tile_height
    if start and isinstance(start.part, TiledObject) and not any(it.cells for it in leaves):
        unit = max(unit, min(start.part.size))  # the grid says little, and the hero may say more
    taken, also = _describe(by_leaf)
    where = start.place if start else ""
    choices = {"read": read, "ground": taken, "start": where, "scale": "", "also": also}
    return Plan(pieces, notes, choices, True, unit)


def _describe(by_leaf: Pieces) -> tuple[str, str]:
    """Which layers were taken for the ground, and which for anything else."""
    having: dict[str, dict[str, None]] = {}  # for each class, the names of its layers in order
    unused = []
    for leaf, pieces in by_leaf.items():
        name, classes = f'"{leaf.layer.name}"', [it for piece in pieces for it in piece.classes]
        for class_ in classes:
            having.setdefault(class_, {})[name] = None
        if not classes:
            unused.append(name + " (hidden)" * leaf.is_hidden)
    ground = listed([*having["ground"]]) if "ground" in having else "none was found"
    ground += f", and not {listed(unused)}" if unused else ""
    rest = "; ".join(
        f"{_PLURALS.get(class_, class_)} from {listed([*having[class_]])}"
        for class_ in sorted(having.keys() - {"ground", "start"})
    )
    return (
        f"{ground}. To change that, give a layer or a tile the bool property solid",
        rest and f"{rest}. To leave one out, set its Class to ignore",
    )


def _keep_one_start(by_leaf: Pieces) -> Piece | None:
    """The other objects that could have been the start are kept as the author's own."""
    starts = [
        (piece, leaf, at)
        for leaf, pieces in by_leaf.items()
        for at, piece in enumerate(pieces)
        if "start" in piece.classes
    ]
    starts.sort(key=lambda it: _likelihood(*it[:2]), reverse=True)
    for piece, leaf, at in starts[1:]:
        if isinstance(piece.part, TiledObject):
            by_leaf[leaf][at] = piece._replace(meaning=Meaning(kind=kind_of(piece.part, leaf)))
        elif isinstance(piece.part, Cells):
            meanings = {n: it for n, it in piece.tile_meanings.items() if it.class_ != "start"}
            by_leaf[leaf][at] = piece.with_tiles(meanings)
    return starts[0][0] if starts else None


def _require_pictures_of_ground(pieces: list[Piece], tiles: Tiles) -> None:
    """Anything else that cannot be read is left out, but a level needs its ground."""
    for piece in pieces:
        solid = [number for number, it in piece.tile_meanings.items() if it == GROUND]
        if piece.meaning == GROUND and isinstance(piece.part, Picture):
            piece.part.require()
        elif piece.meaning == GROUND and (number := getattr(piece.part, "gid", 0)):
            solid.append(number)
        for number in solid:
            with contextlib.suppress(NoSuchTileError):
                tiles.picture(number).require()


def _likelihood(piece: Piece, leaf: Leaf) -> tuple[bool, ...]:
    """That it is where the player starts."""
    thing = piece.part
    if not isinstance(thing, TiledObject):
        return False, False, True, leaf.role is Role.OTHER
    labels = (thing.class_, thing.name)
    return (
        our_class(thing) == "start",
        any(names.has(label, names.PLAYER) for label in labels),
        any(names.class_for_exactly(label) for label in labels),
        any(names.class_for(label) for label in labels),
        thing.visible and not leaf.is_hidden,
    )


class _Ground:
    """Chooses the layers that are the ground, trying the likeliest kinds of layer first."""

    def __init__(self, document: Document, leaves: Sequence[Leaf], tiles: Tiles) -> None:
        self._document = document
        self._leaves = leaves
        self._tiles = tiles
        self._if_solid = cache(lambda leaf: pieces_of(leaf, True, tiles))
        self._boxes = cache(self._find_boxes)
        self._chosen = self._choose()

    def pieces(self, leaf: Leaf, notes: list[str]) -> list[Piece]:
        if leaf not in self._chosen:
            return pieces_of(leaf, False, self._tiles)
        if not self._is_full(leaf):
            return self._if_solid(leaf)
        (piece,) = self._if_solid(leaf)
        upper = leaf.cells.numbers[leaf.cells.rows <= np.median(leaf.cells.rows)]
        ((sky, _),) = Counter(upper.tolist()).most_common(1)
        notes.append(
            f"{leaf.place} has a tile in every cell, so the commonest in its upper half is taken "
            "for the sky: to choose for yourself, give the solid tiles the bool property solid"
        )
        meanings = {number: it for number, it in piece.tile_meanings.items() if number != sky}
        return [piece.with_tiles(meanings)]

    def _choose(self) -> list[Leaf]:
        collision = self._having(Role.COLLISION)
        named = self._named()
        unknown = self._having(Role.UNKNOWN, of_tiles=True)
        marked = [leaf for leaf in unknown if self._has_marked_tiles(leaf)]
        backdrops = [leaf for leaf in unknown if self._is_full(leaf)]
        unknown = [leaf for leaf in unknown if leaf not in backdrops]

        solid = self._having(Role.SOLID)
        chosen = solid + collision
        # A collision layer is all of the ground, unless it is only a few invisible walls.
        if collision and self._covers(collision, named + unknown):
            return chosen
        chosen += named + marked
        # So are shapes that are named as ground, which are there to stand in for the tiles.
        shapes = [leaf for leaf in named if not len(leaf.cells)]
        is_all = any(leaf.role is Role.GROUND for leaf in named)
        if is_all or marked or (shapes and self._covers(shapes, unknown)):
            return chosen
        is_larger = self._area(unknown) > self._area(chosen)
        if not (named or solid) or (is_larger and not self._covers(named, unknown, 0.9)):
            chosen += unknown
        front = [
            leaf for leaf in self._having(Role.FOREGROUND, of_tiles=True) if not self._is_full(leaf)
        ]
        if not self._covers(chosen, front):
            chosen += front
        if not named and not self._covers(chosen, backdrops[-1:], 0.3):
            chosen += backdrops[-1:]
        return chosen if len(chosen) > len(collision) else chosen + self._last_resort()

    def _named(self) -> list[Leaf]:
        """Beside ground that shows, a hidden "Ground 2" or "old ground" is taken for a draft."""
        named = self._having(Role.GROUND, Role.PLATFORMS)
        if all(leaf.is_hidden for leaf in named):
            return named
        words = f"{layers.GROUND_WORDS}|{layers.PLATFORM_WORDS}|layer|tiles?"
        return [it for it in named if not it.is_hidden or names.is_only(it.layer.name, words)]

    def _last_resort(self) -> list[Leaf]:
        """For a map whose ground is all objects, or is in a layer that is named as scenery."""
        others = (pieces_of(leaf, False, self._tiles) for leaf in self._leaves if leaf.objects)
        if any("ground" in piece.classes for pieces in others for piece in pieces):
            return []
        scenery = self._having(Role.SCENERY, Role.FOREGROUND, of_tiles=True)
        scenery.sort(key=lambda leaf: (not self._is_full(leaf), len(leaf.cells)))
        loose = [leaf for leaf in self._having(Role.UNKNOWN) if not len(leaf.cells)]
        return loose if self._covers(loose, scenery[-1:]) else scenery[-1:]

    def _having(self, *roles: Role, of_tiles: bool = False) -> list[Leaf]:
        """Those that would have some ground in them."""
        leaves = (it for it in self._leaves if it.role in roles and (len(it.cells) or not of_tiles))
        leaves = (it for it in leaves if it.is_named_solid or not it.is_hidden)
        return [leaf for leaf in leaves if len(self._boxes(leaf))]

    def _find_boxes(self, leaf: Leaf) -> Points:
        boxes = [np.empty((0, 4))]
        for piece in self._if_solid(leaf):
            if isinstance(piece.part, Cells):
                solid = {number: it for number, it in piece.tile_meanings.items() if it == GROUND}
                piece = piece.with_tiles(solid)
            if "ground" in piece.classes:
                boxes.append(extents(self._document, piece))
        return np.vstack(boxes)

    def _covers(self, leaves: list[Leaf], others: list[Leaf], share: float = 0.5) -> bool:
        """Whether they are under or over so much of the map's width as the others are."""
        return self._reach(leaves) >= share * self._reach(others)

    def _reach(self, leaves: list[Leaf]) -> float:
        boxes = np.vstack([np.empty((0, 4)), *map(self._boxes, leaves)])
        lefts, rights = boxes[np.argsort(boxes[:, 0])][:, ::2].T
        covered = np.maximum.accumulate(np.append(-np.inf, rights))[:-1]
        return float(np.maximum(rights - np.maximum(lefts, covered), 0).sum())

    def _area(self, leaves: list[Leaf]) -> float:
        boxes = (self._boxes(leaf) for leaf in leaves)
        return float(sum((it[:, 2:] - it[:, :2]).prod(axis=1).sum() for it in boxes))

    def _has_marked_tiles(self, leaf: Leaf) -> bool:
        (piece,) = self._if_solid(leaf)
        pictures = self._tiles.readable(piece.tile_meanings).values()
        return any(names.says_solid(picture.properties) for picture in pictures)

    def _is_full(self, leaf: Leaf) -> bool:
        cells, document = leaf.cells, self._document
        count = document.columns * document.rows
        if document.infinite and len(cells):  # a floor alone fills its box too
            width, height = int(np.ptp(cells.columns)) + 1, int(np.ptp(cells.rows)) + 1
            count = width * max(height, 16)
        if not len(cells) or len(self._boxes(leaf)) < _FULL * count:
            return False
        if leaf.role is Role.COLLISION:
            return True
        opaque = 0.0
        for number, times in cells.counts().items():
            try:
                opaque += times * (self._tiles.picture(number).rgba[..., 3] >= 128).mean()
            except NoSuchTileError:
                continue
        return opaque >= 0.9 * count
