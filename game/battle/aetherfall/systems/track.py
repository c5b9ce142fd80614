"""The timing track: counts, declarations, and what comes next (QR, Timing Track)."""

from msgspec.structs import replace

from game.battle.aetherfall.plans.plan import AetherPlan, DeedPlan, MovePlan, in_counts
from game.battle.aetherfall.systems.harm import fizzle
from game.battle.aetherfall.table import AetherSystem, AetherTable
from game.battle.aetherfall.unit import AetherUnit
from game.battle.commands import Abandon, Attack, Cast, Command, Move, TakeAim
from game.battle.components import Clock, Timing, Token
from game.battle.decisions import Decision, Dilemma, Way
from game.battle.events import Declared, RoundBegan, TurnBegan
from game.battle.moments import Boundary, Moment, Order
from rules.aetherfall import timing
from rules.aetherfall.figure import Bearing
from rules.aetherfall.terms import Subject

CARRY_ON, DROP = 0, 1


class Counts(AetherSystem):
    """Runs first, so that every other system sees the new count."""

    def process(self, table: AetherTable, moment: Moment) -> None:
        now = table.timing
        if moment is Boundary.COUNT:
            table.put(table.field, Timing(now.count + 1, now.balance))
        elif moment is Boundary.ROUND_START:
            table.change(table.field, Clock, round=timing.round_of(table.book, now.count))
            table.emit(RoundBegan(table.clock.round))
        elif moment is Boundary.TURN_START:
            table.emit(TurnBegan(table.actor.id, 0, ()), table.actor.id)


class Declarations(AetherSystem):
    def process(self, table: AetherTable, moment: Moment) -> None:
        if not (isinstance(moment, Order) and isinstance(plan := moment.plan, AetherPlan)):
            return
        command, count = moment.command, table.timing.count
        if plan.counts:
            path = plan.path if isinstance(plan, MovePlan) else ()
            command = Move(path[-1], plan.pace) if isinstance(plan, MovePlan) else command
            table.change(table.actor.id, Bearing, delay=0)
            table.put(
                table.actor.id, Token(plan.label, count, count + plan.counts, command, path, blind=True)
            )
        elif isinstance(command, Abandon):
            _abandon(table, table.unit(command.unit))
        elif isinstance(plan, DeedPlan):
            table.store(table.actor.id, plan.after)
            table.announce(table.actor.id, plan.deed)


class Track(AetherSystem):
    """Runs last, and says what comes next."""

    def process(self, table: AetherTable, moment: Moment) -> None:
        match moment:
            case Boundary.BATTLE_START:
                table.coming.append(Boundary.ROUND_START)
            case Boundary.ROUND_END:
                table.coming.append(Boundary.COUNT)
            case Boundary.COUNT if timing.round_of(table.book, table.timing.count) != table.clock.round:
                table.coming.append(Boundary.ROUND_START)
            case _ if not (table.outcome or (table.fighting(table.clock.active) and _free(table.actor))):
                _go_on(table)


def _free(unit: AetherUnit) -> bool:
    return unit.acts and unit.token is None and not unit.state.held


def _go_on(table: AetherTable) -> None:
    count = table.timing.count
    table.change(table.field, Clock, active=None, waiting=())
    if any(unit.token and unit.token.lands <= count for unit in table.units()):
        table.coming.append(Boundary.LANDING)
        return
    for unit in table.units():
        _reconsider(table, unit)
    free = sorted(filter(_free, table.units()), key=lambda unit: timing.declaring_order(unit.state))
    _reveal(table, free[0] if free else None)
    if free:
        ids = tuple(unit.id for unit in free)
        table.change(table.field, Clock, active=ids[0], waiting=ids[1:], order=ids)
        table.coming.append(Boundary.TURN_START)
    else:
        last = timing.round_of(table.book, count + 1) != table.clock.round
        table.coming.append(Boundary.ROUND_END if last else Boundary.COUNT)


def _reveal(table: AetherTable, following: AetherUnit | None) -> None:
    """The opening declarations are all blind, and so later are those of units that tie."""
    for unit in table.units():
        if (token := unit.token) and token.blind:
            tied = following and timing.declaring_order(following.state) == timing.declaring_order(unit.state)
            if not (tied or (following and table.timing.count == 0)):
                table.put(unit.id, replace(token, blind=False))
                table.emit(Declared(unit.id, token.label, token.lands), unit.id)


def _quarry(table: AetherTable, command: Command | None) -> int | None:
    hostile = isinstance(command, Cast) and table.book.spells[command.spell].subject is Subject.ENEMY
    return (
        command.target
        if isinstance(command, Attack | TakeAim) or (isinstance(command, Cast) and hostile)
        else None
    )


def _reconsider(table: AetherTable, unit: AetherUnit) -> None:
    """Asks once whether to drop an attack whose target has fallen, if that would save time."""
    token, dropping = unit.token, table.book.core.counts.dropping
    if (
        not (token and token.command)
        or token.reconsidered
        or (quarry := _quarry(table, token.command)) is None
    ):
        return
    left = token.lands - table.timing.count
    if left > dropping and not table.fighting(quarry) and table.knows(unit.side, quarry):
        ways = (
            Way(DROP, "Drop it", "Declare again now", f"+{in_counts(dropping)}"),
            Way(CARRY_ON, "Carry on", "It is lost unless they get up", in_counts(left)),
        )
        prompt, dilemma = f"{unit.name}'s target is down", Dilemma(unit.id, token.command, ways, DROP)
        table.put(unit.id, replace(token, reconsidered=True))
        if table.ask(Decision(unit.side, prompt, (DROP, CARRY_ON), dilemma=dilemma)) != CARRY_ON:
            _abandon(table, unit)


def _abandon(table: AetherTable, unit: AetherUnit) -> None:
    assert unit.token is not None
    table.remove(unit.id, Token)
    table.change(unit.id, Bearing, delay=unit.state.bearing.delay + table.book.core.counts.dropping)
    table.announce(unit.id, f"drops the action: {unit.token.label}")
    if unit.casting:
        fizzle(table, unit.id, unit.casting)
