"""This module scores harm, in hundredths of a soldier dropped."""

from game.aegis.bots.objective_tasks import is_marked, is_wanted
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.objective_progress import is_inside
from game.engine.scenario import Goal
from rules.aegis.chimera.behemoth import is_behemoth
from rules.aegis.combat.odds import Odds
from rules.aegis.terms import BodyType, Location
from rules.aegis.units.body import Body

SOLDIER = 100
FRAME, VEHICLE, BEHEMOTH = 250, 120, 2500
WANTED, MARKED, GRAPPLING, SLEEPING, CRIPPLED = 5, 2, 1.5, 0.5, 0.4
CONTESTING = 1.6
WOUNDING = 0.7
"""A wound is worth this share of the drop that it goes toward."""
LOCATION_WEIGHTS: dict[BodyType, dict[Location, float]] = {
    BodyType.FLESH: {Location.HEAD: 1, Location.TORSO: 1},
    BodyType.CHASSIS: {Location.HEAD: 0.9, Location.TORSO: 1, Location.RIGHT_ARM: 0.5},
}
LIMB = 0.15
USUAL_POOL = 22


def worth(view: AegisView, unit: AegisUnit) -> float:
    """Return the worth of this unit's being out of the fight."""
    state = unit.state
    if is_behemoth(state):
        return BEHEMOTH
    base: float = FRAME if state.frame else VEHICLE if unit.machine else SOLDIER
    if state.character.form:
        base *= max(1, sum(state.body[Location.TORSO].full) / USUAL_POOL) ** 0.5
    if unit.side == view.side:
        base *= WANTED if is_wanted(view, unit) else 1
    else:
        base *= MARKED if is_marked(view, unit) else 1
        base *= CONTESTING if _contests(view, unit) else 1
        base *= GRAPPLING if any(ally.held_by == unit.id for ally in view.allies) else 1
    blind = state.frame is not None and unit.sight < float("inf")
    return base * (SLEEPING if unit.dormant else 1) * (CRIPPLED if blind else 1)


def _contests(view: AegisView, enemy: AegisUnit) -> bool:
    goals = (row.objective for row in view.open_objectives)
    return any(goal.kind is Goal.HOLD and is_inside(goal, enemy) for goal in goals)


def share(body: Body, odds: Odds) -> float:
    """Return how much of a target an attack takes: the chance to drop it, and some of the way there."""
    if not odds.damage:
        return odds.drop
    weights, each_hit, progress = (
        LOCATION_WEIGHTS.get(body.build, {Location.TORSO: 1}),
        odds.damage / odds.hit,
        0.0,
    )
    for location, chance in odds.locations:
        part = body[location]
        if left := part.first + part.second:
            progress += chance * weights.get(location, LIMB) * min(1, each_hit / left)
    return odds.drop + WOUNDING * max(0, progress - odds.drop)


def blast_share(body: Body, damage: float, drop: float) -> float:
    torso = body[Location.TORSO]
    return drop + WOUNDING * (1 - drop) * min(1, damage / max(1, torso.first + torso.second)) * 0.8


def repeated(share: float, times: int) -> float:
    """Return the share that several attacks take.

    A later one has less to take if the first drops the target.
    """
    return share * times * (1 - share * (times - 1) / (3 * times))
