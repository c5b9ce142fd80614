"""This module works out where a grenade comes to rest and whom it catches.

The preview and the resolver both go by these.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.aegis.plans.plan_types import AegisPlan
from game.aegis.plans.warden_hold import holds_position
from game.aegis.unit import AegisUnit
from game.grid.areas import blast_cells, blast_reach
from game.grid.cells import Cell, Footprint, adjacent, distance
from game.grid.line_of_sight import SightLine, blast_line
from game.grid.terrain import Terrain
from game.grid.throw_scatter_and_jump_paths import Heading, heading, is_tall, skid
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.aegis.combat import blast, throwing
from rules.aegis.combat.blast import BlastExposure
from rules.aegis.combat.scatter_dice import Scatter, metres_odds, scatter_odds
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import BlastZone, BodyType, Payload, ScatterDirection
from rules.aegis.units.combatant import Combatant
from rules.cached_property import once
from rules.caches import bounded_cache


class Delivery(Enum):
    THROWN = auto()
    LAUNCHED = auto()
    PLANTED = auto()
    SPRAYED = auto()


class Risk(NamedTuple):
    """This is one unit's chance of being in each zone, and what that comes to."""

    unit: AegisUnit
    core: float
    outer: float
    damage: float
    drop: float

    @property
    def caught(self) -> float:
        return self.core + self.outer


@dataclass(frozen=True, kw_only=True)
class BlastPlan(AegisPlan):
    after: Combatant
    book: Book
    terrain: Terrain
    units: tuple[AegisUnit, ...]
    thrower: AegisUnit
    delivery: Delivery
    name: str
    blast: Blast
    at: Cell
    start: Cell
    """This is the cell that it scatters from, which is short of `at` if that is out of range."""
    check: Check | None

    @property
    def metres(self) -> float:
        return distance(self.thrower.footprint, Footprint(*self.at))

    @property
    def chance_to_hurt_friends(self) -> float:
        friends = (each for each in self.risks if each.unit.side == self.thrower.side)
        harmless = self.blast.payload is Payload.SMOKE
        return 0 if harmless else max((each.caught for each in friends), default=0)

    @property
    def falls_short(self) -> bool:
        return self.start != self.at

    @property
    def heading(self) -> Heading:
        return heading(self.thrower.footprint.cell, self.at)

    @once
    def scatters(self) -> dict[Scatter | None, float]:
        if self.check is None or self.delivery is Delivery.PLANTED:
            return {None: 1}
        return scatter_odds(self.book, self.check.tn - self.check.bonus, self.falls_short)

    @once
    def landings(self) -> dict[Cell, float]:
        """Return the chance that it goes off in each cell."""
        first: dict[Cell, float] = defaultdict(float)
        for scatter, chance in self.scatters.items():
            first[scattered_to(self.terrain, self.start, self.heading, scatter)] += chance
        final: dict[Cell, float] = defaultdict(float)
        for cell, chance in first.items():
            unit = kicker(self, self.terrain, self.units, cell)
            cleared = throwing.kick(self.book, unit.state)[1].chance if unit else 0
            final[cell] += chance * (1 - cleared)
            for metres, share in metres_odds(self.book, self.book.core.rulings.kick_dice).items():
                if unit:
                    final[kicked_to(self, self.terrain, unit, cell, metres)] += chance * cleared * share
        return dict(final)

    @property
    def kick(self) -> tuple[AegisUnit, float] | None:
        """Return who would try to kick a good throw clear, and their chance."""
        unit = kicker(self, self.terrain, self.units, self.start)
        return (unit, throwing.kick(self.book, unit.state)[1].chance) if unit else None

    @once
    def risks(self) -> list[Risk]:
        """Return the risk to each unit in sight that could be caught, the likeliest first."""
        risks = []
        for unit in self.units:
            ways: dict[BlastExposure, float] = defaultdict(float)
            for cell, chance in self.landings.items():
                if how := blast_exposure(self.terrain, self.blast, cell, unit, self.thrower.footprint):
                    ways[how] += chance
            if ways:
                risks.append(self._risk(unit, ways))
        return sorted(risks, key=lambda risk: -risk.caught)

    def _risk(self, unit: AegisUnit, ways: dict[BlastExposure, float]) -> Risk:
        held, choice = unit.held_by is not None, self.after.stance.choice
        harms = [
            (blast.expected_harm(self.book, self.blast, how, unit.state, held, choice), p)
            for how, p in ways.items()
        ]
        core, outer = (sum(p for how, p in ways.items() if how.zone is zone) for zone in BlastZone)
        return Risk(
            unit,
            core,
            outer,
            sum(toll.damage * p for toll, p in harms),
            sum(toll.drop * p for toll, p in harms),
        )

    @once
    def breaches(self) -> dict[Cell, float]:
        """Return the chance that each obstacle breaks, if it goes off where it is aimed."""
        chances: dict[Cell, float] = defaultdict(float)
        for die in range(1, self.blast.die + 1):
            for cell in broken_obstacles(self.book, self.terrain, self.blast, self.start, die):
                chances[cell] += 1 / self.blast.die
        return dict(chances)


