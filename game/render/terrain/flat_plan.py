"""This module draws a map at one pixel a cell, for the minimap and for ground not yet painted."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.grid.maps import Theme
from game.grid.tiles import TileKind
from game.render.projection import EDGE_FADE, SCENERY_MARGIN
from game.render.terrain.image_maths import Field, Pixels, rgb
from game.render.terrain.map_arrays import KINDS, MapArrays
from game.render.terrain.palette import INK, PALETTES

SHADOW = (0.58, 0.62, 0.74)


def plan_pixels(theme: Theme, kinds: NDArray[np.uint8], tops: Field) -> Pixels:
    """Return one pixel a cell. `tops` is the height of each cell with whatever stands on it, in metres."""
    picture = np.array([rgb(tile_colour(theme, kind)) for kind in KINDS])[kinds]
    picture *= (0.95 + np.minimum(tops, 8) * 0.025)[..., None]
    sunward = np.pad(tops, ((1, 0), (1, 0)), "edge")
    picture[np.maximum(sunward[1:, :-1], sunward[:-1, :-1]) - tops > 1.4] *= SHADOW
    pixels = np.zeros((*kinds.shape, 4), np.uint8)
    pixels[..., :3] = np.minimum(picture[..., ::-1], 255)
    return pixels


def plan_with_margin(arrays: MapArrays) -> Pixels:
    """Return the plan with its margin, which fades to ink as the painted margin does."""
    pixels, ink = (
        plan_pixels(arrays.map.theme, arrays.kinds, arrays.elevation + arrays.heights),
        rgb(INK)[::-1],
    )
    y, x = np.mgrid[
        -SCENERY_MARGIN : arrays.height + SCENERY_MARGIN, -SCENERY_MARGIN : arrays.width + SCENERY_MARGIN
    ]
    beyond = np.maximum.reduce([-x, x - arrays.width + 1, -y, y - arrays.height + 1])
    fading = np.interp(beyond, (0, EDGE_FADE, SCENERY_MARGIN), (1, 0.5, 0))
    kept = np.asarray(fading if arrays.has_scenery else beyond <= 0)
    pixels[..., :3] = ink + (pixels[..., :3] - ink) * kept[..., None]
    return pixels


def tile_colour(theme: Theme, kind: TileKind) -> str:
    colours = _colours(theme)
    return colours.get(kind, colours[TileKind.CRATES])


@cache
def _colours(theme: Theme) -> dict[TileKind, str]:
    palette = PALETTES[theme]
    return {
        TileKind.GROUND: palette.paving or palette.pale_soil,
        TileKind.FLOOR: palette.floor,
        TileKind.ROAD: palette.road,
        TileKind.GROWTH: "#56304E",
        TileKind.RUBBLE: "#7C726A",
        TileKind.SCRUB: palette.plants[0],
        TileKind.WATER: palette.water,
        TileKind.WALL: palette.wall,
        TileKind.WINDOW: palette.wall,
        TileKind.TANK: palette.wall,
        TileKind.DOOR: "#9C4E3C",
        TileKind.OPEN_DOOR: palette.floor,
        TileKind.ROCK: palette.rock,
        TileKind.BOULDER: palette.rock,
        TileKind.BUILDING: palette.roofs[0],
        TileKind.CONTAINER: "#587070",
        TileKind.WRECK: "#78503C",
        TileKind.MACHINERY: "#667888",
        TileKind.FENCE: "#8A9098",
        TileKind.CRATES: "#D2C090",
    }
