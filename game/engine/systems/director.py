"""This module plays a side's director, which in Ash & Aegis is Sovereign steering (SRD §19).

It reads only what its side perceives.
"""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.components import Signal, Standing, Steering, Thing, ThingKind
from game.engine.context import BattleContext
from game.engine.director_draws import draw_forces
from game.engine.events import Announced
from game.engine.scenario import Controller, Director, Force, Goal, Lure, Objective, Side, Wave
from game.engine.system import System, runs_on
from game.engine.triggers import BattlePhase
from game.grid.cells import COMPASS_POINTS, Cell, Footprint, compass_point
from game.grid.footing import fits

RUNNING_METRES = 18
STILL_METRES = 4
STILL_ROUNDS = 2
KEEPS_OFF = 15
"""Nothing is sent to an entrance within this many metres of a known enemy, if there is another."""


class Posture(Enum):
    """This is what the enemy is seen to be doing."""

    UNREMARKABLE = auto()
    SITTING_STILL = auto()
    GETTING_AWAY = auto()


class Reading(NamedTuple):
    posture: Posture
    places: dict[int, Cell]
    """This says where each enemy was seen in the last round."""
    goal: Objective | None = None
    """Those who are getting away are making for this."""


class DirectorSystem(System[BattleContext]):
    """This runs before the arrivals, which it draws and signals."""

    RUNS_BEFORE_BATTLE = True

    @runs_on(BattlePhase.MUSTER)
    def draw(self, context: BattleContext) -> None:
        for side in context.scenario.sides:
            if side.director:
                _store(
                    context, side, draw_forces(side.director, Random(f"{context.seed} director {side.id}"))
                )

    @runs_on(BattlePhase.ROUND_START)
    def direct(self, context: BattleContext) -> None:
        for side in context.scenario.sides:
            standing = context.sides.standing(side.id)
            if standing.steering and not standing.conceded:
                reading, steering = _watch(context, side, standing.steering)
                steering = _lay_lure(context, side, steering, reading)
                _store(context, side, _send_next_wave(context, side, steering, reading))
                _signal_waves(context, side)


def _store(context: BattleContext, side: Side, steering: Steering) -> None:
    context.world.change(context.sides[side.id], Standing, steering=steering)


def _watch(context: BattleContext, side: Side, steering: Steering) -> tuple[Reading, Steering]:
    """Compare where the enemy is with where it was a round ago."""
    known, now = context.fog.knowledge(side.id), context.field.clock.round
    seen = [unit for unit in context.units.on_field() if unit.id in known.seen and unit.able]
    lately = [each for each in known.sightings if each.able and each.round >= now - 1]
    places = {each.unit: each.footprint.cell for each in lately} | {
        each.id: each.footprint.cell for each in seen
    }
    sides = {each.unit: each.identity.side for each in lately} | {each.id: each.side for each in seen}
    moved = {id: math.dist(cell, places[id]) for id, cell in steering.watched if id in places}
    goals = [
        (row.side, row.objective)
        for row in context.scores.known_to(side.id)
        if row.side != side.id and row.open and row.objective.area
    ]
    holding = any(
        goal.kind is Goal.HOLD and goal.area and sides[id] == owner and goal.area.touches(Footprint(*cell))
        for owner, goal in goals
        for id, cell in places.items()
    )
    still = bool(moved) and max(moved.values()) <= STILL_METRES and not holding
    steering = replace(steering, watched=tuple(places.items()), still=steering.still + 1 if still else 0)
    runners = {sides[id] for id, metres in moved.items() if metres >= RUNNING_METRES}
    for owner, goal in goals:
        carrying = (
            each.dragging is not None or (goal.item and each.holding(goal.item))
            for each in seen
            if each.side == owner
        )
        if owner in runners or (goal.terms.leaving and any(carrying)):
            return Reading(Posture.GETTING_AWAY, places, goal), steering
    return Reading(
        Posture.SITTING_STILL if steering.still >= STILL_ROUNDS else Posture.UNREMARKABLE, places
    ), steering


