"""A frontier run that is moved on without playing its battles."""

from functools import cache
from itertools import count

from msgspec.structs import replace

from game.aegis.ruleset import AEGIS
from game.campaign import between_battles_bot, orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.loading import load_campaign
from game.engine.battle import Battle
from game.engine.commands import Concede

FRONTIER = load_campaign("frontier")


def past_events(campaign_run):
    while event := campaign_run.state.event:
        free = (i for i, each in enumerate(event.choices) if not (each.needs or each.cost or each.skill))
        campaign_run.apply(orders.AnswerEvent(next(free)))
    return campaign_run


def begun(seed=1, start=0):
    return CampaignRun(_first_stop(seed, start))


@cache
def _first_stop(seed, start):
    return past_events(CampaignRun.begin(FRONTIER, seed, start=start)).state


def terms_of(campaign_run, id):
    return campaign_run.state.definition.campaign.missions[id].contract


def offering(kind):
    """Return a run whose first stop offers a kind of contract at threat 3, and that contract's id."""
    id = f"{kind}-1"
    return CampaignRun(next(each for each in map(_dangerous_stop, count(1)) if id in each.missions)), id


@cache
def _dangerous_stop(seed):
    frontier = replace(FRONTIER.campaign.frontier, threats=((3, 3, 3),) * 3)
    definition = replace(FRONTIER, campaign=replace(FRONTIER.campaign, frontier=frontier))
    return past_events(CampaignRun.begin(definition, seed)).state


def conceded(campaign_run, mission, won=True):
    """Set out, and return the battle once the company or all of its enemies have conceded."""
    campaign_run.apply(orders.Embark(mission, between_battles_bot.pick_squad(campaign_run, mission)))
    battle = Battle(campaign_run.config().setup, 0, ruleset=AEGIS)
    ours, *others = battle.setup.scenario.sides
    for side in others if won else [ours]:
        battle.apply(Concede(side.id))
    return battle


def finish(campaign_run, mission, won=True):
    return campaign_run.conclude(conceded(campaign_run, mission, won))
