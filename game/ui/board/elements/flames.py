"""Burning ground."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.grid.cells import Cell
from game.ui.board.camera import Camera
from game.ui.board.elements.sprites import flat, glow, noise, puff, put, scaled, sprite
from game.ui.board.elements.zone import Sheet, shown_at, zone_of
from game.ui.board.terrain.fields import blend, ramp
from game.ui.board.terrain.fire import FLAME_FRAMES, FLAME_RATE, master_flame

DENSITY = 12


class _Tongue(NamedTuple):
    y: float
    x: float
    """Its root, in metres from the corner of the zone."""
    size: float
    phase: float


def draw_flames(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """Flames on a bed of embers, with a little soot and a few sparks above them."""
    place = shown_at(screen, camera, cells, level, opacity)
    if not place:
        return
    zoom = camera.zoom

    def add(master: Surface, x: float, y: float, across: float, strength: float) -> None:
        corner = place.x + (x - across / 2) * zoom, place.y + (y - across / 2) * zoom
        put(screen, scaled(master, max(round(across * zoom), 2)), corner, strength * opacity)

    bed, tongues = _bed(cells), _tongues(cells)
    bed.draw(screen, place, zoom, opacity)
    for y, x, _, phase in tongues[::4]:
        add(glow("#FF9A30"), x, y - 0.2, 2.6, 0.34 + 0.14 * math.sin(seconds * 9 + phase * 40))
    for y, x, size, phase in tongues:
        frame = int(seconds * FLAME_RATE + phase * FLAME_FRAMES) % FLAME_FRAMES
        add(master_flame(frame), x, y - size * 0.3, size, 1)
    for index, (y, x, _, phase) in enumerate(tongues[1::3]):
        age = (seconds * 0.45 + phase) % 1
        if index % 2 == 0:
            soot = puff(index % 4, "#16141A", "#746864")
            add(soot, x + age * 1.3, y - 1 - age * 1.6, 2.2, math.sin(age * math.pi) * 0.45)
        age = age * 2 % 1
        add(glow("#FFE090"), x + age * math.sin(phase * 50), y - 0.6 - age * 2, 0.22, 2 - 2 * age)


@lru_cache(16)
def _bed(cells: frozenset[Cell]) -> Sheet:
    zone = zone_of(cells)
    inside, warmth = zone.inside(DENSITY, 1), zone.inside(DENSITY, 4)
    lumps, grain = noise(inside.shape, 9, zone.seed), noise(inside.shape, 3, zone.seed)
    charred = ramp(inside + warmth * 0.5 + lumps * 0.12 + grain * 0.07, 0.4, 0.95)
    paint = flat("#FF7A28", inside)
    blend(paint, "#22161A", ramp(charred, 0, 0.7))
    heat = ramp(abs(lumps + grain * 0.45), 0.5, 0) * ramp(inside, 0.5, 1)
    blend(paint, "#B0300F", ramp(heat, 0, 0.8, 0.8))
    blend(paint, "#FF9A30", ramp(heat * warmth, 0.55, 1, 0.9))
    return Sheet(sprite(paint, ramp(warmth, 0, 0.45, 0.3) + charred * 0.58), DENSITY)


@lru_cache(16)
def _tongues(cells: frozenset[Cell]) -> list[_Tongue]:
    """From north to south, and taller where the fire is all round them."""
    zone, tongues = zone_of(cells), []
    for x, y in zone.cells:
        dice = Random(x * 7919 + y)
        hemmed = cells.issuperset(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        size = dice.choice((1.1, 1.6, 2.3) if hemmed else (0.75, 1.1, 1.6))
        root = y - zone.area.y + dice.uniform(0.25, 0.85), x - zone.area.x + dice.uniform(0.15, 0.85)
        tongues.append(_Tongue(*root, size, dice.random()))
    return sorted(tongues)
