"""Where to go, and the move that gets nearest."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.battle.commands import Move
from game.battle.plans.attack import within_reach
from game.battle.plans.reach import mobility
from game.battle.unit import Unit
from game.battle.view import View
from game.bots.bot import Memory
from game.grid.cells import Area, Cell, Footprint, distance
from game.grid.footing import room
from game.grid.paths import Mobility, distance_field
from game.grid.sight import viewshed
from game.grid.terrain import Terrain
from rules.aegis.movement import Gait
from rules.aegis.terms import Pace

Field = NDArray[np.float64]

EFFORT_TOLL = 7
"""The detour, in metres, that is worth taking to spare a vault or a door."""
SEARCHED_WITHIN = 6
CROWDING = 10


def gait(view: View, pace: Pace) -> Gait | None:
    """This pace if it is open, or else the steadiest that is."""
    gaits = view.reach.gaits
    return next((each for each in gaits if each.pace is pace), gaits[0] if gaits else None)


def way_to(view: View, goals: Iterable[Cell]) -> Field:
    """Metres from each cell to the nearest goal, for the actor."""
    upright = replace(view.actor, state=view.actor.state.with_stance(prone=False))
    return _way_to(view.terrain, tuple(goals), mobility(view.book, upright))


@lru_cache(32)
def _way_to(terrain: Terrain, goals: tuple[Cell, ...], going: Mobility) -> Field:
    size = going.size
    touching = {(x - i, y - j) for x, y in goals for i in range(size) for j in range(size)}
    free = room(terrain.with_open_doors(terrain.doors), size)
    return distance_field(
        terrain, [(x, y) for x, y in touching if (x, y) in terrain and free[y, x]], going, toll=EFFORT_TOLL
    )


def best_move(view: View, pace: Pace, ap: int, badness: Field) -> Move | None:
    """The move of at most `ap` to the least bad cell, if that is better than staying."""
    going, here = gait(view, pace), view.actor.footprint
    if going is None:
        return None
    scores = np.where(view.reach.within(going, ap) & view.reach.stops, badness, np.inf)
    y, x = divmod(int(scores.argmin()), scores.shape[1])
    return Move((x, y), going.pace) if scores[y, x] < badness[here.y, here.x] else None


def stride(view: View, pace: Pace, badness: Field) -> Move | None:
    """The shortest move that makes headway, so that the rest of the AP can answer what it finds."""
    moves = (best_move(view, pace, ap, badness) for ap in range(1, view.actor.state.turn.ap + 1))
    return next(filter(None, moves), None)


def watched(view: View) -> Field:
    """How many of the enemies in sight can see each cell."""
    eyes = np.zeros((view.terrain.height, view.terrain.width))
    for enemy in view.enemies:
        eyes += viewshed(view.terrain, enemy.footprint)
    return eyes


def metres_from(view: View, place: Footprint) -> Field:
    rows, columns = np.indices((view.terrain.height, view.terrain.width))
    return np.asarray(np.hypot(columns - place.x, rows - place.y))


def crowding(view: View, metres: float) -> Field:
    """How far inside this distance of the nearest enemy each cell is, weighed heavily."""
    nearest = np.min([metres_from(view, enemy.footprint) for enemy in view.enemies], axis=0, initial=metres)
    return np.asarray(CROWDING * (metres - nearest))


def pounces(view: View, prey: Unit, ap: int) -> list[tuple[Move, int]]:
    """Each move of at most `ap` that ends within reach of the prey, at its steadiest pace, with its cost."""
    unit, at = view.actor, prey.footprint
    margin = unit.footprint.size + 1
    around = Area(at.x - margin, at.y - margin, at.size + 2 * margin, at.size + 2 * margin)
    cells = [
        cell
        for cell in around.cells()
        if cell in view.terrain
        and within_reach(view.book, view.terrain, replace(unit, footprint=unit.footprint.at(cell)), prey)
    ]
    found: dict[Cell, tuple[Move, int]] = {}
    for going in view.reach.gaits:
        if going.pace is not Pace.SPRINT:
            costs = view.reach.costs(going)
            for x, y in cells:
                if costs[y, x] <= ap:
                    found.setdefault((x, y), (Move((x, y), going.pace), int(costs[y, x])))
    return list(found.values())


def quarry(view: View) -> list[Cell]:
    """Where enemies are, or failing that where they last were."""
    places = [unit.footprint for unit in view.enemies]
    places = places or [sighting.footprint for sighting in view.last_known if sighting.able]
    return [place.cell for place in places]


def place_to_search(view: View, memory: Memory) -> Cell:
    """The side's hunting grounds in turn, then its enemies' objectives, then anywhere."""
    assert view.side is not None
    places = [*view.scenario.side(view.side).hunt]
    places += [
        row.objective.area.middle for row in view.objectives if row.side != view.side and row.objective.area
    ]

    def done(cell: Cell) -> bool:
        here = view.actor.footprint
        near = any(distance(ally.footprint, Footprint(*cell)) <= SEARCHED_WITHIN for ally in view.allies)
        return near or not np.isfinite(way_to(view, [cell])[here.y, here.x])

    while memory.places_searched < len(places):
        if not done(places[memory.places_searched]):
            return places[memory.places_searched]
        memory.places_searched += 1
    if memory.wander is None or done(memory.wander):
        rows, columns = np.nonzero(
            np.isfinite(way_to(view, [view.actor.footprint.cell])) & view.terrain.standable
        )
        index = memory.dice.roll(len(rows)) - 1
        memory.wander = int(columns[index]), int(rows[index])
    return memory.wander
