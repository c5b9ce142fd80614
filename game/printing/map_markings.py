"""This module draws the lines and numbers over a printed map, which say exactly what each cell is."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.scenario import Scenario
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.printing.blocks import BLACK, HAIR, PALE, THIN, WHITE, Block, Ink, Placed, Point, Shape, corners
from game.printing.fonts import PrintFont, TextStyle
from game.printing.grey_terrain import LEDGE, GreyTerrain, GroundPlan
from game.printing.labels import MapLabel, ring
from game.printing.marked_map import tag
from game.printing.text_blocks import line
from game.text.templates import with_sign
from rules.terms import Light

MAJOR_GRID = 5
"""The grid's heavier lines, and its numbers, are this many cells apart."""
HALO = 0.5
DOOR, OPEN_DOOR = "#B8452F", "#7CC49A"


class MarkingPen(NamedTuple):
    meaning: str
    weight: float
    ink: Ink = BLACK
    dash: float = 0

    def drawn(self, points: Sequence[Point], plain: bool = False) -> Iterator[Placed]:
        """Yield the line on a white band, so that it shows on any ground."""
        yield 0, 0, Shape(tuple(points), self.weight + HALO, WHITE, closed=False)
        yield (
            0,
            0,
            Shape(tuple(points), self.weight, BLACK if plain else self.ink, closed=False, dash=self.dash),
        )


OBJECTIVE = MarkingPen("Objective", 1.2, "#E08A00")
ZONE = MarkingPen("Deployment zone", 1, "#1668C4", 3.5)
HAZARD = MarkingPen("Hazard", 0.8, "#9A2FAE", 1.6)
LAMP = MarkingPen("Lamplight", 0.6, "#A88A00", 0.5)
EDGES = {
    GreyTerrain.LOW: MarkingPen("Low cover", 0.35, dash=1.4),
    GreyTerrain.WINDOW: MarkingPen("Window", 0.5, "#1590B0"),
    GreyTerrain.FENCE: MarkingPen("Fence", 0.5, dash=0.4),
    GreyTerrain.ROOF: MarkingPen("Roof or ledge", 0.3),
    GreyTerrain.SOLID: MarkingPen("Wall or obstacle", 0.7),
}


class Feature(NamedTuple):
    pen: MarkingPen
    name: str
    outline: tuple[Point, ...]
    """The points are in cells, and in steps short enough to be cut at a page's edge."""


def features(terrain: Terrain, scenario: Scenario | None) -> list[Feature]:
    """Return the zones, objectives, hazards and lamps that every side knows. No unit is among them."""
    if scenario is None:
        return [Feature(ZONE, f"Zone {n}", _around(zone)) for n, zone in enumerate(terrain.map.zones, 1)]
    found = [Feature(ZONE, side.title, _around(side.zone)) for side in scenario.sides if side.zone]
    goals = {
        each.area: each.place or each.title
        for side in scenario.sides
        for each in side.objectives
        if each.area
    }
    found += [Feature(OBJECTIVE, name[:1].upper() + name[1:], _around(area)) for area, name in goals.items()]
    discs = [(HAZARD, each.source, each.at, each.radius) for each in scenario.hazards]
    discs += [(LAMP, "", each.at, each.radius) for each in scenario.lamps if scenario.light is not Light.DAY]
    for pen, name, (x, y), radius in discs:
        rim = tuple((x + 0.5 + across, y + 0.5 + down) for across, down in ring(radius, round(radius * 100)))
        found.append(Feature(pen, name, rim))
    return found


