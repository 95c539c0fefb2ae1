"""A level as pixels, whatever kind of file it came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]  # indexed [y, x]

MAX_PIXELS = 8192 * 512
MAX_SIDE = 65535


class Mark(NamedTuple):
    kind: int
    left: int
    top: int
    width: int
    height: int


@dataclass
class Drawing:
    """`ground` is solid on both layers. A mask that is None has no pixels."""

    name: str
    ground: Mask
    layer_0: Mask | None = None  # solid on one layer only
    layer_1: Mask | None = None
    gates: Mask | None = None
    one_way: Mask | None = None
    ice: Mask | None = None  # these three say what pixels of the ground are made of
    springs: Mask | None = None
    boosts: Mask | None = None
    marks: list[Mark] = field(default_factory=list)
