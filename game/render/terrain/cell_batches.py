"""Batches of cells to put things in, each cell with dice of its own."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.image_maths import Field, Mask, hashed, rgb, scrambled
from game.render.terrain.map_arrays import MapArrays, among

Whole = NDArray[np.int64]
Numbers = NDArray[np.float64]


class Spots:
    """A roll depends on the cell and on the rolls that came before, and never on the rest of the batch."""

    def __init__(self, site: MapArrays, column: Whole, row: Whole, keys: Whole) -> None:
        self.site = site
        self.column, self.row = column, row
        self.x: Numbers = column.astype(np.float64) + 0.5
        self.y: Numbers = row.astype(np.float64) + 0.5
        self._keys = keys

    @staticmethod
    def of(site: MapArrays, area: Area, *kinds: TileKind) -> "Spots":
        rows, columns = np.nonzero(among(site.cut(site.kinds, area), *kinds))
        column, row = columns + area.x, rows + area.y
        return Spots(site, column, row, (hashed(column, row, site.seed) * 2**32).astype(np.int64))

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def base(self) -> Numbers:
        return self.site.at(self.site.elevation, self.column, self.row).astype(np.float64)

    @cached_property
    def height(self) -> Numbers:
        return self.site.at(self.site.heights, self.column, self.row).astype(np.float64)

    @property
    def top(self) -> Numbers:
        return self.base + self.height

    def roll(self, low: float = 0, high: float = 1) -> Numbers:
        self._keys = self._keys + 0x9E3779B9
        return low + (high - low) * scrambled(self._keys)

    def pick(self, colours: Sequence[str], variety: float = 0.12) -> Field:
        chosen = np.array([rgb(colour) for colour in colours])[self.roll(0, len(colours)).astype(int)]
        return np.asarray(chosen * self.roll(1 - variety, 1 + variety)[:, None], np.float32)

    def scattered(self, reach: float) -> tuple[Numbers, Numbers]:
        return self.x + self.roll(-reach, reach), self.y + self.roll(-reach, reach)

    def where(self, mask: Mask) -> "Spots":
        return Spots(self.site, self.column[mask], self.row[mask], self._keys[mask] ^ 0x5BD1E995)

    def some(self, share: float | Numbers) -> "Spots":
        return self.where(self.roll() < share)

    def times(self, count: int) -> "Spots":
        keys = (self._keys[:, None] + 0x632BE5AB * np.arange(1, count + 1)).ravel()
        return Spots(self.site, self.column.repeat(count), self.row.repeat(count), keys)

    def beside(self, dx: int, dy: int, *kinds: TileKind) -> Mask:
        return among(self.site.at(self.site.kinds, self.column + dx, self.row + dy), *kinds)
