"""This module finds which sight rays from one eye need tracing at all.

A sweep outward keeps two bounds for each thin wedge: a slope under which every ray is stopped, and one over
which none is. What falls between them is left in doubt, for the ray itself to settle.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.grid.cells import PERSON_HEIGHT, Area, Cell
from game.grid.jit import bare_kernel
from game.grid.terrain import GROUND, LINTEL, SILL, SMOKE, TOP, Layers, Terrain, decimetres
from rules.caches import bounded_cache

STOPPED, DOUBTFUL, PASSES = range(3)
Verdicts = NDArray[np.uint8]
"""This is indexed by eye, row and column."""

_WEDGES = 3
"""There are this many wedges for each cell along the far side of an octant."""
_MARGIN = 1e-9
"""This is more than any rounding, so that a tie is always left to the ray."""
_VERTICAL = 1e9
_PERSON = decimetres(PERSON_HEIGHT)


def classify_rays(terrain: Terrain, eyes: Sequence[Cell | None], height: int, box: Area) -> Verdicts:
    """Return verdicts on rays from `height` decimetres over each eye to a person's eyes, within a box."""
    verdicts = np.zeros((len(eyes), terrain.height, terrain.width), np.uint8)
    bounds = np.empty((2, _WEDGES * max(box.width, box.height) + 1))
    edges = box.x, box.y, box.x + box.width - 1, box.y + box.height - 1
    for index, eye in enumerate(eyes):
        if eye:
            _sweep(terrain.layers, *eye, height, edges, _eye_level_range(terrain), bounds, verdicts[index])
    return verdicts


@bounded_cache(16)
def _eye_level_range(terrain: Terrain) -> tuple[int, int]:
    """Return the lowest and highest that a person's eyes can be."""
    ground = terrain.layers[..., GROUND].copy()
    return int(ground.min()) + _PERSON, int(ground.max()) + _PERSON


@bare_kernel
def _sweep(
    layers: Layers,
    ax: int,
    ay: int,
    height: int,
    edges: tuple[int, int, int, int],
    heads: tuple[int, int],
    bounds: NDArray[np.float64],
    verdicts: NDArray[np.uint8],
) -> None:
    """Fill in the verdicts for one eye, an octant at a time.

    In an octant, a cell is `i` along and `j` across, and a ray's wedge is its j / i in whole `wedges`. A
    slope is decimetres for each cell along. `bounds` has, for each wedge, the slope under which the cells so
    far stop every ray, and the slope over which they stop none. Smoke may stop a ray at any height.
    """
    az = layers[ay, ax, GROUND] + height
    harmless = az if az < heads[0] else heads[0]
    haze = _VERTICAL if layers[ay, ax, SMOKE] else -_VERTICAL
    verdicts[ay, ax] = DOUBTFUL
    for octant in range(8):
        sx, sy, steep = 1 - (octant & 2), 1 - (octant >> 1 & 2), octant & 1
        columns, rows = (
            (edges[2] - ax if sx > 0 else ax - edges[0]),
            (edges[3] - ay if sy > 0 else ay - edges[1]),
        )
        length, breadth = (rows, columns) if steep else (columns, rows)
        wedges = _WEDGES * length
        for wedge in range(wedges + 1):
            bounds[0, wedge], bounds[1, wedge] = -_VERTICAL, haze
        first, last = 0, wedges
        for i in range(1, length + 1):
            middle, near, far = 1 / i, 1 / (i - 0.5), 1 / (i + 0.5)
            # Wedges at either side that hide even the highest head are done with.
            steepest = (heads[1] - az) * middle if heads[1] > az else 0.0
            while first <= last and bounds[0, first] > steepest:
                first += 1
            while first <= last and bounds[0, last] > steepest:
                last -= 1
            if first > last:
                break
            start, stop = max(0, first * i // wedges - 1), min(breadth, (last + 1) * i // wedges + 1) + 1
            x0, y0, dx, dy = (ax, ay + sy * i, sx, 0) if steep else (ax + sx * i, ay, 0, sy)
            for j in range(start, min(stop, i + 1)):
                x, y = np.uint64(x0 + j * dx), np.uint64(y0 + j * dy)
                own = np.uint32(j * wedges * middle + _MARGIN)
                slope = (layers[y, x, GROUND] + _PERSON - az) * middle
                if slope >= bounds[0, own]:
                    sure = slope > bounds[1, own] and i > 1 and not layers[y, x, SMOKE]
                    verdicts[y, x] = PASSES if sure else DOUBTFUL
            beside = -_VERTICAL
            for j in range(start, min(stop, i + 2)):
                x, y = np.uint64(x0 + j * dx), np.uint64(y0 + j * dy)
                top, sill, smoke = layers[y, x, TOP], layers[y, x, SILL], layers[y, x, SMOKE]
                if top <= harmless and not smoke:
                    beside = -_VERTICAL
                    continue
                solid = (sill if sill < layers[y, x, LINTEL] and sill < top else top) - az
                stops = solid * (far if solid > 0 else near) - _MARGIN
                may_stop = _VERTICAL if smoke else (top - az) * (near if top > az else far) + _MARGIN
                # Only a wedge that lies wholly between the cell's outer corners is sure to meet it.
                left, right = (j - 0.5) * far * wedges if j else -1.5, (j + 0.5) * near * wedges
                for wedge in range(max(int(left - _MARGIN), first), min(int(right + _MARGIN), last) + 1):
                    each = np.uint64(wedge)
                    whole = left + _MARGIN < wedge < right - 1 - _MARGIN
                    bounds[0, each] = max(bounds[0, each], stops if whole else -_VERTICAL)
                    bounds[1, each] = max(bounds[1, each], may_stop)
                # A wedge on the seam with the last cell goes through one or the other.
                if 0 < j <= i:
                    wedge = int((j - 0.5) * middle * wedges)
                    bounds[0, wedge] = max(bounds[0, wedge], min(stops, beside))
                beside = stops
