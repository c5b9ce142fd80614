"""The Behemoth pushes on toward where it was pointed, and turns on what hurts it (SRD §19)."""

from game.aegis.bots.chimera.difficulty_numbers import BEHEMOTH_TURNS_ASIDE_WITHIN
from game.aegis.bots.navigation import enemy_cells, place_to_search
from game.aegis.bots.objective_tasks import destination
from game.aegis.commands import Steer, Swipe, Tread
from game.aegis.plans.ram_and_tread_plans import in_the_way, next_path
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command
from game.engine.match_config import Difficulty
from game.grid.cells import Cell, distance
from rules.aegis.chimera import behemoth
from rules.aegis.units.conditions import thresholds_crossed


def besiege(view: AegisView, memory: Memory, difficulty: Difficulty) -> Command | None:
    """With a place to make for, it turns on a foe only every other turn, so that nobody can stall it."""
    unit, foe = view.actor, _enemy_to_turn_on(view, BEHEMOTH_TURNS_ASIDE_WITHIN[difficulty])
    objective, pointed = _objective_cell(view, memory), bool(destination(view))
    swipes = [Swipe(enemy.footprint.cell) for enemy in view.enemies]
    worth = {each: _enemies_struck(view, each) for each in swipes if not view.objection(each)}
    swipe = max((each for each in worth if worth[each] > 0), key=worth.__getitem__, default=None)
    in_swipe_reach = foe is not None and distance(unit.footprint, foe.footprint) <= behemoth.swipe_metres(
        view.book, unit.state
    )
    may_turn_aside = memory.struck_in_round.get(unit.id) != view.round - 1
    if swipe and ((in_swipe_reach and may_turn_aside) or _is_blocked(view) or not pointed):
        memory.struck_in_round[unit.id] = view.round
        return swipe
    if tread := first_legal(view, Tread()):
        if unit.course and unit.course.goal != objective:
            memory.struck_in_round[unit.id] = view.round
        return tread
    turned_aside = memory.struck_in_round.get(unit.id) == view.round
    goal = foe.footprint.cell if foe and not (pointed and turned_aside) else objective
    return swipe or (None if unit.course and unit.course.goal == goal else Steer(goal))


def _is_blocked(view: AegisView) -> bool:
    """Return whether another Behemoth is in the way, which its tread won't move."""
    ahead = in_the_way(view.actor, next_path(view.book, view.actor)[:2], view.enemies)
    return any(behemoth.is_behemoth(each.state) for each in ahead)


def _enemy_to_turn_on(view: AegisView, metres: float) -> AegisUnit | None:
    unit = view.actor
    foe = next((enemy for enemy in view.enemies if enemy.id == unit.state.stance.grudge), None)
    vengeful = thresholds_crossed(view.book, unit.state.body) >= behemoth.VENGEFUL
    return foe if foe and vengeful and distance(unit.footprint, foe.footprint) <= metres else None


def _objective_cell(view: AegisView, memory: Memory) -> Cell:
    areas = [row.objective.area for row in view.open_objectives if row.objective.area]
    return areas[0].middle if areas else next(iter(enemy_cells(view)), None) or place_to_search(view, memory)


def _enemies_struck(view: AegisView, swipe: Swipe) -> int:
    return sum(victim.side != view.side and victim.able for victim in view.preview(swipe).victims)
