"""Tokens come up, and their actions take effect (QR, Combat Flowchart)."""

from game.battle.aetherfall.plans.orders import intend
from game.battle.aetherfall.plans.plan import AetherPlan, AttackPlan, CastPlan, DeedPlan, TreatPlan
from game.battle.aetherfall.systems.attacks import attack
from game.battle.aetherfall.systems.harm import become, fizzle, report
from game.battle.aetherfall.systems.moving import walk
from game.battle.aetherfall.systems.spells import cast
from game.battle.aetherfall.systems.upkeep import come_due
from game.battle.aetherfall.table import AetherSystem, AetherTable
from game.battle.aetherfall.unit import AetherUnit
from game.battle.commands import Cast, Drag, EndTurn, Extract, Move, Targeted, WorkDoor
from game.battle.components import Token
from game.battle.events import Counted
from game.battle.moments import Boundary, Moment
from game.battle.systems.objectives import get_out
from game.battle.systems.walking import work_door
from rules.aetherfall import rolls, tracks
from rules.names import RuleError
from rules.terms import Pace


class Landings(AetherSystem):
    """The earliest started go first. Those that started together are aimed before any of them lands."""

    def process(self, table: AetherTable, moment: Moment) -> None:
        if moment is not Boundary.LANDING:
            return
        count = table.timing.count
        due = [(unit, unit.token) for unit in table.units() if unit.token and unit.token.lands <= count]
        first = min(token.started for _, token in due)
        together = [(unit, token) for unit, token in due if token.started == first]
        told = {side for side in table.sides if any(table.knows(side, unit.id) for unit, _ in together)}
        start = len(table.events)
        try:
            _land(table, together)
        finally:
            # The count is called only for those who perceive what lands on it. A decision may cut that short.
            told.update(side for event in table.events[start:] for side in event.seen_by)
            table.events.insert(
                start, Counted(count, seen_by=tuple(side for side in table.sides if side in told))
            )


def _land(table: AetherTable, together: list[tuple[AetherUnit, Token]]) -> None:
    for unit, _ in together:
        table.remove(unit.id, Token)
    aimed = [
        (unit, token, _plan(table, unit, token))
        for unit, token in together
        if isinstance(token.command, Targeted)
    ]
    for unit, token, plan in sorted(aimed, key=lambda each: _precedence(each[0], each[2])):
        if isinstance(plan, AttackPlan):
            attack(table, unit.id, plan)
        elif isinstance(plan, CastPlan):
            cast(table, unit.id, plan)
        elif isinstance(token.command, Cast):
            fizzle(table, unit.id, token.command)
    for unit, token in together:
        if token.command is None:
            come_due(table, table.unit(unit.id))
        elif not isinstance(token.command, Targeted | EndTurn) and table.fighting(unit.id):
            _do(table, table.unit(unit.id), token)


def _precedence(unit: AetherUnit, plan: AetherPlan | None) -> tuple[bool, bool]:
    """Attacks, then spells on enemies, then the rest: no charm changes a blow that began with it."""
    return (True, plan.target.side == unit.side) if isinstance(plan, CastPlan) else (False, False)


def _plan(table: AetherTable, unit: AetherUnit, token: Token) -> AetherPlan | None:
    """None for an action that has gone stale."""
    assert token.command is not None
    try:
        return intend(table.view(unit.side), unit, token.command)
    except RuleError as error:
        reason = str(error)
        table.announce(unit.id, f"loses the action: {reason[:1].lower()}{reason[1:]}")
        return None


def _do(table: AetherTable, unit: AetherUnit, token: Token) -> None:
    command = token.command
    if unit.state.held:
        return
    if isinstance(command, Move):
        walk(table, unit.id, token.path, command.pace or Pace.WALK)
    elif isinstance(plan := _plan(table, unit, token), TreatPlan):
        roll = rolls.roll(table.book, table.dice(unit.id), plan.check)
        report(table, unit.id, plan.check, roll, "Pass" if roll.success else "Fail", roll.success)
        if roll.success:
            become(table, plan.target.id, tracks.stabilise(plan.target.state))
    elif isinstance(plan, DeedPlan):
        table.store(unit.id, plan.after)
        table.announce(unit.id, plan.deed, naming=command.target if isinstance(command, Drag) else None)
        if plan.robbed:
            table.store(plan.robbed.id, plan.robbed.state)
        if isinstance(command, WorkDoor):
            work_door(table, command.cell)
        elif isinstance(command, Extract):
            get_out(table, table.unit(unit.id))
