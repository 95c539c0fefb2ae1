"""The tiles of a tile layer, whether the map is of fixed size or infinite."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pytiled_parser import TileLayer

from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.read.tiled.parse.document import Document


@dataclass(frozen=True)
class Cells:
    """Those that are not empty, in the order in which Tiled draws them."""

    columns: Ints
    rows: Ints
    numbers: Ints

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.columns.tolist(), self.rows.tolist(), self.numbers.tolist(), strict=True)

    def with_tiles(self, numbers: list[int]) -> "Cells":
        chosen = np.isin(self.numbers, numbers)
        return Cells(self.columns[chosen], self.rows[chosen], self.numbers[chosen])

    def counts(self) -> dict[int, int]:
        """How often each tile is used."""
        numbers, counts = np.unique(self.numbers, return_counts=True)
        return dict(zip(numbers.tolist(), counts.tolist(), strict=True))

    def first_places(self) -> dict[int, tuple[int, int]]:
        """The column and row where each tile is first used."""
        numbers, at = np.unique(self.numbers, return_index=True)
        places = zip(self.columns[at].tolist(), self.rows[at].tolist(), strict=True)
        return dict(zip(numbers.tolist(), places, strict=True))


NO_CELLS = Cells(*np.empty((3, 0), dtype=np.int64))


def cells_of(layer: TileLayer, document: Document) -> Cells:
    damaged = UserError(
        f'the tiles of layer "{layer.name}" are damaged or cut off: save it again from Tiled'
    )
    grids = [(tuple(chunk.coordinates), chunk.size, chunk.data) for chunk in layer.chunks or []]
    if layer.data is not None and layer.size:
        grids.append(((0, 0), layer.size, layer.data))
    elif not document.infinite:
        raise damaged
    found = [np.empty((3, 0), dtype=np.int64)]
    for (left, top), (width, height), data in grids:
        if len(data) != height or any(len(row) != width for row in data):
            raise damaged
        grid = np.array(data, dtype=np.int64)
        rows, columns = np.nonzero(grid)
        found.append(np.stack([columns + int(left), rows + int(top), grid[rows, columns]]))
    cells = np.hstack(found)
    across, _, down = document.render_order.partition("-")
    order = np.lexsort((cells[0] * (across != "left" or -1), cells[1] * (down != "up" or -1)))
    return Cells(*cells[:, order])
