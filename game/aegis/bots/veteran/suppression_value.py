"""This module scores a cone of suppressing fire."""

from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.threat_map import KnownEnemy, share_taken_in_a_turn
from game.aegis.plans.attack_plans import within_reach
from game.aegis.plans.plan_types import ConePlan
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Action
from game.engine.commands import Command
from rules.aegis.terms import Instinct

PINNED = 0.3
"""A Pinned enemy loses this share of its attacks."""
BITE = 11
"""Sparing a friend one bite is worth this much, besides any drop that it would lead to."""
WORTH_A_FORECAST = 20


def best_cone(
    view: AegisView, forecast: AegisForecast, action: Action
) -> tuple[Command, ConePlan, float] | None:
    cones = [(each, plan) for each in action.commands if isinstance(plan := view.preview(each), ConePlan)]
    if not cones:
        return None
    scored = [(_bites_spared(view, forecast, plan), _pinning(view, plan), each, plan) for each, plan in cones]
    bites, pinning, command, plan = max(scored, key=lambda each: each[0] + each[1])
    drops = 0.0
    if bites >= WORTH_A_FORECAST:
        after = forecast.dangers_after(command)
        drops = sum(
            (danger - after[id]) * damage_value.worth(view, view.units[id])
            for id, danger in forecast.dangers.items()
            if view.units[id].side == view.side
        )
    return command, plan, bites + pinning + drops


def _bites_spared(view: AegisView, forecast: AegisForecast, plan: ConePlan) -> float:
    """Return the worth of the bites that the Pack Hunters in a cone would no longer make."""
    pack = {unit.id: unit for unit, _ in plan.checks if Instinct.MOB_STRIKE in unit.state.character.instincts}
    spared = 0
    for threat in forecast.attacks if pack else ():
        victim = view.units[threat.victim or 0]
        if threat.scripted and threat.enemy in pack and victim.side == view.side and not victim.state.frame:
            spared += threat.attacks - within_reach(view.book, view.terrain, pack[threat.enemy], victim)
    return BITE * spared


def _pinning(view: AegisView, plan: ConePlan) -> float:
    awake = [(unit, check) for unit, check in plan.checks if not (unit.dormant or unit.state.stance.pinned)]
    spared = sum(
        (1 - check.chance)
        * share_taken_in_a_turn(view, KnownEnemy(unit.footprint, unit.state, 1), view.actor)
        for unit, check in awake
        if check.chance < 1
    )
    return PINNED * damage_value.SOLDIER * spared
