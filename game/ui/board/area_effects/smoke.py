"""A cloud of smoke."""

import math
from random import Random
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.grid.cells import Cell
from game.render.terrain.image_maths import blend, ramp
from game.render.terrain.pixels import flat, sprite
from game.ui.board.area_effects.picture_cache import SHELF, scaled
from game.ui.board.area_effects.soft_shape import BORDER, COARSE, SoftShape, shown_at, zone_of
from game.ui.board.area_effects.sprites import PUFF_SHAPES, puff, put
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

RATE = 10
"""Pictures a second."""
DENSITY = 14
SWAY = 0.28 * DENSITY
THICKEST = 0.84
TONES = (("#5A5D72", "#B4AFB0"), ("#6C6E82", "#D8D0C8"), ("#8A8898", "#F0E8DC"))
"""The shade and the light of a puff, from the shaded skirt of the cloud to its sunlit crown."""


class _Puff(NamedTuple):
    x: float
    y: float
    """Its corner, in pixels of the cloud."""
    phase: float
    pace: float
    picture: Surface


def draw_smoke(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """A billowing cloud, through which the ground can just be made out."""
    if place := shown_at(screen, camera, cells, level, opacity):
        _cloud(cells).draw(screen, place, camera.zoom, seconds, opacity)


class _Cloud:
    def __init__(self, cells: frozenset[Cell]) -> None:
        zone = zone_of(cells)
        self._stagger = zone.seed % 97 / 97
        self._box = Rect(0, 0, zone.area.width, zone.area.height).inflate(2 - 2 * BORDER, 2 - 2 * BORDER)
        inside = zone.inside(COARSE, 2)
        body, reach = ramp(inside, 0.3, 1.1, 0.75), ramp(inside, 0.02, 0.6, THICKEST)
        paint = flat("#2A2C40", body)
        blend(paint, "#686A7E", ramp(inside, 0.4, 1))

        def layer(master: Surface) -> Surface:
            cropped = master.subsurface([side * COARSE for side in self._box])
            return pygame.transform.smoothscale(cropped, (self._box.w * DENSITY, self._box.h * DENSITY))

        self._body = layer(sprite(paint, body))
        # The puffs are trimmed to this, which keeps them from the far side of a wall.
        self._stencil = layer(sprite(flat("#FFFFFF", reach), reach))
        self._puffs = _puffs(zone)

    def draw(self, screen: Surface, place: Rect, zoom: int, seconds: float, opacity: float) -> None:
        # Clouds move on different beats, so that one frame seldom has several to paint.
        tick = math.floor(seconds * RATE + self._stagger)
        size = self._box.w * zoom, self._box.h * zoom
        picture = SHELF.fetch(
            self, (zoom, tick), lambda: pygame.transform.smoothscale(self._at(tick / RATE), size)
        )
        put(screen, picture, (place.x + self._box.x * zoom, place.y + self._box.y * zoom), opacity)

    def _at(self, seconds: float) -> Surface:
        picture = self._body.copy()
        for x, y, phase, pace, ball in self._puffs:
            turn = phase + seconds * pace
            picture.blit(ball, (x + math.cos(turn) * SWAY, y + math.sin(turn) * SWAY))
        picture.blit(self._stencil, (0, 0), None, pygame.BLEND_RGBA_MULT)
        return picture


@bounded_cache(12)
def _cloud(cells: frozenset[Cell]) -> _Cloud:
    return _Cloud(cells)


def _puffs(zone: SoftShape) -> list[_Puff]:
    """From the bottom of the heap to the top."""
    dice, depth = Random(zone.seed), zone.inside(COARSE, 7)
    ranked = []
    for x, y in zone.cells:
        x, y = x - zone.area.x, y - zone.area.y
        row, column = y * COARSE + COARSE // 2, x * COARSE + COARSE // 2
        deep = float(depth[row, column])
        if (x + y) % 2 and deep > 0.35 and dice.random() < 0.75:
            continue
        light = deep + float(depth[row + 3, column + 3] - deep) * 1.2 + dice.uniform(-0.08, 0.08)
        across = dice.choice((2.3, 2.9, 3.6) if deep > 0.6 else (2.3, 2.9))
        ball = puff(dice.randrange(PUFF_SHAPES), *TONES[(light > 0.55) + (light > 0.86)])
        left, top = (
            side - BORDER + 1 + dice.uniform(0.25, 0.75) - across / 2 for side in (x, y - deep * 0.3)
        )
        orbit = dice.uniform(0, math.tau), dice.uniform(0.5, 1) * dice.choice((-1, 1))
        placed = _Puff(left * DENSITY, top * DENSITY, *orbit, scaled(ball, round(across * DENSITY)))
        ranked.append((deep + dice.uniform(-0.1, 0.1), placed))
    return [placed for _, placed in sorted(ranked, key=lambda pair: pair[0])]
