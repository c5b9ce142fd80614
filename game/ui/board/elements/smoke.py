"""A cloud of smoke."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.grid.cells import Cell
from game.ui.board.camera import Camera
from game.ui.board.elements.sprites import PUFF_SHAPES, flat, puff, put, scaled, sprite
from game.ui.board.elements.zone import COARSE, shown_at, zone_of
from game.ui.board.terrain.fields import ramp

RATE = 12
"""Pictures a second."""
SHARPEST = 24
"""Pixels a metre. Any closer, the cloud is enlarged rather than drawn finer."""
THICKEST = 0.86
TONES = (("#5C5F74", "#BDB8B6"), ("#686A80", "#D8D0C8"), ("#7C7C90", "#EAE2D6"))
"""The shade and the light of a puff, from the skirt of the cloud to its crown."""


class _Puff(NamedTuple):
    x: float
    y: float
    across: float
    phase: float
    pace: float
    picture: Surface


def draw_smoke(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """A billowing cloud, through which the ground can just be made out."""
    if place := shown_at(screen, camera, cells, level, opacity):
        picture, (left, top) = _cloud(cells).picture(camera.zoom, seconds)
        put(screen, picture, (place.x + left, place.y + top), opacity)


class _Cloud:
    def __init__(self, cells: frozenset[Cell]) -> None:
        zone = zone_of(cells)
        dice = Random(zone.seed)
        self._stagger = dice.random()
        inside, depth = zone.inside(COARSE, 2), zone.inside(COARSE, 7)
        reach = ramp(inside, 0.02, 0.6, THICKEST)
        # The puffs are trimmed to this, which keeps them from the far side of a wall.
        stencil = sprite(flat("#FFFFFF", reach), reach)
        shadow = np.roll(ramp(inside, 0.25, 1, 0.42), (2, 2), (0, 1))
        xs, ys = zip(*zone.cells, strict=True)
        self._box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        self._box = self._box.inflate(2, 2).move(-zone.area.x, -zone.area.y)
        crop = [side * COARSE for side in self._box]
        self._masters = sprite(flat("#2A2C40", shadow), shadow).subsurface(crop), stencil.subsurface(crop)
        ranked = []
        for x, y in zone.cells:
            x, y = x - zone.area.x, y - zone.area.y
            deep = float(depth[y * COARSE + COARSE // 2, x * COARSE + COARSE // 2])
            if (x + y) % 2 and deep > 0.35 and dice.random() < 0.6:
                continue
            rank = deep + dice.uniform(-0.12, 0.12)
            tone = TONES[(rank > 0.62) + (rank > 0.86)]
            placed = _Puff(
                x - self._box.x + dice.uniform(0.2, 0.8),
                y - self._box.y + dice.uniform(0.2, 0.8) - deep * 0.35,
                dice.choice((2.3, 2.9, 3.6) if deep > 0.6 else (2.3, 2.9)),
                dice.uniform(0, math.tau),
                dice.uniform(0.5, 1) * dice.choice((-1, 1)),
                puff(dice.randrange(PUFF_SHAPES), *tone),
            )
            ranked.append((rank, placed))
        self._puffs = [placed for _, placed in sorted(ranked, key=lambda pair: pair[0])]
        self._layers: list[Surface] = []
        self._latest: tuple[tuple[int, int], Surface] | None = None

    def picture(self, zoom: int, seconds: float) -> tuple[Surface, tuple[int, int]]:
        """The cloud, and where it lies in its zone."""
        key = zoom, math.floor(seconds * RATE + self._stagger)
        if self._latest is None or self._latest[0] != key:
            picture = self._composed(min(zoom, SHARPEST), key[1] / RATE)
            if zoom > SHARPEST:
                picture = pygame.transform.smoothscale(picture, (self._box.w * zoom, self._box.h * zoom))
            self._latest = key, picture
        return self._latest[1], (self._box.x * zoom, self._box.y * zoom)

    def _composed(self, density: int, seconds: float) -> Surface:
        size = self._box.w * density, self._box.h * density
        if not self._layers or self._layers[0].size != size:
            self._layers = [pygame.transform.smoothscale(master, size) for master in self._masters]
        shadow, stencil = self._layers
        picture = shadow.copy()
        for x, y, across, phase, pace, master in self._puffs:
            turn = phase + seconds * pace
            left, top = x - across / 2 + math.cos(turn) * 0.3, y - across / 2 + math.sin(turn) * 0.22
            picture.blit(scaled(master, round(across * density)), (left * density, top * density))
        picture.blit(stencil, (0, 0), None, pygame.BLEND_RGBA_MULT)
        return picture


@lru_cache(12)
def _cloud(cells: frozenset[Cell]) -> _Cloud:
    return _Cloud(cells)
