"""Carrying units over the ground, as each side sees it happen."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.battle.events import Moved, Shifted
from game.battle.systems.noticing import demolish
from game.battle.systems.sight import look
from game.battle.table import Table
from game.battle.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import underfoot
from rules.terms import Pace


def bumps(table: Table, unit: Unit, start: Cell, end: Cell, last: bool) -> bool:
    """Whether someone unseen is in the way. They are then found."""
    there = unit.footprint.at(end)
    for other in () if unit.burrowed else table.units():
        if other.side == unit.side or not other.takes_room or distance(there, other.footprint) > 1:
            continue
        swept = {end, (start[0], end[1]), (end[0], start[1])} if other.able else [end] * last
        if any(distance(there.at(cell), other.footprint) == 0 for cell in swept):
            if other.hidden:
                table.reveal(other.id)
            return True
    return False


def travel(table: Table, id: int, path: Sequence[Cell], pace: Pace, quiet: bool = False) -> None:
    """Carries a unit along a path that is known to be clear. Each side perceives the steps that it sees."""
    for stretch in [tuple(path)] if quiet else pairwise(path):
        end = stretch[-1]
        if end in table.terrain.doors - table.terrain.open_doors and pace is not Pace.BURROW:
            table.reshape(open_doors=table.terrain.open_doors | {end})
            look(table)
        unit = table.unit(id)
        demolish(table, underfoot(table.terrain, unit.footprint.at(end), unit.tread), crushed=True)
        watching, before = {side for side in table.sides if table.knows(side, id)}, len(table.events)
        table.put(id, unit.footprint.at(end))
        look(table)
        witnesses = tuple(side for side in table.sides if side in watching and table.knows(side, id))
        previous = table.events[before - 1] if before else None
        if isinstance(previous, Moved) and (previous.unit, previous.seen_by) == (id, witnesses):
            table.events[before - 1] = replace(previous, path=(*previous.path, *stretch[1:]), ap=unit.points)
        else:
            table.events.insert(before, Moved(id, stretch, pace, unit.points, seen_by=witnesses))


def shift(table: Table, id: int, to: Cell) -> None:
    """Puts a unit somewhere by no doing of its own."""
    watching = [side for side in table.sides if table.knows(side, id)]
    before = len(table.events)
    table.put(id, table.unit(id).footprint.at(to))
    look(table)
    table.events.insert(
        before, Shifted(id, to, seen_by=tuple(side for side in watching if table.knows(side, id)))
    )


def part(table: Table, id: int) -> None:
    """Ends any dragging that a unit is at either end of."""
    for unit in table.units():
        if unit.dragging is not None and id in (unit.id, unit.dragging):
            table.let_go(unit.id)


def work_door(table: Table, cell: Cell) -> None:
    """Someone unseen may be in the doorway."""
    if all(distance(other.footprint, Footprint(*cell)) for other in table.units() if other.takes_room):
        table.reshape(open_doors=table.terrain.open_doors ^ {cell})