def _lay_lure(context: BattleContext, side: Side, steering: Steering, reading: Reading) -> Steering:
    """Lay a lure at the exit that the enemy is making for, once for each exit."""
    goal = reading.goal
    if side.controller is not Controller.CHIMERA or not (goal and goal.area and goal.terms.leaving):
        return steering
    middle, terrain = goal.area.middle, context.field.terrain
    cells = [cell for cell in goal.area.cells() if fits(terrain, Footprint(*cell))]
    if middle in steering.lured or not cells:
        return steering
    lure = Lure(min(cells, key=lambda cell: math.dist(cell, middle)))
    context.world.create(Thing(ThingKind.LURE, lure.at, side.id, lure.radius))
    return replace(steering, lured=(*steering.lured, middle))


def _send_next_wave(context: BattleContext, side: Side, steering: Steering, reading: Reading) -> Steering:
    """Bring the next wave forward if the enemy gives cause, and point any that is due next round."""
    assert side.director is not None
    now, waves = context.field.clock.round, list(steering.waves)
    coming = [index for index, wave in enumerate(waves) if _round_of(wave) > now]
    if coming and reading.posture is not Posture.UNREMARKABLE:
        sooner = 0 if reading.posture is Posture.SITTING_STILL else _round_of(waves[coming[0]]) - 1
        waves[coming[0]] = replace(waves[coming[0]], round=max(now + 1, sooner))
        steering = replace(steering, still=0)
    for index in coming:
        if waves[index].round == now + 1:
            forces = (_pointed(side.director, each, reading) for each in waves[index].units)
            waves[index] = replace(waves[index], units=tuple(forces))
    return replace(steering, waves=tuple(waves))


def _round_of(wave: Wave) -> int:
    return wave.round or 0


def _pointed(director: Director, force: Force, reading: Reading) -> Force:
    """Return a force at the entrance that answers what the enemy is doing."""
    kind = next(each for each in director.units if each.force(force.at, force.count) == force)
    entrances = director.entrances_of(kind)

    def gap(cell: Cell) -> float:
        return min((math.dist(cell, each) for each in reading.places.values()), default=math.inf)

    clear = [cell for cell in entrances if gap(cell) > KEEPS_OFF] or [max(entrances, key=gap)]
    if reading.goal and (area := reading.goal.area):
        return replace(force, at=min(clear, key=lambda cell: math.dist(cell, area.middle)))
    if reading.posture is Posture.SITTING_STILL:
        return replace(force, at=min(clear, key=gap))
    return (
        force
        if force.at in clear
        else replace(force, at=min(clear, key=lambda cell: math.dist(cell, force.at)))
    )


def _signal_waves(context: BattleContext, side: Side) -> None:
    """Signal each wave that is due next round, or whose objective has been met."""
    standing, now = context.sides.standing(side.id), context.field.clock.round
    assert standing.steering is not None
    met = {row.objective.id for row in context.scores.actual() if row.met}
    signals = [each for each in standing.steering.signals if each.round >= now - 1]
    sent = {*standing.waves_arrived, *(each.wave for each in signals)}
    for number, wave in enumerate(context.sides.with_drawn_forces(side).waves, 1):
        if number not in sent and (0 < _round_of(wave) <= now + 1 or wave.after in met):
            cells = list(dict.fromkeys(force.at for force in wave.units))
            signals += [Signal(side.id, cell, now + 1, number) for cell in cells]
            _announce(context, side, wave.warning, cells)
    _store(context, side, replace(standing.steering, signals=tuple(signals)))


def _announce(context: BattleContext, side: Side, warning: str, cells: Sequence[Cell]) -> None:
    """Tell each side the directions, as they lie from its own units."""
    opening, due = warning or f"{side.title}: more are coming.", context.field.clock.round + 1
    for index, listener in enumerate(sorted(context.sides, key=lambda each: each == side.id)):
        ways = " and the ".join(dict.fromkeys(_directions(context, listener, cells)))
        event = Announced(f"{opening} They arrive in round {due}, from the {ways}.")
        if index:
            context.log.retell(event, [listener])
        else:
            context.log.emit_to(event, [listener])


def _directions(context: BattleContext, listener: str, cells: Sequence[Cell]) -> Iterator[str]:
    terrain = context.field.terrain
    own = [unit.footprint.cell for unit in context.units.on_field() if unit.side == listener and unit.able]
    x, y = map(fmean, zip(*own, strict=True)) if own else (terrain.width / 2, terrain.height / 2)
    return (COMPASS_POINTS[compass_point((x, y), cell)] for cell in cells)
