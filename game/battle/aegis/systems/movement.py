"""Walks a path through the world as it really is, which may stop it short."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.battle.aegis.plans.plan import MovePlan
from game.battle.aegis.plans.reach import mobility, paths
from game.battle.aegis.systems.attack import draws_overwatch
from game.battle.aegis.systems.quiet import unremarked
from game.battle.aegis.systems.steering import spring_triggers
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Course, Thing, ThingKind
from game.battle.events import Acted
from game.battle.moments import Moment, Order
from game.battle.systems.placing import nearest_room
from game.battle.systems.walking import bumps, part, shift, travel
from game.battle.unit import stops
from game.grid.cells import Cell, Footprint
from game.grid.footing import Tread, room
from game.grid.paths import Step, step
from game.grid.tiles import Passage
from rules.aegis import movement
from rules.aegis.terms import Effect
from rules.names import RuleError
from rules.terms import Pace


class Movement(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, MovePlan):
            _move(table, table.actor, moment.plan)


def _move(table: AegisTable, unit: AegisUnit, plan: MovePlan) -> None:
    """Stops for an enemy not yet seen this round, so that the rest of the move can be thought over."""
    expected = {each.unit for each in table.knowledge(unit.side).sightings if each.round == table.clock.round}
    for leg, quiet in _legs(table, unit, plan):
        if not (
            _jump(table, unit, plan)
            if plan.pace is Pace.JUMP
            else _advance(table, unit.id, leg, plan.pace, quiet)
        ):
            break
        sprung = spring_triggers(table)
        if (not table.unit(unit.id).state.turn.disengaging and draws_overwatch(table, unit.mover)) or sprung:
            break
        if any(
            table.unit(id).able and not table.unit(id).aboard
            for id in table.knowledge(unit.side).seen - expected
        ):
            break
    unit = table.unit(unit.id)
    if unit.able and unit.footprint.cell != plan.path[-1]:
        table.tell(Acted(unit.id, "halts", unit.state.turn.ap), [unit.side])


def _jump(table: AegisTable, unit: AegisUnit, plan: MovePlan) -> bool:
    """It comes down beside anyone unseen who is where it meant to land."""
    place = nearest_room(
        table, unit.footprint.at(plan.path[-1]), among=lambda other: other.takes_room and other.id != unit.id
    )
    assert place is not None
    table.store(unit.id, plan.after)
    travel(table, unit.id, (unit.footprint.cell, place.cell), Pace.JUMP)
    return True


def _legs(table: AegisTable, unit: AegisUnit, plan: MovePlan) -> Iterator[tuple[Sequence[Cell], bool]]:
    """The path, cut at each cell where the unit could stop and might have cause to. A quiet leg has none."""
    path, may_stop = plan.path, stops(table.terrain, unit, table.units())
    start = 0
    ends = [index for index, (x, y) in enumerate(path[1:-1], 1) if may_stop[y, x]] + [len(path) - 1]
    while ends:
        calm = start + (_quiet_steps(table, unit.id, path[start + 1 :]) if len(ends) > 1 else 0)
        for end in [each for each in ends if each <= calm and may_stop[path[each][::-1]]][-1:]:
            yield path[start : end + 1], True
            start, ends = end, [each for each in ends if each > end]
        if ends:
            yield path[start : ends[0] + 1], False
            start = ends.pop(0)


def _quiet_steps(table: AegisTable, id: int, cells: Sequence[Cell]) -> int:
    """How many steps would break nothing, show nothing and draw no reaction, and so can be taken as one."""
    unit = table.unit(id)
    if (
        unit.tread is not Tread.FEET
        or unit.state.stance.dragging is not None
        or any(thing.kind is ThingKind.TRIGGER for thing in table.all(Thing))
        or any(
            other.state.turn.overwatch and other.side != unit.side and table.knows(other.side, id)
            for other in table.units()
        )
    ):
        return 0
    return unremarked(table, unit, cells)


def _advance(table: AegisTable, id: int, leg: Sequence[Cell], pace: Pace, quiet: bool) -> bool:
    unit = table.unit(id)
    going, terrain = mobility(table.book, unit), table.terrain
    steps: list[Step] = []
    for start, end in pairwise(leg):
        taken = step(terrain, start, end, going)
        if taken is None or (not quiet and bumps(table, unit, start, end, last=end == leg[-1])):
            return False
        steps.append(taken)
    metres, efforts = sum(each.metres for each in steps), sum(each.efforts for each in steps)
    try:
        state = movement.move(table.book, unit.state, pace, metres, efforts)
    except RuleError:
        return False
    rough = any(terrain.tile(cell).passage is Passage.DIFFICULT for cell in leg[1:])
    table.store(
        id, state.credit(Effect.IGNORES_DIFFICULT_GROUND, rough and not (unit.aboard or unit.machine))
    )
    travel(table, unit.mover, leg, pace, quiet)
    if state.stance.dragging is not None:
        shift(table, state.stance.dragging, leg[0])
    return True


def thrust_aside(table: AegisTable, id: int, clear_of: Iterable[Footprint] = ()) -> None:
    unit = table.unit(id)
    if place := nearest_room(table, unit.footprint, clear_of=clear_of):
        part(table, id)
        if unit.course:
            table.remove(id, Course)
        shift(table, id, place.cell)


def flee(table: AegisTable, id: int, threat: Footprint, metres: float) -> None:
    """Takes a unit to the free cell within `metres` that is farthest from a threat. It draws no reaction."""
    terrain, unit, units = table.terrain, table.unit(id), table.units()
    field = paths(table.book, terrain, unit, units, metres)
    open_ground = stops(terrain, unit, units) & room(terrain, unit.footprint.size)
    open_ground[unit.footprint.y, unit.footprint.x] = True
    rows, columns = np.nonzero(np.isfinite(field.metres[0]) & open_ground)
    farthest = np.hypot(columns - threat.x, rows - threat.y).argmax()
    path = field.path((int(columns[farthest]), int(rows[farthest])))
    if len(path) > 1:
        table.store(id, unit.state.with_turn(taking_cover=False).with_stance(dragging=None))
        quiet = _quiet_steps(table, id, path[1:])
        if quiet:
            travel(table, id, path[: quiet + 1], Pace.RUN, quiet=True)
        travel(table, id, path[quiet:], Pace.RUN)
