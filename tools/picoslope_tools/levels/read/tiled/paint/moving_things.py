"""Collects a map's things that move, and the paths that they follow."""

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.read.properties import PATH, Properties
from picoslope_tools.levels.read.things.building import Guard
from picoslope_tools.levels.read.things.records import SHAPED, DrawnThing, Route, check_count
from picoslope_tools.levels.read.tiled.interpret.classes import our_properties
from picoslope_tools.levels.read.tiled.interpret.pieces import Piece
from picoslope_tools.levels.read.tiled.paint.view import View
from picoslope_tools.levels.read.tiled.parse.outlines import Shape
from picoslope_tools.levels.shapes import Patch, Points


class Things:
    def __init__(self, view: View, notes: list[str]) -> None:
        self._view, self._notes = view, notes
        self._found: list[DrawnThing] = []
        self._paths: list[tuple[TiledObject, str, Route]] = []  # each with its place
        self._to_join: dict[str, tuple[Piece, list[Patch]]] = {}  # the tiles of a layer

    def add_shape(self, piece: Piece, shape: Shape) -> bool:
        """Returns whether any of it is on the map."""
        class_, thing, place = piece.meaning.class_, shape.thing, piece.place
        if class_ in SHAPED:
            return self.add_pixels(piece, shapes.merge(shape.patches(), self._view.size))
        if class_ == PATH:
            self._paths.append((thing, place, _route(shape)))
        elif isinstance(thing, tiled_object.Rectangle) and not thing.rotation % 180:
            self.add_box(piece, shape.outline())
        else:
            raise UserError(f"{place} is a see-saw, so it must be a rectangle that lies level")
        return True

    def add_box(self, piece: Piece, points: Points) -> None:
        (left, top), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
        box, name = (left, top, width, height), getattr(piece.part, "name", "")
        self._add(DrawnThing(piece.meaning.class_, piece.place, *box, self._given(piece), name))

    def add_pixels(self, piece: Piece, patch: Patch) -> bool:
        patch = shapes.merge([patch], self._view.size)
        if shown := bool(patch[0].any()):
            class_, name = piece.meaning.class_, getattr(piece.part, "name", "")
            self._add(DrawnThing.of(class_, piece.place, patch, self._given(piece), name))
        return shown

    def add_tile(self, piece: Piece, patch: Patch) -> None:
        """A tile is a thing of its own, but the tiles of ground that moves may be joined."""
        if piece.meaning.class_ in ("mover", "seesaw", "turning"):
            key = repr((piece.meaning.class_, sorted(self._given(piece).items())))
            self._to_join.setdefault(key, (piece, []))[1].append(patch)
        else:
            self.add_pixels(piece, patch)

    def end_tile_layer(self, place: str) -> None:
        """Join the tiles that touch, and have the same class and properties."""
        to_join, self._to_join = self._to_join, {}
        for piece, patches in to_join.values():
            whole, left, top = shapes.merge(patches, self._view.size)
            for mask, x, y in shapes.blobs(whole):
                where = f"the {piece.meaning.class_} at {left + x},{top + y} in {place}"
                self.add_pixels(piece._replace(place=where), (mask, left + x, top + y))

    def with_paths(self, guard: Guard) -> list[DrawnThing]:
        """Call this last, since a path may come after the things that follow it."""
        unused = {place for _, place, _ in self._paths}
        found = []
        for drawn in self._found:
            wanted = str(drawn.given.get(PATH, "")).strip()
            with guard():
                if drawn.class_ in ("mover", "creature") and wanted not in ("", "0"):  # 0 is unset
                    place, drawn.route = self._find_path(wanted, drawn.place)
                    unused.discard(place)
                found.append(drawn)
        for place in sorted(unused):
            self._notes.append(
                f"{place} is a path that nothing follows: choose it in the property path of a "
                "mover or a creature"
            )
        return found

    def _find_path(self, wanted: str, follower: str) -> tuple[str, Route]:
        found = [it for it in self._paths if str(it[0].id) == wanted] or [
            it for it in self._paths if it[0].name.strip().casefold() == wanted.casefold()
        ]
        if len(found) > 1:
            raise UserError(f'{follower} follows "{wanted}", which several paths are: rename one')
        if not found:
            what = f"object {wanted}" if wanted.isdigit() else f'"{wanted}"'
            raise UserError(
                f"{follower} follows {what}, which is missing, hidden or not a path: "
                "draw a polyline or a polygon, and give it the class path"
            )
        return found[0][1:]

    def _add(self, drawn: DrawnThing) -> None:
        check_count(len(self._found) + 1)
        self._found.append(drawn)

    def _given(self, piece: Piece) -> Properties:
        return our_properties(piece.properties, self._view.scale)


def _route(path: Shape) -> Route:
    points, thing = path.curve(), path.thing
    if isinstance(thing, tiled_object.Tile) or not len(points) or not np.ptp(points, 0).any():
        raise UserError(
            f"{path.place} is a path, so draw it as a polyline, a polygon or an ellipse"
        )
    closed = not isinstance(thing, tiled_object.Polyline)
    return Route(points, closed, has_ends=not isinstance(thing, tiled_object.Ellipse))
