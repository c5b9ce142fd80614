"""This module paints any rectangle of a map.

A pixel depends only on the cells near it, so rectangles tile exactly.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area
from game.grid.maps import Map
from game.render.projection import EDGE_FADE, LIFT, SCENERY_MARGIN
from game.render.terrain import light, ruins
from game.render.terrain.barriers import add_barriers
from game.render.terrain.ground_clutter import add_clutter
from game.render.terrain.ground_layer import GroundLayer
from game.render.terrain.height_shift import shift_by_height
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels, blend, ramp, rgb
from game.render.terrain.landform import Land
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import INK
from game.render.terrain.patch import Patch
from game.render.terrain.props import add_props, headroom
from game.render.terrain.shapes import FacePattern, ShapeRaster, Shapes
from game.render.terrain.structures import add_structures
from game.render.terrain.wreckage import add_wreckage
from rules.caches import bounded_cache

VERSION = 7
"""Raise this with any change to the picture, to retire what is cached on disk."""
CHUNK_METRES = 16
"""This is the side of a chunk, in metres."""


class _PatchGeometry(NamedTuple):
    """This holds the heights, shapes and shadows of a patch."""

    land: Land
    raster: ShapeRaster
    height: Field
    shadow: Field
    mean_height: Field


def covering_squares(side: int, left: float, top: float, right: float, bottom: float) -> list[Area]:
    """Return the squares that cover a rectangle, in a grid that starts at the map's top left corner."""
    columns = range(math.floor(left / side), math.ceil(right / side))
    rows = range(math.floor(top / side), math.ceil(bottom / side))
    return list(_grid(side, columns, rows))


@bounded_cache(8)
def _grid(side: int, columns: range, rows: range) -> tuple[Area, ...]:
    return tuple(Area(column * side, row * side, side, side) for row in rows for column in columns)


def paint_area(arrays: MapArrays, area: Area, flat: bool = False) -> Pixels:
    """Paint an area. If `flat`, it is seen from straight above, so each thing's top is over its own cells."""
    arrays = arrays.for_painting
    lifted_in, casting = _source_areas(arrays, area)
    shown = Patch(arrays, lifted_in)
    geometry = _build_geometry(Patch(arrays, casting), lifted_in)
    ground_layer = GroundLayer(shown, geometry.land)
    light.apply_shape_colours(
        ground_layer.colour, ground_layer.relief, geometry.raster, shown.mottle, shown.grain
    )
    if (soot := ruins.soot(shown)) is not None:
        # The rubble itself stays pale, to be read as difficult ground.
        blend(
            ground_layer.colour,
            "#241E20",
            soot * np.where(geometry.raster.shape_ids, np.float32(0.45), np.float32(1)),
        )
    lit = light.illuminate(
        ground_layer.colour, geometry.height, ground_layer.relief, geometry.shadow, geometry.mean_height
    )
    rise = np.zeros_like(geometry.height) if flat else geometry.height
    pixels = shift_by_height(shown, lit, ground_layer.colour, rise, geometry.raster)[
        shown.window(area)
    ].copy()
    _dim_margin(Patch(arrays, area), pixels)
    return pixels


@cache
def warm_up() -> None:
    """Compile the painter's kernels, which a map read from disk doesn't need until something is blown up."""
    arrays = MapArrays(Map("Rehearsal", "##", elevation="01"))
    paint_area(arrays.with_rubble(frozenset({(0, 0)})), Area(0, 0, 1, 1))


def _source_areas(arrays: MapArrays, area: Area) -> tuple[Area, Area]:
    """Return the ground that can be lifted into an area, and the larger ground that can shade that."""

    def tallest(part: Area) -> float:
        part = part.grown(1)
        return arrays.highest_top(part) + headroom(arrays, part)

    x, y, width, height = area.grown(1)
    south = math.ceil(
        tallest(Area(x, y, width, height + math.ceil(arrays.max_height * LIFT * 1.1) + 1)) * LIFT
    )
    shown = Area(x, y, width, height + south - 1)
    far = light.LONGEST_SHADOW
    sunward = Area(x - far, y - far, width + far, shown.height + far)
    fall = tallest(sunward) - float(arrays.cut(arrays.elevation, shown.grown(1)).min())
    west = min(far, math.ceil(fall / light.SUN_SLOPE * 2 / math.sqrt(5)))
    north = math.ceil(west / 2)
    return shown, Area(x - west + 1, y - north, width + west - 1, shown.height + north + 1)


def _build_geometry(casting: Patch, shown: Area) -> _PatchGeometry:
    shapes = Shapes()
    add_clutter(shapes, casting.arrays, casting.area.grown(1))
    add_wreckage(shapes, casting.arrays, casting.area.grown(1))
    clutter_count = len(shapes)
    for add in (add_barriers, add_structures, add_props):
        add(shapes, casting.arrays, casting.area.grown(1))
    land = Land.of(casting)
    height = land.height.copy()
    raster = shapes.rasterise(casting, height, ruins.clearance(casting), clutter_count)
    mesh = raster.faces == FacePattern.MESH
    solid = np.where(mesh.take(raster.shape_ids), land.height, height) if mesh.any() else height
    window = casting.window(shown)
    return _PatchGeometry(
        land.cropped(window),
        raster._replace(shape_ids=raster.shape_ids[window].copy(), tone=raster.tone[window].copy()),
        height[window].copy(),
        light.shadow_depth(solid)[window].copy(),
        light.mean_height_nearby(solid)[window].copy(),
    )


def _dim_margin(patch: Patch, pixels: Pixels) -> None:
    """Darken what is out of bounds: by half within a few metres of the map's edge, and then slowly to ink."""
    arrays = patch.arrays
    east = np.maximum(-patch.x, patch.x - arrays.width)
    if east.max() < 0 and patch.y.min() > 0 and patch.y.max() < arrays.height - arrays.max_height * LIFT - 1:
        return
    ground = patch.y + pixels[..., 3] * np.float32(1 / LIFT_STEPS)
    # Measured at the foot, so that a wall on the edge keeps its light all the way up.
    beyond = np.maximum(east, np.maximum(-ground, ground - arrays.height))
    south = np.maximum(-patch.y, patch.y - arrays.height)
    kept = 1 - (ramp(beyond, 0, EDGE_FADE, 0.5) if arrays.has_scenery else ramp(beyond, 0, 0.1))
    kept *= ramp(east, SCENERY_MARGIN - 0.5, 4) * ramp(south, SCENERY_MARGIN - 0.5, 4)
    for channel, ink in enumerate(rgb(INK)[::-1]):
        pixels[..., channel] = (pixels[..., channel] - ink) * kept + ink
