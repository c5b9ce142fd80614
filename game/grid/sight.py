"""Sight and cover, traced in three dimensions.

One integer ray serves every question here, so sight is mutual, is the same when the map is turned or
mirrored, and the fog always agrees with a line.
"""

import math
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import PERSON_HEIGHT, Area, Cell, Footprint
from game.grid.compiled import kernel
from game.grid.terrain import GROUND, LEAN, LINTEL, SIDES, SILL, SMOKE, TOP, Layers, Mask, Terrain, decimetres

SHELTER = 2
"""How near to a unit, in metres, something must be to give it cover."""
_FAR = 1 << 30
_UNTRACED = 255
_BLOCK = 4

_Figure = tuple[int, int, int, int]
"""A footprint with its eye height in decimetres."""


class Line(IntEnum):
    """How much of a target can be seen."""

    CLEAR = 0
    LOWER_HALF_HIDDEN = 1
    LEANING = 2
    BLOCKED = 3


_LINES = tuple(Line)


@lru_cache(1024)
def line(terrain: Terrain, viewer: Footprint, target: Footprint) -> Line:
    return _LINES[_line(terrain.layers, _figure(viewer), _figure(target), _limits(terrain), True)]


@lru_cache(4096)
def sees(terrain: Terrain, a: Footprint, b: Footprint) -> bool:
    return _line(terrain.layers, _figure(a), _figure(b), _limits(terrain), False) != Line.BLOCKED


def through_smoke(terrain: Terrain, a: Footprint, b: Footprint) -> bool:
    """For two that see each other: whether every line between them has smoke on it."""
    return (
        bool(terrain.smoke)
        and _line(terrain.layers, _figure(a), _figure(b), (_FAR, -1), False) == Line.BLOCKED
    )


