"""This module carries out each action as its token comes up (QR, Combat Flowchart)."""

from game.aetherfall.commands import Cast
from game.aetherfall.components import Token
from game.aetherfall.context import AetherfallContext, AetherfallSystem
from game.aetherfall.events import Counted
from game.aetherfall.phases import TrackPhase
from game.aetherfall.plans.dispatch import plan_for_unit
from game.aetherfall.plans.plan_types import AetherfallPlan, AttackPlan, CastPlan, SimpleActionPlan, TreatPlan
from game.aetherfall.systems.attack_resolution import attack
from game.aetherfall.systems.moving_and_halting import walk
from game.aetherfall.systems.spell_resolution import cast
from game.aetherfall.systems.upkeep import resolve_upkeep
from game.aetherfall.systems.wound_resolution import change_state, fizzle, report_check
from game.aetherfall.unit import AetherfallUnit
from game.engine.commands import Drag, EndTurn, Extract, Move, Targeted, WorkDoor
from game.engine.system import runs_on
from game.engine.systems.scoring_and_ending import extract
from game.engine.systems.step_along_path import work_door
from rules.aetherfall import d100, wounds_and_exhaustion
from rules.names import RuleError
from rules.terms import Pace


class ActionResolutionSystem(AetherfallSystem):
    """The earliest started go first. Those that started together are aimed before any of them lands."""

    @runs_on(TrackPhase.LANDING)
    def resolve_actions(self, context: AetherfallContext) -> None:
        count = context.field.timing.count
        due = [(context.units[id], token) for id, token in context.units.query(Token) if token.lands <= count]
        first = min(token.started for _, token in due)
        together = [(unit, token) for unit, token in due if token.started == first]
        witnesses = {
            side for side in context.sides if any(context.fog.knows(side, unit.id) for unit, _ in together)
        }
        start = len(context.log.events)
        try:
            _land(context, together)
        finally:
            # The count is called only for those who perceive what lands on it. A decision may cut that short.
            witnesses.update(side for event in context.log.events[start:] for side in event.seen_by)
            context.log.events.insert(
                start, Counted(count, seen_by=tuple(side for side in context.sides if side in witnesses))
            )


def _land(context: AetherfallContext, together: list[tuple[AetherfallUnit, Token]]) -> None:
    for unit, _ in together:
        context.world.remove(unit.id, Token)
    aimed = [
        (unit, token, _plan(context, unit, token))
        for unit, token in together
        if isinstance(token.command, Targeted)
    ]
    for unit, token, plan in sorted(aimed, key=lambda each: _precedence(each[0], each[2])):
        if isinstance(plan, AttackPlan):
            attack(context, unit.id, plan)
        elif isinstance(plan, CastPlan):
            cast(context, unit.id, plan)
        elif isinstance(token.command, Cast):
            fizzle(context, unit.id, token.command)
    for unit, token in together:
        if token.command is None:
            resolve_upkeep(context, context.units[unit.id])
        elif not isinstance(token.command, Targeted | EndTurn) and context.units.is_fighting(unit.id):
            _perform(context, context.units[unit.id], token)


def _precedence(unit: AetherfallUnit, plan: AetherfallPlan | None) -> tuple[bool, bool]:
    """Sort attacks, then spells on enemies, then the rest: no charm changes a blow that began with it."""
    return (True, plan.target.side == unit.side) if isinstance(plan, CastPlan) else (False, False)


def _plan(context: AetherfallContext, unit: AetherfallUnit, token: Token) -> AetherfallPlan | None:
    """Plan a token's action afresh, or report it lost and return None if it has gone stale."""
    assert token.command is not None
    try:
        return plan_for_unit(context.views.build(unit.side), unit, token.command)
    except RuleError as error:
        reason = str(error)
        context.log.announce(unit.id, f"loses the action: {reason[:1].lower()}{reason[1:]}")
        return None


def _perform(context: AetherfallContext, unit: AetherfallUnit, token: Token) -> None:
    command = token.command
    if unit.state.held:
        return
    if isinstance(command, Move):
        walk(context, unit.id, token.path, command.pace or Pace.WALK)
    elif isinstance(plan := _plan(context, unit, token), TreatPlan):
        roll = d100.roll(context.book, context.dice.for_unit(unit.id), plan.check)
        report_check(context, unit.id, plan.check, roll, "Pass" if roll.success else "Fail", roll.success)
        if roll.success:
            change_state(context, plan.target.id, wounds_and_exhaustion.stabilise(plan.target.state))
    elif isinstance(plan, SimpleActionPlan):
        context.units.store(unit.id, plan.after)
        context.log.announce(unit.id, plan.deed, naming=command.target if isinstance(command, Drag) else None)
        if plan.robbed:
            context.units.store(plan.robbed.id, plan.robbed.state)
        if isinstance(command, WorkDoor):
            work_door(context, command.cell)
        elif isinstance(command, Extract):
            extract(context, context.units[unit.id])
