"""This module adds each round's Bleed, rolls for disorientation, and plays Overclocks (SRD §5, §6)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.decisions import OverclockOffer
from game.aegis.plans.plan_types import OverclockPlan
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.state_changes import record_wound
from game.aegis.wound_causes import WoundCause, cause_text
from game.engine.decisions import ACCEPT, DECLINE, Decision
from game.engine.events import Afflicted
from game.engine.system import handles, runs_on
from game.engine.triggers import BattlePhase
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.machines import lace
from rules.aegis.terms import OverclockBenefit
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant, Frame
from rules.names import RuleError

GAINS = {
    OverclockBenefit.AP: "for 1 AP",
    OverclockBenefit.REROLL: "to reroll",
    OverclockBenefit.EXTEND_MERGE: "to hold the Merge",
    OverclockBenefit.SYSTEM_REROLL: "to reroll the System Check",
}


class LaceSystem(AegisSystem):
    @handles(OverclockPlan)
    def overclock(self, context: AegisContext, plan: OverclockPlan) -> None:
        _pay_for_overclock(context, context.units.actor.id, OverclockBenefit.AP, plan.after, plan.check)

    @runs_on(BattlePhase.ROUND_START)
    def add_bleed(self, context: AegisContext) -> None:
        for unit in context.units.where(Frame, lambda frame: frame.link):
            if unit.able:
                _add_bleed(context, unit.id)
        for unit in context.units.on_field():
            if unit.acts and not unit.dormant and lace.has_severe_bleed(context.book, unit.state):
                _resist_disorientation(context, unit.id)


def _resist_disorientation(context: AegisContext, id: int) -> None:
    state = context.units[id].state
    if not roll_check(context, id, lace.disorientation_check(context.book, state)).success:
        context.units.store(id, lace.disoriented(context.book, state))
        context.log.emit(Afflicted(id, lace.DISORIENTED, state.conscious), id)


def _add_bleed(context: AegisContext, id: int) -> None:
    _store_with_bleed(context, id, lace.after_a_round(context.book, context.units[id].state))
    if lace.has_critical_bleed(context.book, context.units[id].state) and not offer_overclock(
        context, id, OverclockBenefit.EXTEND_MERGE
    ):
        context.units.store(id, lace.with_link_state(context.units[id].state, 0))
        context.log.announce(id, "is forced to Link State 0")


def _store_with_bleed(context: AegisContext, id: int, state: Combatant) -> None:
    before = context.units[id].state.mind.body.bleed
    context.units.store(id, state)
    if state.mind.body.bleed > before:
        context.log.emit(Afflicted(id, f"Bleed: {state.mind.body.bleed}", state.conscious), id)


def offer_overclock(
    context: AegisContext, id: int, spike: OverclockBenefit, failed: Check | None = None
) -> bool:
    """Offer an Overclock to a Frame that could take it. Pay for it and return True if it is taken."""
    unit = context.units[id]
    if not (unit.state.frame and unit.able and unit.state.mind.conscious):
        return False
    try:
        after, strain = lace.overclock(context.book, unit.state, spike)
    except RuleError:
        return False
    offer = OverclockOffer(
        id,
        spike,
        failed.chance if failed else 1,
        after.mind.body.bleed,
        strain.chance if strain else None,
        lace.has_severe_bleed(context.book, after),
    )
    trouble = f"the {failed.purpose} roll fell short" if failed else "Bleed is critical"
    prompt = f"{unit.name}: {trouble}. Overclock {GAINS[spike]}?"
    if context.decisions.ask(Decision(unit.side, prompt, (DECLINE, ACCEPT), offer)) != ACCEPT:
        return False
    _pay_for_overclock(context, id, spike, after, strain)
    return True


def roll_with_overclock(context: AegisContext, id: int, check: Check) -> Roll:
    """Roll a check in the open, which a Frame may Overclock to roll again."""
    roll = roll_check(context, id, check)
    return roll_check(context, id, check) if overclocks_to_reroll(context, id, check, roll) else roll


def overclocks_to_reroll(context: AegisContext, id: int, check: Check, roll: Roll) -> bool:
    """Offer a Frame a second try at a roll that it has failed, and say whether it takes that."""
    return not roll.success and offer_overclock(context, id, OverclockBenefit.REROLL, check)


def _pay_for_overclock(
    context: AegisContext, id: int, spike: OverclockBenefit, after: Combatant, strain: Check | None
) -> None:
    _store_with_bleed(context, id, after)
    context.log.announce(id, f"Overclocks {GAINS[spike]}")
    if strain and (pilot := context.units.at_controls(id)) is not None:
        _resist_backlash(context, pilot, strain)


def _resist_backlash(context: AegisContext, pilot: int, check: Check) -> None:
    if not roll_check(context, pilot, check).success:
        state, hit = lace.backlash(context.book, context.units[pilot].state)
        _store_with_bleed(context, pilot, state)
        record_wound(context, pilot, hit, cause_text(WoundCause.LACE))


def sever_link(context: AegisContext, id: int, state: int) -> None:
    """Cut a Frame's link down with no warning, which from a Merge is dangerous."""
    frame, pilot = context.units[id].state, context.units.at_controls(id)
    context.units.store(id, frame.with_frame(link=state))
    if link_states.state_of(frame) == link_states.MERGE and pilot is not None and frame.mind.conscious:
        _resist_backlash(context, pilot, lace.severance_check(context.book, frame.mind))
