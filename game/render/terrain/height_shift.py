"""This module shifts everything up the picture by its height, and fills in the south faces uncovered."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.grid.jit import kernel
from game.render.projection import LIFT
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels, hash_noise
from game.render.terrain.noise import DENSITY
from game.render.terrain.patch import Patch
from game.render.terrain.shapes import FacePattern, ShapeIds, ShapeRaster

RISE = LIFT * DENSITY
"""A metre of height moves a point this many pixels up the picture."""
MIN_FACE_DROP = 0.08
"""This is the least drop from one pixel to the next that is a face rather than a slope, in metres."""
FACE_LIGHT = (0.7, 0.65, 0.66)
PATTERN_ROWS, PATTERN_COLUMNS = round(3 * RISE), 6 * DENSITY


def shift_by_height(patch: Patch, lit: Field, colour: Field, height: Field, raster: ShapeRaster) -> Pixels:
    """Return the shifted picture, whose south edge is left incomplete.

    Tops take the `lit` picture, and faces the unlit `colour`.
    """
    pixels = np.zeros((*patch.shape, 4), np.uint8)
    columns = (np.arange(patch.shape[1]) + patch.area.x * DENSITY) % PATTERN_COLUMNS
    _lift(
        lit,
        colour,
        height,
        raster.shape_ids,
        raster.faces,
        _patterns().take(columns, 2),
        pixels.view(np.uint32)[..., 0],
    )
    return pixels


@cache
def _patterns() -> Field:
    """Return the brightness of each pattern, by pixels above the ground and pixels east. Zero is a hole."""
    up, east = np.mgrid[:PATTERN_ROWS, :PATTERN_COLUMNS]
    x, z = east / DENSITY, (up + 0.5) / RISE
    course = (z / 0.75).astype(int)
    block = x + course / 2
    joints = (z % 0.75 < 1 / RISE) | (block % 1 < 1.5 / DENSITY)
    glazed = (abs(x % 2 - 1) < 0.4) & (abs(z - 1.7) < 0.5)
    framed = (abs(x % 2 - 1) < 0.48) & (abs(z - 1.65) < 0.7)
    patterns = {
        FacePattern.PLAIN: np.ones_like(x),
        FacePattern.STRATA: 0.95
        + 0.13 * np.sin(z * 4 * np.pi + np.sin(x * np.pi))
        + 0.12 * hash_noise(east // 5, up // 9, 0),
        FacePattern.MASONRY: np.where(
            joints, 0.78, 0.94 + 0.14 * hash_noise(block.astype(int) % 6, course, 0)
        ),
        FacePattern.RIBBED: 0.8 + abs(x * 3 % 1 - 0.5) * 0.8,
        FacePattern.HOOPED: np.where(z % 0.75 < 0.13, 0.75, 1.05),
        FacePattern.FACADE: np.where(glazed, 0.62, np.where(framed, 1.12, np.where(z < 0.4, 0.8, 1))),
        FacePattern.COURSED: np.where(z % (1 / 3) < 1 / RISE, 0.75, 1.05),
        FacePattern.MESH: np.where(((east + up) % 6 == 0) | ((east - up) % 6 == 0), 1.35, 0),
    }
    return np.array([patterns[face] for face in FacePattern], np.float32) * (
        0.96 + 0.08 * hash_noise(east // 2, up // 2, 1)
    ).astype(np.float32)


@kernel
def _lift(
    lit: Field,
    colour: Field,
    height: Field,
    shape_ids: ShapeIds,
    faces: NDArray[np.uint8],
    patterns: Field,
    pixels: NDArray[np.uint32],
) -> None:
    rows, columns = height.shape
    for y in range(2, rows - 1):
        for x in range(2, columns - 2):
            rise, next_rise = int(height[y, x] * RISE + 0.5), int(height[y + 1, x] * RISE + 0.5)
            top = 0
            for channel in range(3):
                top = top << 8 | int(min(lit[channel, y, x], np.float32(255)))
            if rise <= y:
                pixels[y - rise, x] = top | rise * LIFT_STEPS // DENSITY << 24
            for up in range(next_rise, min(rise, y + 1)):
                side = top
                if height[y, x] - height[y + 1, x] > MIN_FACE_DROP:
                    pattern = patterns[faces[shape_ids[y, x]], up % PATTERN_ROWS, x]
                    if pattern == 0:
                        continue
                    westward = min(max(height[y - 1, x + 2] - height[y - 1, x - 2], -0.2), 0.2)
                    light = pattern * (0.72 + 0.3 * (up + 1) / rise + westward * 0.6)
                    side = 0
                    for channel in range(3):
                        side = side << 8 | int(
                            min(colour[channel, y, x] * FACE_LIGHT[channel] * light, 255.0)
                        )
                pixels[y - up, x] = side | up * LIFT_STEPS // DENSITY << 24
