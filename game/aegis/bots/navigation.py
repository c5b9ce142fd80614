"""This module finds where to go, and the move that gets nearest."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.aegis.components import Charge
from game.aegis.plans.attack_plans import touches
from game.aegis.plans.move_plans import mobility
from game.aegis.plans.ram_and_tread_plans import next_path
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots import searching
from game.engine.bots.bot import Memory
from game.engine.commands import Move
from game.engine.components import Cloud, CloudKind
from game.engine.objective_progress import counts_for
from game.engine.routes import EFFORT_TOLL
from game.engine.scenario import Goal, Hazard
from game.grid.areas import Circle, blast_cells, cells_within
from game.grid.cells import Area, Cell, Footprint, distance
from game.grid.footing import burrowable_cells, occupancy, stopping_cells
from game.grid.line_of_sight import viewshed
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat import attack
from rules.aegis.health import contamination
from rules.aegis.movement.movement import Gait
from rules.aegis.terms import Attribute, BodyType
from rules.caches import bounded_cache
from rules.terms import Pace

Field = NDArray[np.float64]

CROWDING = 10
DEADLY, UNHEALTHY = 30, 4


def gait(view: AegisView, pace: Pace) -> Gait | None:
    """Return this pace's gait if it is allowed, or else the steadiest that is."""
    gaits = view.reach.gaits
    return next((each for each in gaits if each.pace is pace), gaits[0] if gaits else None)


def way_to(view: AegisView, goals: Iterable[Cell], avoiding: tuple[Circle, ...] = ()) -> Field:
    """Return the actor's metres from each cell to the nearest goal, keeping out of what it is `avoiding`."""
    unit = view.actor
    upright = replace(unit, state=unit.state.with_stance(prone=False)) if unit.prone else unit
    return _way_to(view.terrain.without_smoke, tuple(goals), mobility(view.book, upright), avoiding)


@bounded_cache(32)
def _way_to(
    terrain: Terrain, goals: tuple[Cell, ...], going: Mobility, avoiding: tuple[Circle, ...]
) -> Field:
    size = going.size
    touching = {(x - i, y - j) for x, y in goals for i in range(size) for j in range(size)}
    free = (
        burrowable_cells(terrain, size)
        if going.digs
        else stopping_cells(terrain.with_all_doors_open, size, going.tread)
    )
    starts = [(x, y) for x, y in touching if (x, y) in terrain and free[y, x]]
    barred = np.logical_or.reduce([each.cells(terrain, size) for each in avoiding]) if avoiding else None
    return distance_field(terrain, starts, going, toll=EFFORT_TOLL, barred=barred)


def hazard_cost(view: AegisView) -> Field:
    """Return the metres that it is worth going out of the way, not to end a turn in each cell."""
    if "hazard-cost" not in view.notes:
        field = _hazard_cost(view.terrain.without_smoke, *_dangers(view), view.actor.footprint.size)
        view.notes["hazard-cost"] = _with_behemoth_cost(view, field)
    cost: Field = view.notes["hazard-cost"]
    return cost


def _with_behemoth_cost(view: AegisView, field: Field) -> Field:
    size = view.actor.footprint.size
    for giant in (
        unit for unit in view.units.values() if unit.course and unit.able and unit.id != view.active
    ):
        path = next_path(view.book, giant)
        field = field + DEADLY * occupancy(view.terrain, map(giant.footprint.at, path), size)
        # A Frame nearly always dodges a swipe, and by standing near it draws the Behemoth off.
        if giant.side != view.side and not view.actor.state.frame:
            middle = Footprint(*map(int, giant.footprint.centre))
            reach = behemoth.swipe_metres(view.book, giant.state) + giant.footprint.size
            field = field + (DEADLY + reach - (gap := metres_from(view, middle, size))) * (gap <= reach)
    return field


