"""This module makes moves through the world as it is when the token comes up, which may stop them short."""

from itertools import pairwise

from game.aetherfall.context import AetherfallContext
from game.aetherfall.plans.move_plans import mobility
from game.engine.events import Acted
from game.engine.systems.step_along_path import bump_into_unseen, displace, end_dragging, travel
from game.engine.unit import stopping_places
from game.grid.cells import Cell
from game.grid.pathfinding import step
from game.grid.throw_scatter_and_jump_paths import along, heading
from rules.aetherfall import timing
from rules.terms import Pace


def walk(context: AetherfallContext, id: int, path: tuple[Cell, ...], pace: Pace) -> None:
    unit = context.units[id]
    able = not unit.prone and unit.footprint.cell == path[0]
    way = _passable_part(context, id, path, efforts=True) if able else ()
    if len(way) > 1:
        context.units.store(id, timing.after_moving(unit.state))
        travel(context, id, way, pace)
        if unit.dragging is not None:
            free = stopping_places(
                context.field.terrain, context.units[unit.dragging], context.units.on_field()
            )
            displace(context, unit.dragging, next(((x, y) for x, y in way[-2::-1] if free[y, x]), way[0]))
    if not able:
        context.log.announce(id, "is knocked off course, and loses the move")
    elif way != path:
        context.log.emit_to(Acted(id, "halts", 0), [unit.side])


def push(context: AetherfallContext, id: int, away_from: Cell, metres: int) -> None:
    unit = context.units[id]
    here = unit.footprint.cell
    if here == away_from or not unit.acts:
        return
    line = dict.fromkeys(along(here, heading(away_from, here), each) for each in range(metres + 1))
    if len(way := _passable_part(context, id, tuple(line), efforts=False)) > 1:
        end_dragging(context, id)
        context.units.store(id, timing.after_moving(context.units[id].state))
        displace(context, id, way[-1])


def _passable_part(
    context: AetherfallContext, id: int, path: tuple[Cell, ...], efforts: bool
) -> tuple[Cell, ...]:
    """Return a path as far as the last cell with room to stop, before anything that bars the way."""
    unit, terrain = context.units[id], context.field.terrain
    free, last = stopping_places(terrain, unit, context.units.on_field()), 0
    for index, (start, end) in enumerate(pairwise(path), 1):
        taken = step(terrain, start, end, mobility(context.book)) if end in terrain else None
        if (
            taken is None
            or (taken.efforts and not efforts)
            or bump_into_unseen(context, unit, start, end, last=False)
        ):
            break
        last = index if free[end[1], end[0]] else last
    return path[: last + 1]
