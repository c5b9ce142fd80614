"""This module finds room on the map for units. It needs no battle, so the loader of scenarios can use it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.scenario import Force, Setup, arrival_order
from game.engine.unit_loader import UnitLoader
from game.grid.cells import Cell, Footprint
from game.grid.footing import Locomotion, burrowable_cells, occupancy, standable_cells, stopping_cells
from game.grid.maps import MAX_HEIGHT
from game.grid.terrain import Mask, Terrain
from rules.caches import bounded_cache

SHORT_WALK = 40


class Unplaced(NamedTuple):
    """This is a starting force that has no room for some of its units."""

    side: int
    """This is the side's index in the scenario's `sides`."""
    force: int
    """This is the force's index in that side's `units`."""
    lacking: int
    """This says how many of its units have no room. A machine's crew are not counted."""


def unplaced_forces(setup: Setup, loader: UnitLoader, beyond_walls: bool = False) -> list[Unplaced]:
    """List the starting forces that a battle would find no room for, in the order of the scenario.

    With `beyond_walls`, list only those that the whole map has no room for.
    """
    book, terrain = loader.book, Terrain.of(setup.map)
    forces = {
        (side_index, force_index): force
        for side_index, side in enumerate(setup.scenario.sides)
        for force_index, force in sorted(enumerate(side.units), key=lambda each: arrival_order(each[1]))
    }
    if _surely_fit(terrain, loader, setup, forces.values(), beyond_walls):
        return []
    taken: list[Footprint] = []
    unplaced = []
    for indices, force in forces.items():
        listing = setup.listing(force.unit)
        wanted = force.footprint(book, listing)
        places = list(places_for(terrain, force, wanted, loader.locomotion(listing), taken, beyond_walls))
        taken += places
        if len(places) < force.count:
            unplaced.append(Unplaced(*indices, force.count - len(places)))
    return sorted(unplaced)


def _surely_fit(
    terrain: Terrain, loader: UnitLoader, setup: Setup, forces: Iterable[Force], beyond_walls: bool
) -> bool:
    """Say whether each unit has more places open to it than those before it could block.

    Most scenarios pass, and are spared the search for paths, which has to be compiled.
    """
    placed: list[tuple[int, int]] = []
    for force in forces:
        listing = setup.listing(force.unit)
        size = force.footprint(loader.book, listing).size
        others = [*placed, (size, force.count - 1)]
        blocked = sum(count * (size + other - 1) ** 2 for other, count in others)
        ground = _ground_for(terrain, force, size, loader.locomotion(listing))
        if (
            np.count_nonzero(ground if beyond_walls else ground & _a_short_walk_from(terrain, force.at))
            <= blocked
        ):
            return False
        placed.append((size, force.count))
    return True


def _a_short_walk_from(terrain: Terrain, start: Cell) -> Mask:
    """Return the cells within a few steps of one, going round whatever can't be stood on."""
    ground = standable_cells(terrain, 1)
    reached = np.zeros_like(ground)
    reached[start[1], start[0]] = True
    for _ in range(SHORT_WALK):
        padded = np.pad(reached, 1)
        reached |= ground & (padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2])
    return reached


def places_for(
    terrain: Terrain,
    force: Force,
    wanted: Footprint,
    locomotion: Locomotion,
    taken: Iterable[Footprint],
    beyond_walls: bool = False,
) -> Iterator[Footprint]:
    """Yield a place for each unit of a force, for as many as there is room.

    None is walled off from where the force is due, unless it is burrowed or `beyond_walls` is set.
    """
    free = _ground_for(terrain, force, wanted.size, locomotion) & ~occupancy(terrain, taken, wanted.size)
    for _ in range(force.count):
        if not beyond_walls and not force.burrowed and not free[wanted.y, wanted.x]:
            free &= _reachable_from(terrain, wanted.cell)
        place = nearest_of(terrain, wanted, free)
        if place is None:
            return
        yield place
        free &= ~occupancy(terrain, [place], wanted.size)


def _ground_for(terrain: Terrain, force: Force, size: int, locomotion: Locomotion) -> Mask:
    """Return the cells in which one of a force's units could start if nobody else were there."""
    if force.burrowed:
        return standable_cells(terrain, size) & burrowable_cells(terrain, size)
    if locomotion is Locomotion.WHEELS:
        return stopping_cells(terrain, size, Locomotion.WHEELS)
    return standable_cells(terrain, size)


def nearest_of(terrain: Terrain, wanted: Footprint, free: Mask) -> Footprint | None:
    """Return the free place that is nearest on foot, or failing that in a straight line, if there is one."""
    if not free.any():
        return None
    x, y = wanted.cell
    if not free[y, x]:
        rows, columns = np.nonzero(free)
        on_foot = _walking_distances(terrain, wanted.cell, wanted.size)[rows, columns]
        best = np.lexsort((np.hypot(columns - x, rows - y), on_foot))[0]
        x, y = int(columns[best]), int(rows[best])
    return wanted.at((x, y))


@bounded_cache(8)
def _reachable_from(terrain: Terrain, start: Cell) -> Mask:
    """Return the cells that a person could get to from a cell, by doors, vaults and climbs."""
    from game.grid.pathfinding import Mobility, distance_field

    return np.asarray(np.isfinite(distance_field(terrain, [start], Mobility(climb=MAX_HEIGHT))))


@bounded_cache(8)
def _walking_distances(terrain: Terrain, start: Cell, size: int) -> NDArray[np.float64]:
    # Imported here, so that loading a scenario doesn't wait for numba.
    from game.grid.pathfinding import Mobility, distance_field

    return distance_field(terrain, [start], Mobility(size, vaults=False))
