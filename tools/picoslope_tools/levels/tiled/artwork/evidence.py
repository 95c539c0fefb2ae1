"""Signs that a map was painted with an ordinary tileset, and not in the colour code."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import Layer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.canvas import MARKS, Kind
from picoslope_tools.levels.png import COLOURS, SATURATED
from picoslope_tools.levels.tiled import classes, names, objects
from picoslope_tools.levels.tiled.artwork.layers import Leaf, Role
from picoslope_tools.levels.tiled.tiles import Picture, Tiles

_SOME = 0.15  # of the tiles in a map
_MANY = 0.35
_GREY = 24  # the most that the channels of a grey differ by
_WHITE = 216  # the least of any channel of a colour that passes for white
_NEAR = 16  # in each channel, to a colour of the code
_NOT_GROUND = set(classes.CLASSES) - {"ground", "layer_0", "layer_1"}
_SAMPLES = 4096  # px of a tile, which is enough to judge it by


class Evidence:
    def __init__(self, leaves: Sequence[Leaf], tiles: Tiles) -> None:
        self._leaves = [leaf for leaf in leaves if not leaf.effect]
        self._tiles = tiles
        shown = [it for it in self._leaves if not it.is_hidden and it.role is not Role.COLLISION]
        self._used = _tiles_in(shown)
        ground = _tiles_in([it for it in shown if it.is_named_solid or it.role is Role.UNKNOWN])
        self.has_tiles = bool(self._used) or any(len(leaf.cells) for leaf in self._leaves)
        self.has_artwork = self._share(self._used, _looks_like_artwork) >= _SOME
        self.is_unmistakable = self._share(ground, _is_spoilt_by_the_code) >= _MANY

    @cached_property
    def has_other_colours(self) -> bool:
        """Whether its artwork is more than shading, of ground that the code would read rightly."""
        return self._share(self._used, _has_other_colours) >= _SOME

    @cached_property
    def has_code(self) -> bool:
        return not self.has_artwork and self._share(self._used, _has_code) > 0

    def reason(self) -> str:
        """The first sign, or "" if there is none."""
        if self.has_artwork or self.is_unmistakable:
            return "its tiles look like artwork"
        if self._share(self._used, _is_all_light) == 1:
            return "its tiles are all light"
        return next(self._signs_in_names(), "")

    def _share(self, used: Counter[int], test: Callable[[Picture], bool]) -> float:
        """Of the tiles that are not blank."""
        passed = count = 0
        for number, picture in self._tiles.readable(used).items():
            with contextlib.suppress(UserError):  # which reading the map reports
                if picture.rgba[..., 3].any():
                    count += used[number]
                    passed += used[number] * test(picture)
        return passed / max(1, count)

    def _signs_in_names(self) -> Iterator[str]:
        """Only names that make a difference count, so not those of things that have a class."""
        for leaf in self._leaves:
            if any(_class_of(layer) in _NOT_GROUND for layer in leaf.lineage):
                continue
            if not leaf.objects or not all(map(_class_of, leaf.objects)):
                yield from self._signs_in_layer(leaf)
            for thing in leaf.objects:
                label = thing.class_ or thing.name
                if _class_of(thing) in classes.CLASSES or not (class_ := names.class_for(label)):
                    continue
                is_misread = not thing.class_ and objects.has_extent(thing) and not leaf.is_hidden
                if is_misread or class_ == "start":
                    yield f'it has an object called "{label}"'
        for picture in self._tiles.readable(self._used).values():
            if names.says_solid(picture.properties) is not None:
                yield "a property of its tiles says which are solid"

    def _signs_in_layer(self, leaf: Leaf) -> Iterator[str]:
        if leaf.role in (Role.SOLID, Role.NOT_SOLID):
            yield f"a property of {leaf.place} says whether it is solid"
        elif leaf.is_hidden:
            if leaf.is_named_solid:
                yield f"{leaf.place} is hidden, and is named as ground"
        elif leaf.role is Role.COLLISION and self.has_tiles:
            yield f"{leaf.place} is named for collisions"
        elif leaf.role is Role.SCENERY:
            yield f"{leaf.place} is named as scenery"
        elif leaf.role is Role.OTHER and not leaf.layer.class_ and (leaf.class_ or self.has_tiles):
            yield f"{leaf.place} is named as something other than ground"
        elif leaf.role is Role.FOREGROUND and len(self._leaves) > 1:
            yield f"{leaf.place} may be scenery"


def _tiles_in(leaves: Sequence[Leaf]) -> Counter[int]:
    used: Counter[int] = Counter()
    for leaf in leaves:
        used.update(leaf.cells.counts())
        used.update(it.gid for it in leaf.objects if isinstance(it, tiled_object.Tile))
    return used


def _class_of(part: Layer | TiledObject) -> str:
    return classes.choose_class(part.class_, part.name, "")


def _opaque(picture: Picture) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
    """The colours of some of its opaque pixels, and what the code makes of each."""
    step = max(1, round((picture.rgba[..., 0].size / _SAMPLES) ** 0.5))
    rgba = picture.rgba[::step, ::step]
    opaque = rgba[..., 3] >= 128
    return rgba[opaque][:, :3].astype(np.int64), picture.colour_code[::step, ::step][opaque]


def _in_code(colours: NDArray[np.int64]) -> NDArray[np.bool_]:
    apart = np.abs(colours[:, np.newaxis] - list(COLOURS.values())).max(axis=2)
    return np.asarray(apart.min(axis=1) <= _NEAR)


def _stray(colours: NDArray[np.int64], kinds: NDArray[np.uint16]) -> NDArray[np.bool_]:
    """Those that are not grey, dark, nearly white, or a colour of the code."""
    chroma = np.ptp(colours, axis=1)
    is_dark = (kinds == Kind.GROUND) & (chroma < SATURATED)
    return np.asarray((chroma > _GREY) & ~is_dark & ~_is_white(colours) & ~_in_code(colours))


def _is_white(colours: NDArray[np.int64]) -> NDArray[np.bool_]:
    return np.asarray(colours.min(axis=1) >= _WHITE)


def _shades(colours: NDArray[np.int64], chosen: NDArray[np.bool_]) -> int:
    """How many of the chosen colours cover at least a twentieth of a tile."""
    _, counts = np.unique(colours[chosen] // 8 @ (1 << 10, 1 << 5, 1), return_counts=True)
    return int((20 * counts >= len(colours)).sum())


def _has_other_colours(picture: Picture) -> bool:
    colours, kinds = _opaque(picture)
    if not len(colours):
        return False
    is_pale = (kinds == Kind.AIR) & ~_is_white(colours)
    is_turf = np.isin(kinds, list(MARKS)).mean() >= 0.1 and (kinds == Kind.GROUND).mean() >= 0.3
    return bool(is_turf or _stray(colours, kinds).mean() >= 0.1 or is_pale.mean() >= 0.4)


def _looks_like_artwork(picture: Picture) -> bool:
    colours, _ = _opaque(picture)
    is_shaded = _shades(colours, ~_in_code(colours) & ~_is_white(colours)) >= 3
    return is_shaded or _has_other_colours(picture)


def _is_spoilt_by_the_code(picture: Picture) -> bool:
    """Whether much of it is shaded in colours that the code would not take for ground."""
    colours, kinds = _opaque(picture)
    if picture.shapes or classes.match(picture.class_, _NOT_GROUND) or not len(colours):
        return False
    spoilt = _stray(colours, kinds) & (kinds != Kind.GROUND)
    return bool(spoilt.mean() >= 0.2) and _shades(colours, spoilt) >= 2


def _has_code(picture: Picture) -> bool:
    return bool(_in_code(_opaque(picture)[0]).any())


def _is_all_light(picture: Picture) -> bool:
    return not picture.shapes and bool((_opaque(picture)[1] == Kind.AIR).all())
