"""This module places a side's units in its zone: together, and unseen if they can be."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Area, Cell, Footprint
from game.grid.connected_ground import ON_FOOT, playable_ground, starting_cells
from game.grid.footing import occupancy
from game.grid.line_of_sight import sees, viewshed
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Mask, Terrain
from game.grid.zones import DeploymentZone, sample_viewers
from rules.caches import bounded_cache

SPACING = 2
"""This many cells are left free between units, so that one grenade doesn't catch a whole squad."""
MAX_GAP, EXTRA_GAP_TO_HIDE = 5, 3
"""A unit starts within the first's metres on foot of an ally, or the second's more to stay unseen."""
CELLS_TRIED = 40
FORMATIONS_TRIED = 4
"""This many parts of a zone are tried, in looking for one that hides a whole side."""


def place_units(
    terrain: Terrain,
    zone: DeploymentZone,
    units: Sequence[tuple[Footprint, Mobility]],
    rivals: Sequence[DeploymentZone],
    enemies: Sequence[Footprint],
) -> list[Footprint | None]:
    """Return a place wholly inside the zone for each unit, or None for one that has no room.

    Each is a short walk from another, and among such places it is unseen by `enemies` if it can be.
    """
    rows, columns = np.indices((terrain.height, terrain.width))
    watchers = sum((_viewer_counts(terrain, rival.area) for rival in rivals), np.zeros_like(rows))
    cell_cost = np.hypot(columns - zone.heart[0], rows - zone.heart[1])
    cell_cost += zone.area.width * watchers
    starts = _rooms(terrain, zone.area, sum(shape.size**2 for shape, _ in units))
    tried = []
    for _ in range(FORMATIONS_TRIED):
        places = _place_together(terrain, zone.area, units, enemies, cell_cost, starts)
        taken = [place for place in places if place]
        seen = sum(sees(terrain, place, enemy) for place in taken for enemy in enemies)
        overlooked = sum(watchers[place.y, place.x] for place in taken)
        faults = places.count(None), seen, overlooked
        tried.append((faults, places))
        starts = starts & ~occupancy(terrain, map(_with_spacing, taken))
        if not any(faults) or not starts.any():
            break
    return min(tried, key=lambda each: each[0])[1]


def _place_together(
    terrain: Terrain,
    area: Area,
    units: Sequence[tuple[Footprint, Mobility]],
    enemies: Sequence[Footprint],
    cell_cost: NDArray[np.float64],
    starts: Mask,
) -> list[Footprint | None]:
    """Place one unit among `starts` if it can be, and each of the rest near those before it."""
    x, y, width, height = area
    rows, columns = np.indices(cell_cost.shape)
    places: list[Footprint | None] = [None] * len(units)
    taken: list[Footprint] = []
    # Those with the least ground to choose from choose first.
    for index in sorted(range(len(units)), key=lambda each: starting_cells(terrain, units[each][1]).sum()):
        shape, mobility = units[index]
        size = shape.size
        inside = (columns >= x) & (columns + size <= x + width) & (rows >= y) & (rows + size <= y + height)
        free = starting_cells(terrain, mobility) & ~occupancy(terrain, taken, size) & inside
        detour = _detours(terrain, taken, size) if taken else np.where(starts, 0.0, np.inf)
        least = detour[free].min(initial=np.inf)
        near, farther = detour <= least, (detour > least) & (detour <= least + EXTRA_GAP_TO_HIDE)
        crowded = occupancy(terrain, map(_with_spacing, taken), size)
        straggle = np.hypot(columns - taken[0].x, rows - taken[0].y) / 2 if taken else 0
        cost = cell_cost + straggle + width / 2 * crowded
        options = [shape.at(cell) for each in (near, farther) for cell in _cheapest(free & each, cost)]
        if options:
            unseen = (each for each in options if not any(sees(terrain, each, enemy) for enemy in enemies))
            places[index] = place = next(unseen, options[0])
            taken.append(place)
    return places


def _cheapest(mask: Mask, cost: NDArray[np.float64]) -> list[Cell]:
    rows, columns = np.nonzero(mask)
    best = np.argsort(cost[mask], kind="stable")[:CELLS_TRIED]
    return [(int(x), int(y)) for x, y in zip(columns[best], rows[best], strict=True)]


def _detours(terrain: Terrain, taken: Sequence[Footprint], size: int) -> NDArray[np.float64]:
    """Return the metres by which each cell is too far on foot from the units that are already placed."""
    # The toll puts the other side of a door or a low wall out of reach.
    cells = [cell for place in taken for cell in place.cells()]
    walk = distance_field(terrain, cells, ON_FOOT, toll=MAX_GAP + EXTRA_GAP_TO_HIDE)
    return np.maximum(walk - (MAX_GAP + size - 1), 0)


@bounded_cache(16)
def _rooms(terrain: Terrain, area: Area, cells: int) -> Mask:
    """Return the parts of an area that have so many cells, with no wall or door to divide them."""
    x, y, width, height = area
    barred = np.ones((terrain.height, terrain.width), np.bool_)
    barred[y : y + height, x : x + width] = False
    for column, row in terrain.doors:
        barred[row, column] = True
    left = playable_ground(terrain, ON_FOOT) & ~barred
    rooms = np.zeros_like(left)
    while left.sum() >= max(cells, 1):
        row, column = divmod(int(left.argmax()), terrain.width)
        found = left & np.isfinite(distance_field(terrain, [(column, row)], ON_FOOT, barred=barred))
        left &= ~found
        if found.sum() >= cells:
            rooms |= found
    return rooms


def _with_spacing(place: Footprint) -> Footprint:
    return Footprint(place.x - SPACING, place.y - SPACING, place.size + 2 * SPACING)


@bounded_cache(16)
def _viewer_counts(terrain: Terrain, area: Area) -> NDArray[np.int64]:
    """Count how many of an area's lookouts see each cell."""
    return np.asarray(np.sum([viewshed(terrain, each) for each in sample_viewers(terrain, area)], axis=0))
