"""This module defines cells, footprints and the distances between them. One cell is one metre."""

import math
from collections.abc import Iterator
from typing import NamedTuple

Cell = tuple[int, int]
"""A cell is x and then y, from 0 at the top left."""

PERSON_HEIGHT = 1.6

COMPASS_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Footprint(NamedTuple):
    """A footprint is the square of cells that something stands on, named by its top left cell."""

    x: int
    y: int
    size: int = 1
    height: float = PERSON_HEIGHT
    """Its eyes are this many metres above the ground."""

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2

    def at(self, cell: Cell) -> "Footprint":
        return Footprint(cell[0], cell[1], self.size, self.height)

    def cells(self) -> Iterator[Cell]:
        return ((self.x + i, self.y + j) for j in range(self.size) for i in range(self.size))


class Area(NamedTuple):
    """An area is a rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Cell:
        return self.x + self.width // 2, self.y + self.height // 2

    def grown(self, by: int) -> "Area":
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def cells(self) -> Iterator[Cell]:
        return ((self.x + i, self.y + j) for j in range(self.height) for i in range(self.width))

    def touches(self, footprint: Footprint) -> bool:
        return (
            self.x - footprint.size < footprint.x < self.x + self.width
            and self.y - footprint.size < footprint.y < self.y + self.height
        )


def compass_point(start: tuple[float, float], end: tuple[float, float]) -> int:
    """Return the index in `COMPASS_POINTS` of the way from one place to another."""
    turns = math.atan2(end[1] - start[1], end[0] - start[0]) / math.tau
    return round(turns * len(COMPASS_POINTS)) % len(COMPASS_POINTS)


def offset(a: Footprint, b: Footprint) -> tuple[int, int]:
    """Return the columns and rows between the nearest cells of two footprints: (0, 0) if they overlap."""
    (ax, ay, a_size, _), (bx, by, b_size, _) = a, b
    dx = ax - bx - b_size + 1 if ax > bx else bx - ax - a_size + 1
    dy = ay - by - b_size + 1 if ay > by else by - ay - a_size + 1
    return dx if dx > 0 else 0, dy if dy > 0 else 0


def distance(a: Footprint, b: Footprint) -> float:
    """Return the straight line between the centres of the nearest cells, in metres."""
    (ax, ay, a_size, _), (bx, by, b_size, _) = a, b
    return math.hypot(ax - bx, ay - by) if a_size == b_size == 1 else math.hypot(*offset(a, b))


def adjacent(a: Footprint, b: Footprint) -> bool:
    return max(offset(a, b)) <= 1
