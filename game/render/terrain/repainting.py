"""This module works out which parts of the picture an edit to a map can have changed."""

import math

import numpy as np

from game.grid.cells import Area
from game.grid.maps import PropKind
from game.render.projection import LIFT, SCENERY_MARGIN
from game.render.terrain.image_maths import Mask
from game.render.terrain.light import LONGEST_SHADOW
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.patch import INFLUENCE_RADIUS
from game.render.terrain.props import DISH_HEIGHT, footprint

FLAT_PROPS = (PropKind.ROAD_LINE, PropKind.TRACKS)
THING_RADIUS = 1
"""A structure or a prop does not blend into the ground, so it changes less of the picture round it."""
BLOCK = 8
"""The changed cells in each square of this many metres are repainted as one area."""


def areas_to_repaint(before: MapArrays, after: MapArrays) -> list[Area]:
    """Compare two states of a map, which have the same size, name, theme and picture."""
    changed = (before.kinds != after.kinds) | (before.heights != after.heights)
    changed |= (before.elevation != after.elevation) | (before.surfaces != after.surfaces)
    things = [each.bounds for each in set(before.structures) ^ set(after.structures)]
    things += map(footprint, set(before.map.props) ^ set(after.map.props))
    # A prop stands on what is in its middle, so it may rise or fall as a whole.
    standing = (footprint(each) for each in after.map.props if each.kind not in FLAT_PROPS)
    things += [area for area in standing if after.cut(changed, area.grown(1)).any()]
    return [
        *(_reach(area, INFLUENCE_RADIUS, before, after) for area in _blocks(changed)),
        *(_reach(area, THING_RADIUS, before, after) for area in things),
    ]


def _blocks(changed: Mask) -> list[Area]:
    rows, columns = np.nonzero(changed)
    blocks, areas = rows // BLOCK * changed.shape[1] + columns // BLOCK, []
    for block in np.unique(blocks):
        xs, ys = columns[blocks == block] - SCENERY_MARGIN, rows[blocks == block] - SCENERY_MARGIN
        areas.append(Area(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1))
    return areas


def _reach(area: Area, radius: int, *states: MapArrays) -> Area:
    """Return an area with the ground that blends into it, its shadow, and where all of that is lifted to."""
    x, y, width, height = near = area.grown(radius)
    shaded = Area(x, y, width + LONGEST_SHADOW, height + LONGEST_SHADOW)

    def tallest(part: Area) -> float:
        return max(each.highest_top(part) for each in states) + DISH_HEIGHT

    beyond = max(0, min(LONGEST_SHADOW, math.ceil(tallest(near))) - radius // 2)
    lift = math.ceil(tallest(shaded) * LIFT)
    return Area(x, y - lift, width + beyond, height + lift + beyond // 2)
