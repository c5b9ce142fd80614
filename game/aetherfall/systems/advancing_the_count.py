"""This module runs the timing track: counts, declarations, and what comes next (QR, Timing Track)."""

from msgspec.structs import replace

from game.aetherfall.commands import Abandon, Cast, TakeAim
from game.aetherfall.components import TimingTrack, Token
from game.aetherfall.context import AetherfallContext, AetherfallSystem
from game.aetherfall.events import Declared
from game.aetherfall.phases import TrackPhase
from game.aetherfall.plans.plan_types import AetherfallPlan, MovePlan, SimpleActionPlan, in_counts
from game.aetherfall.systems.wound_resolution import fizzle
from game.aetherfall.unit import AetherfallUnit
from game.engine.commands import Attack, Command, Move
from game.engine.decisions import Decision, Dilemma, DilemmaChoice
from game.engine.events import RoundBegan, TurnBegan
from game.engine.organiser_edits import Edit
from game.engine.system import handles, runs_on
from game.engine.triggers import BattlePhase
from rules.aetherfall import timing
from rules.aetherfall.figure import Stance
from rules.aetherfall.terms import Subject

CARRY_ON, DROP = 0, 1


class CountSystem(AetherfallSystem):
    """This runs first, so that every other system sees the new count."""

    @runs_on(TrackPhase.COUNT)
    def advance_count(self, context: AetherfallContext) -> None:
        now = context.field.timing
        context.world.put(context.field.entity, TimingTrack(now.count + 1, now.balance))

    @runs_on(BattlePhase.ROUND_START)
    def start_round(self, context: AetherfallContext) -> None:
        context.field.change_clock(round=timing.round_of(context.book, context.field.timing.count))
        context.log.emit(RoundBegan(context.field.clock.round))

    @runs_on(BattlePhase.TURN_START)
    def start_turn(self, context: AetherfallContext) -> None:
        id = context.units.actor.id
        context.log.emit(TurnBegan(id, 0, ()), id)


class DeclarationSystem(AetherfallSystem):
    @handles(Command, AetherfallPlan)
    def declare(self, context: AetherfallContext, command: Command, plan: AetherfallPlan) -> None:
        """Put an action on the timing track, or carry it out at once if it takes no time."""
        count = context.field.timing.count
        if plan.counts:
            id, path = context.units.actor.id, plan.path if isinstance(plan, MovePlan) else ()
            command = Move(path[-1], plan.pace) if isinstance(plan, MovePlan) else command
            context.world.change(id, Stance, delay=0)
            context.world.put(id, Token(plan.label, count, count + plan.counts, command, path, blind=True))
        elif isinstance(command, Abandon):
            _abandon(context, context.units[command.unit])
        elif isinstance(plan, SimpleActionPlan):
            context.units.store(context.units.actor.id, plan.after)
            context.log.announce(context.units.actor.id, plan.deed)


class TimingTrackSystem(AetherfallSystem):
    """This runs last, and says what comes next."""

    @runs_on(BattlePhase.BATTLE_START)
    def start_first_round(self, context: AetherfallContext) -> None:
        context.upcoming.append(BattlePhase.ROUND_START)

    @runs_on(BattlePhase.ROUND_END)
    def next_count(self, context: AetherfallContext) -> None:
        context.upcoming.append(TrackPhase.COUNT)

    @runs_on(TrackPhase.COUNT)
    def start_round_if_due(self, context: AetherfallContext) -> None:
        if timing.round_of(context.book, context.field.timing.count) != context.field.clock.round:
            context.upcoming.append(BattlePhase.ROUND_START)
        else:
            _queue_next(context)

    @runs_on(BattlePhase.ROUND_START, BattlePhase.TURN_START, TrackPhase.LANDING, Command, Edit)
    def continue_count(self, context: AetherfallContext) -> None:
        _queue_next(context)


def _can_declare(unit: AetherfallUnit) -> bool:
    return unit.acts and unit.token is None and not unit.state.held


def _queue_next(context: AetherfallContext) -> None:
    """Queue the next landing, declaration or count, unless the actor has yet to declare."""
    if context.field.outcome:
        return
    if context.units.is_fighting(context.field.clock.active) and _can_declare(context.units.actor):
        return
    count = context.field.timing.count
    context.field.change_clock(active=None, waiting=())
    if any(token.lands <= count for _, token in context.units.query(Token)):
        context.upcoming.append(TrackPhase.LANDING)
        return
    for unit in context.units.where(Token, lambda token: not token.reconsidered):
        _reconsider(context, unit)
    free = sorted(
        filter(_can_declare, context.units.on_field()), key=lambda unit: timing.declaring_order(unit.state)
    )
    _reveal_declarations(context, free[0] if free else None)
    if free:
        ids = tuple(unit.id for unit in free)
        context.field.change_clock(active=ids[0], waiting=ids[1:], order=ids)
        context.upcoming.append(BattlePhase.TURN_START)
    else:
        last = timing.round_of(context.book, count + 1) != context.field.clock.round
        context.upcoming.append(BattlePhase.ROUND_END if last else TrackPhase.COUNT)


def _reveal_declarations(context: AetherfallContext, following: AetherfallUnit | None) -> None:
    """Show blind declarations, except while the opening ones are made or the next unit ties."""
    for id, token in context.units.query(Token):
        if token.blind:
            unit = context.units[id]
            tied = following and timing.declaring_order(following.state) == timing.declaring_order(unit.state)
            if not (tied or (following and context.field.timing.count == 0)):
                context.world.put(unit.id, replace(token, blind=False))
                context.log.emit(Declared(unit.id, token.label, token.lands), unit.id)


def _enemy_target(context: AetherfallContext, command: Command | None) -> int | None:
    hostile = isinstance(command, Cast) and context.book.spells[command.spell].subject is Subject.ENEMY
    return (
        command.target
        if isinstance(command, Attack | TakeAim) or (isinstance(command, Cast) and hostile)
        else None
    )


def _reconsider(context: AetherfallContext, unit: AetherfallUnit) -> None:
    """Ask once whether to drop an attack whose target has fallen, if that would save time."""
    token, dropping = unit.token, context.book.core.counts.dropping
    if not (token and token.command) or (target := _enemy_target(context, token.command)) is None:
        return
    left = token.lands - context.field.timing.count
    if left > dropping and not context.units.is_fighting(target) and context.fog.knows(unit.side, target):
        ways = (
            DilemmaChoice(DROP, "Drop it", "Declare again now", f"+{in_counts(dropping)}"),
            DilemmaChoice(CARRY_ON, "Carry on", "It is lost unless they get up", in_counts(left)),
        )
        prompt, dilemma = f"{unit.name}'s target is down", Dilemma(unit.id, token.command, ways, DROP)
        context.world.put(unit.id, replace(token, reconsidered=True))
        if context.decisions.ask(Decision(unit.side, prompt, (DROP, CARRY_ON), dilemma=dilemma)) != CARRY_ON:
            _abandon(context, unit)


def _abandon(context: AetherfallContext, unit: AetherfallUnit) -> None:
    assert unit.token is not None
    context.world.remove(unit.id, Token)
    context.world.change(unit.id, Stance, delay=unit.state.stance.delay + context.book.core.counts.dropping)
    context.log.announce(unit.id, f"drops the action: {unit.token.label}")
    if unit.casting:
        fizzle(context, unit.id, unit.casting)
