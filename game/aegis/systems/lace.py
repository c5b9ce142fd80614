"""Bleed by the round, and Overclocks: the one that is ordered, and those that are offered (SRD §5, §6)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.decisions import OverclockOffer
from game.aegis.plans.plan_types import OverclockPlan
from game.aegis.systems.harm import record
from game.engine.decisions import ACCEPT, DECLINE, Decision
from game.engine.events import Afflicted
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.machines import lace, link
from rules.aegis.terms import Spike
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError

GAINS = {
    Spike.AP: "for 1 AP",
    Spike.REROLL: "to reroll",
    Spike.EXTEND_MERGE: "to hold the Merge",
    Spike.SYSTEM_REROLL: "to reroll the System Check",
}


class LaceSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if isinstance(trigger, PlannedCommand) and isinstance(plan := trigger.plan, OverclockPlan):
            _pay(context, context.actor.id, Spike.AP, plan.after, plan.check)
        elif trigger is BattlePhase.ROUND_START:
            for unit in context.units():
                if unit.able and link.state_of(unit.state):
                    _bleed(context, unit.id)


def _bleed(context: AegisContext, id: int) -> None:
    _settle(context, id, lace.after_a_round(context.book, context.unit(id).state))
    if lace.overwhelmed(context.book, context.unit(id).state) and not accepts(
        context, id, Spike.EXTEND_MERGE
    ):
        context.store(id, lace.linked(context.unit(id).state, 0))
        context.announce(id, "is forced to Link State 0")


def _settle(context: AegisContext, id: int, state: Combatant) -> None:
    before = context.unit(id).state.mind.body.bleed
    context.store(id, state)
    if state.mind.body.bleed > before:
        context.emit(Afflicted(id, f"Bleed: {state.mind.body.bleed}", state.conscious), id)


def accepts(context: AegisContext, id: int, spike: Spike, failed: Check | None = None) -> bool:
    """Offers an Overclock to a Frame that could take it, and pays for it if it is taken."""
    unit = context.unit(id)
    if not (unit.state.frame and unit.able and unit.state.mind.conscious):
        return False
    try:
        after, strain = lace.overclock(context.book, unit.state, spike)
    except RuleError:
        return False
    offer = OverclockOffer(
        id, spike, failed.chance if failed else 1, after.mind.body.bleed, strain.chance if strain else None
    )
    trouble = f"the {failed.purpose} roll fell short" if failed else "Bleed is critical"
    prompt = f"{unit.name}: {trouble}. Overclock {GAINS[spike]}?"
    if context.ask(Decision(unit.side, prompt, (DECLINE, ACCEPT), offer)) != ACCEPT:
        return False
    _pay(context, id, spike, after, strain)
    return True


def attempt(context: AegisContext, id: int, check: Check) -> Roll:
    """A check in the open, which a Frame may Overclock to roll again."""
    roll = context.roll(id, check)
    return context.roll(id, check) if not roll.success and accepts(context, id, Spike.REROLL, check) else roll


def _pay(context: AegisContext, id: int, spike: Spike, after: Combatant, strain: Check | None) -> None:
    _settle(context, id, after)
    context.announce(id, f"Overclocks {GAINS[spike]}")
    if strain and (pilot := context.at_controls(id)) is not None:
        withstand(context, pilot, strain)


def withstand(context: AegisContext, pilot: int, check: Check) -> None:
    if not context.roll(pilot, check).success:
        state, hit = lace.backlash(context.book, context.unit(pilot).state)
        _settle(context, pilot, state)
        record(context, pilot, hit, "Lace")


def sever(context: AegisContext, id: int, state: int) -> None:
    """Cuts a Frame's link down with no warning, which from a Merge is dangerous."""
    frame, pilot = context.unit(id).state, context.at_controls(id)
    context.store(id, frame.with_frame(link=state))
    if link.state_of(frame) == link.MERGE and pilot is not None and frame.mind.conscious:
        withstand(context, pilot, lace.severance_check(context.book, frame.mind))
