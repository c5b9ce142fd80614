"""This module draws burning ground."""

import math
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.grid.cells import Cell
from game.render.terrain.image_maths import blend, ramp
from game.render.terrain.pixels import solid_colour, to_surface
from game.ui.board.area_effects.area_picture import AreaPicture
from game.ui.board.area_effects.picture_cache import scaled
from game.ui.board.area_effects.soft_shape import soft_shape_of, visible_rect
from game.ui.board.area_effects.sprites import PUFF_SHAPES, blit_with_opacity, glow, noise, puff
from game.ui.board.camera import Camera
from game.ui.board.terrain.fire import FLAME_FRAMES, FLAME_RATE, full_size_flame
from rules.caches import bounded_cache

DENSITY = 12


class _Flame(NamedTuple):
    y: float
    x: float
    """The flame's root is at x, y, in metres from the corner of the zone."""
    size: float
    phase: float


def draw_flames(
    screen: Surface, camera: Camera, cells: frozenset[Cell], level: float, seconds: float, opacity: float
) -> None:
    """Draw flames on a bed of embers, with a little soot and a few sparks above them."""
    if not (place := visible_rect(screen, camera, cells, level, opacity)):
        return
    zoom, tick, flames = camera.zoom, math.floor(seconds * FLAME_RATE), _place_flames(cells)
    _ember_bed(cells).draw(screen, place, zoom, opacity)

    def add(source: Surface, x: float, y: float, across: float, strength: float) -> None:
        corner = place.x + int((x - across / 2) * zoom), place.y + int((y - across / 2) * zoom)
        picture = scaled(source, max(round(across * zoom), 2))
        blit_with_opacity(screen, picture, corner, min(1, strength) * opacity)

    for y, x, across, phase in flames:
        add(full_size_flame(int(tick + phase * FLAME_FRAMES) % FLAME_FRAMES), x, y - across * 0.3, across, 1)
    for index, (y, x, _, phase) in enumerate(flames[1::4]):
        age = (tick / FLAME_RATE * 0.45 + phase) % 1
        if index % 2:
            soot = puff(index % PUFF_SHAPES, "#16141A", "#746864")
            add(soot, x + age, y - 1 - age * 1.2, 2, math.sin(age * math.pi) * 0.45)
        age = age * 2 % 1
        add(glow("#FFE090"), x + age * math.sin(phase * 50), y - 0.6 - age * 1.6, 0.22, 2 - 2 * age)


@bounded_cache(16)
def _ember_bed(cells: frozenset[Cell]) -> AreaPicture:
    zone = soft_shape_of(cells)
    inside, warmth = zone.inside(DENSITY, 1), zone.inside(DENSITY, 4)
    lumps, grain = noise(inside.shape, 9, zone.seed), noise(inside.shape, 3, zone.seed)
    charred = ramp(inside * 0.5 + warmth + lumps * 0.1 + grain * 0.06, 0.3, 0.95)
    paint = solid_colour("#FF7A28", inside)
    blend(paint, "#22161A", ramp(charred, 0, 0.7))
    blend(paint, "#C8501A", ramp(warmth + lumps * 0.1, 0.45, 1.1, 0.7))
    heat = ramp(abs(lumps + grain * 0.45), 0.5, 0) * ramp(inside, 0.5, 1)
    blend(paint, "#E0481A", ramp(heat, 0, 0.8, 0.75))
    blend(paint, "#FFB648", ramp(heat * warmth, 0.5, 1, 0.9))
    return AreaPicture(to_surface(paint, ramp(warmth, 0, 0.4, 0.36) + charred * 0.5), DENSITY)


@bounded_cache(16)
def _place_flames(cells: frozenset[Cell]) -> list[_Flame]:
    """Return the flames from north to south. They are taller where the fire is all round them."""
    zone, flames = soft_shape_of(cells), []
    for x, y in zone.cells:
        rng = Random(x * 7919 + y)
        surrounded = cells.issuperset(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        if (x + y) % 2 and len(cells) > 9 and rng.random() < 0.45:
            continue
        size = rng.choice((1.2, 1.7, 2.4) if surrounded else (0.8, 1.2, 1.7))
        root = y - zone.area.y + rng.uniform(0.25, 0.85), x - zone.area.x + rng.uniform(0.15, 0.85)
        flames.append(_Flame(*root, size, rng.random()))
    return sorted(flames)
