"""Bots can play a whole campaign."""

from game.aegis.ruleset import AEGIS
from game.campaign import between_battles_bot
from game.campaign.campaign_run import CampaignRun
from game.campaign.contract_choice import Policy
from game.campaign.definition import CampaignDefinition
from game.campaign.mission_setup import MEMBER_SHEET_PREFIX
from game.campaign.state import CampaignState
from game.engine.battle import Battle
from game.engine.bots.play_out import play_out
from game.engine.commands import Concede
from game.engine.match_config import Difficulty
from game.engine.scenario import Controller
from game.rulesets import make_bot

CONCEDE_SHARE = 0.5
"""The company concedes when more than this share of its people are down, unless that ends the campaign."""


def play_mission(campaign_run: CampaignRun, leader: Controller = Controller.VETERAN) -> Battle:
    """Play out the mission that is under way, and return its battle."""
    state, config = campaign_run.state, campaign_run.config()
    assert state.active_mission is not None and config.seed is not None
    battle, ours = Battle(config.setup, config.seed, ruleset=AEGIS), config.people[0]
    bots = {
        each.side: make_bot(
            leader if each.person else each.controller,
            each.side,
            config.seed,
            config.difficulty,
            each.personality,
        )
        for each in config.players
    }
    campaign = state.definition.campaign
    defeat_ends_it = campaign.stops[
        campaign.leads_to(state.active_mission.mission, False, state.defeats + 1)
    ].ending
    strength = sum(state.members[id].person for id in state.active_mission.squad)
    for _ in play_out(battle, bots):
        if defeat_ends_it or battle.to_act != ours or (view := battle.view(ours)).decision:
            continue
        fallen = (unit for unit in view.units.values() if not (unit.able or unit.machine))
        if (
            sum(unit.identity.sheet.startswith(MEMBER_SHEET_PREFIX) for unit in fallen)
            > strength * CONCEDE_SHARE
        ):
            battle.apply(Concede(ours))
    return battle


def play_stop_and_mission(
    campaign_run: CampaignRun, leader: Controller = Controller.VETERAN, policy: Policy = Policy.WEIGH
) -> None:
    """Play a stop, and the mission that leads on from it."""
    played = len(campaign_run.state.results)
    while not (campaign_run.state.active_mission or len(campaign_run.state.results) > played):
        campaign_run.apply(between_battles_bot.decide(campaign_run, policy))
    if campaign_run.state.active_mission:
        campaign_run.conclude(play_mission(campaign_run, leader))


def play_campaign(
    definition: CampaignDefinition,
    seed: int,
    difficulty: Difficulty = Difficulty.NORMAL,
    leader: Controller = Controller.VETERAN,
    policy: Policy = Policy.WEIGH,
) -> CampaignState:
    """Play a campaign to its end. Seeds in a row take its companies in turn."""
    start = seed % len(definition.campaign.starts)
    campaign_run = CampaignRun.begin(definition, seed, difficulty=difficulty, start=start)
    while not campaign_run.state.ending:
        play_stop_and_mission(campaign_run, leader, policy)
    return campaign_run.state
