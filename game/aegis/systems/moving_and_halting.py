"""This module walks a path through the world as it really is, which may stop it short."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.aegis.components import Course
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.plans.move_plans import mobility, paths
from game.aegis.plans.plan_types import MovePlan
from game.aegis.systems.lures_and_sleepers import spring_triggers
from game.aegis.systems.move_batching import count_unnoticed_steps
from game.aegis.systems.overwatch import fire_overwatch
from game.aegis.unit import AegisUnit
from game.engine.components import Knowledge, Thing, ThingKind
from game.engine.events import Acted
from game.engine.system import handles, runs_on
from game.engine.systems.fog_of_war import update_sight
from game.engine.systems.free_place import nearest_free_place
from game.engine.systems.step_along_path import bump_into_unseen, displace, end_dragging, travel
from game.engine.triggers import BattlePhase
from game.engine.unit import stopping_places
from game.grid.cells import Cell, Footprint
from game.grid.footing import Locomotion, standable_cells
from game.grid.pathfinding import PathStep, step
from game.grid.tiles import Passage
from rules.aegis.movement import movement
from rules.aegis.terms import TalentEffect
from rules.aegis.units.combatant import Stance, Turn
from rules.names import RuleError
from rules.terms import Pace

BLOCKED = "is blocked by someone unseen, and loses the move"


class MovementSystem(AegisSystem):
    @runs_on(BattlePhase.ROUND_START)
    def reset_dragging(self, context: AegisContext) -> None:
        for id, stance in context.units.query(Stance):
            if stance.dragged:
                context.world.change(id, Stance, dragged=False)

    @handles(MovePlan)
    def move(self, context: AegisContext, plan: MovePlan) -> None:
        """Stop for an enemy not yet seen this round, so that the rest of the move can be thought over."""
        units, unit, now = context.units, context.units.actor, context.field.clock.round
        known = context.fog.knowledge(unit.side)
        expected = {each.unit for each in known.sightings if each.round == now}
        paid = False
        for leg, quiet in _legs(context, unit, plan):
            if plan.pace is Pace.JUMP:
                _jump(context, unit, plan)
            elif not _advance(context, unit.id, leg, plan.pace, quiet):
                break
            paid = True
            sprung = spring_triggers(context)
            shot_at = not units[unit.id].state.turn.disengaging and fire_overwatch(context, unit.mover)
            newcomers = (units[id] for id in context.fog.knowledge(unit.side).seen - expected)
            if sprung or shot_at or any(each.able and not each.aboard for each in newcomers):
                break
        unit = units[unit.id]
        if not paid and unit.able and _learnt_nothing(context, unit.side, known):
            # Were it free, the same move would look legal for ever.
            units.store(unit.id, plan.after)
            context.log.emit_to(Acted(unit.id, BLOCKED, plan.after.turn.ap), [unit.side])
        elif unit.able and unit.footprint.cell != plan.path[-1]:
            context.log.emit_to(Acted(unit.id, "halts", unit.state.turn.ap), [unit.side])


def _learnt_nothing(context: AegisContext, side: str, known: Knowledge) -> bool:
    update_sight(context)
    return context.fog.knowledge(side) == known


def _jump(context: AegisContext, unit: AegisUnit, plan: MovePlan) -> None:
    """Jump, and come down beside anyone unseen who is where the unit meant to land."""
    place = nearest_free_place(
        context,
        unit.footprint.at(plan.path[-1]),
        among=lambda other: other.takes_room and other.id != unit.id,
    )
    assert place is not None
    context.units.store(unit.id, plan.after)
    travel(context, unit.id, (unit.footprint.cell, place.cell), Pace.JUMP)


def _legs(context: AegisContext, unit: AegisUnit, plan: MovePlan) -> Iterator[tuple[Sequence[Cell], bool]]:
    """Cut the path at each cell where the unit could stop and might have cause to.

    Yield each leg, and whether it is quiet, which means that it has no such cause.
    """
    path, may_stop = plan.path, stopping_places(context.field.terrain, unit, context.units.on_field())
    start = 0
    ends = [index for index, (x, y) in enumerate(path[1:-1], 1) if may_stop[y, x]] + [len(path) - 1]
    while ends:
        calm = start + (_quiet_steps(context, unit.id, path[start + 1 :]) if len(ends) > 1 else 0)
        if quiet_ends := [each for each in ends if each <= calm and may_stop[path[each][::-1]]]:
            end = quiet_ends[-1]
            yield path[start : end + 1], True
            start, ends = end, [each for each in ends if each > end]
        if ends:
            yield path[start : ends[0] + 1], False
            start = ends.pop(0)


def _quiet_steps(context: AegisContext, id: int, cells: Sequence[Cell]) -> int:
    """Count the steps that would break nothing, show nothing and draw no reaction."""
    unit = context.units[id]
    if (
        unit.tread is not Locomotion.FEET
        or unit.state.stance.dragging is not None
        or any(thing.kind is ThingKind.TRIGGER for thing in context.world.all(Thing))
        or any(
            watcher.side != unit.side and context.fog.knows(watcher.side, id)
            for watcher in context.units.where(Turn, lambda turn: turn.overwatch)
        )
    ):
        return 0
    return count_unnoticed_steps(context, unit, cells)


def _advance(context: AegisContext, id: int, leg: Sequence[Cell], pace: Pace, quiet: bool) -> bool:
    """Pay for a leg and walk it, or return False if it is barred or costs too much."""
    unit = context.units[id]
    going, terrain = mobility(context.book, unit), context.field.terrain
    steps: list[PathStep] = []
    for start, end in pairwise(leg):
        taken = step(terrain, start, end, going)
        if taken is None or (not quiet and bump_into_unseen(context, unit, start, end, last=end == leg[-1])):
            return False
        steps.append(taken)
    metres, efforts = sum(each.metres for each in steps), sum(each.efforts for each in steps)
    try:
        state = movement.move(context.book, unit.state, pace, metres, efforts)
    except RuleError:
        return False
    rough = any(terrain.tile(cell).passage is Passage.DIFFICULT for cell in leg[1:])
    context.units.store(
        id, state.credit(TalentEffect.IGNORES_DIFFICULT_GROUND, rough and not (unit.aboard or unit.machine))
    )
    travel(context, unit.mover, leg, pace, quiet)
    if state.stance.dragging is not None:
        displace(context, state.stance.dragging, leg[0])
        context.world.change(state.stance.dragging, Stance, dragged=True)
    return True


def thrust_aside(context: AegisContext, id: int, clear_of: Iterable[Footprint] = ()) -> None:
    unit = context.units[id]
    if place := nearest_free_place(context, unit.footprint, clear_of=clear_of):
        end_dragging(context, id)
        if unit.course:
            context.world.remove(id, Course)
        displace(context, id, place.cell)


def flee(context: AegisContext, id: int, threat: Footprint, metres: float) -> None:
    """Take a unit to the free cell within `metres` that is farthest from a threat. It draws no reaction."""
    terrain, unit, units = context.field.terrain, context.units[id], context.units.on_field()
    field = paths(context.book, terrain, unit, units, metres)
    open_ground = stopping_places(terrain, unit, units) & standable_cells(terrain, unit.footprint.size)
    open_ground[unit.footprint.y, unit.footprint.x] = True
    rows, columns = np.nonzero(np.isfinite(field.metres[0]) & open_ground)
    farthest = np.hypot(columns - threat.x, rows - threat.y).argmax()
    path = field.path((int(columns[farthest]), int(rows[farthest])))
    if len(path) > 1:
        context.units.store(id, unit.state.with_turn(taking_cover=False).with_stance(dragging=None))
        quiet = _quiet_steps(context, id, path[1:])
        if quiet:
            travel(context, id, path[: quiet + 1], Pace.RUN, quiet=True)
        travel(context, id, path[quiet:], Pace.RUN)
