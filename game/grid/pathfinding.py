"""This module finds shortest paths.

It counts metres and, apart from them, efforts: vaults, climbs and doors.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import Cell, Footprint
from game.grid.footing import Locomotion, burrowable_cells, occupancy, passage_under
from game.grid.jit import bare_kernel
from game.grid.terrain import GROUND, STEP, Mask, Terrain, decimetres
from game.grid.tiles import Passage
from rules.caches import bounded_cache

# Whole numbers keep ties exact; 577 / 408 is √2 to two parts in a million.
METRE, DIAGONAL = 408, 577
_UNREACHED = np.iinfo(np.int32).max
_INDEX_BITS = 24
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)]).clip(0).astype(np.uint8)
_QUEUES = 6
"""A step is straight, diagonal or tolled, and each is over easy or difficult ground."""
_NOTHING = np.iinfo(np.int64).max
HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Mobility(NamedTuple):
    """This says how something gets over the ground."""

    size: int = 1
    vaults: bool = True
    climb: float = 0
    """This is the greatest rise or drop that it can take with an effort, in metres."""
    difficult: int = 1
    """Each metre of difficult ground counts as this many."""
    digs: bool = False
    """It goes under everything but rock and water."""
    tread: Locomotion = Locomotion.FEET


class PathStep(NamedTuple):
    cell: Cell
    metres: float
    efforts: int


@dataclass(frozen=True, eq=False)
class PathField:
    """This holds the way to every cell in reach, once for each number of efforts."""

    metres: NDArray[np.float64]
    """This is indexed by efforts, row and column.

    It is infinite out of reach, or if fewer efforts do as well.
    """
    _parents: NDArray[np.int32]
    """This is set only for what is in reach."""

    def path(self, cell: Cell, efforts: int = 0) -> list[Cell]:
        """Return the cells from the start to a cell that is in reach, both included."""
        height, width = self.metres.shape[1:]
        index = (efforts * height + cell[1]) * width + cell[0]
        cells = []
        while index >= 0:
            cells.append((index % width, index // width % height))
            index = -1 if self.metres.item(index) == math.inf else self._parents.item(index)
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
    """Return paths from `start` of at most `limit` metres and `efforts` efforts."""
    taken = occupancy(terrain, blocked, mobility.size)
    return _field(
        terrain, [start], mobility, limit, efforts + 1, -1, taken if within is None else taken | ~within
    )


def distance_field(
    terrain: Terrain,
    goals: Iterable[Cell],
    mobility: Mobility,
    *,
    toll: float = 0,
    barred: Mask | None = None,
) -> NDArray[np.float64]:
    """Return the metres on foot from the nearest goal to each cell, an effort counting as `toll` metres."""
    return np.asarray(tolled_paths(terrain, goals, mobility, toll=toll, barred=barred).metres[0])


def tolled_paths(
    terrain: Terrain,
    starts: Iterable[Cell],
    mobility: Mobility,
    *,
    toll: float,
    limit: float = math.inf,
    barred: Mask | None = None,
) -> PathField:
    """Return paths with any number of efforts, each of which counts as `toll` metres."""
    taken = occupancy(terrain, ()) if barred is None else barred
    return _field(terrain, starts, mobility, limit, 1, round(toll * METRE), taken)


def step(terrain: Terrain, start: Cell, end: Cell, mobility: Mobility) -> PathStep | None:
    """Return one step to a neighbouring cell, or None if the terrain forbids it."""
    heading = HEADINGS.index((end[0] - start[0], end[1] - start[1]))
    cost = int(_step_costs(terrain.without_smoke, mobility)[start[1], start[0], heading])
    return PathStep(end, abs(cost) / METRE, int(cost < 0)) if cost else None


@bounded_cache(16)
def _step_costs(terrain: Terrain, mobility: Mobility) -> NDArray[np.int16]:
    """Return each step's cost by row, column and heading: 0 if there is none, negated for an effort."""
    passage, level = passage_under(terrain, mobility.size, mobility.tread), terrain.layers[..., GROUND]
    if mobility.digs:
        passage = np.where(burrowable_cells(terrain, mobility.size), Passage.OPEN, Passage.BLOCKED).astype(
            np.int16
        )
    if mobility.digs or mobility.tread is Locomotion.FLATTENS:
        level = np.zeros_like(level)
    passage = np.pad(passage.astype(np.int8), 1, constant_values=Passage.BLOCKED)
    level = np.pad(level, 1)

    def toward(grid: NDArray[Any], dx: int, dy: int) -> NDArray[Any]:
        return grid[1 + dy : 1 + dy + terrain.height, 1 + dx : 1 + dx + terrain.width]

    # Numpy would widen a whole grid to compare it with an enum.
    easy, rough = passage <= Passage.DIFFICULT.value, passage == Passage.DIFFICULT.value
    passable = passage < (Passage.BLOCKED if mobility.vaults else Passage.VAULT).value
    slowness = 1 + rough * np.int16(mobility.difficult - 1)
    steps = np.empty((terrain.height, terrain.width, len(HEADINGS)), np.int16)
    for heading, (dx, dy) in enumerate(HEADINGS):
        start, end = toward(level, 0, 0), toward(level, dx, dy)
        rise = abs(end - start)
        effort = ~toward(easy, dx, dy) | (rise > STEP)
        possible = toward(passable, dx, dy) & (rise <= max(STEP, decimetres(mobility.climb)))
        if dx and dy:
            possible &= ~effort
            highest = np.maximum(start, end) + STEP
            for side in ((0, 0), (dx, 0), (0, dy)):
                possible &= toward(easy, *side) & (toward(level, *side) <= highest)
        cost = toward(slowness, dx, dy) * (DIAGONAL if dx and dy else METRE) * possible
        steps[..., heading] = np.negative(cost, out=cost, where=effort)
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
    width, area = terrain.width, terrain.width * terrain.height
    indices = np.array(sorted({y * width + x for x, y in starts}), np.int64)
    budget = round(min(limit * METRE, _UNREACHED - 1))
    metres, parents = np.empty((depth, terrain.height, width)), np.empty(depth * area, np.int32)
    costs = np.empty_like(parents)
    metres.fill(math.inf)
    costs.fill(_UNREACHED)
    # A cell in reach joins each queue at most once a plane.
    in_reach = min(area, len(indices) * (2 * max(0, budget // METRE) + 1) ** 2)
    _search(
        _step_costs(terrain.without_smoke, mobility).reshape(-1, len(HEADINGS)),
        taken.ravel(),
        _offsets(width),
        indices,
        budget,
        toll,
        costs,
        metres.ravel(),
        parents,
        np.empty((_QUEUES, depth * in_reach + 1), np.int64),
        np.zeros((2, _QUEUES), np.int64),
    )
    return PathField(metres, parents)


@bounded_cache(16)
def _offsets(width: int) -> NDArray[np.int64]:
    """Return, by heading, the flat offsets of the next cell and of the two that a diagonal passes between."""
    return np.array([(dy * width + dx, dx, dy * width) for dx, dy in HEADINGS], np.int64)


@bare_kernel
def _search(
    steps: NDArray[np.int16],
    taken: Mask,
    offsets: NDArray[np.int64],
    starts: NDArray[np.int64],
    budget: int,
    toll: int,
    costs: NDArray[np.int32],
    metres: NDArray[np.float64],
    parents: NDArray[np.int32],
    queues: NDArray[np.int64],
    ends: NDArray[np.int64],
) -> None:
    """Run Dijkstra's search. An effort leads to the next plane of `costs`, or with a toll costs that instead.

    Cells are settled by cost and then by index. Steps of one cost arrive almost in that order, so a queue for
    each cost does the work of a heap. `ends` has the head and the tail of each. An entry packs a cost, an
    index and, in three bits, its queue.
    """
    # Unsigned indices spare numba its check for negative ones.
    area = len(taken)
    for queue in range(_QUEUES):
        queues[queue, 0] = _NOTHING
    for slot in range(len(starts)):
        costs[starts[slot]], parents[starts[slot]] = 0, -1
        queues[0, slot], queues[0, slot + 1] = starts[slot] << 3, _NOTHING
    ends[1, 0] = len(starts)
    while True:
        entry = _NOTHING
        for queue in range(_QUEUES):
            head = queues[queue, np.uint64(ends[0, queue])]
            entry = min(entry, head)
        if entry == _NOTHING:
            return
        ends[0, entry & 7] += 1
        cost, index = entry >> _INDEX_BITS + 3, entry >> 3 & (1 << _INDEX_BITS) - 1
        if cost > costs[np.uint64(index)]:
            continue
        metres[np.uint64(index)] = cost / METRE
        cell = index if index < area else index % area
        # Few neighbours are worth a look. Finding them without a branch spares the processor's guesses.
        hopeful = 0
        for heading in range(len(HEADINGS)):
            stride = steps[np.uint64(cell), heading]
            there = costs[np.uint64(index + offsets[heading, 0] * (stride != 0))]
            hopeful |= ((stride < 0) | (cost + stride < there)) << heading
        while hopeful:
            heading, hopeful = _LOWEST_BIT[np.uint64(hopeful)], hopeful & (hopeful - 1)
            stride = steps[np.uint64(cell), heading]
            to_cost, to_index = cost + abs(stride), index + offsets[heading, 0]
            if stride < 0:
                to_cost, to_index = (to_cost, to_index + area) if toll < 0 else (to_cost + toll, to_index)
                if to_index >= len(costs) or costs[to_index] <= to_cost:
                    continue
            diagonal = heading >= len(HEADINGS) // 2
            ahead = taken[np.uint64(cell + offsets[heading, 0])]
            beside = (
                taken[np.uint64(cell + offsets[heading, 1])] | taken[np.uint64(cell + offsets[heading, 2])]
            )
            if (to_cost > budget) | ahead | (diagonal & beside):
                continue
            fewer = to_index - area
            while fewer >= 0 and costs[fewer] > to_cost:
                fewer -= area
            if fewer >= 0:
                continue
            costs[np.uint64(to_index)], parents[np.uint64(to_index)] = to_cost, index
            queue = 2 * (1 if diagonal else 2 if stride < 0 and toll > 0 else 0) + (abs(stride) > DIAGONAL)
            entry, slot = (to_cost << _INDEX_BITS | to_index) << 3 | queue, ends[1, queue]
            queues[queue, np.uint64(slot + 1)], ends[1, queue] = _NOTHING, slot + 1
            while slot and queues[queue, np.uint64(slot - 1)] > entry:
                queues[queue, np.uint64(slot)] = queues[queue, np.uint64(slot - 1)]
                slot -= 1
            queues[queue, np.uint64(slot)] = entry
