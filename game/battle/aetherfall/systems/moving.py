"""Moves through the world as it is when the token comes up, which may stop them short."""

from itertools import pairwise

from game.battle.aetherfall.plans.reach import mobility
from game.battle.aetherfall.table import AetherTable
from game.battle.events import Acted
from game.battle.systems.walking import bumps, part, shift, travel
from game.battle.unit import stops
from game.grid.cells import Cell
from game.grid.flight import along, heading
from game.grid.paths import step
from rules.aetherfall import timing
from rules.terms import Pace


def walk(table: AetherTable, id: int, path: tuple[Cell, ...], pace: Pace) -> None:
    unit = table.unit(id)
    able = not unit.prone and unit.footprint.cell == path[0]
    way = _passable(table, id, path, efforts=True) if able else ()
    if len(way) > 1:
        table.store(id, timing.moved(unit.state))
        travel(table, id, way, pace)
        if unit.dragging is not None:
            free = stops(table.terrain, table.unit(unit.dragging), table.units())
            shift(table, unit.dragging, next(((x, y) for x, y in way[-2::-1] if free[y, x]), way[0]))
    if not able:
        table.announce(id, "is knocked off course, and loses the move")
    elif way != path:
        table.tell(Acted(id, "halts", 0), [unit.side])


def push(table: AetherTable, id: int, away_from: Cell, metres: int) -> None:
    unit = table.unit(id)
    here = unit.footprint.cell
    if here == away_from or not unit.acts:
        return
    line = dict.fromkeys(along(here, heading(away_from, here), each) for each in range(metres + 1))
    if len(way := _passable(table, id, tuple(line), efforts=False)) > 1:
        part(table, id)
        table.store(id, timing.moved(table.unit(id).state))
        shift(table, id, way[-1])


def _passable(table: AetherTable, id: int, path: tuple[Cell, ...], efforts: bool) -> tuple[Cell, ...]:
    """As far as the last cell with room to stop, before anything that bars the way."""
    unit, terrain = table.unit(id), table.terrain
    free, last = stops(terrain, unit, table.units()), 0
    for index, (start, end) in enumerate(pairwise(path), 1):
        taken = step(terrain, start, end, mobility(table.book)) if end in terrain else None
        if taken is None or (taken.efforts and not efforts) or bumps(table, unit, start, end, last=False):
            break
        last = index if free[end[1], end[0]] else last
    return path[: last + 1]
