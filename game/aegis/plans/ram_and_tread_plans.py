"""This module makes the plans for a ram, and for all that a Behemoth does."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from game.aegis.commands import Ram, Steer, Swipe, Tread
from game.aegis.plans.attack_plans import ap_spent, require_enemy, within_reach
from game.aegis.plans.move_plans import mobility
from game.aegis.plans.plan_types import ImpactPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.grid.areas import Cone
from game.grid.cells import Cell, Footprint, distance
from game.grid.pathfinding import path_field
from game.grid.terrain import Terrain
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat.attack import provoke
from rules.aegis.machines import vehicles
from rules.aegis.movement.rams_and_treads import RAM
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError


def plan_impact(view: AegisView, command: Ram | Tread | Swipe | Steer) -> ImpactPlan:
    """Plan a ram, or a Behemoth's tread, swipe or steering. Raises RuleError."""
    book, terrain, unit, units = view.book, view.terrain, view.actor, view.units.values()

    def plan(
        after: Combatant,
        weapon: str,
        victims: Iterable[AegisUnit],
        path: tuple[Cell, ...] = (),
        cone: Cone | None = None,
    ) -> ImpactPlan:
        return ImpactPlan(
            after=after,
            ap=ap_spent(unit, after),
            book=book,
            weapon=book.weapons[weapon],
            attacker=unit.state,
            origin=unit.footprint,
            victims=tuple(victims),
            path=path,
            cone=cone,
        )

    if isinstance(command, Ram):
        after, target = vehicles.ram(book, unit.state), require_enemy(view, command.target)
        if not (target.takes_room and within_reach(book, terrain, view.units[unit.mover], target)):
            raise RuleError("Not within reach")
        return plan(provoke(after, [target.state]), RAM, [target])
    if isinstance(command, Tread):
        after, path = behemoth.tread(unit.state), next_path(book, unit)
        if len(path) < 2:
            raise RuleError("Steer first")
        return plan(after, behemoth.TREAD, in_the_way(unit, path, units), path)
    if command.at not in terrain:
        raise RuleError("Off the map")
    if isinstance(command, Steer):
        path = route(book, terrain, unit, command.at)
        return plan(behemoth.steer(unit.state), behemoth.TREAD, in_the_way(unit, path, units), path)
    after = behemoth.swipe(book, unit.state)
    if not distance(unit.footprint, Footprint(*command.at)):
        raise RuleError("Pick a direction")
    cone = Cone(
        unit.footprint, command.at, behemoth.swipe_metres(book, unit.state), book.machinery.rulings.swipe_arc
    )
    return plan(after, behemoth.SWIPE, within_swipe(terrain, cone, units), cone=cone)


def route(book: Book, terrain: Terrain, unit: AegisUnit, goal: Cell) -> tuple[Cell, ...]:
    """Return one full tread toward a goal, or toward the nearest that rock lets it come."""
    field = path_field(terrain, unit.footprint.cell, mobility(book, unit))
    rows, columns = np.nonzero(np.isfinite(field.metres[0]))
    middle = unit.footprint.size // 2
    best = np.hypot(columns + middle - goal[0], rows + middle - goal[1]).argmin()
    return _first_metres(
        field.path((int(columns[best]), int(rows[best]))), book.machinery.rulings.tread_metres
    )


def next_path(book: Book, unit: AegisUnit) -> tuple[Cell, ...]:
    """Return as much of its course as a Behemoth will walk, hurt as it is."""
    return (
        _first_metres(unit.course.path, behemoth.stride(book, unit.state))
        if unit.course and unit.able
        else ()
    )


def _first_metres(path: Sequence[Cell], metres: float) -> tuple[Cell, ...]:
    lengths = accumulate((math.dist(a, b) for a, b in pairwise(path)), initial=0)
    return tuple(cell for cell, length in zip(path, lengths, strict=True) if length <= metres)


def trodden_cells(unit: AegisUnit, path: Sequence[Cell]) -> frozenset[Cell]:
    return frozenset(cell for step in path[1:] for cell in unit.footprint.at(step).cells())


def in_the_way(unit: AegisUnit, path: Sequence[Cell], units: Iterable[AegisUnit]) -> list[AegisUnit]:
    cells = trodden_cells(unit, path)
    return [
        each
        for each in units
        if each.id != unit.id and each.takes_room and not cells.isdisjoint(each.footprint.cells())
    ]


def within_swipe(terrain: Terrain, cone: Cone, units: Iterable[AegisUnit]) -> list[AegisUnit]:
    return [unit for unit in units if unit.takes_room and cone.covers(terrain, unit.footprint)]
