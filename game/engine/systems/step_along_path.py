"""This module carries units over the ground, as each side sees it happen."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.engine.context import BattleContext
from game.engine.events import Moved, Shifted
from game.engine.systems.fog_of_war import reveal, update_sight
from game.engine.systems.ground_sight import demolish
from game.engine.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import crushed_obstacles
from rules.terms import Pace


def bump_into_unseen(context: BattleContext, unit: Unit, start: Cell, end: Cell, last: bool) -> bool:
    """Say whether someone unseen is in the way of a step, and reveal them if so."""
    if unit.burrowed:
        return False
    there = unit.footprint.at(end)
    for other in context.units.on_field():
        if other.side == unit.side or not other.takes_room or distance(there, other.footprint) > 1:
            continue
        if not (other.able or last):
            continue
        swept = {end, (start[0], end[1]), (end[0], start[1])} if other.able else {end}
        if any(distance(there.at(cell), other.footprint) == 0 for cell in swept):
            if other.hidden:
                reveal(context, other.id)
            return True
    return False


def travel(context: BattleContext, id: int, path: Sequence[Cell], pace: Pace, quiet: bool = False) -> None:
    """Carry a unit along a path that is known to be clear. Each side perceives the steps that it sees.

    A `quiet` path is one on which nobody would notice anything new, and is taken as one step.
    """
    for stretch in [tuple(path)] if quiet else pairwise(path):
        end, terrain = stretch[-1], context.field.terrain
        if end in terrain.doors and end not in terrain.open_doors and pace is not Pace.BURROW:
            context.field.change_terrain(open_doors=terrain.open_doors | {end})
            update_sight(context)
        unit = context.units[id]
        demolish(
            context,
            crushed_obstacles(context.field.terrain, unit.footprint.at(end), unit.tread),
            crushed=True,
        )
        watching, before = (
            {side for side in context.sides if context.fog.knows(side, id)},
            len(context.log.events),
        )
        context.world.put(id, unit.footprint.at(end))
        update_sight(context)
        witnesses = tuple(side for side in context.sides if side in watching and context.fog.knows(side, id))
        previous = context.log.events[before - 1] if before else None
        if isinstance(previous, Moved) and (previous.unit, previous.seen_by) == (id, witnesses):
            context.log.events[before - 1] = replace(
                previous, path=(*previous.path, *stretch[1:]), ap=unit.ap
            )
        else:
            context.log.events.insert(before, Moved(id, stretch, pace, unit.ap, seen_by=witnesses))


def displace(context: BattleContext, id: int, to: Cell) -> None:
    """Put a unit somewhere by no doing of its own."""
    watching = [side for side in context.sides if context.fog.knows(side, id)]
    before = len(context.log.events)
    context.world.put(id, context.units[id].footprint.at(to))
    update_sight(context)
    context.log.events.insert(
        before, Shifted(id, to, seen_by=tuple(side for side in watching if context.fog.knows(side, id)))
    )


def end_dragging(context: BattleContext, id: int) -> None:
    """End any dragging that a unit is at either end of."""
    for unit in context.units.on_field():
        if unit.dragging is not None and id in (unit.id, unit.dragging):
            context.units.stop_dragging(unit.id)


def work_door(context: BattleContext, cell: Cell) -> None:
    """Open or shut a door, unless someone unseen is in the doorway."""
    if all(
        distance(other.footprint, Footprint(*cell)) for other in context.units.on_field() if other.takes_room
    ):
        context.field.change_terrain(open_doors=context.field.terrain.open_doors ^ {cell})
