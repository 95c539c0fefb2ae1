"""Takes in the files that the benchmark's other programs use. They stay in RAM."""

import binascii
import gc  # noqa: F401  (the host calls it between files)

from picoslope import runtime
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

runtime.sparing = True  # as `boot` does

given: "dict[str, Any]" = {}  # by name: the keys, a save, a ghost, and perhaps a level


def fill(name: str, at: int, encoded: bytes) -> None:
    piece = binascii.a2b_base64(encoded)
    given[name][at : at + len(piece)] = piece
