"""This module draws a picture that lies on a zone."""

from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.board.area_effects.picture_cache import PICTURE_CACHE
from game.ui.board.area_effects.sprites import blit_with_opacity

STRIP = (30, 3)
"""This is a strip's size in metres. Long rows blit several times faster than squares do."""


class AreaPicture:
    """The picture is cut into strips, so that only what shows on screen is scaled, cached or drawn."""

    def __init__(self, picture: Surface, density: int) -> None:
        self._picture = picture
        self._density = density
        opacities = pygame.surfarray.array_alpha(picture)
        columns, rows = picture.width // density, picture.height // density
        inked = opacities.reshape(columns, density, rows, density).max(1).max(2) > 1
        self._strips: list[Rect] = []
        for top in range(0, rows, STRIP[1]):
            for left in range(0, columns, STRIP[0]):
                x, y = np.nonzero(inked[left : left + STRIP[0], top : top + STRIP[1]])
                if len(x):
                    strip = left + x.min(), top + y.min(), np.ptp(x) + 1, np.ptp(y) + 1
                    self._strips.append(Rect([int(side) for side in strip]))

    def draw(self, screen: Surface, place: Rect, zoom: int, opacity: float, ticks: float = 0) -> None:
        """Draw the strips. They are repainted in turn once a tick, so that no frame has them all to do."""
        clip = screen.get_clip()
        for index, (x, y, width, height) in enumerate(self._strips):
            corner = place.x + x * zoom, place.y + y * zoom
            if clip.colliderect(corner, (width * zoom, height * zoom)):
                version = zoom, int(ticks + index / len(self._strips))
                strip = PICTURE_CACHE.fetch((self, index), version, partial(self._scaled, index, *version))
                blit_with_opacity(screen, strip, corner, opacity)

    def part(self, area: Rect, tick: int) -> Surface:
        """Return some pixels of the picture. An animated subclass overrides this."""
        return self._picture.subsurface(area)

    def _scaled(self, index: int, zoom: int, tick: int) -> Surface:
        strip = self._strips[index]
        x, y, width, height = (side * self._density for side in strip)
        # Enlarging maps the last pixel to the far edge, so strips that share it meet without a seam.
        shared = 1 if zoom > self._density else 0
        area = Rect(x, y, width + shared, height + shared).clip(self._picture.get_rect())
        return pygame.transform.smoothscale(self.part(area, tick), (strip.w * zoom, strip.h * zoom))
