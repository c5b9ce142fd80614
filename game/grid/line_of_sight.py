"""This module traces sight and cover in three dimensions.

One integer ray serves every question here, so sight is mutual, is the same when the map is turned or
mirrored, and the fog always agrees with a line.
"""

import math
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import PERSON_HEIGHT, Area, Cell, Footprint
from game.grid.horizon import DOUBTFUL, PASSES, STOPPED, Verdicts, classify_rays
from game.grid.jit import bare_kernel
from game.grid.terrain import (
    GROUND,
    LEAN,
    LINTEL,
    PASSAGE,
    SIDES,
    SILL,
    SMOKE,
    TOP,
    Layers,
    Mask,
    Terrain,
    decimetres,
)
from game.grid.tiles import Passage
from rules.caches import bounded_cache

SHELTER = 2
"""Something must be within this many metres of a unit to give it cover."""
POINT_BLANK = 3
"""From within this many metres, only what is on the line itself gives cover."""
_FAR = 1 << 30
_EASY = Passage.DIFFICULT.value
_NO_VERDICTS: Verdicts = np.zeros((0, 0, 0), np.uint8)

_Figure = tuple[int, int, int, int]
"""This is a footprint with its eye height in decimetres."""


class SightLine(IntEnum):
    """This says how much of a target can be seen."""

    CLEAR = 0
    LOWER_HALF_HIDDEN = 1
    LEANING = 2
    BLOCKED = 3


_LINES = tuple(SightLine)


@bounded_cache(1024)
def line(terrain: Terrain, viewer: Footprint, target: Footprint) -> SightLine:
    return _LINES[
        _line(terrain.layers, _figure(viewer), _figure(target), _limits(terrain), True, _NO_VERDICTS)
    ]


@bounded_cache(4096)
def sees(terrain: Terrain, a: Footprint, b: Footprint) -> bool:
    return (
        _line(terrain.layers, _figure(a), _figure(b), _limits(terrain), False, _NO_VERDICTS)
        != SightLine.BLOCKED
    )


def through_smoke(terrain: Terrain, a: Footprint, b: Footprint) -> bool:
    """Return whether every line between two who see each other has smoke on it."""
    return (
        bool(terrain.smoke)
        and _line(terrain.layers, _figure(a), _figure(b), (_FAR, -1), False, _NO_VERDICTS)
        == SightLine.BLOCKED
    )


