"""A whole campaign, played by bots."""

from game.battle.battle import Battle
from game.battle.commands import Concede
from game.battle.scenario import Controller
from game.bots.roster import play_out, recruit
from game.campaign import steward
from game.campaign.fielding import PREFIX
from game.campaign.journey import Journey

FALLS_BACK_AT = 0.5
"""The share of its people down at which the company concedes, unless that would end the campaign."""


def fight(journey: Journey, leader: Controller = Controller.VETERAN) -> Battle:
    """The mission that is under way."""
    state, seating = journey.state, journey.seating()
    assert state.sortie is not None and seating.seed is not None
    battle, ours = Battle(seating.setup, seating.seed), seating.people[0]
    bots = {
        each.side: recruit(
            leader if each.person else each.controller,
            each.side,
            seating.seed,
            seating.difficulty,
            each.personality,
        )
        for each in seating.players
    }
    campaign = state.saga.campaign
    last = campaign.stops[campaign.leads_to(state.sortie.mission, False, state.defeats + 1)].ending
    strength = sum(state.members[id].person for id in state.sortie.squad)
    for _ in play_out(battle, bots):
        if last or battle.to_act != ours or (view := battle.view(ours)).decision:
            continue
        fallen = (unit for unit in view.units.values() if not (unit.able or unit.machine))
        if sum(unit.identity.sheet.startswith(PREFIX) for unit in fallen) > strength * FALLS_BACK_AT:
            battle.apply(Concede(ours))
    return battle


def play_leg(journey: Journey, leader: Controller = Controller.VETERAN) -> None:
    """A stop, and the mission that leads on from it."""
    legs = len(journey.state.legs)
    while not (journey.state.sortie or len(journey.state.legs) > legs):
        journey.apply(steward.decide(journey))
    if journey.state.sortie:
        journey.conclude(fight(journey, leader))
