"""This module puts the backdrop's layers together, from far to near."""

import numpy as np
import pygame
from pygame import Surface

from game.render.surfaces import opaque_surface
from game.render.title_backdrop import city, figures, land, sky
from game.render.title_backdrop.embers import Embers
from game.render.title_backdrop.framing import Framing
from game.render.title_backdrop.pixels import colour, smoothstep, to_surface

MENU_SHARE = 0.38
"""This share of the window, from the left, is darkened for the menu."""
GRAIN_TILE = 256


class Backdrop:
    """A backdrop is painted once for one window size. Only the embers move."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        framing = Framing(size)
        self._still = opaque_surface(size)
        for paint in (
            sky.paint,
            land.paint_horizon,
            city.paint,
            land.paint_ridges,
            figures.paint_chimera,
            land.paint_foreground,
            figures.paint_squad,
        ):
            paint(self._still, framing)
        _darken_for_menu(self._still)
        _add_grain(self._still)
        self._embers = Embers(framing, clear_of=MENU_SHARE)

    def draw(self, screen: Surface, seconds: float) -> None:
        """Draw the backdrop. The same `seconds` always gives the same picture."""
        screen.blit(self._still, (0, 0))
        self._embers.draw(screen, seconds)


def _darken_for_menu(picture: Surface) -> None:
    width, height = picture.size
    fade_end = MENU_SHARE * 1.32
    across = np.linspace(0, fade_end, max(1, round(width * fade_end)), dtype=np.float32)
    shade = to_surface(colour("#0B0F16"), 0.85 * smoothstep(fade_end, 0.15, across)[None])
    picture.blit(pygame.transform.scale(shade, (shade.width, height)))


def _add_grain(picture: Surface) -> None:
    """Add noise that hides the banding of the wide, dark gradients."""
    specks = np.random.default_rng(0).integers(0, 5, (GRAIN_TILE, GRAIN_TILE, 1))
    tile = pygame.surfarray.make_surface(specks.repeat(3, axis=2))
    for y in range(0, picture.height, GRAIN_TILE):
        for x in range(0, picture.width, GRAIN_TILE):
            picture.blit(tile, (x, y), special_flags=pygame.BLEND_RGB_SUB)