def blast_line(terrain: Terrain, origin: Cell, cell: Cell) -> SightLine:
    """Return how exposed a cell is to a blast: as to an eye there, with no leaning, in any light."""
    layers, eye = terrain.layers, decimetres(PERSON_HEIGHT)
    (ax, ay), (bx, by) = origin, cell
    az, ground = int(layers[ay, ax, GROUND]) + eye, int(layers[by, bx, GROUND])
    if not _ray_passes(layers, ax, ay, az, bx, by, ground + eye, _FAR, False):
        return SightLine.BLOCKED
    bare = _ray_passes(layers, ax, ay, az, bx, by, ground + eye // 4, SHELTER * SHELTER, False)
    return SightLine.CLEAR if bare else SightLine.LOWER_HALF_HIDDEN


@bounded_cache(128)
def viewshed(terrain: Terrain, viewer: Footprint) -> Mask:
    """Return the cells in which a standing person would be seen."""
    lines = _trace(terrain, viewer, Area(0, 0, terrain.width, terrain.height), with_cover=False)
    return np.asarray(lines != SightLine.BLOCKED.value)


def exposure(terrain: Terrain, viewer: Footprint, area: Area) -> NDArray[np.uint8]:
    """Return the SightLine to a person in each cell of an area. Cells outside it read as blocked."""
    return _trace(terrain, viewer, area, with_cover=True)


@bounded_cache(256)
def sheltered(terrain: Terrain, footprint: Footprint) -> bool:
    """Return whether anything stands near enough to hide a unit's lower half from some direction."""
    x, y, size, height = footprint
    knee = terrain.layers[y, x, GROUND] + decimetres(height) // 4
    around = terrain.layers[
        max(0, y - SHELTER) : y + size + SHELTER, max(0, x - SHELTER) : x + size + SHELTER
    ]
    rows, columns = np.nonzero(around[..., TOP] > knee)
    columns, rows = columns + max(0, x - SHELTER), rows + max(0, y - SHELTER)
    dx, dy = columns - columns.clip(x, x + size - 1), rows - rows.clip(y, y + size - 1)
    return bool((dx * dx + dy * dy <= SHELTER * SHELTER).any())


def _trace(terrain: Terrain, viewer: Footprint, area: Area, with_cover: bool) -> NDArray[np.uint8]:
    lines = np.full((terrain.height, terrain.width), SightLine.BLOCKED.value, np.uint8)
    (x, y, size, height), limits = _figure(viewer), _limits(terrain)
    reach = math.isqrt(limits[0])
    left, right = max(0, area.x, x - reach), min(terrain.width, area.x + area.width, x + size + reach)
    top, bottom = max(0, area.y, y - reach), min(terrain.height, area.y + area.height, y + size + reach)
    if left >= right or top >= bottom:
        return lines
    eyes: list[Cell | None] = list(viewer.cells())
    if size == 1 and (leans := int(terrain.layers[y, x, LEAN])):
        eyes += [(x + dx, y + dy) if leans >> 2 * side & 3 else None for side, (dx, dy) in enumerate(SIDES)]
    # Either end may lean out by a cell.
    west, east = max(0, min(left, x) - 1), min(terrain.width, max(right, x + size) + 1)
    north, south = max(0, min(top, y) - 1), min(terrain.height, max(bottom, y + size) + 1)
    verdicts = classify_rays(terrain, eyes, height, Area(west, north, east - west, south - north))
    best, edges = verdicts.max(axis=0) if len(eyes) > 1 else verdicts[0], (left, top, right, bottom)
    _fill_lines(
        terrain.layers,
        (x, y, size, height),
        _figure(Footprint(0, 0)),
        limits,
        with_cover,
        verdicts,
        best,
        edges,
        lines,
    )
    return lines


@bounded_cache(1024)
def _figure(footprint: Footprint) -> _Figure:
    return footprint[0], footprint[1], footprint[2], decimetres(footprint[3])


@bounded_cache(16)
def _limits(terrain: Terrain) -> tuple[int, int]:
    """Return the squares of the longest line, and of the longest through smoke."""
    longest = _FAR if terrain.sight_range is None else int(terrain.sight_range**2)
    return longest, int(terrain.smoke_range**2) if terrain.smoke else _FAR


@bare_kernel
def _blocks(layers: Layers, x: int, y: int, low: int, high: int, scale: int) -> bool:
    if low >= layers[y, x, TOP] * scale:
        return False
    return bool(low < layers[y, x, SILL] * scale or high >= layers[y, x, LINTEL] * scale)


@bare_kernel
def _ray_passes(
    layers: Layers, ax: int, ay: int, az: int, bx: int, by: int, bz: int, near: int, smoke_blocks: bool
) -> bool:
    """Return whether a ray passes every cell between two others that is within √near of the second.

    If it is `smoke_blocks`, smoke stops it too. A ray for cover is walked only near its end.
    """
    if smoke_blocks and layers[ay, ax, SMOKE]:
        return False
    dx, dy = abs(bx - ax), abs(by - ay)
    sx, sy = (1 if bx > ax else -1), (1 if by > ay else -1)
    # The ray is `scale` long, which puts every crossing of a cell's edge on a whole number.
    column, row = 2 * max(dy, 1), 2 * max(dx, 1)
    scale = column * row // 2
    next_x, next_y = (column // 2 if dx else _FAR), (row // 2 if dy else _FAR)
    x, y = ax, ay
    if near == SHELTER * SHELTER and max(dx, dy) > SHELTER + 1:
        skipped = (max(dx, dy) - SHELTER - 1) * (column if dx >= dy else row)
        columns, rows = (skipped + column // 2) // column * (dx > 0), (skipped + row // 2) // row * (dy > 0)
        x, y, next_x, next_y = x + sx * columns, y + sy * rows, next_x + column * columns, next_y + row * rows
    while x != bx or y != by:
        z_in = az * scale + (bz - az) * min(next_x, next_y)
        across, down = next_x <= next_y, next_y <= next_x
        # Through a corner, the ray is stopped only if the cells on both sides would stop it.
        if (
            across
            and down
            and min((x + sx - bx) ** 2 + (y - by) ** 2, (x - bx) ** 2 + (y + sy - by) ** 2) <= near
            and _blocks(layers, x + sx, y, z_in, z_in, scale)
            and _blocks(layers, x, y + sy, z_in, z_in, scale)
        ):
            return False
        if across:
            x += sx
            next_x += column
        if down:
            y += sy
            next_y += row
        if smoke_blocks and layers[y, x, SMOKE]:
            return False
        z_out = az * scale + (bz - az) * min(next_x, next_y)
        if 0 < (x - bx) ** 2 + (y - by) ** 2 <= near and _blocks(
            layers, x, y, min(z_in, z_out), max(z_in, z_out), scale
        ):
            return False
    return True


@bare_kernel
def _tucks_in(layers: Layers, ax: int, ay: int, az: int, bx: int, by: int, knee: int) -> bool:
    """Return whether a person is against something that stands within 60° of the way to a viewer."""
    dx, dy = ax - bx, ay - by
    scale = max(abs(dx), abs(dy))
    if dx * dx + dy * dy <= POINT_BLANK * POINT_BLANK:
        return False
    z = knee * scale + az - knee
    return (3 * dx * dx >= dy * dy and _blocks(layers, bx + (1 if dx > 0 else -1), by, z, z, scale)) or (
        3 * dy * dy >= dx * dx and _blocks(layers, bx, by + (1 if dy > 0 else -1), z, z, scale)
    )


@bare_kernel
def _eye(layers: Layers, who: _Figure, other: _Figure, index: int) -> tuple[int, int]:
    """Return the index-th cell that a figure can look from, or (-1, -1): its own cells, then its leans."""
    x, y, size, _ = who
    if index < size * size:
        return x + index % size, y + index // size
    dx, dy = SIDES[index - 1]
    toward = 2 * (other[1] - y) + other[2] - 1 if dx else 2 * (other[0] - x) + other[2] - 1
    if toward and layers[y, x, LEAN] >> (2 * (index - 1) + (toward < 0)) & 1:
        return x + dx, y + dy
    return -1, -1


@bare_kernel
def _eye_count(layers: Layers, who: _Figure) -> int:
    return 1 + len(SIDES) if who[2] == 1 and layers[who[1], who[0], LEAN] else who[2] * who[2]


@bare_kernel
def _line(
    layers: Layers, a: _Figure, b: _Figure, limits: tuple[int, int], with_cover: bool, verdicts: Verdicts
) -> int:
    dx = max(0, a[0] - b[0] - b[2] + 1, b[0] - a[0] - a[2] + 1)
    dy = max(0, a[1] - b[1] - b[2] + 1, b[1] - a[1] - a[2] + 1)
    best = SightLine.BLOCKED.value
    anywhere = (dx + dy + 2 * (a[2] + b[2])) ** 2
    if dx * dx + dy * dy > limits[0]:
        return best
    smoke_blocks = dx * dx + dy * dy > limits[1]
    for j in range(_eye_count(layers, b)):
        bx, by = _eye(layers, b, a, j)
        leaning = j >= b[2] * b[2]
        if bx < 0 or (leaning and best != SightLine.BLOCKED.value):
            continue
        ground = int(layers[by, bx, GROUND])
        for i in range(_eye_count(layers, a)):
            ax, ay = _eye(layers, a, b, i)
            if ax < 0:
                continue
            az = layers[ay, ax, GROUND] + a[3]
            verdict = verdicts[i, by, bx] if len(verdicts) else DOUBTFUL
            if verdict == STOPPED or (
                verdict == DOUBTFUL
                and not _ray_passes(layers, ax, ay, az, bx, by, ground + b[3], anywhere, smoke_blocks)
            ):
                continue
            if leaning:
                return SightLine.LEANING.value
            knee = ground + b[3] // 4
            if not with_cover or (
                _ray_passes(layers, ax, ay, az, bx, by, knee, SHELTER * SHELTER, smoke_blocks)
                and not (b[2] == 1 and _tucks_in(layers, ax, ay, az, bx, by, knee))
            ):
                return SightLine.CLEAR.value
            best = SightLine.LOWER_HALF_HIDDEN.value
    return best


@bare_kernel
def _fill_lines(
    layers: Layers,
    viewer: _Figure,
    person: _Figure,
    limits: tuple[int, int],
    with_cover: bool,
    verdicts: Verdicts,
    best: NDArray[np.uint8],
    edges: tuple[int, int, int, int],
    lines: NDArray[np.uint8],
) -> None:
    """Fill `lines`, given the `best` verdict on each cell.

    Without cover, only cells to stand in are filled.
    """
    plain = not with_cover and limits[0] == _FAR
    for y in range(np.uint32(edges[1]), np.uint32(edges[3])):
        for x in range(np.uint32(edges[0]), np.uint32(edges[2])):
            verdict, leans = best[y, x], layers[y, x, LEAN]
            if verdict == STOPPED and not (leans and _reaches_a_lean(best, x, y, leans)):
                continue
            if not with_cover and layers[y, x, PASSAGE] > _EASY:
                continue
            if plain and (verdicts[0, y, x] if viewer[2] == 1 else verdict) == PASSES:
                lines[y, x] = SightLine.CLEAR.value
            else:
                target: Any = np.int64(x), np.int64(y), person[2], person[3]
                lines[y, x] = _line(layers, viewer, target, limits, with_cover, verdicts)


@bare_kernel
def _reaches_a_lean(best: NDArray[np.uint8], x: int, y: int, leans: int) -> bool:
    """Return whether a ray may reach any cell that can be leant into from this one."""
    return bool(
        (leans & 0x03 and best[y, x + 1])
        or (leans & 0x0C and best[y, x - 1])
        or (leans & 0x30 and best[y + 1, x])
        or (leans & 0xC0 and best[y - 1, x])
    )


def lines_between(
    terrain: Terrain, one: Footprint, other: Footprint, cells: NDArray[np.int64], from_one: bool = True
) -> NDArray[np.uint8]:
    """Return the SightLine between one figure and another at each of some cells, from either end."""
    lines = np.empty(len(cells), np.uint8)
    figures = _figure(one), _figure(other)
    _lines_between(terrain.layers, *figures, _limits(terrain), cells, from_one, _NO_VERDICTS, lines)
    return lines


@bare_kernel
def _lines_between(
    layers: Layers,
    one: _Figure,
    other: _Figure,
    limits: tuple[int, int],
    cells: NDArray[np.int64],
    from_one: bool,
    verdicts: Verdicts,
    lines: NDArray[np.uint8],
) -> None:
    for index in range(len(cells)):
        there = (cells[index, 0], cells[index, 1], other[2], other[3])
        viewer, target = (one, there) if from_one else (there, one)
        lines[index] = _line(layers, viewer, target, limits, True, verdicts)
