"""This module works out the height of the bare land: slopes, ledges and mesas."""

from typing import NamedTuple

import numpy as np

from game.grid.jit import kernel
from game.grid.maps import ELEVATION_STEP
from game.grid.tiles import TileKind
from game.render.terrain.image_maths import Field, Mask, neighbours, ramp
from game.render.terrain.noise import DENSITY
from game.render.terrain.palette import PALETTES
from game.render.terrain.patch import INFLUENCE_RADIUS, Patch

LEDGE = 0.75
"""This is the least rise between cells that is drawn as a cliff, in metres."""
TERRACES = ((0.45, 0.45), (0.95, 0.3), (1.9, 0.25), (2.7, 0.15))
"""Each pair is how many cells into the rock each step lies, and its share of the rock's height."""


class Land(NamedTuple):
    height: Field
    elevation: Field
    """This is the height without the rock."""
    rock_depth: Field | None
    """This is about how many cells into the rock each pixel is (a half at its foot), or None if no rock."""

    @staticmethod
    def of(patch: Patch) -> "Land":
        elevation, rock = _elevation(patch), patch.made_of(TileKind.ROCK)
        if not rock.any():
            return Land(elevation, elevation, None)
        depth = _rock_depth(patch, rock)
        return Land(elevation + _mesa_heights(patch, rock, depth), elevation, depth)

    def cropped(self, window: tuple[slice, slice]) -> "Land":
        depth = None if self.rock_depth is None else self.rock_depth[window].copy()
        return Land(self.height[window], self.elevation[window], depth)


def _rock_depth(patch: Patch, rock: Mask) -> Field:
    depth = rock.astype(np.float32)
    for _ in range(INFLUENCE_RADIUS - 2):
        rock = np.all(neighbours(rock), 0)
        depth += rock
    smooth = patch.blur_cells(depth, 1)
    # The foot keeps to the cells that block; the upper terraces are free to wander.
    smooth += patch.clouds(5) * ramp(smooth, 0.6, 1.8, 0.3)
    crags = (
        patch.mottle * 0.07
        + np.minimum(patch.large_cracks, 0.4) * 0.3
        + np.minimum(patch.small_cracks, 0.3) * 0.2
    )
    fine = patch.upsample(smooth)
    fine += (crags - 0.12) * ramp(fine, 0, 0.4)
    return fine


def _mesa_heights(patch: Patch, rock: Mask, depth: Field) -> Field:
    share = ramp(depth, 0.05, 3, 0.08)
    for start, rise in TERRACES:
        share += ramp(depth, start - 0.05, start + 0.05, rise * 0.92)
    heights = patch.arrays.cut(patch.arrays.heights, patch.padded_area) * rock
    return share * patch.upsample(patch.blur_cells(np.max(neighbours(heights), 0), 1))


def _elevation(patch: Patch) -> Field:
    levels = patch.arrays.cut(patch.arrays.elevation, patch.padded_area)
    if levels.min() == levels.max():
        return np.full(patch.shape, levels[0, 0], np.float32)
    near = np.array(neighbours(levels))
    walkable = abs(near - levels) <= ELEVATION_STEP
    eased = (levels + 2 * (near * walkable).sum(0) / walkable.sum(0)) / 3
    height = np.empty(patch.shape, np.float32)
    raggedness = 0 if PALETTES[patch.arrays.map.theme].paving else 0.08
    edge_noise = np.clip(patch.mottle * raggedness, -0.3, 0.3)
    _interpolate(eased[INFLUENCE_RADIUS - 1 :, INFLUENCE_RADIUS - 1 :].astype(np.float32), edge_noise, height)
    return height


@kernel
def _interpolate(levels: Field, edge_noise: Field, height: Field) -> None:
    """Interpolate bilinearly, except across a ledge, where a pixel takes the level of the nearer side."""
    for row in range(height.shape[0]):
        j, v = (row + DENSITY // 2) // DENSITY, ((row + DENSITY // 2) % DENSITY + 0.5) / DENSITY
        for column in range(height.shape[1]):
            i, u = (column + DENSITY // 2) // DENSITY, ((column + DENSITY // 2) % DENSITY + 0.5) / DENSITY
            a, b, c, d = levels[j, i], levels[j, i + 1], levels[j + 1, i], levels[j + 1, i + 1]
            wa, wb, wc, wd = (1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v
            level = a * wa + b * wb + c * wc + d * wd
            if max(max(abs(a - b), abs(c - d)), max(abs(a - c), abs(b - d))) > LEDGE:
                middle = (min(min(a, b), min(c, d)) + max(max(a, b), max(c, d))) / 2
                high = wa * (a > middle) + wb * (b > middle) + wc * (c > middle) + wd * (d > middle)
                upper = a * wa * (a > middle) + b * wb * (b > middle)
                upper += c * wc * (c > middle) + d * wd * (d > middle)
                on_top = high > 0.5 + edge_noise[row, column]
                level = upper / high if on_top else (level - upper) / (1 - high)
            height[row, column] = level
