"""This module lights terrain with sun from the west-north-west, blue shadow and ambient occlusion."""

import math

import numpy as np

from game.grid.jit import kernel
from game.render.terrain.image_maths import Field, blur, enlarge, rgb
from game.render.terrain.noise import DENSITY
from game.render.terrain.palette import RUST
from game.render.terrain.shapes import ShapeIds, ShapeRaster

SUN_SLOPE = 1.05
"""This is how far a sunbeam falls in a metre."""
LONGEST_SHADOW = 6
"""A shadow reaches at most this many metres east, and half as far south."""
SKY = (0.55, 0.59, 0.75)
SUN = (0.61, 0.51, 0.29)
OCCLUSION_STRIDE = 4


def shadow_depth(height: Field) -> Field:
    """Return how far each pixel lies below the lowest sunbeam that passes over it."""
    ceiling, beams = height.copy(), np.empty_like(height)
    swept, reach = 0, LONGEST_SHADOW * DENSITY // 2
    while swept < reach:
        rows = min(swept + 1, reach - swept)
        fall = np.float32(rows * math.sqrt(5) / DENSITY * SUN_SLOPE)
        np.subtract(ceiling, fall, out=beams)
        shaded = ceiling[rows:, 2 * rows :]
        np.maximum(shaded, beams[:-rows, : -2 * rows], out=shaded)
        swept += rows
    ceiling -= height
    return ceiling


def mean_height_nearby(height: Field) -> Field:
    """Return the mean height within about half a metre."""
    samples = height[OCCLUSION_STRIDE // 2 :: OCCLUSION_STRIDE, OCCLUSION_STRIDE // 2 :: OCCLUSION_STRIDE]
    return enlarge(np.pad(blur(samples, 3), 1, "edge"), OCCLUSION_STRIDE)


def apply_shape_colours(
    colour: Field, relief: Field, raster: ShapeRaster, mottle: Field, grain: Field
) -> None:
    """Put the shapes' weathered paint over the colour and relief of the ground."""
    _apply_shape_colours(
        colour, relief, raster.shape_ids, raster.colours, raster.wear, raster.tone, mottle, grain, rgb(RUST)
    )


def illuminate(colour: Field, height: Field, relief: Field, shadow: Field, around: Field) -> Field:
    """Return the colours as lit. The outermost pixels are left black."""
    lit = np.zeros_like(colour)
    _illuminate(colour, height, height + relief, shadow, around, lit)
    return lit


@kernel
def _apply_shape_colours(
    colour: Field,
    relief: Field,
    shape_ids: ShapeIds,
    paints: Field,
    wear: Field,
    tone: Field,
    mottle: Field,
    grain: Field,
    rust: Field,
) -> None:
    for y in range(shape_ids.shape[0]):
        for x in range(shape_ids.shape[1]):
            shape = shape_ids[y, x]
            if shape == 0:
                for channel in range(3):
                    colour[channel, y, x] *= 1 + grain[y, x] * 0.022 + mottle[y, x] * 0.02
                continue
            dirt = min(max(mottle[y, x] * 0.5 + grain[y, x] * 0.18, 0.0), 1.0)
            rusted = max(wear[shape] - 0.5, 0.0) * 1.8 * dirt
            light = tone[y, x] * (1 + (grain[y, x] * 0.07 - dirt * 0.4) * min(wear[shape], 0.5))
            relief[y, x] = 0
            for channel in range(3):
                paint = paints[shape, channel]
                colour[channel, y, x] = (paint + (rust[channel] - paint) * rusted) * light


@kernel
def _illuminate(
    colour: Field, height: Field, surface: Field, shadow: Field, around: Field, lit: Field
) -> None:
    zero, one = np.float32(0), np.float32(1)
    rows, columns = height.shape
    direct, open_sky = np.empty(columns, np.float32), np.empty(columns, np.float32)
    for y in range(1, rows - 1):
        for x in range(columns - 2):
            east = surface[y, x + 2] - surface[y, x]
            south = surface[y + 1, x + 1] - surface[y - 1, x + 1]
            facing = (east + east + south) * np.float32(DENSITY * 0.15)
            depth = min(shadow[y, x + 1], np.float32(0.14)) + min(shadow[y + 1, x + 1], np.float32(0.14))
            depth += min(shadow[y - 1, x + 1], np.float32(0.14)) + min(shadow[y, x], np.float32(0.14))
            sunlit = one - depth * np.float32(1 / 0.56)
            direct[x] = sunlit * (one + min(max(facing, np.float32(-0.8)), np.float32(0.36)))
            level = height[y, x + 1]
            hollow = min(max(around[y, x + 1] - level, zero), one)
            # A line of ink at the foot of everything makes it read as a painted miniature.
            step = max(max(height[y, x], height[y, x + 2]), max(height[y - 1, x + 1], height[y + 1, x + 1]))
            # A north edge hides its own foot, so it is inked along the top.
            step = max(step, level + level - height[y - 1, x + 1])
            ink = min(max(step - level - np.float32(0.06), zero) * np.float32(1.5), np.float32(0.4))
            open_sky[x] = (one - hollow * np.float32(0.4)) * (one - ink)
        for channel in range(3):
            sky, sun = np.float32(SKY[channel]), np.float32(SUN[channel])
            for x in range(columns - 2):
                lit[channel, y, x + 1] = colour[channel, y, x + 1] * (sky + sun * direct[x]) * open_sky[x]
