"""Stands in for viper, which MicroPython's WebAssembly build does not have."""

from array import array

import micropython
import uctypes

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.micropython.viper_values import Viper

if TYPE_CHECKING:
    from typing import Any


def ptr32(data: "bytes | bytearray | array[int]") -> "Any":  # noqa: ANN401
    """For picoslope.runtime, whose own needs a `memoryview.cast`."""
    if isinstance(data, array):
        return data
    layout = {"words": (uctypes.ARRAY, uctypes.UINT32 | len(data) // 4)}
    return uctypes.struct(uctypes.addressof(data), layout).words


class NeverLocked:
    """The `micropython` module for a game. These stand-ins allocate, where viper would not."""

    def __getattr__(self, name: str) -> object:
        return getattr(micropython, name)

    def heap_lock(self) -> int:
        return 0

    heap_unlock = heap_lock


def _as_bytes(buffer: "Any") -> memoryview:  # noqa: ANN401
    size = len(bytes(memoryview(buffer)))
    return memoryview(uctypes.bytearray_at(uctypes.addressof(buffer), size))


viper = Viper(_as_bytes)  # for a user's game, whose viper has been rewritten to call it
