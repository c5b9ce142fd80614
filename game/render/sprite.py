"""This module holds the sprite type and the colouring that miniatures and vehicles share."""

from typing import NamedTuple

import pygame
from pygame import Color, Surface, Vector2


class AnchoredSprite(NamedTuple):
    surface: Surface
    anchor: Vector2
    """This is the point that stands on the middle of the cell."""

    def draw(self, screen: Surface, at: tuple[float, float], opacity: int = 255) -> None:
        self.surface.set_alpha(opacity)
        screen.blit(self.surface, (round(at[0] - self.anchor.x), round(at[1] - self.anchor.y)))

    def tilted(self, degrees: float) -> "AnchoredSprite":
        """Return it turned clockwise about its anchor."""
        self.surface.set_alpha(255)
        turned = pygame.transform.rotozoom(self.surface, -degrees, 1)
        from_middle = self.anchor - Vector2(self.surface.size) / 2
        return AnchoredSprite(turned, Vector2(turned.size) / 2 + from_middle.rotate(degrees))

    def contains(self, offset: Vector2) -> bool:
        x, y = map(int, offset + self.anchor)
        return self.surface.get_rect().collidepoint(x, y) and self.surface.get_at((x, y)).a > 127


def team_paint(colour: str, darken: float) -> str:
    hue, saturation, value, _ = Color(colour).hsva
    deep = Color.from_hsva(hue, max(saturation, 80), value * (1 - darken), 100)
    return f"#{deep.r:02X}{deep.g:02X}{deep.b:02X}"


def silhouette(surface: Surface, colour: str, opacity: int = 255) -> Surface:
    flat, wash = surface.copy(), Surface(surface.size, pygame.SRCALPHA)
    flat.set_alpha(255)
    # Blended blits are many times faster than blended fills.
    wash.fill((0, 0, 0, opacity))
    flat.blit(wash, special_flags=pygame.BLEND_RGBA_MULT)
    wash.fill(colour)
    flat.blit(wash, special_flags=pygame.BLEND_RGB_ADD)
    return flat
