"""This module says where a unit should be making for, and what an objective asks of it there."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.aetherfall.plans.move_plans import mobility
from game.aetherfall.view import AetherfallView
from game.engine.bots.bot import Memory, first_legal
from game.engine.bots.searching import Field, place_to_search
from game.engine.commands import Command, Drag, Extract, Take
from game.engine.objective_progress import Progress, counts_for, rescuable
from game.engine.scenario import Goal
from game.grid.cells import Area, Cell
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from rules.caches import bounded_cache

EFFORT_TOLL = 8
"""A detour of this many metres is worth taking to spare a vault or a door."""
DEFENDS_WITHIN = 16
"""A defender goes this many metres for an enemy."""


class Destination(NamedTuple):
    way: Field | None
    """This holds the metres from each cell to where the unit is wanted, or None to stand its ground."""
    urgent: bool = False
    """The move is for an objective, rather than for a fight."""
    hold: Area | None = None


def way_to(view: AetherfallView, goals: Iterable[Cell]) -> Field:
    return _way_to(view.terrain, tuple(goals), mobility(view.book))


@bounded_cache(32)
def _way_to(terrain: Terrain, goals: tuple[Cell, ...], going: Mobility) -> Field:
    return distance_field(
        terrain, [cell for cell in goals if terrain.standable[cell[::-1]]], going, toll=EFFORT_TOLL
    )


def objective_command(view: AetherfallView) -> Command | None:
    rows = [row.objective for row in view.open_objectives]
    fallen = (each for each in view.units.values() if not each.able)
    return first_legal(
        view,
        *(Take(each.item) for each in rows if each.item),
        Extract(),
        *(
            Drag(body.id)
            for body in fallen
            if any(each.kind is Goal.RESCUE and rescuable(each, body) for each in rows)
        ),
    )


def choose_destination(view: AetherfallView, memory: Memory) -> Destination:
    rows, here = view.open_objectives, view.actor.footprint
    for row in rows:
        if cells := _wanted_at(view, row):
            return Destination(
                way_to(view, cells), True, row.objective.area if row.objective.kind is Goal.HOLD else None
            )
    enemy_cells = [each.footprint.cell for each in view.enemies] or [
        each.footprint.cell for each in view.last_known if each.able
    ]
    defending = all(row.objective.kind is Goal.SURVIVE for row in rows)
    if enemy_cells:
        way = way_to(view, enemy_cells)
        return Destination(None if defending and way[here.y, here.x] > DEFENDS_WITHIN else way)
    return Destination(
        None if defending else way_to(view, [place_to_search(view, memory, partial(way_to, view))])
    )


def _wanted_at(view: AetherfallView, row: Progress) -> list[Cell]:
    goal, unit = row.objective, view.actor
    if goal.kind is Goal.ELIMINATE and goal.target:
        marked = [each.footprint.cell for each in view.enemies if counts_for(goal, each)]
        return marked or list(goal.area.cells() if goal.area else ())
    if goal.area is None or goal.kind is Goal.ELIMINATE:
        return []
    if goal.kind is Goal.RETRIEVE and not unit.holding(goal.item or ""):
        return [
            each.footprint.cell
            for each in view.units.values()
            if each.holding(goal.item or "") and not each.able
        ]
    if goal.kind is Goal.RESCUE and unit.dragging is None and not (goal.target and counts_for(goal, unit)):
        dragged = {each.dragging for each in view.allies}
        fallen = (each for each in view.units.values() if each.side == view.side and not each.able)
        return [each.footprint.cell for each in fallen if rescuable(goal, each) and each.id not in dragged]
    return list(goal.area.cells())
