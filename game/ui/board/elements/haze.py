"""A low haze of contamination."""

from functools import lru_cache

import pygame
from pygame import Color, Surface

from game.grid.cells import Cell
from game.ui.board.camera import Camera
from game.ui.board.elements.sprites import flat, noise, put, scaled, sprite
from game.ui.board.elements.zone import TILE, Sheet, shown_at, zone_of
from game.ui.board.terrain.fields import Field, blend, ramp

DENSITY = 8
PERIOD = 12
"""Metres after which the wisps repeat."""
WIND = (0.5, -0.17)
"""Metres a second."""


def draw_haze(
    screen: Surface,
    camera: Camera,
    cells: frozenset[Cell],
    level: float,
    seconds: float,
    opacity: float,
    colour: str,
) -> None:
    """Thin wisps that drift across the cells, inside a brighter rim."""
    place = shown_at(screen, camera, cells, level, opacity)
    if not place:
        return
    zoom, (left, top) = camera.zoom, camera.origin
    stencil, rim = _outline(cells, colour)
    wisps = scaled(_wisps(colour), (PERIOD + TILE) * zoom)
    left, top = left + round(seconds * WIND[0] * zoom), top + round(seconds * WIND[1] * zoom)
    for square, tile, solid in stencil.tiles(screen, place, zoom):
        corner = (square.x - left) % (PERIOD * zoom), (square.y - top) % (PERIOD * zoom)
        part = wisps.subsurface(corner, square.size)
        if not solid:
            part = part.copy()
            part.blit(scaled(tile, square.width), (0, 0), None, pygame.BLEND_RGBA_MULT)
        put(screen, part, square.topleft, opacity)
    rim.draw(screen, place, zoom, opacity)


def _paled(colour: str) -> str:
    return "#{:02X}{:02X}{:02X}".format(*Color(colour).lerp("white", 0.45))


@lru_cache(16)
def _outline(cells: frozenset[Cell], colour: str) -> tuple[Sheet, Sheet]:
    inside = zone_of(cells).inside(DENSITY, 2)
    # A cell alone, or a strip of them, would be lost in the blur that rounds a broad zone.
    inside = inside.clip(zone_of(cells).inside(DENSITY, 1) * 0.62, None)
    within = ramp(inside, 0.28, 0.48)
    line = ramp(abs(inside - 0.42), 0.14, 0)
    paint = flat(colour, line)
    blend(paint, _paled(colour), line)
    rim = sprite(paint, line * 0.42 + within * ramp(inside, 1, 0.4, 0.26))
    return Sheet(sprite(flat("#FFFFFF", within), within), DENSITY), Sheet(rim, DENSITY)


@lru_cache(8)
def _wisps(colour: str) -> Surface:
    """One period and a tile more, so that any tile's worth can be cut from it whole."""
    side = (PERIOD + TILE) * DENSITY + 1

    def streaks(pitch: int) -> Field:
        tall = noise((2 * side, side), pitch, pitch, PERIOD * DENSITY // pitch)
        return tall[::2]

    broad = noise((side, side), 32, 1, PERIOD * DENSITY // 32)
    thickness = ramp(broad * 0.55 + streaks(16) * 0.5 + streaks(8) * 0.25, -0.9, 1.3)
    paint = flat(colour, thickness)
    blend(paint, _paled(colour), thickness * thickness)
    return sprite(paint, 0.13 + thickness * 0.3)
