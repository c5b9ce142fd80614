"""This module suggests what a member should spend XP on at a stop."""

from msgspec.structs import replace

from game.aegis.character_editing.next_step import NextStep, StepKind, next_step
from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.state import CampaignState
from rules.aegis.terms import Attribute
from rules.names import RuleError


def suggested_step(state: CampaignState, id: int) -> NextStep | None:
    """Return the next step for a member, as it will stand once any event has been answered.

    One that could be paid for but is refused, such as a second rank at one stop, is passed over. Before the
    first mission every step is refused, so none is.
    """
    campaign_run, member = CampaignRun(replace(state, pending_events=())), state.members[id]

    def allowed(step: NextStep) -> bool:
        return bool(step.short) or not state.results or is_accepted(campaign_run, order_for(id, step))

    return next_step(campaign_run.book, member.sheet, member.xp, allowed)


def order_for(id: int, step: NextStep) -> orders.Advance:
    match step.kind:
        case StepKind.SKILL:
            return orders.TrainSkill(id, step.name)
        case StepKind.ATTRIBUTE:
            return orders.RaiseAttribute(id, Attribute(step.name))
        case StepKind.TALENT:
            return orders.LearnTalent(id, step.name)


def is_accepted(campaign_run: CampaignRun, order: orders.Order) -> bool:
    try:
        campaign_run.preview(order)
    except RuleError:
        return False
    return True
