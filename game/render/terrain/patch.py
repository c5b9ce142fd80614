"""This module samples a rectangle of a map as pixels."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area
from game.grid.tiles import TileKind
from game.render.terrain.image_maths import Field, Mask, blur, enlarge
from game.render.terrain.map_arrays import MapArrays, is_kind
from game.render.terrain.noise import COARSE, DENSITY, textures

INFLUENCE_RADIUS = 4
"""Cells up to this far outside a patch can affect its ground."""


class Patch:
    """A patch's fine fields have DENSITY samples a metre. Coarse ones have COARSE, and one more all round."""

    def __init__(self, arrays: MapArrays, area: Area) -> None:
        self.arrays = arrays
        self.area = area
        self.padded_area = area.grown(INFLUENCE_RADIUS)
        self.shape = area.height * DENSITY, area.width * DENSITY
        self.x: Field = _centres(area.x, area.width)
        self.y: Field = _centres(area.y, area.height)[:, None]

    @cached_property
    def mottle(self) -> Field:
        return self._read_fine(textures().mottle)

    @cached_property
    def grain(self) -> Field:
        return self._read_fine(textures().grain)

    @cached_property
    def small_cracks(self) -> Field:
        return self._read_fine(textures().small_cracks)

    @cached_property
    def large_cracks(self) -> Field:
        return self._read_fine(textures().large_cracks)

    def clouds(self, variant: int) -> Field:
        return self._read_coarse(textures().clouds, variant)

    def hills(self, variant: int) -> Field:
        return self._read_coarse(textures().hills, variant)

    def made_of(self, *kinds: TileKind) -> Mask:
        return is_kind(self.arrays.cut(self.arrays.kinds, self.padded_area), *kinds)

    def surfaced_with(self, kind: TileKind) -> Mask:
        return is_kind(self.arrays.cut(self.arrays.surfaces, self.padded_area), kind)

    def blur_cells(self, cells: Mask | Field, softness: int) -> Field:
        """Return a coarse field from the cells of `padded_area`, blurred over `softness` half metres."""
        samples = cells.astype(np.float32).repeat(COARSE, 0).repeat(COARSE, 1)
        spare = INFLUENCE_RADIUS * COARSE - 1
        return blur(samples, softness)[spare:-spare, spare:-spare]

    def upsample(self, coarse: Field) -> Field:
        return enlarge(coarse, DENSITY // COARSE)

    def per_pixel(self, cells: NDArray[np.generic]) -> Field:
        """Return a fine field from the cells of `padded_area`, with hard edges."""
        return (
            cells[INFLUENCE_RADIUS:-INFLUENCE_RADIUS, INFLUENCE_RADIUS:-INFLUENCE_RADIUS]
            .astype(np.float32)
            .repeat(DENSITY, 1)
            .repeat(DENSITY, 0)
        )

    def window(self, area: Area) -> tuple[slice, slice]:
        """Return the part of a fine field that lies in an area."""
        left, top = (area.x - self.area.x) * DENSITY, (area.y - self.area.y) * DENSITY
        right, bottom = left + area.width * DENSITY, top + area.height * DENSITY
        return np.s_[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]

    def _read_fine(self, texture: Field) -> Field:
        left, top = (
            self.area.x * DENSITY + self.arrays.seed % 997,
            self.area.y * DENSITY + self.arrays.seed % 991,
        )
        return _tiled(texture, left, top, *self.shape)

    def _read_coarse(self, texture: Field, variant: int) -> Field:
        left = self.area.x * COARSE + self.arrays.seed % 983 + 173 * variant
        top = self.area.y * COARSE + self.arrays.seed % 977 + 67 * variant
        return _tiled(texture, left, top, self.area.height * COARSE + 2, self.area.width * COARSE + 2)


def _centres(start: int, metres: int) -> Field:
    return ((np.arange(start * DENSITY, (start + metres) * DENSITY) + 0.5) / DENSITY).astype(np.float32)


def _tiled(texture: Field, left: int, top: int, rows: int, columns: int) -> Field:
    side = len(texture)
    left, top = left % side, top % side
    result = np.empty((rows, columns), np.float32)
    for y in range(-top, rows, side):
        for x in range(-left, columns, side):
            part = texture[max(-y, 0) : rows - y, max(-x, 0) : columns - x]
            result[max(y, 0) : y + side, max(x, 0) : x + side] = part
    return result
