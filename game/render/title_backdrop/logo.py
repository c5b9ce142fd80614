"""This module makes the title's lettering look worn."""

import numpy as np
import pygame
from pygame import Surface

from game.render.title_backdrop.pixels import noise, smoothstep

FLECKS_HIGH = 11
"""This many of the largest flecks would fit in a letter's height."""


def weathered(surface: Surface) -> Surface:
    """Return a copy of rendered text with flecks chipped out of its alpha, mostly low on the letters."""
    worn = Surface(surface.size, pygame.SRCALPHA)
    worn.blit(surface)
    letters = worn.get_bounding_rect()
    if not letters:
        return worn
    xs, ys = (np.arange(side, dtype=np.float32) / letters.height for side in letters.size)
    flecks = noise(xs * FLECKS_HIGH, ys * FLECKS_HIGH, seed=2, octaves=3, roughness=0.7)
    patches = noise(xs * 1.5, ys * 1.5, seed=5, octaves=1)
    wear = flecks + 0.25 * patches + 0.4 * ys[:, None]
    alpha = pygame.surfarray.pixels_alpha(worn.subsurface(letters)).T
    alpha[:] = alpha * smoothstep(1.3, 1.16, wear)
    return worn