def scattered_to(terrain: Terrain, start: Cell, thrown: Heading, scatter: Scatter | None) -> Cell:
    if scatter is None:
        return start
    dx, dy = thrown
    turns = {
        ScatterDirection.LONG: (dx, dy),
        ScatterDirection.RIGHT: (-dy, dx),
        ScatterDirection.SHORT: (-dx, -dy),
        ScatterDirection.LEFT: (dy, -dx),
    }
    return skid(terrain, start, turns[scatter.direction], scatter.metres)


def kicker(plan: BlastPlan, terrain: Terrain, units: Iterable[AegisUnit], cell: Cell) -> AegisUnit | None:
    """Return who tries to kick a grenade clear.

    Only the nearest who is willing gets a foot to it. The thrower's side leaves a good throw alone.
    """
    place = Footprint(*cell)
    near = [
        unit
        for unit in units
        if plan.delivery is Delivery.THROWN
        and adjacent(unit.footprint, place)
        and (unit.side != plan.thrower.side or cell != plan.at)
        and throwing.will_kick(unit.state, plan.blast)
        and blast_line(terrain, cell, unit.footprint.cell) is not SightLine.BLOCKED
    ]
    return min(near, key=lambda unit: distance(unit.footprint, place), default=None)


def kicked_to(plan: BlastPlan, terrain: Terrain, unit: AegisUnit, cell: Cell, metres: int) -> Cell:
    """Return where a kick sends a grenade: away from the kicker, or from underfoot toward the thrower."""
    underfoot = unit.footprint.cell == cell
    away = heading(cell, plan.thrower.footprint.cell) if underfoot else heading(unit.footprint.cell, cell)
    return skid(terrain, cell, away, metres)


def blast_exposure(
    terrain: Terrain, what: Blast, cell: Cell, unit: AegisUnit, source: Footprint | None = None
) -> BlastExposure | None:
    """Return how a blast catches a unit, if it does. `source` is where the blast's maker stands."""
    reach = blast_reach(terrain, cell, what.radius, unit.footprint) if unit.exposed else None
    zone = reach and blast.zone(what, reach[0])
    crouches = unit.state.body.build is BodyType.FLESH and not unit.aboard
    if not (reach and zone):
        return None
    return BlastExposure(
        zone, crouches and reach[1] is SightLine.LOWER_HALF_HIDDEN, holds_position(unit, source)
    )


def zones(terrain: Terrain, what: Blast, origin: Cell) -> dict[Cell, BlastZone]:
    cells = sorted(blast_cells(terrain, origin, what.radius))
    return {
        cell: zone
        for cell in cells
        if (zone := blast.zone(what, distance(Footprint(*origin), Footprint(*cell))))
    }


def smoke_cells_of(terrain: Terrain, what: Blast, origin: Cell) -> list[Cell]:
    """Return the cells that a smoke grenade fills."""
    core = (cell for cell, zone in zones(terrain, what, origin).items() if zone is BlastZone.CORE)
    return [cell for cell in core if not is_tall(terrain, cell) or terrain.tile(cell).see_through]


def broken_obstacles(book: Book, terrain: Terrain, what: Blast, origin: Cell, die: int) -> list[Cell]:
    return [
        cell
        for cell, zone in _obstacles(book, terrain, what, origin)
        if blast.breaks_obstacle(book, what, die, zone, terrain.tile(cell).kind)
    ]


@bounded_cache(16)
def _obstacles(book: Book, terrain: Terrain, what: Blast, origin: Cell) -> list[tuple[Cell, BlastZone]]:
    return [
        each
        for each in zones(terrain, what, origin).items()
        if terrain.tile(each[0]).kind in book.core.strengths and each[0] not in terrain.wrecks
    ]
