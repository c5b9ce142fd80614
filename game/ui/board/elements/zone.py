"""A set of cells as a soft shape, and pictures that lie on it."""

import zlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.grid.cells import Area, Cell
from game.ui.board.camera import Camera
from game.ui.board.elements.sprites import put, scaled
from game.ui.board.terrain.fields import Field, blur, enlarge

BORDER = 2
"""Metres round the cells that a picture may spill into."""
COARSE = 4
"""Samples a metre at which an outline is rounded."""
TILE = 3
"""Metres."""


class Zone:
    def __init__(self, cells: frozenset[Cell]) -> None:
        self.cells = sorted(cells)
        self.seed = zlib.crc32(repr(self.cells).encode())
        places = np.array(self.cells)
        corner = places.min(0) - BORDER
        size = -((corner - places.max(0) - 1 - BORDER) // TILE) * TILE
        self.area = Area(*corner.tolist(), *size.tolist())
        """A whole number of tiles."""
        self._mask = np.zeros((self.area.height, self.area.width), np.float32)
        self._mask[places[:, 1] - self.area.y, places[:, 0] - self.area.x] = 1

    def inside(self, density: int, softness: int) -> Field:
        """1 within and 0 without, blurred over `softness` half metres. `density` is a multiple of COARSE."""
        coarse = blur(self._mask.repeat(COARSE, 0).repeat(COARSE, 1), softness)
        return enlarge(np.pad(coarse, 1), density // COARSE)

    def on_screen(self, camera: Camera, level: float) -> Rect:
        x, y, width, height = self.area
        left, top = camera.to_screen(x, y, level)
        return Rect(round(left), round(top), width * camera.zoom, height * camera.zoom)


@lru_cache(32)
def zone_of(cells: frozenset[Cell]) -> Zone:
    return Zone(cells)


def shown_at(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, opacity: float
) -> Rect | None:
    """Where the zone of some cells lies on the screen, or None if there is nothing to draw."""
    if not cells or opacity <= 0:
        return None
    place = zone_of(cells).on_screen(camera, level)
    return place if place.colliderect(screen.get_clip()) else None


class Sheet:
    """A picture of a zone, cut into tiles so that only what is inked and on screen is scaled or drawn."""

    def __init__(self, picture: Surface, density: int) -> None:
        side = TILE * density
        self._tiles: list[tuple[int, int, Surface, bool]] = []
        opacities = pygame.surfarray.array_alpha(picture)
        for top in range(0, picture.height, side):
            for left in range(0, picture.width, side):
                # Enlarging maps the last pixel to the far edge, so tiles that share it meet without a seam.
                part = Rect(left, top, side + 1, side + 1).clip(picture.get_rect())
                opacity = opacities[left : part.right, top : part.bottom]
                if opacity.max() > 1:
                    solid = bool(opacity.min() > 253)
                    self._tiles.append((left // density, top // density, picture.subsurface(part), solid))

    def tiles(self, screen: Surface, place: Rect, zoom: int) -> Iterator[tuple[Rect, Surface, bool]]:
        """Each tile on screen: where it lies, its unscaled picture, and whether that is wholly opaque."""
        clip, side = screen.get_clip(), TILE * zoom
        for x, y, tile, solid in self._tiles:
            square = Rect(place.x + x * zoom, place.y + y * zoom, side, side)
            if clip.colliderect(square):
                yield square, tile, solid

    def draw(self, screen: Surface, place: Rect, zoom: int, opacity: float) -> None:
        for square, tile, _ in self.tiles(screen, place, zoom):
            put(screen, scaled(tile, square.width), square.topleft, opacity)
