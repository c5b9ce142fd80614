"""A picture that lies on a zone."""

from functools import partial

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.board.area_effects.picture_cache import SHELF
from game.ui.board.area_effects.sprites import put

STRIP = (30, 3)
"""Metres. Long rows blit several times faster than squares do."""


class AreaPicture:
    """It is cut into strips, so that only what is inked and on screen is scaled, kept or drawn."""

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
        """The strips are painted again at each whole tick, in turn, so that no frame has them all to do."""
        clip = screen.get_clip()
        for index, (x, y, width, height) in enumerate(self._strips):
            corner = place.x + x * zoom, place.y + y * zoom
            if clip.colliderect(corner, (width * zoom, height * zoom)):
                version = zoom, int(ticks + index / len(self._strips))
                strip = SHELF.fetch((self, index), version, partial(self._scaled, index, *version))
                put(screen, strip, corner, opacity)

    def part(self, area: Rect, tick: int) -> Surface:
        """Some pixels of the picture. A sheet that moves overrides this."""
        return self._picture.subsurface(area)

    def _scaled(self, index: int, zoom: int, tick: int) -> Surface:
        strip = self._strips[index]
        x, y, width, height = (side * self._density for side in strip)
        # Enlarging maps the last pixel to the far edge, so strips that share it meet without a seam.
        shared = zoom > self._density
        area = Rect(x, y, width + shared, height + shared).clip(self._picture.get_rect())
        return pygame.transform.smoothscale(self.part(area, tick), (strip.w * zoom, strip.h * zoom))
