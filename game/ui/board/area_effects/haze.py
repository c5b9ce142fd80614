"""This module draws a low haze of contamination."""

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from game.grid.cells import Cell
from game.render.terrain.image_maths import Field, blend, ramp
from game.render.terrain.pixels import solid_colour, to_surface
from game.ui.board.area_effects.area_picture import AreaPicture
from game.ui.board.area_effects.soft_shape import soft_shape_of, visible_rect
from game.ui.board.area_effects.sprites import noise
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

DENSITY = 8
PERIOD = 16 * DENSITY
"""The wisps repeat after this many pixels."""
WIND = 0.6
"""The wisps drift this many metres a second."""


def draw_haze(
    screen: Surface,
    camera: Camera,
    cells: frozenset[Cell],
    level: float,
    seconds: float,
    opacity: float,
    colour: str,
) -> None:
    """Draw thin wisps that drift across the cells, inside a brighter rim."""
    if place := visible_rect(screen, camera, cells, level, opacity):
        _haze(cells, colour).draw(screen, place, camera.zoom, opacity, seconds * WIND * DENSITY)


class _Haze(AreaPicture):
    def __init__(self, cells: frozenset[Cell], colour: str) -> None:
        zone = soft_shape_of(cells)
        # A cell alone, or a strip of them, would be lost in the blur that rounds a broad zone.
        inside = np.maximum(zone.inside(DENSITY, 2), zone.inside(DENSITY, 1) * 0.8)
        within, line = ramp(inside, 0.2, 0.46), ramp(abs(inside - 0.42), 0.16, 0)
        paint = solid_colour(colour, line)
        blend(paint, _paled(colour), line)
        self._rim = to_surface(paint, line * 0.36 + within * ramp(inside, 1, 0.4, 0.22))
        self._wisps = _wisps(colour)
        self._corner = zone.area.x * DENSITY, zone.area.y * DENSITY
        super().__init__(to_surface(solid_colour("#FFFFFF", within), within), DENSITY)

    def part(self, area: Rect, tick: int) -> Surface:
        part = Surface(area.size, pygame.SRCALPHA)
        x, y = area.move(self._corner).move(-tick, tick // 4).topleft
        for top in range(-(y % PERIOD), area.height, PERIOD):
            for left in range(-(x % PERIOD), area.width, PERIOD):
                part.blit(self._wisps, (left, top), None, pygame.BLEND_RGBA_MAX)
        part.blit(super().part(area, tick), (0, 0), None, pygame.BLEND_RGBA_MULT)
        part.blit(self._rim, (0, 0), area)
        return part


@bounded_cache(12)
def _haze(cells: frozenset[Cell], colour: str) -> _Haze:
    return _Haze(cells, colour)


@bounded_cache(8)
def _wisps(colour: str) -> Surface:
    def streaks(pitch: int) -> Field:
        return noise((2 * PERIOD, PERIOD), pitch, pitch, PERIOD // pitch)[::2]

    broad = noise((PERIOD, PERIOD), 32, 1, PERIOD // 32)
    thickness = ramp(broad * 0.5 + streaks(16) * 0.55 + streaks(8) * 0.3, -0.8, 1.3)
    paint = solid_colour(colour, thickness)
    blend(paint, _paled(colour), thickness)
    return to_surface(paint, 0.11 + thickness * 0.33)


def _paled(colour: str) -> str:
    return "#{:02X}{:02X}{:02X}".format(*Color(colour).lerp("white", 0.45))
