"""This module works out where a unit can go this turn, and what each way there costs."""

import math

import numpy as np
from numpy.typing import NDArray

from game.aegis.plans.plan_types import MovePlan
from game.aegis.unit import AegisUnit
from game.engine.commands import Move
from game.engine.unit import destinations
from game.grid.cells import Cell
from game.grid.footing import Locomotion, standable_cells
from game.grid.pathfinding import Mobility, PathField, path_field
from game.grid.terrain import Mask, Terrain
from game.grid.throw_scatter_and_jump_paths import jumpable_cells
from rules.aegis.book import Book
from rules.aegis.movement import movement
from rules.aegis.movement.movement import Gait
from rules.cached_property import once
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import Pace

STRAIGHT_LINE_SHARE = 0.999
"""No path is shorter than this share of the straight line, however its steps are rounded."""


def mobility(book: Book, unit: AegisUnit) -> Mobility:
    """Return how a unit gets about, or how whatever it rides in does."""
    if unit.burrowed:
        return Mobility(unit.footprint.size, digs=True)
    upright = not unit.prone and unit.tread not in (Locomotion.WHEELS, Locomotion.HOVERS)
    climb = book.core.rulings.climb if upright else 0.0
    difficult = (
        book.core.rulings.difficult_ground if unit.aboard else movement.difficult_ground(book, unit.state)
    )
    return Mobility(unit.footprint.size, upright, climb, difficult, tread=unit.tread)


def paths(
    book: Book, terrain: Terrain, unit: AegisUnit, units: list[AegisUnit], limit: float, efforts: int = 0
) -> PathField:
    """Find the paths from where a unit stands: round its enemies, and inside its home if it has one."""
    return path_field(
        terrain,
        unit.footprint.cell,
        mobility(book, unit),
        limit=limit,
        efforts=efforts,
        blocked=[
            other.footprint
            for other in units
            if other.side != unit.side and other.standing and not unit.burrowed
        ],
        within=unit.home.circle.cells(terrain, unit.footprint.size) if unit.home else None,
    )


@bounded_cache(256)
def _most_efforts(gait: Gait, ap: int, most: int) -> int:
    """Return the vaults, climbs and doors that some AP could pay for."""
    return sum([gait.reach(ap, efforts) >= 0 for efforts in range(1, most + 1)])


