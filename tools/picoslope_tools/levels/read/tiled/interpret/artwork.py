"""Reads a map as artwork, and says what it took for what. docs/tilesets.md gives the rules."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.levels.drawing import clue
from picoslope_tools.levels.read.tiled.interpret import names
from picoslope_tools.levels.read.tiled.interpret.classes import left_out
from picoslope_tools.levels.read.tiled.interpret.ground_layers import Ground
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, Role, our_class
from picoslope_tools.levels.read.tiled.interpret.meanings import GROUND, kind_of
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece, listed
from picoslope_tools.levels.read.tiled.parse.cells import Cells
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.tiles import NoSuchTileError, Picture, Tiles

_PLURALS = {"gem": "gems", "goal": "the goal", "checkpoint": "checkpoints", "hazard": "hazards"}


class Artwork:
    def __init__(self, document: Document, leaves: Sequence[Leaf], tiles: Tiles) -> None:
        effects = [f"{leaf.place} {leaf.effect}" for leaf in leaves if leaf.effect]
        self.notes: list[str] = [clue(f"left out as scenery: {listed(effects)}")] if effects else []
        if hidden := sum(not thing.visible for leaf in leaves for thing in leaf.objects):
            self.notes.append(
                clue(f"it has hidden objects ({hidden}), of which only a start counts")
            )
        self._tiles = tiles
        leaves = [leaf for leaf in leaves if not leaf.effect]
        ground = Ground(document, leaves, tiles)
        self._pieces = {leaf: ground.pieces(leaf, self.notes) for leaf in leaves}
        self.notes += [
            left_out(leaf.place, leaf.unknown_class)
            for leaf, pieces in self._pieces.items()
            if leaf.unknown_class and not any(piece.classes for piece in pieces)
        ]
        self.start = self._keep_one_start()
        self.pieces = [piece for pieces in self._pieces.values() for piece in pieces]
        self._require_pictures_of_ground()

    @property
    def hero_size(self) -> float:
        """In a map with no tile layers the grid says little, and this may say more. Or 0."""
        has_grid = any(len(leaf.cells) for leaf in self._pieces)
        part = self.start.part if self.start else None
        return min(part.size) if isinstance(part, TiledObject) and not has_grid else 0

    def describe_ground(self) -> str:
        solid = self._layers_with("ground")
        others = [
            f'"{leaf.layer.name}"' + " (hidden)" * leaf.is_hidden
            for leaf, pieces in self._pieces.items()
            if not any(piece.classes for piece in pieces)
        ]
        return (
            f"{listed(solid) if solid else 'none was found'}"
            f"{f', and not {listed(others)}' if others else ''}. "
            "To change that, give a layer or a tile the bool property solid"
        )

    def describe_the_rest(self) -> str:
        classes = {class_ for piece in self.pieces for class_ in piece.classes}
        found = [
            f"{_PLURALS.get(class_, class_)} from {listed(self._layers_with(class_))}"
            for class_ in sorted(classes - {"ground", "start"})
        ]
        return f"{'; '.join(found)}. To leave one out, set its Class to ignore" if found else ""

    def _layers_with(self, class_: str) -> list[str]:
        layers = (
            it for it, pieces in self._pieces.items() if any(class_ in p.classes for p in pieces)
        )
        return list(dict.fromkeys(f'"{leaf.layer.name}"' for leaf in layers))

    def _keep_one_start(self) -> Piece | None:
        """The other objects that could have been the start are kept as the author's own."""
        starts = [
            (leaf, at)
            for leaf, pieces in self._pieces.items()
            for at, piece in enumerate(pieces)
            if "start" in piece.classes
        ]
        if not starts:
            return None
        best = max(starts, key=lambda it: _likelihood(self._pieces[it[0]][it[1]], it[0]))
        for leaf, at in starts:
            piece = self._pieces[leaf][at]
            if (leaf, at) == best:
                continue
            if isinstance(piece.part, TiledObject):
                piece = replace(piece, meaning=Meaning(kind=kind_of(piece.part, leaf)))
            elif isinstance(piece.part, Cells):
                meanings = {n: it for n, it in piece.tile_meanings.items() if it.class_ != "start"}
                piece = piece.with_tiles(meanings)
            self._pieces[leaf][at] = piece
        return self._pieces[best[0]][best[1]]

    def _require_pictures_of_ground(self) -> None:
        """Anything else that cannot be read is left out, but a level needs its ground."""
        for piece in self.pieces:
            solid = [number for number, it in piece.tile_meanings.items() if it == GROUND]
            if piece.meaning == GROUND and isinstance(piece.part, Picture):
                piece.part.require()
            elif piece.meaning == GROUND and (number := getattr(piece.part, "gid", 0)):
                solid.append(number)
            for number in solid:
                with contextlib.suppress(NoSuchTileError):
                    self._tiles.picture(number).require()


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
