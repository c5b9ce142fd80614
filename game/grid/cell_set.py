"""A set of cells can be kept as a mask, which is quick to make and to draw."""

from collections.abc import Iterator, Set

import numpy as np

from game.grid.cells import Cell
from game.grid.terrain import Mask


class CellSet(Set[Cell]):
    """This is a frozen set of `(x, y)`. Its `mask` is by row and then column, and must not be changed."""

    def __init__(self, mask: Mask) -> None:
        self.mask = mask

    def __contains__(self, cell: object) -> bool:
        match cell:
            case (int() | np.integer() as x, int() | np.integer() as y):
                return bool(0 <= y < self.mask.shape[0] and 0 <= x < self.mask.shape[1] and self.mask[y, x])
        return False

    def __iter__(self) -> Iterator[Cell]:
        rows, columns = np.nonzero(self.mask)
        return zip(columns.tolist(), rows.tolist(), strict=True)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return f"CellSet({list(self)})"

    _from_iterable = frozenset
