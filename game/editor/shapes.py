"""These functions find the cells that each drawing tool covers."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from game.grid.cells import Area, Cell
from game.grid.terrain import Mask

Size = tuple[int, int]


def between(one: Cell, other: Cell) -> Area:
    """Return the rectangle that has two cells at opposite corners."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return Area(left, top, right - left + 1, bottom - top + 1)


def line(size: Size, start: Cell, end: Cell, width: int = 1) -> Mask:
    """Return the cells under a square brush that is drawn from one cell to another, joined side by side."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    cells = np.zeros(size[::-1], np.bool_)
    path = np.floor(np.linspace(start, end, steps + 1) + 0.5).astype(int) - (width - 1) // 2
    corners = np.column_stack((path[1:, 0], path[:-1, 1]))
    for x, y in (*path, *corners):
        cells[max(0, y) : max(0, y + width), max(0, x) : max(0, x + width)] = True
    return cells


def rectangle(size: Size, area: Area) -> Mask:
    cells = np.zeros(size[::-1], np.bool_)
    x, y, width, height = area
    cells[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)] = True
    return cells


def connected(values: NDArray[np.generic], start: Cell) -> Mask:
    """Return the cells that have the same value as one, and are joined to it side by side."""
    alike = Image.fromarray((values == values[start[1], start[0]]).astype(np.uint8)).copy()
    ImageDraw.floodfill(alike, start, 2)
    return np.asarray(np.asarray(alike) == 2)
