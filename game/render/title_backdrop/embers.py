"""This module animates the sparks and ash that drift on the wind."""

import numpy as np
import pygame
from pygame import Surface

from game.render.title_backdrop.framing import Framing
from game.render.title_backdrop.pixels import glow, smoothstep

COUNT = 170
TINTS = ("#FFC27A", "#FF9A52", "#E6D2C4")
LENGTHS = (7, 10, 15)
"""These are the lengths of the far, middle and near embers, in scene units."""
BRIGHTNESSES = 12
WIND = (46, -17)
"""The nearest embers move this many scene units a second."""
SWAY = 14
MARGIN = 40
"""An ember wraps round this far outside the window, so that none is seen to jump."""


class Embers:
    def __init__(self, framing: Framing, clear_of: float) -> None:
        """Make embers that fade out over the left of the window. `clear_of` is that share of its width."""
        random = np.random.default_rng(11)
        self._scale = framing.scale
        self._clear_of = clear_of * framing.width
        self._span = np.array([framing.width, framing.height]) + 2 * MARGIN * framing.scale
        self._starts = random.random((COUNT, 2)) * self._span
        self._phases = random.uniform(0, 2 * np.pi, COUNT)
        self._rates = random.uniform(0.5, 1.6, COUNT)
        nearness = random.random(COUNT) ** 2
        self._velocities = np.outer(0.35 + 0.65 * nearness, WIND) * framing.scale
        looks = [[_sprites(tint, length * framing.scale) for tint in TINTS] for length in LENGTHS]
        self._sprites = [looks[int(near * len(LENGTHS))][i % len(TINTS)] for i, near in enumerate(nearness)]

    def draw(self, screen: Surface, seconds: float) -> None:
        beat = self._phases + self._rates * seconds
        places = self._starts + self._velocities * seconds
        places[:, 1] += np.sin(beat * 0.7) * SWAY * self._scale
        places = places % self._span - MARGIN * self._scale
        fade = smoothstep(self._clear_of * 0.6, self._clear_of * 1.2, places[:, 0])
        levels = (fade * (0.65 + 0.35 * np.sin(beat * 2)) * (BRIGHTNESSES - 1)).round().astype(int)
        screen.fblits(
            (sprites[level], place)
            for sprites, level, place in zip(self._sprites, levels.tolist(), places.tolist(), strict=True)
        )


def _sprites(tint: str, length: float) -> list[Surface]:
    """Return one streak along the wind, from invisible to its brightest."""
    spot = glow(tint, length * 4, length * 1.7)
    spot.blit(spot.copy())
    streak = pygame.transform.rotozoom(spot, pygame.Vector2(WIND).angle_to((1, 0)), 0.33)
    sprites = [streak.copy() for _ in range(BRIGHTNESSES)]
    for level, sprite in enumerate(sprites):
        sprite.set_alpha(255 * level // (BRIGHTNESSES - 1))
    return sprites
