"""This module scores each cell for the objective, and for keeping the squad together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.aegis.bots.healing_and_rearming import patients
from game.aegis.bots.navigation import Field, enemy_cells, hazard_cost, place_to_search, way_to
from game.aegis.bots.objective_tasks import destination, is_bearer
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.candidate_cells import Cells, Scores, by_cover, metres
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.bots.personality import Personality
from game.engine.objective_progress import counts_for, holds
from game.engine.scenario import Goal
from game.grid.cells import Area, Cell, Footprint, distance
from rules.aegis.chimera.behemoth import is_behemoth

HAZARD_WEIGHT = 0.02
"""It would give this share of itself for each metre that a hazard is worth going round."""
ALARM = 2
BEARER_HASTE = 3
"""It hurries this many times more with what an objective wants brought out."""
TRESPASS = 60
"""Being in a territory sets it back by this many metres."""
LAST_ROUND_HASTE = 3
"""It hurries this many times more in the last round than in the first."""
CLOSE_COMPANY = 10
CATCHES_UP = 25
"""A friend who has still to move is counted on to make up this many metres."""
GIVEN_UP = 70
"""Nobody waits for a friend who is this many metres behind."""
BLAST_APART = 4
SHELTER = 2
RELIEF_WITHIN = 20
ARRIVING = 0.5
SHORT_OF_ROUNDS = 3
"""With no round to spare, holding its ground matters this many times more."""
URGENCY = {1: 5, 2: 1.5}
"""The key is the rounds that a side has still to hold."""


class Destination(NamedTuple):
    way: Field
    pull: float
    """Each metre of the way is worth this much."""


def choose_destination(view: AegisView, personality: Personality, memory: Memory) -> Destination:
    late = 1 + (LAST_ROUND_HASTE - 1) * view.round / view.scenario.rounds
    if goal := patients(view) or destination(view, escorting=False):
        return Destination(
            _safe_way(view, goal),
            personality.haste * late * (BEARER_HASTE if is_bearer(view) else _alarm(view)),
        )
    giants = [each for each in view.enemies if is_behemoth(each.state)]
    frames = [ally.footprint.cell for ally in view.allies if ally.state.frame and ally.acts]
    if frames and giants and giants == view.enemies and not (view.actor.machine or view.actor.aboard):
        # Small arms are no use against a Behemoth, and its escorts will come for the Frames.
        return Destination(np.maximum(way_to(view, frames), CLOSE_COMPANY), personality.pursuit)
    melee = view.actor.state.loadout.in_hand.weapon.melee
    pull = personality.pursuit if view.enemies and not melee else personality.haste
    return Destination(way_to(view, enemy_cells(view) or [place_to_search(view, memory)]), pull * late)


def _alarm(view: AegisView) -> float:
    """Return how many times more it hurries, with an enemy about to win by holding ground unopposed."""
    threats = (
        URGENCY.get(row.need - row.have, 1)
        for row in view.objectives
        if row.side != view.side and row.open and row.objective.kind is Goal.HOLD and row.have
        if (area := row.objective.area)
        and not any(ally.threat and area.touches(ally.footprint) for ally in view.allies)
    )
    return ALARM * max(threats, default=1 / ALARM)


def _safe_way(view: AegisView, goal: list[Cell]) -> Field:
    """Return the way round each Warden's territory, unless the goal is in it or there is no other way."""
    direct, here = way_to(view, goal), view.actor.footprint
    grounds = (home.circle for home in view.homes if home.territory)
    shunned = tuple(each for each in grounds if not any(each.holds(Footprint(*cell)) for cell in goal))
    if not shunned:
        return direct
    detour = way_to(view, goal, shunned)
    outside = not any(each.holds(here) for each in shunned)
    if outside and not np.isfinite(detour[here.y, here.x]):
        return direct
    return np.where(np.isfinite(detour), detour, direct + TRESPASS)


