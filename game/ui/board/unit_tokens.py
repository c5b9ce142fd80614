"""Units are drawn as tokens when the camera is too far out for miniatures."""

import math
from collections.abc import Container, Mapping

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.render.miniature_sprites import Pose
from game.render.theme import INK, unit_mark
from game.ui.board.camera import SMALLEST_SCALE, Camera
from game.ui.board.label_chips import centred
from game.ui.board.token_shapes import token
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.canvas import Point
from rules.caches import bounded_cache

TOKEN_RADIUS, TOKEN_SPACING = 9, 22
SPREADING_PASSES = 60
LEGIBLE_BASE = 20
"""The pixels across its base, at 1920×1080, from which a large unit keeps its miniature."""
FIGURE_RADIUS = 12
"""The pixels that a figure or its token is taken to cover, however far out."""


class Tokens:
    """One frame's tokens, which have a fixed size and are spread apart so that each can be picked."""

    def __init__(self, sprites: Mapping[int, UnitSprite], camera: Camera, scale: float) -> None:
        self.scale = max(scale, SMALLEST_SCALE)
        self.sprites = {
            id: sprite
            for id, sprite in (sprites.items() if camera.is_far(scale) else ())
            if camera.zoom * sprite.size < LEGIBLE_BASE * self.scale
        }
        self._camera = camera
        up = {id: sprite for id, sprite in self.sprites.items() if sprite.pose is not Pose.FALLEN}
        feet = tuple((each.at.x * camera.zoom, each.at.y * camera.zoom) for each in up.values())
        origin, spread = Vector2(camera.origin), _spread_out(feet, TOKEN_SPACING * self.scale)
        self.places = {id: origin + place for id, place in zip(up, spread, strict=True)}
        """The pixel of each unit that is still up."""

    def at(self, pixel: Point, among: Container[int]) -> int | None:
        near = [(place.distance_to(pixel), id) for id, place in self.places.items() if id in among]
        return min(near)[1] if near and min(near)[0] <= FIGURE_RADIUS * self.scale else None

    def boxes(self) -> list[Rect]:
        side = 2 * TOKEN_RADIUS * self.scale
        return [Rect(x - side / 2, y - side / 2, side, side) for x, y in self.places.values()]

    def draw(self, screen: Surface, active: int | None) -> None:
        for id, sprite in self.sprites.items():
            feet = sprite.feet(self._camera)
            if id not in self.places:
                for colour, width in ((INK, 5), (sprite.colour, 2)):
                    for arm in (Vector2(4, 4) * self.scale, Vector2(4, -4) * self.scale):
                        pygame.draw.line(screen, colour, feet - arm, feet + arm, round(width * self.scale))
            elif feet.distance_to(self.places[id]) > TOKEN_RADIUS * self.scale:
                pygame.draw.aaline(screen, sprite.colour, feet, self.places[id])
        for id in sorted(self.places, key=lambda id: id == active):
            sprite = self.sprites[id]
            image = token(
                self.scale,
                sprite.colour,
                TOKEN_RADIUS + 2 if sprite.size > 1 else TOKEN_RADIUS,
                unit_mark(sprite.colour, sprite.identity.number),
                math.floor(sprite.health * 16) / 16,
                active=id == active or sprite.flashing,
                hollow=sprite.hidden or sprite.burrowed,
            )
            centred(screen, image, *self.places[id])


@bounded_cache(4)
def _spread_out(points: tuple[Point, ...], apart: float) -> list[Point]:
    """Return the points, each pushed from any that is too near."""
    places = np.array([complex(*point) for point in points])
    # A slight twist parts those that lie in one cell, and lets a long rank fold.
    places = places + np.exp(2.4j * np.arange(len(places))) * 0.3
    for _ in range(SPREADING_PASSES if points else 0):
        offsets = places[:, None] - places
        gaps = abs(offsets) + np.eye(len(places)) * apart
        if gaps.min() > apart - 1:
            break
        pushes = (offsets * (np.maximum(apart - gaps, 0) / (gaps + 0.01))).sum(1) * 0.6
        # Short steps keep a crowd from flying further apart than it must.
        places += pushes / np.maximum(1, abs(pushes) / (apart / 8))
    return [(place.real, place.imag) for place in places.tolist()]
