"""This module handles many cells at once, each with random numbers of its own."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.image_maths import Field, Mask, hash_keys, hash_noise, rgb
from game.render.terrain.map_arrays import MapArrays, is_kind

IntArray = NDArray[np.int64]
FloatArray = NDArray[np.float64]


class CellBatch:
    """A cell's random numbers depend on the cell and on earlier draws, never on the rest of the batch."""

    def __init__(self, arrays: MapArrays, column: IntArray, row: IntArray, keys: IntArray) -> None:
        self.arrays = arrays
        self.column, self.row = column, row
        self.x: FloatArray = column.astype(np.float64) + 0.5
        self.y: FloatArray = row.astype(np.float64) + 0.5
        self._keys = keys

    @staticmethod
    def of(arrays: MapArrays, area: Area, *kinds: TileKind) -> "CellBatch":
        rows, columns = np.nonzero(is_kind(arrays.cut(arrays.kinds, area), *kinds))
        column, row = columns + area.x, rows + area.y
        return CellBatch(arrays, column, row, (hash_noise(column, row, arrays.seed) * 2**32).astype(np.int64))

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def base(self) -> FloatArray:
        return self.arrays.at(self.arrays.elevation, self.column, self.row).astype(np.float64)

    @cached_property
    def height(self) -> FloatArray:
        return self.arrays.at(self.arrays.heights, self.column, self.row).astype(np.float64)

    @property
    def top(self) -> FloatArray:
        return self.base + self.height

    def uniform(self, low: float = 0, high: float = 1) -> FloatArray:
        self._keys = self._keys + 0x9E3779B9
        return low + (high - low) * hash_keys(self._keys)

    def random_colours(self, colours: Sequence[str], variety: float = 0.12) -> Field:
        """Return one of the colours for each cell, lighter or darker by up to `variety`."""
        chosen = np.array([rgb(colour) for colour in colours])[self.uniform(0, len(colours)).astype(int)]
        return np.asarray(chosen * self.uniform(1 - variety, 1 + variety)[:, None], np.float32)

    def random_points(self, reach: float) -> tuple[FloatArray, FloatArray]:
        """Return a point for each cell, up to `reach` metres from its middle on each axis."""
        return self.x + self.uniform(-reach, reach), self.y + self.uniform(-reach, reach)

    def where(self, mask: Mask) -> "CellBatch":
        return CellBatch(self.arrays, self.column[mask], self.row[mask], self._keys[mask] ^ 0x5BD1E995)

    def sample(self, share: float | FloatArray) -> "CellBatch":
        """Return a random share of the cells."""
        return self.where(self.uniform() < share)

    def repeated(self, count: int) -> "CellBatch":
        keys = (self._keys[:, None] + 0x632BE5AB * np.arange(1, count + 1)).ravel()
        return CellBatch(self.arrays, self.column.repeat(count), self.row.repeat(count), keys)

    def has_neighbour(self, dx: int, dy: int, *kinds: TileKind) -> Mask:
        return is_kind(self.arrays.at(self.arrays.kinds, self.column + dx, self.row + dy), *kinds)
