"""This module makes seamless noise textures once, and each map reads them from its own offset."""

from functools import cache
from itertools import product
from threading import Lock
from typing import NamedTuple

import numpy as np

from game.render.terrain.image_maths import Field

DENSITY = 32
"""Terrain is painted at this many pixels a metre."""
COARSE = 4
"""Anything that varies slowly is sampled this many times a metre."""

_textures_lock = Lock()


class Textures(NamedTuple):
    clouds: Field
    """This is coarse noise, ten or so metres across. Like the next three, it has mean 0 and deviation 1."""
    hills: Field
    """This is coarse, and smooth enough to be a hill."""
    mottle: Field
    grain: Field
    small_cracks: Field
    """This is the distance in metres to the nearest of a net of small cracks."""
    large_cracks: Field
    """This is the distance in metres to the nearest of a net of large cracks."""


def textures() -> Textures:
    with _textures_lock:
        return _textures()


@cache
def _textures() -> Textures:
    random = np.random.default_rng(7)
    side = 21 * DENSITY
    mottle = _fractal_noise(random, side, 4.5 * DENSITY, 0.13 * DENSITY, 1.45)
    grain = _fractal_noise(random, 8 * DENSITY, 0.6 * DENSITY, 0.06 * DENSITY, 0.9)
    return Textures(
        clouds=_fractal_noise(random, 120 * COARSE, 30 * COARSE, 0.6 * COARSE, 1.6),
        hills=_fractal_noise(random, 100 * COARSE, 18 * COARSE, 5 * COARSE, 1.8),
        mottle=mottle,
        grain=grain,
        small_cracks=_crack_distances(random, 24, mottle * 0.055),
        large_cracks=_crack_distances(random, 7, mottle * 0.16),
    )


def _fractal_noise(
    random: np.random.Generator, side: int, longest: float, shortest: float, slope: float
) -> Field:
    """Return noise with wavelengths between two lengths in samples.

    The long ones are stronger by a power of `slope`.
    """
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)).astype(np.float32)
    strength = np.hypot(frequency, 1 / longest) ** -slope * np.exp(-((frequency * shortest) ** 2))
    strength[0, 0] = 0
    phases = random.standard_normal((*strength.shape, 2), np.float32).view(np.complex64)[..., 0]
    clouds = np.fft.irfft2(phases * strength)
    return np.asarray(clouds / clouds.std(), np.float32)


def _crack_distances(random: np.random.Generator, cells: int, warp: Field) -> Field:
    """Return the metres to the nearest border of a Voronoi diagram, pushed about by `warp` metres."""
    side = len(warp)
    pitch = side // cells
    points = random.random((2, cells, 1, cells, 1), np.float32)
    within = np.arange(pitch, dtype=np.float32) / pitch
    nearest = second = np.full((cells, pitch, cells, pitch), 9, np.float32)
    for i, j in product((-1, 0, 1), repeat=2):
        x, y = np.roll(points, (-j, -i), (1, 3))
        squared = (x + i - within) ** 2 + (y + j - within[:, None, None]) ** 2
        nearest, second = np.minimum(nearest, squared), np.minimum(second, np.maximum(nearest, squared))
    distances = (np.sqrt(second) - np.sqrt(nearest)).reshape(side, side) * (pitch / DENSITY)
    push = np.rint(warp * DENSITY).astype(np.int32)
    columns = np.arange(side, dtype=np.int32)
    return np.asarray(distances[(columns[:, None] + push.T) % side, (columns + push) % side])
