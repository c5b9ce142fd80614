"""Batches of cells to put things in, each cell with dice of its own."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area
from game.grid.tiles import Kind
from game.ui.board.terrain.fields import Field, Mask, hashed, rgb
from game.ui.board.terrain.site import Site, among

Whole = NDArray[np.int64]
Numbers = NDArray[np.float64]


class Spots:
    """A roll depends on the cell and on how many rolls came before, and never on the rest of the batch."""

    def __init__(self, site: Site, column: Whole, row: Whole, salt: Whole) -> None:
        self.site = site
        self.column, self.row = column, row
        self.x: Numbers = column + 0.5
        self.y: Numbers = row + 0.5
        self.base: Numbers = site.at(site.elevation, column, row).astype(np.float64)
        self.height: Numbers = site.at(site.heights, column, row).astype(np.float64)
        self.top = self.base + self.height
        self._salt = salt

    @staticmethod
    def of(site: Site, area: Area, *kinds: Kind) -> "Spots":
        rows, columns = np.nonzero(among(site.cut(site.kinds, area), *kinds))
        return Spots(site, columns + area.x, rows + area.y, np.full_like(rows, site.seed % 2**20))

    def __len__(self) -> int:
        return len(self.x)

    def roll(self, low: float = 0, high: float = 1) -> Numbers:
        self._salt = self._salt + 1
        return low + (high - low) * hashed(self.column, self.row, self._salt)

    def pick(self, colours: Sequence[str], variety: float = 0.12) -> Field:
        chosen = np.array([rgb(colour) for colour in colours])[self.roll(0, len(colours)).astype(int)]
        return np.asarray(chosen * self.roll(1 - variety, 1 + variety)[:, None], np.float32)

    def scattered(self, reach: float) -> tuple[Numbers, Numbers]:
        return self.x + self.roll(-reach, reach), self.y + self.roll(-reach, reach)

    def where(self, mask: Mask) -> "Spots":
        return Spots(self.site, self.column[mask], self.row[mask], self._salt[mask] * 31 % 2**20)

    def some(self, share: float | Numbers) -> "Spots":
        return self.where(self.roll() < share)

    def times(self, count: int) -> "Spots":
        salt = (self._salt[:, None] + 1009 * np.arange(1, count + 1)).ravel()
        return Spots(self.site, self.column.repeat(count), self.row.repeat(count), salt)

    def beside(self, dx: int, dy: int, *kinds: Kind) -> Mask:
        return among(self.site.at(self.site.kinds, self.column + dx, self.row + dy), *kinds)