def position_scores(
    view: AegisView, personality: Personality, heading: Destination, cells: Cells, grenades: bool
) -> Scores:
    """Score each cell against staying put."""
    unit, (xs, ys) = view.actor, cells.T
    size, onward = unit.footprint.size, heading.way[ys, xs]
    scores = -HAZARD_WEIGHT * damage_value.worth(view, unit) * hazard_cost(view)[ys, xs] + SHELTER * by_cover(
        view.terrain, cells
    ) * (size == 1)
    if np.isfinite(onward[0]):
        scores -= heading.pull * np.minimum(onward, onward[0] + 100)
    friends = [ally for ally in view.allies if ally.acts and ally.mover != unit.mover]
    if friends and size == 1:
        gaps = np.array([metres(cells, ally.footprint, size) for ally in friends])
        # Straying is only ever ahead: one who is behind must be free to catch up.
        ahead = onward < min(heading.way[ally.footprint.y, ally.footprint.x] for ally in friends)
        scores -= personality.company * np.maximum(0, gaps.min(axis=0) - CLOSE_COMPANY) * ahead
        scores -= (
            personality.loyalty
            * heading.pull
            * np.maximum(0, _nearest_allowed(view, heading, friends) - onward)
        )
        scores -= personality.spacing * (gaps <= BLAST_APART).sum(axis=0) * grenades
    return np.asarray(scores - scores[0])


def _nearest_allowed(view: AegisView, heading: Destination, friends: list[AegisUnit]) -> float:
    """Return how near to the goal it may go without leaving a friend behind."""
    here, marks = view.actor.footprint, [0.0]
    for ally in friends:
        behind, dragging = (
            heading.way[ally.footprint.y, ally.footprint.x],
            ally.state.stance.dragging is not None,
        )
        slow = dragging or ally.held_by is not None
        on_foot = ally.footprint.size == 1 and not ally.aboard
        if on_foot and np.isfinite(behind) and (dragging or behind < heading.way[here.y, here.x] + GIVEN_UP):
            marks.append(behind - CLOSE_COMPANY - CATCHES_UP * (ally.id in view.waiting and not slow))
    return max(marks)


def holding_scores(view: AegisView, personality: Personality, cells: Cells) -> Scores:
    """Score each cell for standing unhidden on an objective's ground."""
    size, (xs, ys), scores = view.actor.footprint.size, cells.T, np.zeros(len(cells))
    for area, importance in _objective_areas(view):
        across = (area.x - size < xs) & (xs < area.x + area.width)
        scores += (
            personality.holding * importance * (across & (area.y - size < ys) & (ys < area.y + area.height))
        )
    return scores


def is_ground_at_stake(view: AegisView) -> bool:
    """Return whether any side has ground to hold, for which the hidden don't count."""
    return any(row.objective.kind is Goal.HOLD and row.open for row in view.objectives)


def _objective_areas(view: AegisView) -> Iterator[tuple[Area, float]]:
    """Yield each area that is to be held or reached, with how much it matters that the actor is in it."""
    enemies = [each.footprint for each in view.enemies if each.acts]
    enemies += [each.footprint for each in view.last_known if each.able and each.round >= view.round - 1]
    for row in view.objectives:
        if not row.open or not (area := row.objective.area):
            continue
        arrives = row.objective.kind in (Goal.REACH, Goal.EXTRACT) and counts_for(row.objective, view.actor)
        if row.side == view.side and (arrives or (row.objective.terms.leaving and is_bearer(view))):
            yield area, ARRIVING
        if row.objective.kind is not Goal.HOLD or (
            row.side == view.side and not holds(row.objective, view.actor)
        ):
            continue
        others = [ally for ally in view.allies if ally.threat and ally.mover != view.actor.mover]
        others = [ally for ally in others if row.side != view.side or holds(row.objective, ally)]
        manned = sum(area.touches(ally.footprint) and not ally.hidden for ally in others)
        # One who has moved can stay. One who is still to move can take the actor's place.
        relief = any(
            ally.id in view.waiting and distance(ally.footprint, Footprint(*area.middle)) < RELIEF_WITHIN
            for ally in others
        )
        contested = any(map(area.touches, enemies))
        near = any(distance(enemy, Footprint(*area.middle)) < RELIEF_WITHIN for enemy in enemies)
        urgency = URGENCY.get(row.need - row.have, 1)
        if row.side == view.side:
            spare = view.scenario.rounds - view.round + 1 - (row.need - row.have)
            urgency = max(urgency, 1 + SHORT_OF_ROUNDS / (1 + max(0, spare)))
        importance = (
            urgency * (0.3 if contested else 1)
            if row.side == view.side
            else urgency * (1 if contested else 0.5 * near)
        )
        yield area, importance * 0.25**manned * (0.4 if relief else 1)
