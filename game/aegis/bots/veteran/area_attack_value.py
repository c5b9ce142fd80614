"""This module scores a grenade, a shell or a cone of fire, from where a unit stands."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis.bots.attack_candidates import aim_points, attack_actions, blast_of
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.threat_map import KnownEnemy, share_taken_in_a_turn
from game.aegis.commands import Launch, Suppress, Throw
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Risk
from game.aegis.plans.plan_types import AegisPlan, ConePlan
from game.aegis.view import AegisView
from game.engine.bots.personality import Personality
from game.engine.commands import Command
from rules.aegis.actions import weapon_handling
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Instinct, Payload

AIM_POINTS = 2
MAX_RISK = 0.1
"""Above this chance of catching a friend it won't throw, whatever it might gain."""
SHAKEN, OFFLINE = 0.08, 0.25
"""These are worth a share of the unit that they befall."""
PINNED, UNMOBBED = 0.3, 4
"""A Pinned enemy loses the first share of its attacks. The second is the worth of keeping one from a mob."""


def area_attacks(view: AegisView, personality: Personality) -> Iterator[tuple[Command, AegisPlan, float]]:
    for action in attack_actions(view) if view.enemies else ():
        if isinstance(action.pointed, Throw | Launch) and not action.reason:
            yield from _blasts(view, personality, action.pointed)
        elif isinstance(action.pointed, Suppress) and not any(ally.cone for ally in view.allies):
            cones = [
                (each, plan) for each in action.commands if isinstance(plan := view.preview(each), ConePlan)
            ]
            if cones:
                command, plan = max(cones, key=lambda cone: len(cone[1].checks))
                yield command, plan, _cone_worth(view, plan)


def _blasts(
    view: AegisView, personality: Personality, template: Throw | Launch
) -> Iterator[tuple[Command, AegisPlan, float]]:
    blast = blast_of(view, template)
    for cell in aim_points(view, blast)[:AIM_POINTS] if blast.payload is not Payload.SMOKE else ():
        command = replace(template, at=cell)
        if view.objection(command):
            continue
        plan = view.preview(command)
        if all(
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


def _cone_worth(view: AegisView, plan: ConePlan) -> float:
    awake = [(unit, check) for unit, check in plan.checks if not (unit.dormant or unit.state.stance.pinned)]
    pack = sum(Instinct.MOB_STRIKE in unit.state.character.instincts for unit, _ in awake)
    spared = sum(
        (1 - check.chance)
        * share_taken_in_a_turn(view, KnownEnemy(unit.footprint, unit.state, 1), view.actor)
        for unit, check in awake
    )
    return PINNED * damage_value.SOLDIER * spared + UNMOBBED * max(0, pack - 1)
