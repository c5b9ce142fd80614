"""This module cuts a map into pages. Every join is on a grid line, so no cell is split."""

import math
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from game.grid.cells import Area
from game.printing.paper import MARGIN, Paper

SIDE_MARGIN = 13
"""The sides are wider than the top, for a neighbour's name."""
DEFAULT_SCALE, SMALLEST_SCALE, LARGEST_SCALE = 25, 5, 100
MAX_PAGES = 300


class Tiling(NamedTuple):
    area: Area
    scale: float
    """A cell is this many millimetres across."""
    paper: Paper
    landscape: bool

    @staticmethod
    def of(area: Area, scale: float, paper: Paper) -> "Tiling":
        """Return the tiling, upright or landscape, that takes fewer pages."""
        return min((Tiling(area, scale, paper, each) for each in (False, True)), key=lambda each: each.pages)

    @property
    def sheet(self) -> tuple[float, float]:
        width, height = self.paper.size
        return (height, width) if self.landscape else (width, height)

    @property
    def room(self) -> tuple[float, float]:
        return self.sheet[0] - 2 * SIDE_MARGIN, self.sheet[1] - 2 * MARGIN

    @property
    def cells(self) -> tuple[int, int]:
        """Return how many cells fit across and down a full page."""
        return int(self.room[0] / self.scale), int(self.room[1] / self.scale)

    @property
    def columns(self) -> int:
        return math.ceil(self.area.width / self.cells[0])

    @property
    def rows(self) -> int:
        return math.ceil(self.area.height / self.cells[1])

    @property
    def pages(self) -> int:
        return self.columns * self.rows

    def places(self) -> Iterator[tuple[int, int]]:
        """Yield each page's column and row, in reading order."""
        return ((column, row) for row in range(self.rows) for column in range(self.columns))

    def part(self, column: int, row: int) -> Area:
        (x, y, width, height), (across, down) = self.area, self.cells
        left, top = column * across, row * down
        return Area(x + left, y + top, min(across, width - left), min(down, height - top))

    def name(self, column: int, row: int) -> str:
        """Return a page's name, such as B3, or an empty string where there is no page."""
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return ""
        letters, number = "", column + 1
        while number:
            number, letter = divmod(number - 1, len(ascii_uppercase))
            letters = ascii_uppercase[letter] + letters
        return f"{letters}{row + 1}"

    def scaled_to_fit(self) -> "Tiling":
        """Return this at the largest whole scale within MAX_PAGES. Any map fits at the smallest."""
        scales = range(int(self.scale), SMALLEST_SCALE - 1, -1)
        tilings = (Tiling.of(self.area, scale, self.paper) for scale in scales)
        return next(each for each in tilings if each.pages <= MAX_PAGES)

    def cropped_to_fit(self) -> "Tiling":
        """Return the largest part from the same corner, as square as may be, within MAX_PAGES."""
        x, y, width, height = self.area
        areas = (Area(x, y, min(width, side), min(height, side)) for side in range(max(width, height), 0, -1))
        tilings = (Tiling.of(area, self.scale, self.paper) for area in areas)
        return next(each for each in tilings if each.pages <= MAX_PAGES)
