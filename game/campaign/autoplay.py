"""A whole campaign, played by bots."""

from game.aegis.ruleset import AEGIS
from game.campaign import bot
from game.campaign.campaign_run import CampaignRun
from game.campaign.mission_setup import PREFIX
from game.engine.battle import Battle
from game.engine.bots.play_out import play_out
from game.engine.commands import Concede
from game.engine.scenario import Controller
from game.rulesets import recruit

FALLS_BACK_AT = 0.5
"""The share of its people down at which the company concedes, unless that would end the campaign."""


def fight(campaign_run: CampaignRun, leader: Controller = Controller.VETERAN) -> Battle:
    """The mission that is under way."""
    state, config = campaign_run.state, campaign_run.config()
    assert state.active_mission is not None and config.seed is not None
    battle, ours = Battle(config.setup, config.seed, ruleset=AEGIS), config.people[0]
    bots = {
        each.side: recruit(
            leader if each.person else each.controller,
            each.side,
            config.seed,
            config.difficulty,
            each.personality,
        )
        for each in config.players
    }
    campaign = state.definition.campaign
    last = campaign.stops[campaign.leads_to(state.active_mission.mission, False, state.defeats + 1)].ending
    strength = sum(state.members[id].person for id in state.active_mission.squad)
    for _ in play_out(battle, bots):
        if last or battle.to_act != ours or (view := battle.view(ours)).decision:
            continue
        fallen = (unit for unit in view.units.values() if not (unit.able or unit.machine))
        if sum(unit.identity.sheet.startswith(PREFIX) for unit in fallen) > strength * FALLS_BACK_AT:
            battle.apply(Concede(ours))
    return battle


def play_leg(campaign_run: CampaignRun, leader: Controller = Controller.VETERAN) -> None:
    """A stop, and the mission that leads on from it."""
    legs = len(campaign_run.state.legs)
    while not (campaign_run.state.active_mission or len(campaign_run.state.legs) > legs):
        campaign_run.apply(bot.decide(campaign_run))
    if campaign_run.state.active_mission:
        campaign_run.conclude(fight(campaign_run, leader))