def _dangers(view: AegisView) -> tuple[tuple[Cloud, ...], tuple[Hazard, ...], tuple[Charge, ...]]:
    state = view.actor.state
    if state.stance.burrowed:
        return (), (), ()
    feared = []
    if state.body.build is BodyType.FLESH and not view.actor.shut_in:
        feared.append(CloudKind.FIRE)
    if not state.character.form:
        feared.append(CloudKind.TREMOR)
    if not contamination.immunity(state, view.book.contaminants[contamination.ACID]):
        feared.append(CloudKind.CAUSTIC)
    sources = view.book.contaminants
    hazards = (
        zone
        for zone in view.scenario.hazards
        if sources[zone.source].every_round and not contamination.immunity(state, sources[zone.source])
    )
    return tuple(cloud for cloud in view.clouds if cloud.kind in feared), tuple(hazards), view.charges


@bounded_cache(16)
def _hazard_cost(
    terrain: Terrain,
    clouds: tuple[Cloud, ...],
    hazards: tuple[Hazard, ...],
    charges: tuple[Charge, ...],
    size: int,
) -> Field:
    areas = [(cloud.cells, DEADLY) for cloud in clouds]
    areas += [(blast_cells(terrain, charge.cell, charge.blast.radius), DEADLY) for charge in charges]
    areas += [
        (frozenset(cells_within(terrain, Footprint(*zone.at), zone.radius)), UNHEALTHY) for zone in hazards
    ]
    field = np.zeros((terrain.height, terrain.width))
    for cells, metres in areas:
        field += metres * occupancy(terrain, [Footprint(*cell) for cell in cells], size)
    return field


def best_move(view: AegisView, pace: Pace, ap: int, badness: Field) -> Move | None:
    """Return the move of at most `ap` to the least bad cell, if that is better than staying."""
    going, here = gait(view, pace), view.actor.footprint
    if going is None:
        return None
    badness = badness + hazard_cost(view)
    scores = np.where(view.reach.within(going, ap) & view.reach.stops, badness, np.inf)
    y, x = divmod(int(scores.argmin()), scores.shape[1])
    return Move((x, y), going.pace) if scores[y, x] < badness[here.y, here.x] else None


def shortest_useful_move(
    view: AegisView, pace: Pace, badness: Field, most_ap: int | None = None
) -> Move | None:
    """Return the shortest move that makes headway, so that the rest of the AP can answer what it finds."""
    most_ap = view.actor.state.turn.ap if most_ap is None else most_ap
    moves = (best_move(view, pace, ap, badness) for ap in range(1, most_ap + 1))
    return next(filter(None, moves), None)


def watchers_by_cell(view: AegisView) -> Field:
    """Return how many of the enemies in sight can see each cell."""
    eyes = np.zeros((view.terrain.height, view.terrain.width))
    for enemy in view.enemies:
        eyes += viewshed(view.terrain, enemy.footprint)
    return eyes


def metres_from(view: AegisView, place: Footprint, size: int = 1) -> Field:
    """Return the metres from the first cell of `place` to a footprint of `size` in each cell."""
    height, width = view.terrain.height, view.terrain.width
    return _metres_around(width, height, size)[height - place.y :, width - place.x :][:height, :width]


@bounded_cache(8)
def _metres_around(width: int, height: int, size: int) -> Field:
    """Return the metres from the middle of a field twice as wide and tall, which any other is a window on."""
    rows, columns = np.arange(-height, height)[:, None], np.arange(-width, width)
    return np.asarray(np.hypot(np.clip(0, columns, columns + size - 1), np.clip(0, rows, rows + size - 1)))


def closeness_cost(view: AegisView, metres: float) -> Field:
    """Return how far inside this distance of the nearest enemy each cell is, weighed heavily."""
    nearest = np.min([metres_from(view, enemy.footprint) for enemy in view.enemies], axis=0, initial=metres)
    return np.asarray(CROWDING * (metres - nearest))


