"""This module says what the objectives ask of a unit: where to be, what to fetch, and whom to drag."""

from collections.abc import Iterable

import numpy as np

from game.aegis.bots.navigation import Field, best_move, enemy_cells, way_to
from game.aegis.commands import Plant
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import first_legal
from game.engine.commands import Command, Drag, EndTurn, Take
from game.engine.objective_progress import Progress, counts_for, holds, rescuable
from game.engine.scenario import Goal
from game.grid.areas import cells_within
from game.grid.cells import Cell, Footprint, distance
from game.grid.terrain import SIDES
from rules.aegis.actions import item_use
from rules.terms import Pace

ESCORT_WITHIN = 5
AT_HAND, ROUNDS_TO_DRAG = 30, 15
CONVOY_WITHIN = 12
BREACH_SAVES = 12
"""A breach must take this many metres off the way."""
BREACH_WITHIN = 18


def is_bearer(view: AegisView) -> bool:
    """Return whether the actor has what an objective wants brought out."""
    state = view.actor.state
    return state.stance.dragging is not None or any(
        item_use.count(state, row.objective.item) for row in view.open_objectives if row.objective.item
    )


def convoy(view: AegisView) -> list[AegisUnit]:
    """Return the vehicles that an objective wants brought through."""
    return _vehicles_for(view, view.open_objectives)


def waiting_convoy(view: AegisView) -> list[AegisUnit]:
    """Return the vehicles that an objective will want brought through, once it has opened."""
    later = [row for row in view.objectives if row.side == view.side and not (row.open or row.met)]
    return _vehicles_for(view, later)


def _vehicles_for(view: AegisView, rows: Iterable[Progress]) -> list[AegisUnit]:
    goals = [row.objective for row in rows if row.objective.kind in (Goal.EXTRACT, Goal.REACH)]
    return [
        ally
        for ally in view.allies
        if ally.state.character.vehicle and any(counts_for(goal, ally) for goal in goals)
    ]


def is_marked(view: AegisView, unit: AegisUnit) -> bool:
    """Return whether one of the side's objectives names this enemy."""
    return any(
        row.objective.kind is Goal.ELIMINATE and row.objective.target == unit.identity.group
        for row in view.open_objectives
    )


def is_wanted(view: AegisView, unit: AegisUnit) -> bool:
    """Return whether an enemy's objective names this unit."""
    return any(
        row.side != unit.side
        and row.objective.kind is Goal.ELIMINATE
        and row.objective.target == unit.identity.group
        for row in view.objectives
    )


def pick_up(view: AegisView) -> Command | None:
    for row in view.open_objectives:
        if (
            row.objective.item
            and _still_wanted(view, row)
            and (take := first_legal(view, Take(row.objective.item)))
        ):
            return take
        casualties = [] if _fights_first(view) else _awaiting_rescue(view, row)
        if drag := first_legal(view, *(Drag(unit.id) for unit in casualties)):
            return drag
    return None


def has_something_to_fetch(view: AegisView) -> bool:
    """Return whether a thing or a casualty that an objective wants is waiting for the actor."""
    return not is_bearer(view) and any(_cells_to_fetch_from(view, row) for row in view.open_objectives)


def _fights_first(view: AegisView) -> bool:
    """Return whether there is time to beat off the enemies at hand, as whoever drags shoots badly."""
    here = view.actor.footprint
    near = [each for each in view.enemies if not each.home and distance(each.footprint, here) <= AT_HAND]
    return bool(near) and view.scenario.rounds - view.round > ROUNDS_TO_DRAG


def destination(view: AegisView, escorting: bool = True) -> list[Cell]:
    """Return the cells to make for.

    One who is `escorting` turns back for a friend who is dragging someone.
    """
    for row in view.open_objectives:
        detour = (
            []
            if is_bearer(view)
            else _cells_to_fetch_from(view, row) or (_left_behind(view) if escorting else [])
        )
        if cells := detour or _objective_cells(view, row):
            return [view.actor.footprint.cell] if _outruns_convoy(view, Footprint(*cells[0])) else cells
    return []


def _outruns_convoy(view: AegisView, goal: Footprint) -> bool:
    """Return whether the actor is an escort so far ahead that it should wait."""
    charges = convoy(view)
    if not charges or any(each.id == view.actor.mover for each in charges):
        return False
    last = max(distance(each.footprint, goal) for each in charges)
    return last - distance(view.actor.footprint, goal) > CONVOY_WITHIN