def outlined(
    found: Sequence[Feature], part: Area, scale: float, plain: bool
) -> tuple[list[Placed], list[MapLabel]]:
    """Return the lines and labels of as much of each feature as is in this part of the map."""
    lines: list[Placed] = []
    labels = []
    for pen, name, outline in found:
        points = ((x - part.x, y - part.y) for x, y in outline)
        stretches = groupby(points, lambda at: 0 <= at[0] <= part.width and 0 <= at[1] <= part.height)
        arcs = [[(x * scale, y * scale) for x, y in arc] for inside, arc in stretches if inside]
        arcs = [arc for arc in arcs if len(arc) > 1]
        for arc in arcs:
            lines += pen.drawn(arc, plain)
        if name and arcs:
            longest = max(arcs, key=len)
            labels.append(MapLabel(longest[len(longest) // 8 + 1], tag(name)))
    return lines, labels


class Markings:
    def __init__(self, terrain: Terrain, scale: float, plain: bool) -> None:
        self.ground_plan = GroundPlan.of(terrain.map).changed(terrain)
        self._open_doors, self._scale, self._plain = terrain.open_doors, scale, plain
        self._usual = self.ground_plan.usual_level
        self._ground = np.pad(self.ground_plan.ground, 1)
        self._levels = np.pad(self.ground_plan.levels, 1, "edge")

    def over(self, part: Area) -> Iterator[Placed]:
        rimmed = np.s_[part.y : part.y + part.height + 2, part.x : part.x + part.width + 2]
        ground, levels = self._ground[rimmed], self._levels[rimmed]
        yield from self._grid(part)
        edges = [each for across in (True, False) for each in self._edges(ground, levels, across)]
        # Every white band goes under every line, so that corners are whole.
        for layer in zip(*(pen.drawn(points, self._plain) for pen, points in edges), strict=True):
            yield from layer
        for x, y in part.cells():
            column, row = x - part.x, y - part.y
            here, level = ground[row + 1, column + 1], levels[row + 1, column + 1]
            left, top, side = column * self._scale, row * self._scale, self._scale
            if here == GreyTerrain.DOOR:
                upright = (ground[row : row + 3 : 2, column + 1] >= GreyTerrain.WINDOW).sum()
                lying = (ground[row + 1, column : column + 3 : 2] >= GreyTerrain.WINDOW).sum()
                yield left, top, _door(side, upright > lying, (x, y) in self._open_doors, self._plain)
            elif here in (GreyTerrain.DIFFICULT, GreyTerrain.WATER):
                mark = _difficult_mark(min(3.5, side / 4))
                yield left + side * 0.92 - mark.width, top + side * 0.92 - mark.height, mark
            if x % MAJOR_GRID == y % MAJOR_GRID == 0 and side >= 10:
                yield left + 0.7, top + 0.7, _number(f"{x}, {y}")
            stepped = (x + y) % 2 == 0 and (levels[row : row + 3, column : column + 3] != level).any()
            regular = x % MAJOR_GRID == y % MAJOR_GRID == MAJOR_GRID // 2
            if level != self._usual and here != GreyTerrain.SOLID and (regular or (stepped and side >= 10)):
                height = _number(with_sign(float(level) - self._usual))
                yield left + 0.7, top + side - 0.7 - height.height, height

    def key(self, area: Area) -> Iterator[tuple[Block, str]]:
        window = np.s_[area.y : area.y + area.height, area.x : area.x + area.width]
        present, levels = (
            set(np.unique(self.ground_plan.ground[window]).tolist()),
            self.ground_plan.levels[window],
        )
        uneven = bool((levels != self._usual).any())
        for ground, pen in reversed(EDGES.items()):
            if ground in present or (ground is GreyTerrain.ROOF and uneven):
                yield sample(pen, self._plain), pen.meaning
        if GreyTerrain.DOOR in present:
            yield _door(5, False, False, self._plain), "Shut door"
            yield _door(5, False, True, self._plain), "Open door"
        if present & {GreyTerrain.DIFFICULT, GreyTerrain.WATER}:
            yield _difficult_mark(3), "Difficult"
        if uneven:
            yield _number("+2"), "Metres above the usual ground"

    def _grid(self, part: Area) -> Iterator[Placed]:
        width, height = part.width * self._scale, part.height * self._scale
        rules = [
            *((part.x + n, (n * self._scale, 0.0), (0.0, height)) for n in range(part.width + 1)),
            *((part.y + n, (0.0, n * self._scale), (width, 0.0)) for n in range(part.height + 1)),
        ]
        # A map's own picture may be black, so each dark line lies on a pale one.
        for band, grey in ((0.16, PALE), (0, BLACK)):
            for cell, start, run in rules:
                yield (
                    *start,
                    Shape(((0, 0), run), band + (HAIR if cell % MAJOR_GRID else 0.28), grey, closed=False),
                )

    def _edges(
        self, ground: NDArray[np.uint8], levels: NDArray[np.float64], across: bool
    ) -> Iterator[tuple[MarkingPen, list[Point]]]:
        """Yield the edges between unlike cells as long runs, each in the pen of the more solid cell."""
        ground, levels = (ground, levels) if across else (ground.T, levels.T)
        built = np.where(np.isin(ground, list(EDGES)), ground, 0)[:, 1:-1]
        kinds = np.where(built[:-1] != built[1:], np.maximum(built[:-1], built[1:]), 0)
        sheer = (abs(np.diff(levels[:, 1:-1], axis=0)) > LEDGE) & (built[1:] != GreyTerrain.SOLID)
        kinds[sheer & (kinds == 0)] = GreyTerrain.ROOF
        for row, cells in enumerate(kinds.tolist()):
            start = 0
            for kind, run in groupby(cells):
                end = start + len(list(run))
                if kind:
                    points = [(each * self._scale, row * self._scale) for each in (start, end)]
                    yield EDGES[kind], points if across else [(y, x) for x, y in points]
                start = end


def _door(side: float, upright: bool, is_open: bool, plain: bool) -> Block:
    size = (side * 0.3, side) if upright else (side, side * 0.3)
    fill = (WHITE if is_open else 120) if plain else OPEN_DOOR if is_open else DOOR
    return Block(*size).over(Shape(corners(*size), 0.3, fill=fill, dash=float(is_open))).within(side, side)


def _difficult_mark(size: float) -> Block:
    return Block(size, size).over(Shape(((0, size), (size / 2, size * 0.15), (size, size)), THIN, fill=WHITE))


def _number(text: str) -> Block:
    words = line(text, TextStyle(PrintFont.HEADING, 6.5))
    size = words.width + 0.8, 2.4
    return words.within(*size).over(Shape(corners(*size), HAIR, WHITE, WHITE))


def sample(pen: MarkingPen, plain: bool) -> Block:
    return Block(8, 2, tuple(pen.drawn(((0, 1), (8, 1)), plain)))


def _around(area: Area) -> tuple[Point, ...]:
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    return (
        *((x, top) for x in range(left, right)),
        *((right, y) for y in range(top, bottom)),
        *((x, bottom) for x in range(right, left, -1)),
        *((left, y) for y in range(bottom, top - 1, -1)),
    )
