"""A map as a plan, one pixel a cell: for the minimap, and for ground that is not painted yet."""

import numpy as np
from numpy.typing import NDArray

from game.grid.maps import Theme
from game.grid.tiles import Kind
from game.ui.board.camera import MARGIN
from game.ui.board.terrain.fields import Field, Pixels, rgb
from game.ui.board.terrain.palette import INK, PALETTES
from game.ui.board.terrain.site import KINDS, Site

SHADOW = (0.58, 0.62, 0.74)


def plan(theme: Theme, kinds: NDArray[np.uint8], tops: Field) -> Pixels:
    """`tops` is the height of each cell with whatever stands on it, in metres."""
    colours = _colours(theme)
    picture = np.array([rgb(colours.get(kind, colours[Kind.CRATES])) for kind in KINDS])[kinds]
    picture *= (0.95 + np.minimum(tops, 8) * 0.025)[..., None]
    upwind = np.pad(tops, ((1, 0), (1, 0)), "edge")
    picture[np.maximum(upwind[1:, :-1], upwind[:-1, :-1]) - tops > 1.4] *= SHADOW
    pixels = np.zeros((*kinds.shape, 4), np.uint8)
    pixels[..., :3] = np.minimum(picture[..., ::-1], 255)
    return pixels


def site_plan(site: Site) -> Pixels:
    """With the margin, which fades to ink as the painted one does."""
    pixels, ink = plan(site.map.theme, site.kinds, site.elevation + site.heights), rgb(INK)[::-1]
    y, x = np.mgrid[-MARGIN : site.height + MARGIN, -MARGIN : site.width + MARGIN]
    beyond = np.maximum.reduce([-x, x - site.width + 1, -y, y - site.height + 1])
    kept = np.where(beyond > 0, np.clip((MARGIN - beyond) / (MARGIN - 4), 0, 1) / 2, 1)
    pixels[..., :3] = ink + (pixels[..., :3] - ink) * kept[..., None]
    return pixels


def _colours(theme: Theme) -> dict[Kind, str]:
    palette = PALETTES[theme]
    return {
        Kind.GROUND: palette.paving or palette.pale_soil,
        Kind.FLOOR: palette.floor,
        Kind.ROAD: palette.road,
        Kind.GROWTH: "#56304E",
        Kind.RUBBLE: "#7C726A",
        Kind.SCRUB: palette.plants[0],
        Kind.WATER: palette.water,
        Kind.WALL: palette.wall,
        Kind.WINDOW: palette.wall,
        Kind.TANK: palette.wall,
        Kind.DOOR: "#9C4E3C",
        Kind.OPEN_DOOR: palette.floor,
        Kind.ROCK: palette.rock,
        Kind.BOULDER: palette.rock,
        Kind.BUILDING: palette.roofs[0],
        Kind.CONTAINER: "#587070",
        Kind.WRECK: "#78503C",
        Kind.MACHINERY: "#667888",
        Kind.FENCE: "#8A9098",
        Kind.CRATES: "#D2C090",
    }
