"""The timing track: counts, declarations, and what comes next (QR, Timing Track)."""

from msgspec.structs import replace

from game.aetherfall.commands import Abandon, Cast, TakeAim
from game.aetherfall.components import Timing, Token
from game.aetherfall.context import AetherfallContext, AetherSystem
from game.aetherfall.events import Declared
from game.aetherfall.phases import TrackPhase
from game.aetherfall.plans.plan_types import AetherfallPlan, MovePlan, SimpleActionPlan, in_counts
from game.aetherfall.systems.harm import fizzle
from game.aetherfall.unit import AetherfallUnit
from game.engine.commands import Attack, Command, Move
from game.engine.components import Clock
from game.engine.decisions import Decision, Dilemma, DilemmaChoice
from game.engine.events import RoundBegan, TurnBegan
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from rules.aetherfall import timing
from rules.aetherfall.figure import Bearing
from rules.aetherfall.terms import Subject

CARRY_ON, DROP = 0, 1


class CountSystem(AetherSystem):
    """Runs first, so that every other system sees the new count."""

    def process(self, context: AetherfallContext, trigger: Trigger) -> None:
        now = context.timing
        if trigger is TrackPhase.COUNT:
            context.put(context.field, Timing(now.count + 1, now.balance))
        elif trigger is BattlePhase.ROUND_START:
            context.change(context.field, Clock, round=timing.round_of(context.book, now.count))
            context.emit(RoundBegan(context.clock.round))
        elif trigger is BattlePhase.TURN_START:
            context.emit(TurnBegan(context.actor.id, 0, ()), context.actor.id)


class DeclarationSystem(AetherSystem):
    def process(self, context: AetherfallContext, trigger: Trigger) -> None:
        if not (isinstance(trigger, PlannedCommand) and isinstance(plan := trigger.plan, AetherfallPlan)):
            return
        command, count = trigger.command, context.timing.count
        if plan.counts:
            path = plan.path if isinstance(plan, MovePlan) else ()
            command = Move(path[-1], plan.pace) if isinstance(plan, MovePlan) else command
            context.change(context.actor.id, Bearing, delay=0)
            context.put(
                context.actor.id, Token(plan.label, count, count + plan.counts, command, path, blind=True)
            )
        elif isinstance(command, Abandon):
            _abandon(context, context.unit(command.unit))
        elif isinstance(plan, SimpleActionPlan):
            context.store(context.actor.id, plan.after)
            context.announce(context.actor.id, plan.deed)


class TimingTrackSystem(AetherSystem):
    """Runs last, and says what comes next."""

    def process(self, context: AetherfallContext, trigger: Trigger) -> None:
        match trigger:
            case BattlePhase.BATTLE_START:
                context.coming.append(BattlePhase.ROUND_START)
            case BattlePhase.ROUND_END:
                context.coming.append(TrackPhase.COUNT)
            case TrackPhase.COUNT if (
                timing.round_of(context.book, context.timing.count) != context.clock.round
            ):
                context.coming.append(BattlePhase.ROUND_START)
            case _ if not (
                context.outcome or (context.fighting(context.clock.active) and _free(context.actor))
            ):
                _go_on(context)


def _free(unit: AetherfallUnit) -> bool:
    return unit.acts and unit.token is None and not unit.state.held


def _go_on(context: AetherfallContext) -> None:
    count = context.timing.count
    context.change(context.field, Clock, active=None, waiting=())
    if any(unit.token and unit.token.lands <= count for unit in context.units()):
        context.coming.append(TrackPhase.LANDING)
        return
    for unit in context.units():
        _reconsider(context, unit)
    free = sorted(filter(_free, context.units()), key=lambda unit: timing.declaring_order(unit.state))
    _reveal(context, free[0] if free else None)
    if free:
        ids = tuple(unit.id for unit in free)
        context.change(context.field, Clock, active=ids[0], waiting=ids[1:], order=ids)
        context.coming.append(BattlePhase.TURN_START)
    else:
        last = timing.round_of(context.book, count + 1) != context.clock.round
        context.coming.append(BattlePhase.ROUND_END if last else TrackPhase.COUNT)


def _reveal(context: AetherfallContext, following: AetherfallUnit | None) -> None:
    """The opening declarations are all blind, and so later are those of units that tie."""
    for unit in context.units():
        if (token := unit.token) and token.blind:
            tied = following and timing.declaring_order(following.state) == timing.declaring_order(unit.state)
            if not (tied or (following and context.timing.count == 0)):
                context.put(unit.id, replace(token, blind=False))
                context.emit(Declared(unit.id, token.label, token.lands), unit.id)


def _quarry(context: AetherfallContext, command: Command | None) -> int | None:
    hostile = isinstance(command, Cast) and context.book.spells[command.spell].subject is Subject.ENEMY
    return (
        command.target
        if isinstance(command, Attack | TakeAim) or (isinstance(command, Cast) and hostile)
        else None
    )


def _reconsider(context: AetherfallContext, unit: AetherfallUnit) -> None:
    """Asks once whether to drop an attack whose target has fallen, if that would save time."""
    token, dropping = unit.token, context.book.core.counts.dropping
    if (
        not (token and token.command)
        or token.reconsidered
        or (quarry := _quarry(context, token.command)) is None
    ):
        return
    left = token.lands - context.timing.count
    if left > dropping and not context.fighting(quarry) and context.knows(unit.side, quarry):
        ways = (
            DilemmaChoice(DROP, "Drop it", "Declare again now", f"+{in_counts(dropping)}"),
            DilemmaChoice(CARRY_ON, "Carry on", "It is lost unless they get up", in_counts(left)),
        )
        prompt, dilemma = f"{unit.name}'s target is down", Dilemma(unit.id, token.command, ways, DROP)
        context.put(unit.id, replace(token, reconsidered=True))
        if context.ask(Decision(unit.side, prompt, (DROP, CARRY_ON), dilemma=dilemma)) != CARRY_ON:
            _abandon(context, unit)


def _abandon(context: AetherfallContext, unit: AetherfallUnit) -> None:
    assert unit.token is not None
    context.remove(unit.id, Token)
    context.change(unit.id, Bearing, delay=unit.state.bearing.delay + context.book.core.counts.dropping)
    context.announce(unit.id, f"drops the action: {unit.token.label}")
    if unit.casting:
        fizzle(context, unit.id, unit.casting)
