"""Stands in for viper's pointers, which MicroPython's WebAssembly build does not have."""

import uctypes

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.micro.viper_values import Viper

if TYPE_CHECKING:
    from typing import Any


def ptr32(data: "bytes | bytearray") -> "Any":  # noqa: ANN401
    """For picoslope.runtime, whose own needs a `memoryview.cast`."""
    layout = {"words": (uctypes.ARRAY, uctypes.UINT32 | len(data) // 4)}
    return uctypes.struct(uctypes.addressof(data), layout).words


def _as_bytes(buffer: "Any") -> memoryview:  # noqa: ANN401
    size = len(bytes(memoryview(buffer)))
    return memoryview(uctypes.bytearray_at(uctypes.addressof(buffer), size))


viper = Viper(_as_bytes)  # for a user's game, whose viper has been rewritten to call it
