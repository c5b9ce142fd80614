"""The `greedy` bot picks its attack and its target by their worth, in points of damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis.bots.attack_candidates import aim_points, attack_actions, blast_of
from game.aegis.bots.objective_tasks import is_marked
from game.aegis.commands import Disarm, Launch, Suppress, Throw
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Risk
from game.aegis.plans.plan_types import ConePlan, ContestPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Attack, Command
from rules.aegis.actions import weapon_handling
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Instinct, Payload

DROP_WORTH = 25
FRIENDLY_FIRE = 3
"""Harm to its own side counts this many times over."""
MARKED_WORTH = 8
"""Harm to something large that an objective names counts this many times over."""
GRENADE_WORTH = 3
"""Keeping a grenade for later is worth this much."""
STAGGER_WORTH = FIRE_WORTH = 3
OFFLINE_WORTH = 8
PIN_WORTH = 70
MOB_WORTH = 9
DISARM_WORTH = 15


def best_attack(view: AegisView) -> Command | None:
    """Return the attack that is worth most, counting one that can be afforded twice as two."""
    if not view.enemies:
        return None
    ap = view.actor.state.turn.ap
    options = [(worth * (ap // cost), command) for worth, cost, command in _options(view)]
    value, command = max(options, key=lambda pair: pair[0], default=(0, None))
    return command if value > 0 else None


def _options(view: AegisView) -> Iterator[tuple[float, int, Command]]:
    for action in attack_actions(view):
        if isinstance(action.pointed, Throw | Launch) and not action.reason:
            yield from _blasts(view, action.pointed)
        for command in action.commands:
            if isinstance(command, Attack) and view.units[command.target].threat:
                shot = view.preview(command)
                yield (
                    (shot.odds.damage + DROP_WORTH * shot.odds.drop) * _weight(view, shot.target),
                    shot.ap,
                    command,
                )
            elif isinstance(command, Suppress):
                cone = view.preview(command)
                yield _cone_worth(view, cone), cone.ap, command
            elif isinstance(command, Disarm) and isinstance(grab := view.preview(command), ContestPlan):
                held = view.units[command.target].state.loadout.in_hand
                dangerous = bool(held.weapon.melee or held.rounds or held.spares)
                yield DISARM_WORTH * grab.contest.chance * dangerous, grab.ap, command


def _weight(view: AegisView, enemy: AegisUnit) -> float:
    return enemy.threat * (MARKED_WORTH if enemy.footprint.size > 2 and is_marked(view, enemy) else 1)


def _blasts(view: AegisView, template: Throw | Launch) -> Iterator[tuple[float, int, Command]]:
    blast = blast_of(view, template)
    if blast.payload is Payload.SMOKE:
        return
    for cell in aim_points(view, blast):
        command = replace(template, at=cell)
        if not view.objection(command) and not (plan := view.preview(command)).falls_short:
            yield blast_worth(view, plan) - GRENADE_WORTH * isinstance(command, Throw), plan.ap, command


def blast_worth(view: AegisView, plan: BlastPlan) -> float:
    """Return a blast's worth to the thrower's side, over everywhere that it might land."""
    return sum(
        _harm(plan.blast, risk)
        * (-FRIENDLY_FIRE if risk.unit.side == view.side else _weight(view, risk.unit))
        for risk in plan.risks
    )


def _harm(blast: Blast, risk: Risk) -> float:
    if blast.payload is Payload.EMP:
        state = risk.unit.state
        return OFFLINE_WORTH * risk.caught * (weapon_handling.is_powered(state) and not state.loadout.offline)
    extra = {Payload.CONCUSSION: STAGGER_WORTH, Payload.INCENDIARY: FIRE_WORTH}.get(blast.payload, 0)
    return risk.damage + DROP_WORTH * risk.drop + extra * risk.core


def _cone_worth(view: AegisView, plan: ConePlan) -> float:
    """Return the worth of suppressing, which is nothing if a friend is doing so already."""
    if any(ally.cone for ally in view.allies):
        return 0
    awake = [
        (unit, check) for unit, check in plan.checks if not unit.dormant and not unit.state.stance.pinned
    ]
    pack = sum(Instinct.MOB_STRIKE in unit.state.character.instincts for unit, _ in awake)
    return PIN_WORTH * sum(1 - check.chance for _, check in awake) + MOB_WORTH * max(0, pack - 1)
