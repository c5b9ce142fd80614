"""This module makes a contract's map, and finds each place on it by the walk from the sites."""

import math
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.contracts.tables import Story
from game.grid.cells import Area, Cell
from game.grid.footing import Locomotion, burrowable_cells, standable_cells, stopping_cells
from game.grid.generation.generate import generate_with_sites
from game.grid.generation.recipe import MapRecipe
from game.grid.maps import Map
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Mask, Terrain

WIDTHS, HEIGHTS = (76, 90), (54, 64)
EFFORT_METRES = 7
START_METRES = 13, 20
EXIT_METRES = 20, 28
ENTRANCE_METRES = 28, 40
LONGEST_BETWEEN_SITES = 36
KEEP_OFF_START, KEEP_OFF_EXIT = 25, 14
ENTRANCES, LEAST_ENTRANCES, ENTRANCES_APART = 6, 4, 12
OPEN_SQUARE = 5
"""The start and the exit are squares of open ground, this many metres across."""
LARGE_BEAST = Mobility(2, vaults=False)
VEHICLE = Mobility(3, vaults=False, tread=Locomotion.WHEELS)


class _NoRoom(Exception):
    """The map has nowhere for one of the places."""


class Ground(NamedTuple):
    map: Map
    sites: list[Area]
    start: Area
    exit: Area
    """A vehicle can drive from the start to each site, and on to this."""
    entrances: tuple[Cell, ...]
    """Any Chimera but a Behemoth can walk from each of these to the first site, or dig in there."""


def compose_ground(story: Story, name: str, draws: Random) -> Ground:
    """Return a map that is built round a story's sites. One that has no room for a place is drawn again."""
    landscape = draws.choice(story.landscapes)
    while True:
        recipe = MapRecipe(landscape, draws.randint(*WIDTHS), draws.randint(*HEIGHTS), draws.getrandbits(32))
        map, sites = generate_with_sites(recipe, story.sites)
        with suppress(_NoRoom):
            return _find_places(replace(map, name=name, zones=()), sites, draws)


def _find_places(map: Map, sites: list[Area], draws: Random) -> Ground:
    terrain = Terrain.of(map)
    first, last = (distance_field(terrain, [each.middle], VEHICLE) for each in (sites[0], sites[-1]))
    if first[sites[-1].middle[::-1]] > LONGEST_BETWEEN_SITES:
        raise _NoRoom
    open_ground = standable_cells(terrain, OPEN_SQUARE) & stopping_cells(terrain, OPEN_SQUARE, VEHICLE.tread)
    apart = [_straight_metres(terrain, each.grown(-2).middle) > START_METRES[0] - 2 for each in sites]
    start = _pick(open_ground & _within(first, START_METRES) & np.all(apart, axis=0), draws)
    from_start = _straight_metres(terrain, start)
    exits = open_ground & _within(last, EXIT_METRES) & np.all(apart, axis=0)
    exit = _pick(exits & (from_start > EXIT_METRES[0]), draws)

    on_foot = distance_field(terrain, [each.middle for each in sites], LARGE_BEAST, toll=EFFORT_METRES)
    free = standable_cells(terrain, 3) & burrowable_cells(terrain, 2) & _within(on_foot, ENTRANCE_METRES)
    free &= (from_start > KEEP_OFF_START) & (_straight_metres(terrain, exit) > KEEP_OFF_EXIT)
    entrances: list[Cell] = []
    while free.any() and len(entrances) < ENTRANCES:
        entrances.append(_pick(free, draws))
        free &= _straight_metres(terrain, entrances[-1]) > ENTRANCES_APART
    if len(entrances) < LEAST_ENTRANCES:
        raise _NoRoom
    squares = (Area(*each, OPEN_SQUARE, OPEN_SQUARE) for each in (start, exit))
    return Ground(map, sites, next(squares), next(squares), tuple(entrances))


def _within(metres: NDArray[np.float64], span: tuple[int, int]) -> Mask:
    return np.asarray((span[0] <= metres) & (metres <= span[1]))


def _straight_metres(terrain: Terrain, cell: Cell) -> NDArray[np.float64]:
    rows, columns = np.indices((terrain.height, terrain.width))
    return np.asarray(np.hypot(columns - cell[0], rows - cell[1]))


def _pick(cells: Mask, draws: Random) -> Cell:
    rows, columns = np.nonzero(cells)
    if not len(rows):
        raise _NoRoom
    index = math.floor(draws.random() * len(rows))
    return int(columns[index]), int(rows[index])