def blast_line(terrain: Terrain, origin: Cell, cell: Cell) -> Line:
    """How a cell lies to a blast: as it would to an eye there, with no leaning, and whatever the light."""
    layers, eye = terrain.layers, decimetres(PERSON_HEIGHT)
    (ax, ay), (bx, by) = origin, cell
    az, ground = int(layers[ay, ax, GROUND]) + eye, int(layers[by, bx, GROUND])
    if not _clear(layers, ax, ay, az, bx, by, ground + eye, _FAR, False):
        return Line.BLOCKED
    bare = _clear(layers, ax, ay, az, bx, by, ground + eye // 4, SHELTER * SHELTER, False)
    return Line.CLEAR if bare else Line.LOWER_HALF_HIDDEN


@lru_cache(128)
def viewshed(terrain: Terrain, viewer: Footprint) -> Mask:
    """Where a standing person would be seen. Only what a change may have touched is traced again."""
    latest = _latest(id(terrain.map), viewer)
    lines = np.full((terrain.height, terrain.width), _UNTRACED, np.uint8)
    for before, known in latest[:]:
        if before.same_map(terrain):
            lines = np.where(_behind(before, terrain, viewer), lines, known)
    _trace(terrain, viewer, lines, with_cover=False)
    latest[:] = [(terrain, lines)]
    return np.asarray((lines != Line.BLOCKED) & terrain.standable)


@lru_cache(128)
def _latest(map: int, viewer: Footprint) -> list[tuple[Terrain, NDArray[np.uint8]]]:
    """Holds the last survey from here, if there has been one."""
    return []


def _behind(before: Terrain, after: Terrain, viewer: Footprint) -> Mask:
    """Every cell whose line from a viewer may pass a change, and some more."""
    behind, (eye_x, eye_y) = np.zeros((after.height, after.width), np.bool_), viewer.centre
    dx = np.arange(after.width, dtype=np.float32) + np.float32(0.5 - eye_x)
    dy = np.arange(after.height, dtype=np.float32)[:, None] + np.float32(0.5 - eye_y)
    lengths = np.sqrt(dx * dx + dy * dy)
    for x, y, radius in _changed(before, after):
        # A ray may start from any cell of the footprint, and lean at both ends.
        reach, ux, uy = radius + viewer.size + 2, x - eye_x, y - eye_y
        tangent = ux * ux + uy * uy - reach * reach
        behind |= (
            dx * np.float32(ux) + dy * np.float32(uy) >= lengths * math.sqrt(tangent) if tangent > 0 else True
        )
    return behind


@lru_cache(16)
def _changed(before: Terrain, after: Terrain) -> list[tuple[float, float, float]]:
    """Circles that between them hold every cell that differs."""
    blocks = {
        (x // _BLOCK, y // _BLOCK)
        for old, new in zip(before.changes, after.changes, strict=True)
        for x, y in old ^ new
    }
    return [((x + 0.5) * _BLOCK, (y + 0.5) * _BLOCK, _BLOCK * 0.75) for x, y in blocks]


def exposure(terrain: Terrain, viewer: Footprint, area: Area) -> NDArray[np.uint8]:
    """The Line from a viewer to a person in each cell of an area. Cells outside it read as blocked."""
    lines = np.full((terrain.height, terrain.width), Line.BLOCKED, np.uint8)
    lines[max(0, area.y) : max(0, area.y + area.height), max(0, area.x) : max(0, area.x + area.width)] = (
        _UNTRACED
    )
    _trace(terrain, viewer, lines, with_cover=True)
    return lines


def sheltered(terrain: Terrain, footprint: Footprint) -> bool:
    """Whether anything stands near enough to hide a unit's lower half from some direction."""
    x, y, size, height = footprint
    knee = terrain.layers[y, x, GROUND] + decimetres(height) // 4
    around = terrain.layers[
        max(0, y - SHELTER) : y + size + SHELTER, max(0, x - SHELTER) : x + size + SHELTER
    ]
    rows, columns = np.nonzero(around[..., TOP] > knee)
    columns, rows = columns + max(0, x - SHELTER), rows + max(0, y - SHELTER)
    dx, dy = columns - columns.clip(x, x + size - 1), rows - rows.clip(y, y + size - 1)
    return bool((dx * dx + dy * dy <= SHELTER * SHELTER).any())


def _trace(terrain: Terrain, viewer: Footprint, lines: NDArray[np.uint8], with_cover: bool) -> None:
    _lines(terrain.layers, _figure(viewer), _figure(Footprint(0, 0)), _limits(terrain), with_cover, lines)


def _figure(footprint: Footprint) -> _Figure:
    return footprint[0], footprint[1], footprint[2], decimetres(footprint[3])


def _limits(terrain: Terrain) -> tuple[int, int]:
    """The squares of the longest line, and of the longest through smoke."""
    longest = _FAR if terrain.sight_range is None else int(terrain.sight_range**2)
    return longest, int(terrain.smoke_range**2) if terrain.smoke else _FAR


@kernel
def _blocks(layers: Layers, x: int, y: int, low: int, high: int, scale: int) -> bool:
    if low >= layers[y, x, TOP] * scale:
        return False
    return bool(low < layers[y, x, SILL] * scale or high >= layers[y, x, LINTEL] * scale)


@kernel
def _clear(
    layers: Layers, ax: int, ay: int, az: int, bx: int, by: int, bz: int, near: int, murky: bool
) -> bool:
    """Whether a ray passes every cell between two others that is within √near of the second.

    If it is `murky`, smoke anywhere on it stops it.
    """
    if murky and layers[ay, ax, SMOKE]:
        return False
    dx, dy = abs(bx - ax), abs(by - ay)
    sx, sy = (1 if bx > ax else -1), (1 if by > ay else -1)
    # The ray is `scale` long, which puts every crossing of a cell's edge on a whole number.
    column, row = 2 * max(dy, 1), 2 * max(dx, 1)
    scale = column * row // 2
    next_x, next_y = (column // 2 if dx else _FAR), (row // 2 if dy else _FAR)
    x, y = ax, ay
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
        if murky and layers[y, x, SMOKE]:
            return False
        z_out = az * scale + (bz - az) * min(next_x, next_y)
        if 0 < (x - bx) ** 2 + (y - by) ** 2 <= near and _blocks(
            layers, x, y, min(z_in, z_out), max(z_in, z_out), scale
        ):
            return False
    return True


@kernel
def _eye(layers: Layers, who: _Figure, other: _Figure, index: int) -> tuple[int, int]:
    """The index-th cell that a figure can look from, or (-1, -1): its own cells, then its leans."""
    x, y, size, _ = who
    if index < size * size:
        return x + index % size, y + index // size
    dx, dy = SIDES[index - 1]
    toward = 2 * (other[1] - y) + other[2] - 1 if dx else 2 * (other[0] - x) + other[2] - 1
    if toward and layers[y, x, LEAN] >> (2 * (index - 1) + (toward < 0)) & 1:
        return x + dx, y + dy
    return -1, -1


@kernel
def _eyes(layers: Layers, who: _Figure) -> int:
    return 1 + len(SIDES) if who[2] == 1 and layers[who[1], who[0], LEAN] else who[2] * who[2]


@kernel
def _line(layers: Layers, a: _Figure, b: _Figure, limits: tuple[int, int], with_cover: bool) -> int:
    dx = max(0, a[0] - b[0] - b[2] + 1, b[0] - a[0] - a[2] + 1)
    dy = max(0, a[1] - b[1] - b[2] + 1, b[1] - a[1] - a[2] + 1)
    best = Line.BLOCKED.value
    anywhere = (dx + dy + 2 * (a[2] + b[2])) ** 2
    if dx * dx + dy * dy > limits[0]:
        return best
    murky = dx * dx + dy * dy > limits[1]
    for j in range(_eyes(layers, b)):
        bx, by = _eye(layers, b, a, j)
        leaning = j >= b[2] * b[2]
        if bx < 0 or (leaning and best != Line.BLOCKED.value):
            continue
        ground = int(layers[by, bx, GROUND])
        for i in range(_eyes(layers, a)):
            ax, ay = _eye(layers, a, b, i)
            if ax < 0:
                continue
            az = layers[ay, ax, GROUND] + a[3]
            if not _clear(layers, ax, ay, az, bx, by, ground + b[3], anywhere, murky):
                continue
            if leaning:
                return Line.LEANING.value
            knee = ground + b[3] // 4
            if not with_cover or _clear(layers, ax, ay, az, bx, by, knee, SHELTER * SHELTER, murky):
                return Line.CLEAR.value
            best = Line.LOWER_HALF_HIDDEN.value
    return best


@kernel
def _lines(
    layers: Layers,
    viewer: _Figure,
    person: _Figure,
    limits: tuple[int, int],
    with_cover: bool,
    lines: NDArray[np.uint8],
) -> None:
    for y in range(lines.shape[0]):
        for x in range(lines.shape[1]):
            if lines[y, x] == _UNTRACED:
                lines[y, x] = _line(layers, viewer, (x, y, person[2], person[3]), limits, with_cover)


def lines_between(
    terrain: Terrain, one: Footprint, other: Footprint, cells: NDArray[np.int64], from_one: bool = True
) -> NDArray[np.uint8]:
    """The Line between one figure and another at each of some cells: as the one sees it, or is seen."""
    lines = np.empty(len(cells), np.uint8)
    _lines_between(terrain.layers, _figure(one), _figure(other), _limits(terrain), cells, from_one, lines)
    return lines


@kernel
def _lines_between(
    layers: Layers,
    one: _Figure,
    other: _Figure,
    limits: tuple[int, int],
    cells: NDArray[np.int64],
    from_one: bool,
    lines: NDArray[np.uint8],
) -> None:
    for index in range(len(cells)):
        there = (cells[index, 0], cells[index, 1], other[2], other[3])
        viewer, target = (one, there) if from_one else (there, one)
        lines[index] = _line(layers, viewer, target, limits, True)
