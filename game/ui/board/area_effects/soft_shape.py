"""This module turns a set of cells into a shape with a soft edge."""

import zlib

import numpy as np
from pygame import Rect, Surface

from game.grid.cells import Area, Cell
from game.render.terrain.image_maths import Field, blur, enlarge
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

BORDER = 2
"""A picture may spill this many metres beyond its cells."""
COARSE = 4
"""An outline is rounded at this many samples a metre."""


class SoftShape:
    def __init__(self, cells: frozenset[Cell]) -> None:
        self.cells = sorted(cells)
        self.seed = zlib.crc32(repr(self.cells).encode())
        places = np.array(self.cells)
        corner = places.min(0) - BORDER
        self.area = Area(*corner.tolist(), *(places.max(0) + 1 + BORDER - corner).tolist())
        self._mask = np.zeros((self.area.height, self.area.width), np.float32)
        self._mask[places[:, 1] - self.area.y, places[:, 0] - self.area.x] = 1

    def inside(self, density: int, softness: int) -> Field:
        """Return 1 inside and 0 outside, blurred over `softness` half metres.

        `density` must be a multiple of COARSE.
        """
        coarse = blur(self._mask.repeat(COARSE, 0).repeat(COARSE, 1), softness)
        return enlarge(np.pad(coarse, 1), density // COARSE)

    def on_screen(self, camera: Camera, level: float) -> Rect:
        x, y, width, height = self.area
        left, top = camera.to_screen(x, y, level)
        return Rect(round(left), round(top), width * camera.zoom, height * camera.zoom)


@bounded_cache(32)
def soft_shape_of(cells: frozenset[Cell]) -> SoftShape:
    return SoftShape(cells)


def visible_rect(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, opacity: float
) -> Rect | None:
    """Return where the zone of some cells lies on the screen, or None if there is nothing to draw."""
    if not cells or opacity <= 0:
        return None
    place = soft_shape_of(cells).on_screen(camera, level)
    return place if place.colliderect(screen.get_clip()) else None
