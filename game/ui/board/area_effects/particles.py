"""This module draws the particles of one-shot animations."""

import math
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from game.render.projection import LIFT
from game.render.theme import INK
from game.ui.board.area_effects.sprites import blit_with_opacity
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

GOLDEN_ANGLE = 137.5


class Particle(NamedTuple):
    """A particle is something thrown out by a burst."""

    number: int
    direction: Vector2
    """This is a unit vector."""
    reach: float
    """This runs from 0 to 1, as `variation` does."""
    variation: float


class ParticleBurst:
    """This draws one frame of an animation. Places and sizes are in radii, from its centre."""

    def __init__(
        self,
        screen: Surface,
        camera: Camera,
        at: tuple[float, float],
        level: float,
        radius: float,
        progress: float,
    ) -> None:
        self._screen = screen
        self._centre = Vector2(camera.to_screen(*at, level))
        self._radius = radius * camera.zoom
        self._progress = progress
        self.metre = 1 / radius if radius > 0 else 0
        self.seed = round(at[0] * 31 + at[1] * 57)
        near = screen.get_clip().inflate(5 * self._radius, 5 * self._radius)
        self.visible = radius > 0 and 0 <= progress < 1 and near.collidepoint(self._centre)

    def phase(self, start: float, end: float) -> float:
        """Return how far through a part of the animation it is, from 0 to 1."""
        return min(max((self._progress - start) / (end - start), 0), 1)

    def particles(self, count: int) -> list[Particle]:
        """Return particles spread evenly over a disc, the outermost first, and the same in every frame."""
        return _particles(self.seed, count)

    def pixel(self, place: Vector2, height: float = 0) -> Vector2:
        return self._centre + (place - (0, height * LIFT)) * self._radius

    def draw_sprite(
        self, source: Surface, place: Vector2, radius: float, opacity: float, height: float = 0
    ) -> None:
        side = round(2 * radius * self._radius)
        square = pygame.Rect(0, 0, side, side).move_to(center=self.pixel(place, height))
        shown = square.clip(self._screen.get_clip())
        if opacity < 0.02 or not shown:
            return
        # Only the part on screen is scaled, so that a vast blast costs no more than a screenful.
        zoom = side / source.width
        left, top = int((shown.x - square.x) / zoom), int((shown.y - square.y) / zoom)
        part = pygame.Rect(left, top, shown.w / zoom + 2, shown.h / zoom + 2).clip(source.get_rect())
        picture = pygame.transform.smoothscale(
            source.subsurface(part), (round(part.w * zoom), round(part.h * zoom))
        )
        blit_with_opacity(self._screen, picture, (square.x + left * zoom, square.y + top * zoom), opacity)

    def line(self, colour: str, places: list[Vector2], width: float) -> None:
        points = [self.pixel(place) for place in places]
        pygame.draw.lines(self._screen, colour, False, points, max(round(width * self._radius), 1))

    def drop(self, colour: str, place: Vector2, radius: float, height: float = 0) -> None:
        if radius * self._radius >= 0.8:
            pygame.draw.aacircle(self._screen, colour, self.pixel(place, height), radius * self._radius)

    def shard(self, colour: str, place: Vector2, radius: float, height: float, turn: float) -> None:
        """Draw an outlined, tumbling stone."""
        size, centre = radius * self._radius, self.pixel(place, height)
        if size >= 1:
            corners = [centre + Vector2(size * far, 0).rotate(turn + angle) for angle, far in _SHARD]
            pygame.draw.polygon(self._screen, colour, corners)
            pygame.draw.aalines(self._screen, INK, True, corners)


_SHARD = ((0, 1.2), (70, 0.8), (150, 1), (215, 0.9), (290, 0.7))


def ease_out(phase: float) -> float:
    """Run from 0 to 1, fast at first and then slowing to a stop."""
    return 1 - (1 - phase) ** 3


def rise_and_fall(phase: float) -> float:
    """Run from 0 to 1 and back."""
    return math.sin(phase * math.pi)


@bounded_cache(32)
def _particles(seed: int, count: int) -> list[Particle]:
    rng = Random(seed * 101 + count)
    return [
        Particle(
            number,
            Vector2(1, 0).rotate(seed + number * GOLDEN_ANGLE + rng.uniform(-14, 14)),
            math.sqrt(1 - number / count),
            rng.random(),
        )
        for number in range(count)
    ]
