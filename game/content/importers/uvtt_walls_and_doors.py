"""This module turns thin walls at any angle into cells.

Think of a step between the centres of two cells that share a side. Wherever a wall cuts such a step, one of
the two cells must be wall: then no ray and no path gets from one side to the other. The nearer cell is taken,
unless that would close a way through.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.grid.cells import Cell
from game.grid.tiles import TileKind

Point = tuple[float, float]
Segment = tuple[Point, Point]
Step = tuple[Cell, Cell]
"""The lesser cell comes first."""
CENTRE = 0.5 + 1.3e-4, 0.5 + 0.7e-4
"""The centre is a little off, so that a wall on a grid line or a centre always falls on the same side."""
REACHES = (1, 3, 12)
"""These say how far round a cell to look for another way. The nearer one is, the less filling it loses."""
POCKET = 4
"""Fewer cells than this, with no way in, are the inside of something solid."""


class Portal(NamedTuple):
    ends: Segment
    closed: bool


class Traced(NamedTuple):
    cells: dict[Cell, TileKind]
    """These are the walls and the doors."""
    pinched: list[Cell]
    """A way was too narrow to keep at each of these cells."""


def trace(
    size: tuple[int, int], walls: Iterable[Segment], portals: Sequence[Portal], posts: Iterable[Point] = ()
) -> Traced:
    """Turn walls and portals, given in metres, into cells.

    `posts` are things that may fit between centres. What lies outside `size` is left out.
    """
    tracer = _Tracer(size)
    for wall in walls:
        tracer.cut.update(crossings(size, wall))
    doorways = [(portal, tracer.open_up(portal.ends)) for portal in portals]
    tracer.fill()
    for x, y in posts:
        tracer.post((math.floor(x), math.floor(y)))
    doors: dict[Cell, TileKind] = {}
    for portal, steps in doorways:
        for step, nearer in steps.items():
            if tracer.filled.isdisjoint(step) and doors.get(nearer) is not TileKind.DOOR:
                doors[nearer] = TileKind.DOOR if portal.closed else TileKind.OPEN_DOOR
    return Traced(dict.fromkeys(tracer.filled, TileKind.WALL) | doors, tracer.pinched)


def crossings(size: tuple[int, int], segment: Segment) -> Iterator[tuple[Step, Cell]]:
    """Yield each step that a line cuts, with the cell that is nearer to the line."""
    for along, across in ((0, 1), (1, 0)):
        (a, a_across), (b, b_across) = sorted(
            (point[along] - CENTRE[along], point[across] - CENTRE[across]) for point in segment
        )
        for line in range(max(0, math.ceil(a)), min(size[along], math.ceil(b))):
            at = a_across + (b_across - a_across) * (line - a) / (b - a)
            if 0 <= at < size[across] - 1:
                low, high = ((line, side) if across else (side, line) for side in (int(at), int(at) + 1))
                yield (low, high), low if at % 1 < 0.499 else high


class _Tracer:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.cut: dict[Step, Cell] = {}
        """This has each step that a wall cuts, with the cell that is nearer to the wall."""
        self.filled: set[Cell] = set()
        self.pinched: list[Cell] = []
        self._doorway_cells: set[Cell] = set()

    def open_up(self, ends: Segment) -> dict[Step, Cell]:
        """Open and return the steps through a portal.

        One too narrow to cut any takes the nearest cut step.
        """
        steps = dict(crossings(self.size, ends))
        middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
        x, y = math.floor(middle[0]), math.floor(middle[1])
        near = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        walled = [
            step
            for cell in near
            for other in self._neighbours(cell)
            if (step := _step(cell, other)) in self.cut
        ]
        if not steps and walled and ends[0] != ends[1]:
            step = min(
                walled,
                key=lambda step: math.dist(middle, [(a + b + 1) / 2 for a, b in zip(*step, strict=True)]),
            )
            steps[step] = self.cut[step]
        for step in steps:
            self.cut.pop(step, None)
            self._doorway_cells.update(step)
        return steps

    def fill(self) -> None:
        waiting = sorted(self.cut)
        for reach in REACHES:
            for either_side in (False, True):
                for step in waiting:
                    nearer = self.cut[step]
                    farther = step[1] if step[0] == nearer else step[0]
                    for cell in (nearer, farther) if either_side else (nearer,):
                        if self.filled.isdisjoint(step) and self._can_fill(cell, reach):
                            self.filled.add(cell)
                waiting = [step for step in waiting if self.filled.isdisjoint(step)]
        for step in waiting:
            if self.filled.isdisjoint(step):
                self.filled.add(self.cut[step])
                self.pinched.append(self.cut[step])
        displaced = self.filled - set(self.cut.values())
        self._fill_pockets()
        if displaced:
            self._straighten(displaced)
            self._fill_pockets()

    def _fill_pockets(self) -> None:
        for cell in {other for each in self.filled for other in self._neighbours(each)} - self.filled:
            self.filled |= self._pocket(cell)

    def _straighten(self, displaced: set[Cell]) -> None:
        """Move each cell that juts from a wall back into line, where that closes no way.

        While cells are being filled, the corner of a narrow room looks like the end of a passage and is kept.
        A run of cells on the far side of a wall is what keeps a real passage open, so only lone cells move.
        """
        for x, y in sorted(displaced):
            cell = x, y
            gaps = [
                each
                for each in self._neighbours(cell)
                if _step(cell, each) in self.cut and each not in self.filled
            ]
            if gaps and sum((x + dx, y + dy) in displaced for dx in (-1, 0, 1) for dy in (-1, 0, 1)) > 1:
                continue
            self.filled.remove(cell)
            for gap in gaps:
                if gap in self._doorway_cells or not (
                    len(self._open_neighbours(gap)) < 2 or self._can_fill(gap, REACHES[0])
                ):
                    self.filled.difference_update(gaps)
                    self.filled.add(cell)
                    break
                self.filled.add(gap)

    def post(self, cell: Cell) -> None:
        inside = all(0 <= at < side for at, side in zip(cell, self.size, strict=True))
        if (
            inside
            and cell not in self.filled
            and cell not in self._doorway_cells
            and self._can_fill(cell, REACHES[0])
        ):
            self.filled.add(cell)

    def _neighbours(self, cell: Cell) -> list[Cell]:
        (x, y), (width, height) = cell, self.size
        around = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        return [each for each in around if 0 <= each[0] < width and 0 <= each[1] < height]

    def _open_neighbours(self, cell: Cell) -> list[Cell]:
        return [
            each
            for each in self._neighbours(cell)
            if each not in self.filled and _step(cell, each) not in self.cut
        ]

    def _can_fill(self, cell: Cell, reach: int) -> bool:
        """Return whether all that a cell joins stays joined without it.

        A passage's end is kept if it can be.
        """
        ways = self._open_neighbours(cell)
        if len(ways) < 2:
            return not ways or len(self._open_neighbours(ways[0])) > 2 or reach == REACHES[-1]
        self.filled.add(cell)
        ways = [each for each in ways if reach < REACHES[-1] or not self._pocket(each)]
        joined = not ways or self._flood(ways[0], reach, centre=cell).issuperset(ways)
        self.filled.remove(cell)
        return joined

    def _pocket(self, cell: Cell) -> set[Cell]:
        """Return the few cells that a cell is shut in with, or none if it isn't shut in."""
        cells = self._flood(cell, POCKET, POCKET)
        return cells if len(cells) < POCKET and cells.isdisjoint(self._doorway_cells) else set()

    def _flood(
        self, start: Cell, reach: int, most: float = math.inf, centre: Cell | None = None
    ) -> set[Cell]:
        (x, y), found, frontier = centre or start, {start}, [start]
        while frontier and len(found) < most:
            for each in self._open_neighbours(frontier.pop()):
                if each not in found and abs(each[0] - x) <= reach and abs(each[1] - y) <= reach:
                    found.add(each)
                    frontier.append(each)
        return found


def _step(a: Cell, b: Cell) -> Step:
    return (a, b) if a < b else (b, a)
