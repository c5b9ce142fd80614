"""A unit's miniature, in greys."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.ui.board.hulls import hull, is_hull
from game.ui.board.miniatures import figure
from game.ui.printing.blocks import Picture
from game.ui.printing.images import png
from game.ui.surfaces import opaque_surface
from game.ui.theme import ALLY, WHITE

ROOM = (34, 20)
PIXELS = 240


@lru_cache(64)
def portrait(miniature: str) -> Picture:
    def drawn(zoom: float) -> Surface:
        sprite = hull(miniature, ALLY, zoom, 1) if is_hull(miniature) else figure(miniature, ALLY, zoom)
        return sprite.surface.subsurface(sprite.surface.get_bounding_rect(16))

    trial = 8
    art = drawn(trial * PIXELS / drawn(trial).height)
    page = opaque_surface(art.size)
    page.fill(WHITE)
    page.blit(art, (0, 0))
    # Lightened, since toner fills in dark greys.
    greys = 255 * (pygame.surfarray.array3d(page).mean(axis=2).T / 255) ** 0.75
    scale = min(ROOM[0] / art.width, ROOM[1] / art.height)
    return Picture(png(greys.round().astype("uint8")), art.width * scale, art.height * scale)