def _objective_cells(view: AegisView, row: Progress) -> list[Cell]:
    """Return an objective's cells. A Frame that has got there seeks out whoever else may be holding it."""
    area, unit = row.objective.area, view.actor
    if area is None or (row.objective.kind is Goal.HOLD and not holds(row.objective, unit)):
        return []
    if row.objective.kind is Goal.HOLD and unit.state.frame and area.touches(unit.footprint):
        rivals = [cell for cell in enemy_cells(view) if area.touches(Footprint(*cell, unit.footprint.size))]
        return rivals or [area.middle]
    return list(area.cells())


def unseen_intruders(view: AegisView) -> list[Cell]:
    """Return where enemies were last seen in the ground that the actor is holding, if none is in sight."""
    areas = (row.objective.area for row in view.open_objectives if row.objective.kind is Goal.HOLD)
    held = [area for area in areas if area and area.touches(view.actor.footprint)]
    places = [] if view.enemies else enemy_cells(view)
    return [cell for cell in places if any(area.touches(Footprint(*cell)) for area in held)]


def _cells_to_fetch_from(view: AegisView, row: Progress) -> list[Cell]:
    """Return where the things and people that an objective wants are lying."""
    item = row.objective.item or ""
    places = [unit.footprint.cell for unit in _awaiting_rescue(view, row)]
    if item and _still_wanted(view, row):
        places += [thing.cell for thing in view.things if thing.name == item]
        places += [
            unit.footprint.cell
            for unit in view.units.values()
            if not unit.able and item_use.count(unit.state, item)
        ]
        earlier = (each.objective for each in view.objectives if each.objective.id == row.objective.after)
        places = places or [each.area.middle for each in earlier if each.area]
    return places


def _left_behind(view: AegisView) -> list[Cell]:
    bearers = (ally.footprint for ally in view.allies if ally.state.stance.dragging is not None)
    return [each.cell for each in bearers if distance(view.actor.footprint, each) > ESCORT_WITHIN]


def _still_wanted(view: AegisView, row: Progress) -> bool:
    return (
        row.have + sum(item_use.count(ally.state, row.objective.item or "") for ally in view.allies)
        < row.need
    )


def _awaiting_rescue(view: AegisView, row: Progress) -> list[AegisUnit]:
    dragged = {ally.state.stance.dragging for ally in view.allies}
    return [
        unit
        for unit in view.units.values()
        if row.objective.kind is Goal.RESCUE
        and unit.side == view.side
        and not unit.able
        and rescuable(row.objective, unit)
        and unit.id not in dragged
    ]


def breach(view: AegisView, way: Field) -> Command | None:
    """Go to a wall that makes the way much longer, and set a charge if there is time to get clear."""
    unit, terrain = view.actor, view.terrain
    charges = [kit.item.blast for kit in unit.state.loadout.kits if kit.item.planted and kit.item.blast]
    if not charges or view.charges or unit.aboard:
        return None
    here = unit.footprint
    on_foot = way_to(view, [here.cell])
    cuts = [
        (on_foot[y - dy, x - dx] + way[y + dy, x + dx], (x, y), (x - dx, y - dy))
        for x, y in cells_within(terrain, here, BREACH_WITHIN)
        if not terrain.standable[y, x] and terrain.tile((x, y)).kind in view.book.core.strengths
        for dx, dy in SIDES
        if (x - dx, y - dy) in terrain and (x + dx, y + dy) in terrain and terrain.standable[y - dy, x - dx]
    ]
    metres, wall, beside = min(cuts, default=(np.inf, here.cell, here.cell))
    if not metres + BREACH_SAVES < way[here.y, here.x]:
        return None
    if here.cell != beside:
        return best_move(view, Pace.WALK, unit.state.turn.ap, way_to(view, [beside]))
    friends = (other for other in view.units.values() if other.side == view.side and other is not unit)
    if any(distance(other.footprint, Footprint(*wall)) <= charges[0].radius for other in friends):
        return None
    return first_legal(view, Plant(wall)) if unit.state.turn.ap > view.book.core.ap.equipment else EndTurn()
