"""Collects a map's things that move, and the paths that they follow."""

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.blobs import blobs
from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.things.building import Guard
from picoslope_tools.levels.read.things.drawn import (
    PATH,
    SHAPED,
    DrawnThing,
    Route,
    check_count,
    from_patch,
)
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.shapes import Patch, Points, Size


class Things:
    def __init__(self, size: Size, notes: list[str]) -> None:
        self._size = size
        self._notes = notes
        self._found: list[DrawnThing] = []
        self._paths: list[tuple[TiledObject, str, Route]] = []  # each with its place
        self._to_join: dict[str, tuple[str, Properties, list[Patch]]] = {}  # the tiles of a layer

    def add_object(
        self,
        class_: str,
        thing: TiledObject,
        offset: outlines.Offset,
        given: Properties,
        place: str,
    ) -> bool:
        """Returns whether any of it is on the map."""
        if class_ in SHAPED:
            patches = outlines.shape_patches(thing, self._size, offset, given, place)
            return self.add_pixels(class_, shapes.merge(patches, self._size), given, place)
        if class_ == "seesaw" and (
            not isinstance(thing, tiled_object.Rectangle) or thing.rotation % 180
        ):
            raise UserError(f"{place} is a see-saw, so it must be a rectangle that lies level")
        self.add_box(class_, outlines.outline(thing, offset, place), given, place, thing.name)
        return True

    def add_box(
        self, class_: str, points: Points, given: Properties, place: str, name: str
    ) -> None:
        (left, top), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
        self._add(DrawnThing(class_, place, left, top, width, height, given, name))

    def add_pixels(self, class_: str, patch: Patch, given: Properties, place: str) -> bool:
        patch = shapes.merge([patch], self._size)
        if shown := bool(patch[0].any()):
            self._add(from_patch(class_, place, patch, given))
        return shown

    def add_tile(self, class_: str, patch: Patch, given: Properties, place: str) -> None:
        """A tile is a thing of its own, but the tiles of a mover or a see-saw may be joined."""
        if class_ not in ("mover", "seesaw"):
            self.add_pixels(class_, patch, given, place)
        else:
            key = repr((class_, sorted(given.items())))
            self._to_join.setdefault(key, (class_, given, []))[2].append(patch)

    def end_tile_layer(self, place: str) -> None:
        """Join the tiles that touch, and have the same class and properties."""
        to_join, self._to_join = self._to_join, {}
        for class_, given, patches in to_join.values():
            whole, left, top = shapes.merge(patches, self._size)
            for mask, x, y in blobs(whole):
                where = f"the {class_} at {left + x},{top + y} in {place}"
                self.add_pixels(class_, (mask, left + x, top + y), given, where)

    def add_path(
        self, thing: TiledObject, offset: outlines.Offset, given: Properties, place: str
    ) -> None:
        points = outlines.curve(thing, self._size, offset, given, place)
        if isinstance(thing, tiled_object.Tile) or not len(points) or not np.ptp(points, 0).any():
            raise UserError(f"{place} is a path, so draw it as a polyline, a polygon or an ellipse")
        closed = not isinstance(thing, tiled_object.Polyline)
        has_ends = not isinstance(thing, tiled_object.Ellipse)
        self._paths.append((thing, place, Route(points, closed, has_ends)))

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
