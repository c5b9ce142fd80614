"""Textures that repeat without a seam. They are made once, and each map reads them from its own offset."""

from functools import cache
from threading import Lock
from typing import NamedTuple

import numpy as np

from game.grid.compiled import kernel
from game.ui.board.terrain.fields import Field

DENSITY = 40
"""Pixels per metre of a baked picture."""
COARSE = 4
"""Samples per metre of anything that varies slowly."""

_making = Lock()


class Textures(NamedTuple):
    drift: Field
    """Coarse clouds, ten or so metres across. Like the next three, it has mean 0 and deviation 1."""
    swell: Field
    """Coarse, and smooth enough to be a hill."""
    mottle: Field
    grain: Field
    crazing: Field
    """Metres to the nearest of a net of small cracks."""
    fissures: Field
    """Metres to the nearest of a net of large cracks."""


def textures() -> Textures:
    with _making:
        return _textures()


@cache
def _textures() -> Textures:
    random = np.random.default_rng(7)
    side = 20 * DENSITY
    mottle = _clouds(random, side, 4.5 * DENSITY, 0.1 * DENSITY, 1.45)
    grain = _clouds(random, 8 * DENSITY, 0.6 * DENSITY, 0.06 * DENSITY, 0.9)

    def cracks(cells: int, waver: float) -> Field:
        distances = np.empty_like(mottle)
        _voronoi(random.random((cells, cells, 2)), mottle * np.float32(waver), distances)
        return distances * np.float32(side / DENSITY / cells)

    return Textures(
        drift=_clouds(random, 120 * COARSE, 30 * COARSE, 0.6 * COARSE, 1.6),
        swell=_clouds(random, 100 * COARSE, 18 * COARSE, 5 * COARSE, 1.8),
        mottle=mottle,
        grain=grain,
        crazing=cracks(22, 0.075),
        fissures=cracks(7, 0.065),
    )


def _clouds(random: np.random.Generator, side: int, longest: float, shortest: float, slope: float) -> Field:
    """Noise with wavelengths between two lengths in samples, the long ones stronger by a power of `slope`."""
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)).astype(np.float32)
    strength = np.hypot(frequency, 1 / longest) ** -slope * np.exp(-((frequency * shortest) ** 2))
    strength[0, 0] = 0
    phases = random.standard_normal((*strength.shape, 2), np.float32).view(np.complex64)[..., 0]
    clouds = np.fft.irfft2(phases * strength)
    return np.asarray(clouds / clouds.std(), np.float32)


@kernel
def _voronoi(points: Field, warp: Field, distances: Field) -> None:
    side, cells = len(warp), len(points)
    for row in range(side):
        for column in range(side):
            x = column * cells / side + warp[row, column] + cells
            y = row * cells / side + warp[column, row] + cells
            nearest = second = 9.0
            for j in range(int(y) - 1, int(y) + 2):
                for i in range(int(x) - 1, int(x) + 2):
                    u, v = np.uint32(i) % np.uint32(cells), np.uint32(j) % np.uint32(cells)
                    dx, dy = i + points[v, u, 0] - x, j + points[v, u, 1] - y
                    squared = dx * dx + dy * dy
                    second = min(second, max(nearest, squared))
                    nearest = min(nearest, squared)
            distances[row, column] = np.sqrt(second) - np.sqrt(nearest)
