"""This module draws a cloud of smoke."""

import math
from bisect import bisect_left
from random import Random
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.grid.cells import Cell
from game.render.terrain.image_maths import blend, ramp
from game.render.terrain.pixels import solid_colour, to_surface
from game.ui.board.area_effects.area_picture import AreaPicture
from game.ui.board.area_effects.picture_cache import scaled
from game.ui.board.area_effects.soft_shape import BORDER, COARSE, SoftShape, soft_shape_of, visible_rect
from game.ui.board.area_effects.sprites import PUFF_SHAPES, puff
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

RATE = 6
"""A cloud is repainted this many times a second."""
DENSITY = 14
SWAY = 0.28 * DENSITY
THICKEST = 0.84
TONES = (("#5A5D72", "#B4AFB0"), ("#6C6E82", "#D8D0C8"), ("#8A8898", "#F0E8DC"))
"""These are the shade and the light of a puff, from the shaded skirt of the cloud to its sunlit crown."""
TONE_THRESHOLDS = (0.55, 0.86)
"""A puff whose light is above one of these takes the next tone."""


class _Puff(NamedTuple):
    x: float
    y: float
    """The puff's corner is at x, y, in pixels of the cloud."""
    phase: float
    pace: float
    picture: Surface


def draw_smoke(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """Draw a billowing cloud, through which the ground can just be made out."""
    if place := visible_rect(screen, camera, cells, level, opacity):
        _cloud(cells).draw_at(screen, place, camera.zoom, seconds, opacity)


class _Cloud(AreaPicture):
    def __init__(self, cells: frozenset[Cell]) -> None:
        zone = soft_shape_of(cells)
        self._stagger = zone.seed % 97 / 97
        self._box = Rect(0, 0, zone.area.width, zone.area.height).inflate(2 - 2 * BORDER, 2 - 2 * BORDER)
        inside = zone.inside(COARSE, 2)
        body, reach = ramp(inside, 0.3, 1.1, 0.75), ramp(inside, 0.02, 0.6, THICKEST)
        paint = solid_colour("#2A2C40", body)
        blend(paint, "#686A7E", ramp(inside, 0.4, 1))

        def layer(source: Surface) -> Surface:
            cropped = source.subsurface([side * COARSE for side in self._box])
            return pygame.transform.smoothscale(cropped, (self._box.w * DENSITY, self._box.h * DENSITY))

        self._body = layer(to_surface(paint, body))
        # The puffs are trimmed to this, which keeps them from the far side of a wall.
        self._stencil = layer(to_surface(solid_colour("#FFFFFF", reach), reach))
        self._puffs = _puffs(zone)
        self._frames: dict[int, Surface] = {}
        super().__init__(self._stencil, DENSITY)

    def draw_at(self, screen: Surface, place: Rect, zoom: int, seconds: float, opacity: float) -> None:
        # Clouds move on different beats, so that one frame seldom has several to paint.
        ticks = seconds * RATE + self._stagger
        self.draw(screen, place.move(self._box.x * zoom, self._box.y * zoom), zoom, opacity, ticks)

    def part(self, area: Rect, tick: int) -> Surface:
        if tick not in self._frames:
            self._frames = {each: frame for each, frame in self._frames.items() if abs(each - tick) == 1}
            self._frames[tick] = self._at(tick / RATE)
        return self._frames[tick].subsurface(area)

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
    """Return the puffs from the bottom of the heap to the top."""
    rng, depth = Random(zone.seed), zone.inside(COARSE, 7)
    ranked = []
    for x, y in zone.cells:
        x, y = x - zone.area.x, y - zone.area.y
        row, column = y * COARSE + COARSE // 2, x * COARSE + COARSE // 2
        deep = float(depth[row, column])
        if (x + y) % 2 and deep > 0.35 and rng.random() < 0.75:
            continue
        light = deep + float(depth[row + 3, column + 3] - deep) * 1.2 + rng.uniform(-0.08, 0.08)
        across = rng.choice((2.3, 2.9, 3.6) if deep > 0.6 else (2.3, 2.9))
        ball = puff(rng.randrange(PUFF_SHAPES), *TONES[bisect_left(TONE_THRESHOLDS, light)])
        left, top = (side - BORDER + 1 + rng.uniform(0.25, 0.75) - across / 2 for side in (x, y - deep * 0.3))
        orbit = rng.uniform(0, math.tau), rng.uniform(0.5, 1) * rng.choice((-1, 1))
        placed = _Puff(left * DENSITY, top * DENSITY, *orbit, scaled(ball, round(across * DENSITY)))
        ranked.append((deep + rng.uniform(-0.1, 0.1), placed))
    return [placed for _, placed in sorted(ranked, key=lambda pair: pair[0])]
