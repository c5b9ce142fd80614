"""This module finds discs, cones, and the ground that a blast reaches."""

import math
from typing import Any, NamedTuple

import numpy as np

from game.grid.cells import Area, Cell, Footprint, distance
from game.grid.line_of_sight import SightLine, blast_line, sees, viewshed
from game.grid.terrain import Mask, Terrain
from rules.caches import bounded_cache

ROUNDING = 1e-9

NEXT_CELL = 1.5
"""A cell within this many metres of another touches it."""


def cells_within(terrain: Terrain, place: Footprint, radius: float) -> list[Cell]:
    """Return the cells within `radius` of a footprint, whatever is in the way."""
    width, height, left, top = terrain.width, terrain.height, place.x, place.y
    cells = [(left + dx, top + dy) for dx, dy in _offsets_within(place.size, radius)]
    return [(x, y) for x, y in cells if 0 <= x < width and 0 <= y < height]


@bounded_cache(64)
def _offsets_within(size: int, radius: float) -> list[Cell]:
    reach, place = int(radius), Footprint(0, 0, size)
    square = Area(-reach, -reach, size + 2 * reach, size + 2 * reach)
    return [cell for cell in square.cells() if distance(place, Footprint(*cell)) <= radius]


@bounded_cache(64)
def blast_cells(terrain: Terrain, origin: Cell, radius: float) -> frozenset[Cell]:
    """Return the cells that a blast reaches, with the faces of the walls that stop it."""
    near = cells_within(terrain, Footprint(*origin), radius)
    return frozenset(cell for cell in near if blast_line(terrain, origin, cell) is not SightLine.BLOCKED)


def blast_reach(
    terrain: Terrain, origin: Cell, radius: float, place: Footprint
) -> tuple[float, SightLine] | None:
    """Return how far a blast travels to the nearest cell of a footprint that it reaches, and its exposure."""
    if distance(Footprint(*origin), place) > radius:
        return None
    lines = ((math.dist(origin, cell), blast_line(terrain, origin, cell)) for cell in place.cells())
    return min(
        (each for each in lines if each[0] <= radius and each[1] is not SightLine.BLOCKED), default=None
    )


class Cone(NamedTuple):
    origin: Footprint
    toward: Cell
    metres: float
    degrees: float

    @property
    def heading(self) -> tuple[float, float]:
        x, y = self.origin.centre
        return self.toward[0] + 0.5 - x, self.toward[1] + 0.5 - y

    def covers(self, terrain: Terrain, place: Footprint) -> bool:
        inside = any(self._contains(x, y) for x, y in place.cells())
        return inside and sees(terrain, self.origin, place)

    def cells(self, terrain: Terrain) -> Mask:
        """Return the cells in which it would cover a person."""
        return self.sweep(terrain) & viewshed(terrain, self.origin)

    def sweep(self, terrain: Terrain) -> Mask:
        """Return its whole shape, whatever is in the way."""
        rows, columns = np.indices((terrain.height, terrain.width))
        return np.asarray(self._contains(columns, rows))

    def _contains(self, x: Any, y: Any) -> Any:
        """Return whether its shape contains a cell, or each of arrays of cells."""
        half = (self.origin.size - 1) / 2
        dx, dy = x - self.origin.x - half, y - self.origin.y - half
        ux, uy = self.heading
        across, down = abs(dx) - half, abs(dy) - half
        gap = ((across * (across > 0)) ** 2 + (down * (down > 0)) ** 2) ** 0.5
        length = (dx * dx + dy * dy) ** 0.5
        least = length * math.hypot(ux, uy) * math.cos(math.radians(self.degrees / 2))
        return (gap > 0) & (gap <= self.metres) & (dx * ux + dy * uy >= least - ROUNDING)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    def holds(self, place: Footprint) -> bool:
        return math.dist(place.centre, self[:2]) <= self.radius

    def cells(self, terrain: Terrain, size: int = 1) -> Mask:
        """Return the cells in which it would hold a footprint of `size`."""
        rows, columns = np.indices((terrain.height, terrain.width)) + size / 2
        return np.asarray((columns - self.x) ** 2 + (rows - self.y) ** 2 <= self.radius**2)
