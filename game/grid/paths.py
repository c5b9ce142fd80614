"""Shortest paths, counting metres and, apart from them, the efforts: vaults, climbs and doors."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Cell, Footprint
from game.grid.compiled import kernel
from game.grid.footing import Tread, footing, occupancy, tunnels
from game.grid.terrain import GROUND, STEP, Mask, Terrain, decimetres
from game.grid.tiles import Passage

# Whole numbers keep ties exact; 577 / 408 is √2 to two parts in a million.
METRE, DIAGONAL = 408, 577
_UNREACHED = np.iinfo(np.int32).max
_INDEX_BITS = 24
HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Mobility(NamedTuple):
    """How something gets over the ground."""

    size: int = 1
    vaults: bool = True
    climb: float = 0
    """The greatest rise or drop that it can take with an effort, in metres."""
    difficult: int = 1
    """How many metres each metre of difficult ground counts as."""
    digs: bool = False
    """Goes under everything but rock and water."""
    tread: Tread = Tread.FEET


class Step(NamedTuple):
    cell: Cell
    metres: float
    efforts: int


@dataclass(frozen=True, eq=False)
class PathField:
    """The way to every cell in reach, once for each number of efforts."""

    _costs: NDArray[np.int32]
    _parents: NDArray[np.int32]

    @cached_property
    def metres(self) -> NDArray[np.float64]:
        """Indexed by efforts, row and column. Infinite if out of reach, or fewer efforts do as well."""
        return np.where(self._costs == _UNREACHED, np.inf, self._costs / METRE)

    def path(self, cell: Cell, efforts: int = 0) -> list[Cell]:
        """From the start to a cell that is in reach, both included."""
        height, width = self._costs.shape[1:]
        index = (efforts * height + cell[1]) * width + cell[0]
        cells = []
        while index >= 0:
            cells.append((index % width, index // width % height))
            index = int(self._parents[index])
        return cells[::-1]


def path_field(
    terrain: Terrain,
    start: Cell,
    mobility: Mobility,
    *,
    limit: float = math.inf,
    efforts: int = 0,
    blocked: Iterable[Footprint] = (),
    within: Mask | None = None,
) -> PathField:
    """Paths from `start` of at most `limit` metres and `efforts` efforts."""
    taken = occupancy(terrain, blocked, mobility.size)
    return _field(
        terrain, [start], mobility, limit, efforts + 1, -1, taken if within is None else taken | ~within
    )


def distance_field(
    terrain: Terrain, goals: Iterable[Cell], mobility: Mobility, *, toll: float = 0
) -> NDArray[np.float64]:
    """Metres on foot from the nearest goal to each cell, an effort counting as `toll` metres."""
    field = _field(terrain, goals, mobility, math.inf, 1, round(toll * METRE), occupancy(terrain, ()))
    return np.asarray(field.metres[0])


def step(terrain: Terrain, start: Cell, end: Cell, mobility: Mobility) -> Step | None:
    """One step to a neighbouring cell, or None if the terrain forbids it."""
    heading = HEADINGS.index((end[0] - start[0], end[1] - start[1]))
    cost = int(_steps(terrain.clear_air, mobility)[start[1], start[0], heading])
    return Step(end, abs(cost) / METRE, int(cost < 0)) if cost else None


@lru_cache(16)
def _steps(terrain: Terrain, mobility: Mobility) -> NDArray[np.int16]:
    """The cost of a step by row, column and heading: 0 if there is none, negated if it is an effort."""
    passage, level = footing(terrain, mobility.size, mobility.tread), terrain.layers[..., GROUND]
    if mobility.digs:
        passage = np.where(tunnels(terrain, mobility.size), Passage.OPEN, Passage.BLOCKED).astype(np.int16)
    if mobility.digs or mobility.tread is Tread.FLATTENS:
        level = np.zeros_like(level)
    passage, level = np.pad(passage, 1, constant_values=Passage.BLOCKED), np.pad(level, 1)

    def toward(grid: NDArray[np.int16], dx: int, dy: int) -> NDArray[np.int16]:
        return grid[1 + dy : 1 + dy + terrain.height, 1 + dx : 1 + dx + terrain.width]

    steps = np.zeros((terrain.height, terrain.width, len(HEADINGS)), np.int16)
    for heading, (dx, dy) in enumerate(HEADINGS):
        there, start, end = toward(passage, dx, dy), toward(level, 0, 0), toward(level, dx, dy)
        effort = (there > Passage.DIFFICULT) | (abs(end - start) > STEP)
        possible = there < (Passage.BLOCKED if mobility.vaults else Passage.VAULT)
        possible &= abs(end - start) <= max(STEP, decimetres(mobility.climb))
        if dx and dy:
            possible &= ~effort
            for side in ((0, 0), (dx, 0), (0, dy)):
                possible &= toward(passage, *side) <= Passage.DIFFICULT
                possible &= toward(level, *side) <= np.maximum(start, end) + STEP
        cost = (DIAGONAL if dx and dy else METRE) * np.where(
            there == Passage.DIFFICULT, mobility.difficult, 1
        )
        steps[..., heading] = np.where(effort, -cost, cost) * possible
    return steps


def _field(
    terrain: Terrain,
    starts: Iterable[Cell],
    mobility: Mobility,
    limit: float,
    depth: int,
    toll: int,
    taken: Mask,
) -> PathField:
    costs = np.full((depth, terrain.height, terrain.width), _UNREACHED, np.int32)
    parents = np.full(costs.size, -1, np.int32)
    indices = np.array([y * terrain.width + x for x, y in starts], np.int64)
    budget = round(min(limit * METRE, _UNREACHED - 1))
    _search(_steps(terrain.clear_air, mobility), taken, indices, budget, toll, costs, parents)
    return PathField(costs, parents)


@kernel
def _push(heap: NDArray[np.int64], length: int, entry: int) -> int:
    """Numba has heapq, but takes seconds longer to compile it, on the game's first run."""
    slot = length
    while slot and heap[(slot - 1) // 2] > entry:
        heap[slot] = heap[(slot - 1) // 2]
        slot = (slot - 1) // 2
    heap[slot] = entry
    return length + 1


@kernel
def _pop(heap: NDArray[np.int64], length: int) -> int:
    least, last, slot, child = heap[0], heap[length - 1], 0, 1
    while child < length - 1:
        child += child + 1 < length - 1 and heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[slot] = heap[child]
        slot, child = child, 2 * child + 1
    heap[slot] = last
    return int(least)


@kernel
def _search(
    steps: NDArray[np.int16],
    taken: Mask,
    starts: NDArray[np.int64],
    budget: int,
    toll: int,
    costs: NDArray[np.int32],
    parents: NDArray[np.int32],
) -> None:
    """Dijkstra's search. An effort leads to the next plane of `costs`, or with a toll costs that instead."""
    depth, height, width = costs.shape
    # Each cell is settled once a plane, and pushes at most its eight neighbours.
    queue, length = np.empty(len(starts) + len(HEADINGS) * costs.size, np.int64), 0
    for start in starts:
        costs[0, start // width, start % width] = 0
        length = _push(queue, length, start)
    while length:
        entry, length = _pop(queue, length), length - 1
        cost, index = entry >> _INDEX_BITS, entry & ((1 << _INDEX_BITS) - 1)
        plane, y, x = index // (width * height), index // width % height, index % width
        if cost > costs[plane, y, x]:
            continue
        for heading, (dx, dy) in enumerate(HEADINGS):
            stride = steps[y, x, heading]
            if not stride or taken[y + dy, x + dx] or (dx and dy and (taken[y, x + dx] or taken[y + dy, x])):
                continue
            effort = int(stride < 0)
            to_plane = plane + effort if toll < 0 else 0
            to_cost = cost + abs(stride) + effort * max(toll, 0)
            if to_plane >= depth or to_cost > budget:
                continue
            for fewer in range(to_plane + 1):
                if costs[fewer, y + dy, x + dx] <= to_cost:
                    break
            else:
                to_index = (to_plane * height + y + dy) * width + x + dx
                costs[to_plane, y + dy, x + dx] = to_cost
                parents[to_index] = index
                length = _push(queue, length, to_cost << _INDEX_BITS | to_index)
