"""A frontier run that is moved on without playing its battles."""

from itertools import count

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
    return past_events(CampaignRun.begin(FRONTIER, seed, start=start))


def terms_of(campaign_run, id):
    return campaign_run.state.definition.campaign.missions[id].contract


def offering(kind, threat=None):
    """Return a run whose first stop offers a kind of contract, and that contract's id."""
    for seed in count(1):
        campaign_run, id = begun(seed), f"{kind}-1"
        setup = campaign_run.state.definition.setups.get(id)
        if setup and threat in (None, setup.scenario.threat):
            return campaign_run, id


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
