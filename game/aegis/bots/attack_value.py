"""This module scores each way of attacking, in points of damage."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from game.aegis.actions.attack_actions import aimed_actions
from game.aegis.bots.objectives import is_marked
from game.aegis.commands import Disarm, Launch, Suppress, Throw
from game.aegis.plans.blast_landing import BlastPlan, Risk
from game.aegis.plans.plan_types import ConePlan, ContestPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Attack, Command
from game.engine.display import Action
from game.grid.cells import Cell, Footprint, distance
from rules.aegis.actions import weapon_handling
from rules.aegis.combat import throwing
from rules.aegis.schema.tables import Blast, Equipment, Weapon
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
AIM_POINTS = 3
"""It works out this many places in full for each kind of grenade."""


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


def attack_actions(view: AegisView) -> list[Action]:
    """Return the part of the menu that attacks, which is all that needs working out."""
    if "arsenal" not in view.notes:
        view.notes["arsenal"] = list(aimed_actions(view)) if view.actor.state.turn.ap else []
    actions: list[Action] = view.notes["arsenal"]
    return actions


def _weight(view: AegisView, enemy: AegisUnit) -> float:
    return enemy.threat * (MARKED_WORTH if enemy.footprint.size > 2 and is_marked(view, enemy) else 1)


def _blasts(view: AegisView, template: Throw | Launch) -> Iterator[tuple[float, int, Command]]:
    blast = blast_of(view, template)
    if blast.payload is Payload.SMOKE:
        return
    for cell in aim_points(view, blast):
        command = replace(template, at=cell)
        if not view.objection(command):
            plan = view.preview(command)
            yield blast_worth(view, plan) - GRENADE_WORTH * isinstance(command, Throw), plan.ap, command


def blast_of(view: AegisView, command: Throw | Launch) -> Blast:
    item = (
        view.book.gear[command.item]
        if isinstance(command, Throw)
        else throwing.launch(view.book, view.actor.state, command.weapon)[1]
    )
    assert isinstance(item, Equipment | Weapon) and item.blast
    return item.blast


def aim_points(view: AegisView, blast: Blast) -> list[Cell]:
    """Return the cells on and between enemies that have most enemies near, and no friend in the Core."""
    places = [enemy.footprint for enemy in view.enemies]
    cells = [place.cell for place in places]
    cells += [
        ((a.x + b.x) // 2, (a.y + b.y) // 2)
        for a, b in combinations(places, 2)
        if distance(a, b) <= 2 * blast.core
    ]
    friends = [unit.footprint for unit in view.units.values() if unit.side == view.side and unit.takes_room]

    def crowd(cell: Cell, among: list[Footprint]) -> int:
        return sum(distance(Footprint(*cell), place) <= blast.core for place in among)

    safe = [cell for cell in dict.fromkeys(cells) if not crowd(cell, friends)]
    return sorted(safe, key=lambda cell: -crowd(cell, places))[:AIM_POINTS]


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