class Reach:
    def __init__(self, book: Book, terrain: Terrain, unit: AegisUnit, units: list[AegisUnit]) -> None:
        self._book = book
        self._terrain = terrain
        self._unit = unit
        self._units = units
        self._ap = unit.state.turn.ap
        self._searched: tuple[float, int, PathField] | None = None

    @once
    def gaits(self) -> list[Gait]:
        """Return the paces that are open, the steadiest first."""
        try:
            self._check_free()
            return movement.gaits(self._book, self._unit.state)
        except RuleError:
            return []

    @once
    def jump(self) -> Gait | None:
        """Return the gait of a jump, if it can make one.

        It is never the cheapest way by default, as each jump costs a charge.
        """
        try:
            self._check_free()
            return movement.gait(self._book, self._unit.state, Pace.JUMP)
        except RuleError:
            return None

    @property
    def paces(self) -> list[Gait]:
        return [*self.gaits, *filter(None, [self.jump])]

    @once
    def _landings(self) -> Mask:
        rules, here = self._book.machinery.frames, self._unit.footprint
        return jumpable_cells(self._terrain, here, rules.jump_metres, rules.jump_rise) & standable_cells(
            self._terrain, here.size
        )

    @once
    def stops(self) -> Mask:
        return destinations(self._terrain, self._unit, self._units)

    def _field(self, gait: Gait, ap: int) -> PathField:
        ap = min(ap, self._ap)
        return self.paths_within(gait.reach(ap), _most_efforts(gait, ap, self._efforts))

    def paths_within(self, limit: float, efforts: int | None = None) -> PathField:
        """Return the paths of up to so many metres and efforts, and perhaps others.

        It searches only as far as it has been asked about: most moves are much shorter than a Sprint.
        """
        efforts = self._efforts if efforts is None else efforts
        if searched := self._searched:
            if limit <= searched[0] and efforts <= searched[1]:
                return searched[2]
            limit, efforts = max(limit, searched[0]), max(efforts, searched[1])
        field = paths(self._book, self._terrain, self._unit, self._units, max(0, limit), efforts)
        self._searched = limit, efforts, field
        return field

    def paths_to(self, cells: list[Cell], gaits: list[Gait], ap: int) -> PathField:
        """Return paths that include the best ways to some cells that `ap` could pay for.

        If one AP less reaches them all with no effort, a longer search could find nothing better.
        """
        here = self._unit.footprint.cell
        shorter, longer = (max([gait.reach(each) for gait in gaits]) for each in (ap - 1, ap))
        efforts = _most_efforts(gaits[0], ap, self._efforts)
        if all(math.dist(here, cell) < shorter for cell in cells):
            field = self.paths_within(shorter, efforts)
            if all(field.metres[0, y, x] < math.inf for x, y in cells):
                return field
        return self.paths_within(longer, efforts)

    @property
    def _efforts(self) -> int:
        return 0 if self._unit.aboard else self._ap

    def within(self, gait: Gait, ap: int) -> Mask:
        """Return the cells that `ap` at this pace would get to, or through."""
        if gait.pace is Pace.JUMP:
            return self._landings & (min(ap, self._ap) >= gait.ap)
        metres, limits = self._field(gait, ap).metres, np.array(self._limits(gait, ap))
        planes = np.count_nonzero(limits >= 0)
        return np.asarray((metres[:planes] <= limits[:planes, None, None]).any(axis=0))

    def _limits(self, gait: Gait, ap: int) -> list[float]:
        """Return the metres that `ap` covers with each number of efforts."""
        ap = min(ap, self._ap)
        return [gait.reach(ap, efforts) for efforts in range(self._efforts + 1)]

    def costs(self, gait: Gait) -> NDArray[np.float64]:
        """Return the AP to move to each cell at this pace, and infinite where that can't be done."""
        costs = np.full(self.stops.shape, np.inf)
        for ap in range(self._ap, -1, -1):
            costs[self.within(gait, ap) & self.stops] = ap
        return costs

    def costs_at(self, gait: Gait, cells: NDArray[np.int64], most: int | None = None) -> NDArray[np.float64]:
        """Return the AP to move to each of some cells at this pace, and infinite where `most` won't do it."""
        (xs, ys), most = cells.T, self._ap if most is None else most
        if most < 0:
            return np.full(len(cells), np.inf)
        if gait.pace is Pace.JUMP:
            return np.where(self.within(gait, most)[ys, xs] & self.stops[ys, xs], gait.ap, np.inf)
        metres = self._field(gait, most).metres[:, ys, xs]
        limits = np.array([self._limits(gait, ap) for ap in range(most + 1)])
        enough = np.asarray((metres <= limits[:, : len(metres), None]).any(axis=1))
        return np.where(enough[-1] & self.stops[ys, xs], enough.argmax(axis=0), np.inf)

    def moves(self) -> list[Move]:
        found = []
        for gait in self.paces:
            rows, columns = np.nonzero(self.within(gait, self._ap) & self.stops)
            found += [Move(cell, gait.pace) for cell in zip(columns.tolist(), rows.tolist(), strict=True)]
        return found

    def plan(self, to: Cell, pace: Pace | None) -> MovePlan:
        """Plan a move to a cell. Raises RuleError."""
        self._check_free()
        state = self._unit.state
        gaits = [movement.gait(self._book, state, pace)] if pace else movement.gaits(self._book, state)
        if to not in self._terrain:
            raise RuleError("Off the map")
        if not self.stops[to[1], to[0]]:
            raise RuleError("Already there" if to == self._unit.footprint.cell else "No room to stand there")
        if (home := self._unit.home) and not home.circle.holds(self._unit.footprint.at(to)):
            raise RuleError("It won't leave its ground")
        if pace is Pace.JUMP:
            return self._plan_jump(to)
        cost, steadiness, metres, efforts = self._cheapest(to, gaits)
        pace = gaits[steadiness].pace
        after = movement.move(self._book, state, pace, metres, efforts)
        path = tuple(self._field(gaits[steadiness], int(cost)).path(to, efforts))
        return MovePlan(after=after, ap=int(cost), path=path, pace=pace, metres=metres, efforts=efforts)

    def _cheapest(self, to: Cell, gaits: list[Gait]) -> tuple[float, int, float, int]:
        """Return the AP, which of the gaits, the metres and the efforts. Raises RuleError."""
        straight_line = math.dist(self._unit.footprint.cell, to) * STRAIGHT_LINE_SHARE
        for ap in range(self._ap + 1):
            farthest = max(gaits, key=lambda gait: gait.reach(ap))
            if farthest.reach(ap) < straight_line:
                continue
            ways = [
                (gait.cost(metres, efforts), steadiness, metres, efforts)
                for efforts, metres in enumerate(self._field(farthest, ap).metres[:, to[1], to[0]].tolist())
                if metres < math.inf
                for steadiness, gait in enumerate(gaits)
            ]
            if ways and min(ways)[0] <= ap:
                return min(ways)
        raise RuleError("Out of reach in one move")

    def _plan_jump(self, to: Cell) -> MovePlan:
        here, state = self._unit.footprint.cell, self._unit.state
        if not self._landings[to[1], to[0]]:
            raise RuleError("No landing there within one jump")
        metres = math.dist(here, to)
        after = movement.move(self._book, state, Pace.JUMP, metres)
        return MovePlan(
            after=after,
            ap=self._ap - after.turn.ap,
            path=(here, to),
            pace=Pace.JUMP,
            metres=metres,
            efforts=0,
        )

    def _check_free(self) -> None:
        if self._unit.held_by is not None:
            raise RuleError("Held fast")
