"""This module scores each grenade, shell and cone of fire that is open, from where a unit stands."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis.bots.attack_candidates import aim_points, attack_actions, blast_of
from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.smoke_value import smoke_screens
from game.aegis.bots.veteran.suppression_value import best_cone
from game.aegis.bots.veteran.threat_map import KnownEnemy
from game.aegis.commands import Launch, Suppress, Throw
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Risk
from game.aegis.plans.plan_types import AegisPlan
from game.aegis.view import AegisView
from game.engine.bots.personality import Personality
from game.engine.commands import Command
from rules.aegis.actions import weapon_handling
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Payload

AIM_POINTS = 2
MAX_RISK = 0.1
"""Above this chance of catching a friend it won't throw, whatever it might gain."""
SHAKEN, OFFLINE = 0.08, 0.25
"""These are worth a share of the unit that they befall."""


def area_attacks(
    view: AegisView, personality: Personality, forecast: AegisForecast, against: list[KnownEnemy]
) -> Iterator[tuple[Command, AegisPlan, float]]:
    for action in attack_actions(view) if against or view.enemies else ():
        if action.reason:
            continue
        if isinstance(action.pointed, Suppress):
            yield from filter(None, [best_cone(view, forecast, action)])
        elif isinstance(action.pointed, Throw | Launch):
            if blast_of(view, action.pointed).payload is Payload.SMOKE:
                yield from smoke_screens(view, against, action.pointed)
            else:
                yield from _blasts(view, personality, action.pointed)


def _blasts(
    view: AegisView, personality: Personality, template: Throw | Launch
) -> Iterator[tuple[Command, AegisPlan, float]]:
    blast = blast_of(view, template)
    for cell in aim_points(view, blast)[:AIM_POINTS]:
        command = replace(template, at=cell)
        if view.objection(command):
            continue
        plan = view.preview(command)
        if not plan.falls_short and all(
            risk.caught <= MAX_RISK or not risk.damage for risk in plan.risks if risk.unit.side == view.side
        ):
            yield command, plan, blast_worth(view, personality, plan) - personality.thrift


def blast_worth(view: AegisView, personality: Personality, plan: BlastPlan) -> float:
    return sum(
        _share(plan.blast, risk)
        * damage_value.worth(view, risk.unit)
        * (
            -personality.friendly_fire
            if risk.unit.side == view.side
            else personality.aggression * risk.unit.threat
        )
        for risk in plan.risks
    )


def _share(blast: Blast, risk: Risk) -> float:
    state = risk.unit.state
    if blast.payload is Payload.EMP:
        return OFFLINE * risk.caught * (weapon_handling.is_powered(state) and not state.loadout.offline)
    shaken = (
        SHAKEN
        * risk.core
        * (blast.payload in (Payload.CONCUSSION, Payload.INCENDIARY) and not risk.unit.machine)
    )
    return damage_value.blast_share(state.body, risk.damage, risk.drop) + shaken
