"""This module works out what a blast leaves: stumps, soot, and the area that must be painted again."""

import math

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.tiles import TileKind
from game.render.projection import LIFT
from game.render.terrain.image_maths import Field, ramp
from game.render.terrain.light import LONGEST_SHADOW
from game.render.terrain.map_arrays import MapArrays, bounding_area, overlaps
from game.render.terrain.patch import INFLUENCE_RADIUS, Patch
from game.render.terrain.props import footprint, headroom

STUMPS = ((0.07, 2.5), (0.17, 1.8), (0.3, 1.1), (0.45, 0))
"""Each pair is a nearness to blasted cells (a half is their edge) and the metres left standing there."""


def clearance(patch: Patch) -> Field | None:
    """Return how high anything may still stand above the land, or None if nothing has been blasted."""
    cells = patch.arrays.cut(patch.arrays.blasted, patch.padded_area)
    if not cells.any():
        return None
    near = patch.upsample(patch.blur_cells(cells, 1))
    near += (np.minimum(patch.small_cracks, 0.4) * 0.4 + patch.mottle * 0.06) * ramp(near, 0, 0.1)
    near = np.maximum(near, patch.per_pixel(cells))
    left = np.full(patch.shape, np.inf, np.float32)
    for nearness, height in STUMPS:
        left[near > nearness] = height
    return left


def soot(patch: Patch) -> Field | None:
    """Return how blackened each pixel is, whatever stands on it, or None if nothing has been blasted."""
    cells = patch.arrays.cut(patch.arrays.blasted, patch.padded_area)
    if not cells.any():
        return None
    close, wide = (patch.blur_cells(cells, softness) for softness in (2, 4))
    near = patch.upsample(np.sqrt(close * 0.4 + wide))
    return ramp(near * (1 + patch.mottle * 0.2 + patch.grain * 0.08), 0.05, 0.55, 0.68)


def area_to_repaint(intact: MapArrays, cell: Cell) -> Area:
    """Return all of the picture that can change when a cell is blasted."""
    area = Area(*cell, 1, 1)
    # A prop or a structure may settle or fall as a whole.
    wholes = [footprint(prop) for prop in intact.map.props if not prop.through]
    wholes = [whole for whole in wholes if overlaps(whole, area)]
    wholes += [each.bounds for each in intact.structures if cell in each.cells]
    area = bounding_area([area, *wholes])
    near = area.grown(INFLUENCE_RADIUS if intact.kind(cell) is TileKind.ROCK else 1)
    top = intact.highest_top(near)
    shadow = min(math.ceil(top + headroom(intact, near)), LONGEST_SHADOW)
    x, y, width, height = bounding_area(
        [
            area.grown(3),
            near._replace(width=near.width + shadow, height=near.height + math.ceil(shadow / 2)),
        ]
    )
    lift = math.ceil((intact.max_height * 1.1 + headroom(intact, near)) * LIFT)
    return Area(x, y - lift, width, height + lift)
