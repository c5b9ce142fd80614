"""A bot chooses among a frontier's contracts from what their cards show, and the state of its company."""

import math
from enum import StrEnum

from game.aegis.prices import unit_price
from game.campaign import market
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Consequence
from rules.aegis.mustering.lasting_effects import without_lasting_effects

STANDARD_SQUAD, MACHINE_SHARE = 90, 0.4
"""A contract is made for a squad of so many points, to which a machine adds this share of its own."""
EVEN_ODDS, STEEPNESS = 1.4, 6.5
"""A standard squad wins half of the time against these odds, and its chance falls this steeply with more."""
CASUALTIES, WHOLE_RUN, PRESSURE, HAND, ALLY, NAMED_ENEMY, MILESTONE = 170, 950, 115, 130, 460, 330, 30
"""Each of these is worth so much scrip, by what it does to the chance of winning the last fight."""
USUAL_DEFEATS = 0.3
"""This share of the contracts that are still to come is expected to be lost."""


class Policy(StrEnum):
    WEIGH = "weigh"
    SAFEST = "safest"
    RICHEST = "richest"


def choose(campaign_run: CampaignRun, policy: Policy, squad_points: float) -> str:
    """Return one of the contracts on offer."""
    state = campaign_run.state
    missions = state.definition.campaign.missions
    defeat = CASUALTIES + WHOLE_RUN * _chance_that_a_defeat_ends_it(campaign_run)

    def merit(id: str) -> float:
        mission, terms = missions[id], missions[id].contract
        assert terms is not None
        if policy is Policy.SAFEST:
            return -terms.odds
        if policy is Policy.RICHEST:
            return mission.pay
        chance = 1 / (1 + math.pow(terms.odds / EVEN_ODDS * STANDARD_SQUAD / max(1, squad_points), STEEPNESS))
        spoils = mission.pay + sum(market.price(campaign_run.book, each) for each in mission.salvage) / 2
        gain = spoils + MILESTONE * mission.milestone + _worth(terms.won) - _worth(terms.undone)
        return chance * gain - (1 - chance) * defeat

    return max(state.missions, key=merit)


def points_of(campaign_run: CampaignRun, id: int) -> float:
    """Return what a member would add to a squad when unhurt."""
    member = campaign_run.state.members[id]
    points = unit_price(campaign_run.book, without_lasting_effects(member.sheet))
    return points if member.person else points * MACHINE_SHARE


def _chance_that_a_defeat_ends_it(campaign_run: CampaignRun) -> float:
    """Return the share of the runs that would reach the last fight, which one more defeat would stop."""
    state, campaign = campaign_run.state, campaign_run.state.definition.campaign
    if not campaign.recall or not campaign.frontier:
        return 0
    to_come = max(0, len(campaign.frontier.threats) - len(state.results) - 1)
    chances = [
        math.comb(to_come, lost) * USUAL_DEFEATS**lost * (1 - USUAL_DEFEATS) ** (to_come - lost)
        for lost in range(max(1, campaign.recall.defeats - state.defeats))
    ]
    return chances[-1] / sum(chances)


def _worth(consequence: Consequence) -> float:
    helpers = HAND * bool(consequence.joins) + ALLY * bool(consequence.ally)
    return helpers - PRESSURE * consequence.pressure - NAMED_ENEMY * bool(consequence.enemy)