def moves_into_reach(view: AegisView, victim: AegisUnit, ap: int) -> list[tuple[Move, int]]:
    """List each move of at most `ap` that ends within reach of a victim, at its steadiest pace, with its
    cost.
    """
    unit, at, reach = view.actor, victim.footprint, view.reach
    if ap < 0 or victim.shut_in or victim.burrowed or unit.burrowed:
        return []
    gaits, farthest = _short_of_sprint(tuple(reach.gaits), ap)
    if farthest < 0 or distance(unit.footprint, at) > farthest + 2 * (unit.footprint.size + 1):
        return []
    stops, beside = reach.stops, cells_beside(view, at)
    if not (cells := [(x, y) for x, y in beside if stops.item(y, x)]):
        return []
    metres, budget = reach.paths_to(cells, gaits, ap).metres, min(ap, unit.state.turn.ap)
    ways = {
        (x, y): [(each, efforts) for efforts, each in enumerate(metres[:, y, x].tolist()) if each <= farthest]
        for x, y in cells
    }
    found = []
    for going in gaits:
        for cell, options in list(ways.items()):
            if options and (cost := min([going.cost(*option) for option in options])) <= budget:
                found.append((Move(cell, going.pace), int(cost)))
                del ways[cell]
    return found


@bounded_cache(64)
def _short_of_sprint(gaits: tuple[Gait, ...], ap: int) -> tuple[list[Gait], float]:
    """Return the gaits after which an attack can be made, and the metres that `ap` covers at the fastest."""
    steady = [going for going in gaits if going.pace is not Pace.SPRINT]
    return steady, max([going.reach(ap) for going in steady], default=-1)


def cells_beside(view: AegisView, place: Footprint) -> list[Cell]:
    """Return the cells from which the actor would have a place within its reach."""
    _, _, size, height = view.actor.footprint
    return _cells_beside(view.book, view.terrain, size, height, place)


@bounded_cache(256)
def _cells_beside(book: Book, terrain: Terrain, size: int, height: float, place: Footprint) -> list[Cell]:
    around = Area(place.x, place.y, place.size, place.size).grown(size + 1)
    return [
        cell
        for cell in around.cells()
        if cell in terrain and touches(book, terrain, Footprint(*cell, size, height), place)
    ]


def prey(view: AegisView) -> list[AegisUnit]:
    """Return the enemies in sight that the actor would attack, the nearest first."""
    unit = view.actor
    derelicts = [each for each in view.units.values() if each.derelict and each.side != unit.side]
    parked = [each for each in derelicts if is_parked_convoy(view, each)]
    fair = [enemy for enemy in (*view.enemies, *parked) if not attack.spares(unit.state, enemy.state)]
    soft = [enemy for enemy in fair if not enemy.machine or _could_hurt(unit, enemy)]
    return sorted(soft or fair, key=lambda enemy: distance(unit.footprint, enemy.footprint))


def is_parked_convoy(view: AegisView, unit: AegisUnit) -> bool:
    """Return whether a unit is an empty vehicle that its side must get out, which makes it prey."""
    if not (unit.derelict and unit.able and unit.state.character.vehicle):
        return False
    objectives = (each for side in view.scenario.sides if side.id == unit.side for each in side.objectives)
    return any(each.kind is Goal.EXTRACT and each.target and counts_for(each, unit) for each in objectives)


def _could_hurt(unit: AegisUnit, machine: AegisUnit) -> bool:
    weapon = unit.state.loadout.in_hand.weapon
    most = weapon.base + weapon.die + unit.state[Attribute.STR] * weapon.melee
    most += weapon.penetration.dr if weapon.penetration else 0
    return most > min(part.dr for part in machine.state.body.parts)


def enemy_cells(view: AegisView) -> list[Cell]:
    """Return where enemies are, or failing that where they last were."""
    places = [unit.footprint for unit in prey(view)]
    places = places or [
        sighting.footprint for sighting in view.last_known if sighting.able and not sighting.burrowed
    ]
    return [place.cell for place in places]


def place_to_search(view: AegisView, memory: Memory) -> Cell:
    return searching.place_to_search(view, memory, partial(way_to, view))
