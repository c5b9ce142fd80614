"""Units as tokens, for when the camera is too far out for miniatures."""

import math
from collections.abc import Container, Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.render.miniature_sprites import Pose
from game.render.theme import INK, numeral
from game.ui.board.camera import SMALLEST_SCALE, Camera
from game.ui.board.label_chips import centred, token
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.canvas import Point

TOKEN, TOKENS_APART = 9, 22
EASINGS = 60
LEGIBLE = 20
"""The pixels across its base, at 1920×1080, from which a large unit keeps its miniature."""
FIGURE = 12
"""The pixels that a figure or its token is taken to cover, however far out."""


class Tokens:
    """Units from far out, for one frame: of a fixed size, and eased apart so that each can be picked."""

    def __init__(self, puppets: Mapping[int, UnitSprite], camera: Camera, scale: float) -> None:
        self.scale = max(scale, SMALLEST_SCALE)
        self.puppets = {
            id: puppet
            for id, puppet in (puppets.items() if camera.is_far(scale) else ())
            if camera.zoom * puppet.size < LEGIBLE * self.scale
        }
        self._camera = camera
        up = {id: puppet for id, puppet in self.puppets.items() if puppet.pose is not Pose.FALLEN}
        feet = tuple((each.at.x * camera.zoom, each.at.y * camera.zoom) for each in up.values())
        origin, eased = Vector2(camera.origin), _eased(feet, TOKENS_APART * self.scale)
        self.places = {id: origin + place for id, place in zip(up, eased, strict=True)}
        """The pixel of each unit that is still up."""

    def at(self, pixel: Point, among: Container[int]) -> int | None:
        near = [(place.distance_to(pixel), id) for id, place in self.places.items() if id in among]
        return min(near)[1] if near and min(near)[0] <= FIGURE * self.scale else None

    def boxes(self) -> list[Rect]:
        side = 2 * TOKEN * self.scale
        return [Rect(x - side / 2, y - side / 2, side, side) for x, y in self.places.values()]

    def draw(self, screen: Surface, active: int | None) -> None:
        for id, puppet in self.puppets.items():
            feet = puppet.feet(self._camera)
            if id not in self.places:
                for colour, width in ((INK, 5), (puppet.colour, 2)):
                    for arm in (Vector2(4, 4) * self.scale, Vector2(4, -4) * self.scale):
                        pygame.draw.line(screen, colour, feet - arm, feet + arm, round(width * self.scale))
            elif feet.distance_to(self.places[id]) > TOKEN * self.scale:
                pygame.draw.aaline(screen, puppet.colour, feet, self.places[id])
        for id in sorted(self.places, key=lambda id: id == active):
            puppet = self.puppets[id]
            sprite = token(
                self.scale,
                puppet.colour,
                TOKEN + (puppet.size > 1) * 2,
                numeral(puppet.colour, puppet.identity.number),
                math.floor(puppet.health * 16) / 16,
                active=id == active or puppet.flashing,
                hollow=puppet.hidden or puppet.burrowed,
            )
            centred(screen, sprite, *self.places[id])


@lru_cache(4)
def _eased(points: tuple[Point, ...], apart: float) -> list[Point]:
    """The points, each pushed from any that is too near."""
    places = np.array([complex(*point) for point in points])
    # A slight twist parts those that lie in one cell, and lets a long rank fold.
    places = places + np.exp(2.4j * np.arange(len(places))) * 0.3
    for _ in range(EASINGS if points else 0):
        offsets = places[:, None] - places
        gaps = abs(offsets) + np.eye(len(places)) * apart
        if gaps.min() > apart - 1:
            break
        pushes = (offsets * (np.maximum(apart - gaps, 0) / (gaps + 0.01))).sum(1) * 0.6
        # Short steps keep a crowd from flying further apart than it must.
        places += pushes / np.maximum(1, abs(pushes) / (apart / 8))
    return [(place.real, place.imag) for place in places.tolist()]
