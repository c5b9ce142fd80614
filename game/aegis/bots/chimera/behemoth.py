"""The Behemoth's script (SRD §19): push on toward where it was pointed, and turn on what hurts it."""

from game.aegis.bots.navigation import place_to_search, quarry
from game.aegis.bots.objectives import destination
from game.aegis.commands import Steer, Swipe, Tread
from game.aegis.plans.impacts import in_the_way, next_path
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from game.grid.cells import Cell, distance
from rules.aegis.chimera import behemoth
from rules.aegis.health.conditions import thresholds_crossed

TURNS_ASIDE_WITHIN = {Difficulty.EASY: 35, Difficulty.NORMAL: 20, Difficulty.HARD: 12}
"""Metres from whatever last hurt it at which it forgets its errand."""


def besiege(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    unit, foe = view.actor, _tormentor(view, TURNS_ASIDE_WITHIN[difficulty])
    goal = foe.footprint.cell if foe else _errand(view, memory)
    swipes = [Swipe(enemy.footprint.cell) for enemy in view.enemies]
    worth = {each: _worth(view, each) for each in swipes if not view.objection(each)}
    swipe = max((each for each in worth if worth[each] > 0), key=worth.__getitem__, default=None)
    at_bay = foe is not None and distance(unit.footprint, foe.footprint) <= behemoth.swipe_metres(
        view.book, unit.state
    )
    if swipe and (at_bay or _barred(view) or not destination(view)):
        return swipe
    return (
        first_legal(view, Tread())
        or swipe
        or (None if unit.course and unit.course.goal == goal else Steer(goal))
    )


def _barred(view: AegisView) -> bool:
    """By another Behemoth, which its tread won't move."""
    ahead = in_the_way(view.actor, next_path(view.book, view.actor)[:2], view.enemies)
    return any(behemoth.is_behemoth(each.state) for each in ahead)


def _tormentor(view: AegisView, metres: float) -> AegisUnit | None:
    unit = view.actor
    foe = next((enemy for enemy in view.enemies if enemy.id == unit.state.stance.grudge), None)
    vengeful = thresholds_crossed(view.book, unit.state.body) >= behemoth.VENGEFUL
    return foe if foe and vengeful and distance(unit.footprint, foe.footprint) <= metres else None


def _errand(view: AegisView, memory: Memory) -> Cell:
    areas = [row.objective.area for row in view.errands if row.objective.area]
    return areas[0].middle if areas else next(iter(quarry(view)), None) or place_to_search(view, memory)


def _worth(view: AegisView, swipe: Swipe) -> int:
    return sum(victim.side != view.side and victim.able for victim in view.preview(swipe).victims)
