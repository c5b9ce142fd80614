"""Carrying units over the ground, as each side sees it happen."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.engine.context import BattleContext
from game.engine.events import Moved, Shifted
from game.engine.systems.ground_sight import demolish
from game.engine.systems.sight import look
from game.engine.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import underfoot
from rules.terms import Pace


def bumps(context: BattleContext, unit: Unit, start: Cell, end: Cell, last: bool) -> bool:
    """Whether someone unseen is in the way. They are then found."""
    there = unit.footprint.at(end)
    for other in () if unit.burrowed else context.units():
        if other.side == unit.side or not other.takes_room or distance(there, other.footprint) > 1:
            continue
        swept = {end, (start[0], end[1]), (end[0], start[1])} if other.able else [end] * last
        if any(distance(there.at(cell), other.footprint) == 0 for cell in swept):
            if other.hidden:
                context.reveal(other.id)
            return True
    return False


def travel(context: BattleContext, id: int, path: Sequence[Cell], pace: Pace, quiet: bool = False) -> None:
    """Carries a unit along a path that is known to be clear. Each side perceives the steps that it sees."""
    for stretch in [tuple(path)] if quiet else pairwise(path):
        end = stretch[-1]
        if end in context.terrain.doors - context.terrain.open_doors and pace is not Pace.BURROW:
            context.reshape(open_doors=context.terrain.open_doors | {end})
            look(context)
        unit = context.unit(id)
        demolish(context, underfoot(context.terrain, unit.footprint.at(end), unit.tread), crushed=True)
        watching, before = {side for side in context.sides if context.knows(side, id)}, len(context.events)
        context.put(id, unit.footprint.at(end))
        look(context)
        witnesses = tuple(side for side in context.sides if side in watching and context.knows(side, id))
        previous = context.events[before - 1] if before else None
        if isinstance(previous, Moved) and (previous.unit, previous.seen_by) == (id, witnesses):
            context.events[before - 1] = replace(
                previous, path=(*previous.path, *stretch[1:]), ap=unit.points
            )
        else:
            context.events.insert(before, Moved(id, stretch, pace, unit.points, seen_by=witnesses))


def shift(context: BattleContext, id: int, to: Cell) -> None:
    """Puts a unit somewhere by no doing of its own."""
    watching = [side for side in context.sides if context.knows(side, id)]
    before = len(context.events)
    context.put(id, context.unit(id).footprint.at(to))
    look(context)
    context.events.insert(
        before, Shifted(id, to, seen_by=tuple(side for side in watching if context.knows(side, id)))
    )


def part(context: BattleContext, id: int) -> None:
    """Ends any dragging that a unit is at either end of."""
    for unit in context.units():
        if unit.dragging is not None and id in (unit.id, unit.dragging):
            context.let_go(unit.id)


def work_door(context: BattleContext, cell: Cell) -> None:
    """Someone unseen may be in the doorway."""
    if all(distance(other.footprint, Footprint(*cell)) for other in context.units() if other.takes_room):
        context.reshape(open_doors=context.terrain.open_doors ^ {cell})
