"""Paints any rectangle of a site. Each pixel depends only on the cells near it, so rectangles tile exactly."""

import math
from collections.abc import Iterator

import numpy as np

from game.grid.cells import Area
from game.ui.board.camera import LIFT, MARGIN
from game.ui.board.terrain import light
from game.ui.board.terrain.barriers import add_barriers
from game.ui.board.terrain.fields import Field, Pixels, blend, ramp
from game.ui.board.terrain.landform import land_height
from game.ui.board.terrain.lift import lifted
from game.ui.board.terrain.litter import add_litter
from game.ui.board.terrain.palette import INK
from game.ui.board.terrain.patch import Patch
from game.ui.board.terrain.props import TALLEST, add_props
from game.ui.board.terrain.shapes import Face, Shapes, Stamp
from game.ui.board.terrain.site import Site, widened
from game.ui.board.terrain.soil import Soil
from game.ui.board.terrain.structures import add_structures

VERSION = 1
"""Raise this with any change to the picture, to retire what is cached on disk."""
CHUNK = 16
"""The side of a chunk, in metres."""
Chunk = tuple[int, int]
"""Its column and row, from 0 at the map's top left corner."""


def chunk_area(chunk: Chunk) -> Area:
    return Area(chunk[0] * CHUNK, chunk[1] * CHUNK, CHUNK, CHUNK)


def chunks_between(left: float, top: float, right: float, bottom: float) -> Iterator[Chunk]:
    for row in range(math.floor(top / CHUNK), math.ceil(bottom / CHUNK)):
        for column in range(math.floor(left / CHUNK), math.ceil(right / CHUNK)):
            yield column, row


def paint(site: Site, area: Area) -> Pixels:
    shown, casting = (Patch(site, part) for part in _sources(site, area))
    height, shadow, around, stamp = _model(casting, shown)
    soil = Soil(shown)
    colour = soil.colour
    light.coat(colour, soil.relief, stamp, shown.mottle, shown.grain)
    lit = light.illuminate(colour, height, soil.relief, shadow, around)
    _dim_margin(shown, lit, colour)
    return lifted(shown, lit, colour, height, stamp)[shown.window(area)].copy()


def _sources(site: Site, area: Area) -> tuple[Area, Area]:
    """The ground that can be lifted into an area, and the larger ground that can cast shadows on that."""

    def tallest(part: Area) -> float:
        part = widened(part, 1)
        # Mesas rise a little above their cells' height.
        return float((site.cut(site.elevation, part) + site.cut(site.heights, part) * 1.15).max()) + TALLEST

    x, y, width, height = widened(area, 1)
    south = math.ceil(tallest(Area(x, y, width, height + math.ceil(site.summit * LIFT * 1.15))) * LIFT)
    shown = Area(x, y, width, height + south - 1)
    far = light.LONGEST_SHADOW
    upwind = Area(x - far, y - far, width + far, shown.height + far)
    fall = tallest(upwind) - float(site.cut(site.elevation, widened(shown, 1)).min())
    west = min(far, math.ceil(fall / light.SUN_SLOPE * 2 / math.sqrt(5)))
    north = math.ceil(west / 2)
    return shown, Area(x - west + 1, y - north, width + west - 1, shown.height + north + 1)


def _model(casting: Patch, shown: Patch) -> tuple[Field, Field, Field, Stamp]:
    """Height, depth of shadow, surrounding height and shapes over the shown patch."""
    shapes = Shapes()
    for add in (add_litter, add_barriers, add_structures, add_props):
        add(shapes, casting.site, widened(casting.area, 1))
    land = land_height(casting)
    height = land.copy()
    stamp = shapes.stamp(casting, height)
    solid = (
        np.where((stamp.faces == Face.MESH)[stamp.owners], land, height)
        if Face.MESH in stamp.faces
        else height
    )
    window = casting.window(shown.area)
    height, shadow, around = (
        f[window].copy() for f in (height, light.shadow_depth(solid), light.surroundings(solid))
    )
    return (
        height,
        shadow,
        around,
        stamp._replace(owners=stamp.owners[window].copy(), tone=stamp.tone[window].copy()),
    )


def _dim_margin(patch: Patch, *pictures: Field) -> None:
    """Darkens what is out of bounds: at once at the map's edge, and then by degrees to nothing."""
    east = np.maximum(-patch.x, patch.x - patch.site.width)
    south = np.maximum(-patch.y, patch.y - patch.site.height)
    if max(east.max(), south.max()) < 0:
        return
    beyond = np.maximum(east, south)
    dusk = ramp(beyond, 0, 0.08, 0.5) + ramp(abs(beyond - 0.1), 0.1, 0.04, 0.25)
    night = 1 - ramp(east, MARGIN - 1, 2) * ramp(south, MARGIN - 4, 2)
    for picture in pictures:
        blend(picture, "#1A2130", dusk)
        blend(picture, INK, night)
