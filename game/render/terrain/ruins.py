"""What a blast leaves: stumps, soot, and the part of the picture that has to be painted again."""

import math

import numpy as np

from game.grid.cells import Area, Cell
from game.grid.tiles import TileKind
from game.render.projection import LIFT
from game.render.terrain.image_maths import Field, ramp
from game.render.terrain.light import LONGEST_SHADOW
from game.render.terrain.map_arrays import MapArrays, bounding, overlap
from game.render.terrain.patch import REACH, Patch
from game.render.terrain.props import footprint, headroom

STUMPS = ((0.07, 2.5), (0.17, 1.8), (0.3, 1.1), (0.45, 0))
"""How near a place is to blasted cells, a half being their edge, and the metres left standing there."""


def clearance(patch: Patch) -> Field | None:
    """How high anything may still stand above the land. None where nothing has been blasted."""
    cells = patch.site.cut(patch.site.blasted, patch.around)
    if not cells.any():
        return None
    near = patch.fine(patch.spread(cells, 1))
    near += (np.minimum(patch.crazing, 0.4) * 0.4 + patch.mottle * 0.06) * ramp(near, 0, 0.1)
    near = np.maximum(near, patch.per_pixel(cells))
    left = np.full(patch.shape, np.inf, np.float32)
    for nearness, height in STUMPS:
        left[near > nearness] = height
    return left


def soot(patch: Patch) -> Field | None:
    """How blackened each pixel is, whatever stands on it. None where nothing has been blasted."""
    cells = patch.site.cut(patch.site.blasted, patch.around)
    if not cells.any():
        return None
    close, wide = (patch.spread(cells, softness) for softness in (2, 4))
    near = patch.fine(np.sqrt(close * 0.4 + wide))
    return ramp(near * (1 + patch.mottle * 0.2 + patch.grain * 0.08), 0.05, 0.55, 0.68)


def disturbed(intact: MapArrays, cell: Cell) -> Area:
    """All of the picture that can change when a cell is blasted."""
    area = Area(*cell, 1, 1)
    # A prop or a structure may settle or fall as a whole.
    wholes = [footprint(prop) for prop in intact.map.props if not prop.through]
    wholes = [whole for whole in wholes if overlap(whole, area)]
    wholes += [each.bounds for each in intact.structures if cell in each.cells]
    area = bounding([area, *wholes])
    near = area.grown(REACH if intact.kind(cell) is TileKind.ROCK else 1)
    top = float((intact.cut(intact.elevation, near) + intact.cut(intact.heights, near) * 1.1).max())
    shadow = min(math.ceil(top + headroom(intact, near)), LONGEST_SHADOW)
    x, y, width, height = bounding(
        [
            area.grown(3),
            near._replace(width=near.width + shadow, height=near.height + math.ceil(shadow / 2)),
        ]
    )
    lift = math.ceil((intact.summit * 1.1 + headroom(intact, near)) * LIFT)
    return Area(x, y - lift, width, height + lift)
