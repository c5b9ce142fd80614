"""Paints any rectangle of a site. A pixel depends only on the cells near it, so rectangles tile exactly."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area
from game.grid.maps import Map
from game.render.projection import LIFT, MARGIN
from game.render.terrain import light, ruins
from game.render.terrain.barriers import add_barriers
from game.render.terrain.ground_clutter import add_litter
from game.render.terrain.height_shift import lifted
from game.render.terrain.image_maths import LIFT_STEPS, Field, Pixels, blend, ramp, rgb
from game.render.terrain.landform import Land
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.palette import INK
from game.render.terrain.patch import Patch
from game.render.terrain.props import add_props, headroom
from game.render.terrain.shapes import Shapes, Stamp, SurfaceKind
from game.render.terrain.soil import Soil
from game.render.terrain.structures import add_structures
from game.render.terrain.wreckage import add_wreckage
from rules.caches import bounded_cache

VERSION = 5
"""Raise this with any change to the picture, to retire what is cached on disk."""
CHUNK = 16
"""The side of a chunk, in metres."""


class _Model(NamedTuple):
    """The third dimension of a patch."""

    land: Land
    stamp: Stamp
    height: Field
    shadow: Field
    surroundings: Field


def squares(side: int, left: float, top: float, right: float, bottom: float) -> list[Area]:
    """The squares that cover a rectangle, in a grid that starts at the map's top left corner."""
    columns = range(math.floor(left / side), math.ceil(right / side))
    rows = range(math.floor(top / side), math.ceil(bottom / side))
    return list(_grid(side, columns, rows))


@bounded_cache(8)
def _grid(side: int, columns: range, rows: range) -> tuple[Area, ...]:
    return tuple(Area(column * side, row * side, side, side) for row in rows for column in columns)


def paint(site: MapArrays, area: Area, flat: bool = False) -> Pixels:
    """If `flat`, from straight above, so that the top of each thing is over its own cells."""
    lifted_in, casting = _sources(site, area)
    shown = Patch(site, lifted_in)
    model = _model(Patch(site, casting), lifted_in)
    soil = Soil(shown, model.land)
    light.coat(soil.colour, soil.relief, model.stamp, shown.mottle, shown.grain)
    if (soot := ruins.soot(shown)) is not None:
        # The rubble itself stays pale, to be read as difficult ground.
        blend(soil.colour, "#241E20", soot * np.where(model.stamp.owners, np.float32(0.45), np.float32(1)))
    lit = light.illuminate(soil.colour, model.height, soil.relief, model.shadow, model.surroundings)
    rise = np.zeros_like(model.height) if flat else model.height
    pixels = lifted(shown, lit, soil.colour, rise, model.stamp)[shown.window(area)].copy()
    _dim_margin(Patch(site, area), pixels)
    return pixels


@cache
def warm_up() -> None:
    """Readies the painter, which a map read from disk does not need until something is blown up."""
    site = MapArrays(Map("Rehearsal", "##", elevation="01"))
    paint(site.ruined(frozenset({(0, 0)})), Area(0, 0, 1, 1))


def _sources(site: MapArrays, area: Area) -> tuple[Area, Area]:
    """The ground that can be lifted into an area, and the larger ground that can cast shadows on that."""

    def tallest(part: Area) -> float:
        part = part.grown(1)
        # Mesas rise a little above their cells' height.
        top = site.cut(site.elevation, part) + site.cut(site.heights, part) * 1.1
        return float(top.max()) + headroom(site, part)

    x, y, width, height = area.grown(1)
    south = math.ceil(tallest(Area(x, y, width, height + math.ceil(site.summit * LIFT * 1.1) + 1)) * LIFT)
    shown = Area(x, y, width, height + south - 1)
    far = light.LONGEST_SHADOW
    upwind = Area(x - far, y - far, width + far, shown.height + far)
    fall = tallest(upwind) - float(site.cut(site.elevation, shown.grown(1)).min())
    west = min(far, math.ceil(fall / light.SUN_SLOPE * 2 / math.sqrt(5)))
    north = math.ceil(west / 2)
    return shown, Area(x - west + 1, y - north, width + west - 1, shown.height + north + 1)


def _model(casting: Patch, shown: Area) -> _Model:
    shapes = Shapes()
    add_litter(shapes, casting.site, casting.area.grown(1))
    add_wreckage(shapes, casting.site, casting.area.grown(1))
    litter = len(shapes)
    for add in (add_barriers, add_structures, add_props):
        add(shapes, casting.site, casting.area.grown(1))
    land = Land.of(casting)
    height = land.height.copy()
    stamp = shapes.stamp(casting, height, ruins.clearance(casting), litter)
    mesh = stamp.faces == SurfaceKind.MESH
    solid = np.where(mesh.take(stamp.owners), land.height, height) if mesh.any() else height
    window = casting.window(shown)
    return _Model(
        land.cropped(window),
        stamp._replace(owners=stamp.owners[window].copy(), tone=stamp.tone[window].copy()),
        height[window].copy(),
        light.shadow_depth(solid)[window].copy(),
        light.surroundings(solid)[window].copy(),
    )


def _dim_margin(patch: Patch, pixels: Pixels) -> None:
    """Darkens what is out of bounds: at once at the map's edge, and then by degrees to ink."""
    site = patch.site
    east = np.maximum(-patch.x, patch.x - site.width)
    if east.max() < 0 and patch.y.min() > 0 and patch.y.max() < site.height - site.summit * LIFT - 1:
        return
    ground = patch.y + pixels[..., 3] * np.float32(1 / LIFT_STEPS)
    # Measured at the foot, so that a wall on the edge keeps its light all the way up.
    beyond = np.maximum(east, np.maximum(-ground, ground - site.height))
    south = np.maximum(-patch.y, patch.y - site.height)
    kept = 1 - ramp(beyond, 0.05, 0.12, 0.48) - ramp(abs(beyond - 0.15), 0.1, 0.04, 0.2)
    kept *= ramp(east, MARGIN - 0.5, 4) * ramp(south, MARGIN - 0.5, 4)
    for channel, ink in enumerate(rgb(INK)[::-1]):
        pixels[..., channel] = (pixels[..., channel] - ink) * kept + ink
