"""This module works out where a unit can go in one action, and the counts that each way there takes."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.aetherfall.plans.plan_types import MovePlan
from game.aetherfall.unit import AetherfallUnit
from game.engine.unit import destinations
from game.grid.cells import Cell
from game.grid.pathfinding import Mobility, PathField, path_field, step
from game.grid.terrain import Mask, Terrain
from game.grid.tiles import Passage
from rules.aetherfall import timing
from rules.aetherfall.book import Book
from rules.cached_property import once
from rules.names import RuleError
from rules.terms import Pace

MAX_EFFORTS = 2
"""One action may take this many doors, vaults and climbs in one action."""


def mobility(book: Book) -> Mobility:
    return Mobility(climb=book.core.ground.ledge, difficult=book.core.ground.difficult)


class Reach:
    def __init__(
        self, book: Book, terrain: Terrain, unit: AetherfallUnit, units: list[AetherfallUnit]
    ) -> None:
        self._book, self._terrain, self._unit, self._units = book, terrain, unit, units
        self._farthest = timing.move_metres(book, unit.state, Pace.SPRINT, 1)

    def paths(self, limit: float, efforts: int = 0) -> PathField:
        unit = self._unit
        enemies = [other.footprint for other in self._units if other.side != unit.side and other.standing]
        return path_field(
            self._terrain,
            unit.footprint.cell,
            mobility(self._book),
            limit=limit,
            efforts=efforts,
            blocked=enemies,
        )

    @once
    def _field(self) -> PathField:
        return self.paths(self._farthest, MAX_EFFORTS)

    @once
    def stops(self) -> Mask:
        return destinations(self._terrain, self._unit, self._units)

    @property
    def metres(self) -> NDArray[np.float64]:
        """Return the metres to each cell, by efforts, row and column."""
        return self._field.metres

    def within(self, metres: float) -> Mask:
        """Return the cells that are within some metres, with nothing to cross."""
        return np.asarray(self.metres[0] <= metres)

    def cells(self) -> list[Cell]:
        rows, columns = np.nonzero(np.isfinite(self.metres).any(axis=0) & self.stops)
        return list(zip(columns.tolist(), rows.tolist(), strict=True))

    def strides(self, pace: Pace | None) -> list[tuple[Pace, int, float]]:
        """Return each way of moving, with its counts and metres.

        With no pace, a walk is listed only while it is the quicker.
        """
        book, who, sprint = self._book, self._unit.state, self._book.core.counts.sprint
        longest = sprint - 1 if pace is None else timing.moving_time(book, who, Pace.WALK, self._farthest)
        ways = [*((Pace.WALK, counts) for counts in range(1, longest + 1)), (Pace.SPRINT, sprint)]
        return [(each, n, timing.move_metres(book, who, each, n)) for each, n in ways if pace in (None, each)]

    def plan(self, to: Cell, pace: Pace | None) -> MovePlan:
        """Plan a move to a cell. Raises RuleError."""
        who, (x, y) = self._unit.state, to
        if who.stance.prone:
            raise RuleError("Stand up first")
        if pace not in (None, Pace.WALK, Pace.SPRINT):
            raise RuleError("Not a pace in this game")
        if to not in self._terrain:
            raise RuleError("Off the map")
        if not self.stops[y, x]:
            raise RuleError("Already there" if to == self._unit.footprint.cell else "No room to stand there")
        plans = [
            MovePlan(
                counts=timing.moving_time(self._book, who, each, metres)
                + (self._obstacle_counts(path) if efforts else 0),
                label=each.label,
                after=timing.after_moving(who),
                path=path,
                pace=each,
                metres=metres,
                efforts=efforts,
            )
            for efforts, metres in enumerate(self.metres[:, y, x].tolist())
            if metres < math.inf and (path := tuple(self._field.path(to, efforts)))
            for each in ((pace,) if pace else (Pace.WALK, Pace.SPRINT))
        ]
        if not plans:
            raise RuleError("Out of reach in one move")
        return min(plans, key=lambda plan: plan.counts)

    def _obstacle_counts(self, path: tuple[Cell, ...]) -> int:
        terrain, counts, total = self._terrain, self._book.core.counts, 0
        for start, end in pairwise(path):
            taken = step(terrain, start, end, mobility(self._book))
            if taken and taken.efforts:
                vault = terrain.tile(end).passage is Passage.VAULT
                total += counts.door if end in terrain.doors else counts.vault if vault else counts.climb
        return total
