"""Bleed by the round, and Overclocks: the one that is ordered, and those that are offered (SRD §5, §6)."""

from game.battle.aegis.plans.plan import OverclockPlan
from game.battle.aegis.systems.harm import record
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.decisions import ACCEPT, DECLINE, Decision, Offer
from game.battle.events import Afflicted
from game.battle.moments import Boundary, Moment, Order
from rules.aegis import lace, link
from rules.aegis.checks import Check, Roll
from rules.aegis.combatant import Combatant
from rules.aegis.terms import Spike
from rules.names import RuleError

GAINS = {
    Spike.AP: "for 1 AP",
    Spike.REROLL: "to reroll",
    Spike.EXTEND_MERGE: "to hold the Merge",
    Spike.SYSTEM_REROLL: "to reroll the System Check",
}


class Lace(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(plan := moment.plan, OverclockPlan):
            _pay(table, table.actor.id, Spike.AP, plan.after, plan.check)
        elif moment is Boundary.ROUND_START:
            for unit in table.units():
                if unit.able and link.state_of(unit.state):
                    _bleed(table, unit.id)


def _bleed(table: AegisTable, id: int) -> None:
    _settle(table, id, lace.after_a_round(table.book, table.unit(id).state))
    if lace.overwhelmed(table.book, table.unit(id).state) and not accepts(table, id, Spike.EXTEND_MERGE):
        table.store(id, lace.linked(table.unit(id).state, 0))
        table.announce(id, "is forced to Link State 0")


def _settle(table: AegisTable, id: int, state: Combatant) -> None:
    before = table.unit(id).state.mind.body.bleed
    table.store(id, state)
    if state.mind.body.bleed > before:
        table.emit(Afflicted(id, f"Bleed: {state.mind.body.bleed}", state.conscious), id)


def accepts(table: AegisTable, id: int, spike: Spike, failed: Check | None = None) -> bool:
    """Offers an Overclock to a Frame that could take it, and pays for it if it is taken."""
    unit = table.unit(id)
    if not (unit.state.frame and unit.able and unit.state.mind.conscious):
        return False
    try:
        after, strain = lace.overclock(table.book, unit.state, spike)
    except RuleError:
        return False
    offer = Offer(
        id, spike, failed.chance if failed else 1, after.mind.body.bleed, strain.chance if strain else None
    )
    trouble = f"the {failed.purpose} roll fell short" if failed else "Bleed is critical"
    prompt = f"{unit.name}: {trouble}. Overclock {GAINS[spike]}?"
    if table.ask(Decision(unit.side, prompt, (DECLINE, ACCEPT), offer)) != ACCEPT:
        return False
    _pay(table, id, spike, after, strain)
    return True


def attempt(table: AegisTable, id: int, check: Check) -> Roll:
    """A check in the open, which a Frame may Overclock to roll again."""
    roll = table.roll(id, check)
    return table.roll(id, check) if not roll.success and accepts(table, id, Spike.REROLL, check) else roll


def _pay(table: AegisTable, id: int, spike: Spike, after: Combatant, strain: Check | None) -> None:
    _settle(table, id, after)
    table.announce(id, f"Overclocks {GAINS[spike]}")
    if strain and (pilot := table.at_controls(id)) is not None:
        withstand(table, pilot, strain)


def withstand(table: AegisTable, pilot: int, check: Check) -> None:
    if not table.roll(pilot, check).success:
        state, hit = lace.backlash(table.book, table.unit(pilot).state)
        _settle(table, pilot, state)
        record(table, pilot, hit, "Lace")


def sever(table: AegisTable, id: int, state: int) -> None:
    """Cuts a Frame's link down with no warning, which from a Merge is dangerous."""
    frame, pilot = table.unit(id).state, table.at_controls(id)
    table.store(id, frame.with_frame(link=state))
    if link.state_of(frame) == link.MERGE and pilot is not None and frame.mind.conscious:
        withstand(table, pilot, lace.severance_check(table.book, frame.mind))
