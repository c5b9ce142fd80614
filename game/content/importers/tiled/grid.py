"""This module converts from a Tiled map's pixels to the game's cells."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.importers import uvtt_walls_and_doors
from game.content.importers.tiled import placement
from game.content.importers.tiled.layers import MapObject, Shape
from game.content.importers.tiled.placement import Outline
from game.content.importers.uvtt_walls_and_doors import Point, Segment
from game.grid.cells import Area

Mask = NDArray[np.bool_]
EPSILON = 1e-6
"""This is a distance in metres that is too small to matter, and larger than a rounding error."""


class Grid(NamedTuple):
    tile_size: tuple[int, int]
    """This is in pixels."""
    area: Area
    """These are the tiles that are imported."""
    square: int
    """This is the number of metres to a tile."""

    @property
    def size(self) -> tuple[int, int]:
        """Return the map's size in metres."""
        return self.area.width * self.square, self.area.height * self.square

    def metres(self, outline: Iterable[Point]) -> Outline:
        (width, height), area, square = self
        return tuple(((x / width - area.x) * square, (y / height - area.y) * square) for x, y in outline)

    def box(self, outline: Outline) -> Area:
        """Return the cells that an outline's bounds mostly cover, or if it is thin, those in its middle."""
        left, top, right, bottom = placement.bounds(self.metres(outline))
        # A cell that is half covered goes to the bottom left, where Tiled anchors a tile.
        x, width = _span(left, right, -EPSILON)
        y, height = _span(top, bottom, EPSILON)
        return Area(x, y, width, height)

    def clipped(self, box: Area) -> Area:
        (width, height), x, y = self.size, max(0, box.x), max(0, box.y)
        return Area(
            x, y, max(0, min(width, box.x + box.width) - x), max(0, min(height, box.y + box.height) - y)
        )

    def cover(self, shape: MapObject) -> tuple[Area, Mask]:
        """Find the cells of the map that an object covers, as a box and a mask of that box.

        They are those whose centres are inside it. Where it is too thin for that, they are an unbroken line.
        """
        outline = placement.of_object(shape)
        box = self.box(outline)
        if box.width * box.height == 1 or (
            placement.is_upright(outline) and shape.shape is not Shape.POLYLINE
        ):
            box = self.clipped(box)
            return box, np.ones((box.height, box.width), np.bool_)
        kept = self.clipped(box.grown(1))
        # A line is traced only between centres, so the mask has a border until it is done.
        box = kept.grown(1)
        points = [(x - box.x, y - box.y) for x, y in self.metres(outline)]
        mask = np.zeros((box.height, box.width), np.bool_)
        if shape.shape is not Shape.POLYLINE:
            _fill(mask, points)
        for line in _unbroken_lines(shape.shape, points):
            for (first, second), (x, y) in uvtt_walls_and_doors.crossings((box.width, box.height), line):
                mask[y, x] |= not (mask[first[::-1]] or mask[second[::-1]])
        if not mask.any():
            x, y = (math.floor(sum(axis) / len(points)) for axis in zip(*points, strict=True))
            if 0 <= x < box.width and 0 <= y < box.height:
                mask[y, x] = True
        return kept, mask[1:-1, 1:-1]


def _span(low: float, high: float, lean: float) -> tuple[int, int]:
    first, last = math.floor(low + 0.5 + lean), math.floor(high + 0.5 + lean)
    return (first, last - first) if last > first else (math.floor((low + high) / 2 + EPSILON), 1)


def _fill(mask: Mask, points: list[Point]) -> None:
    """Set the cells whose centres are inside a polygon. One that is on a slanting edge is outside."""
    rows = defaultdict(list)
    for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
        first, last = (math.floor(y + 0.5 + EPSILON) for y in sorted((y0, y1)))
        for row in range(max(0, first), min(len(mask), last)):
            rows[row].append(x0 + (x1 - x0) * min(1, max(0, (row + 0.5 - y0) / (y1 - y0))))
    for row, xs in rows.items():
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2], strict=True):
            first, last = math.floor(left + 0.5 + EPSILON), math.floor(right + 0.5 - EPSILON)
            mask[row, max(0, first) : max(0, last)] = True


def _unbroken_lines(shape: Shape, points: list[Point]) -> Iterator[Segment]:
    """Yield the lines along which a shape's cells must leave no gap."""
    if shape is Shape.POLYLINE:
        yield from pairwise(points)
    elif shape is Shape.POLYGON:
        yield from pairwise([*points, points[0]])
    else:
        # Each quarter of the points is a corner, so these are the middles of the four sides.
        corners = range(0, len(points), len(points) // 4)
        left, top, right, bottom = (_middle(points[each - 1], points[each]) for each in corners)
        yield max((left, right), (top, bottom), key=lambda line: math.dist(*line))


def _middle(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
