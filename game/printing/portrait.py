"""This module draws a unit's miniature in greys."""

import pygame
from pygame import Surface

from game.printing.blocks import Picture
from game.printing.images import png
from game.render.miniature_sprites import figure_sprite
from game.render.own_pictures import as_surface, fitted
from game.render.surfaces import opaque_surface
from game.render.theme import ALLY, WHITE
from game.render.vehicle_sprites import is_vehicle_art, vehicle_sprite
from rules.caches import bounded_cache

MAX_SIZE = (34, 20)
PIXELS = 240


@bounded_cache(64)
def portrait(miniature: str, own: str = "") -> Picture:
    """Return the player's `own` picture of a unit if there is one, and otherwise its miniature."""

    def drawn(zoom: float) -> Surface:
        sprite = (
            vehicle_sprite(miniature, ALLY, zoom, 1)
            if is_vehicle_art(miniature)
            else figure_sprite(miniature, ALLY, zoom)
        )
        return sprite.surface.subsurface(sprite.surface.get_bounding_rect(16))

    trial_zoom = 8
    picture = fitted(own, (PIXELS, PIXELS))
    art = as_surface(picture) if picture else drawn(trial_zoom * PIXELS / drawn(trial_zoom).height)
    page = opaque_surface(art.size)
    page.fill(WHITE)
    page.blit(art, (0, 0))
    # Lightened, since toner fills in dark greys.
    greys = 255 * (pygame.surfarray.array3d(page).mean(axis=2).T / 255) ** 0.75
    scale = min(MAX_SIZE[0] / art.width, MAX_SIZE[1] / art.height)
    return Picture(png(greys.round().astype("uint8")), art.width * scale, art.height * scale)
