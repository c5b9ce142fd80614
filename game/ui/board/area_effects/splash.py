"""This module animates a splash of acid."""

from random import Random

import numpy as np
from pygame import Surface, Vector2

from game.render.terrain.image_maths import blend, ramp
from game.render.terrain.pixels import solid_colour, to_surface
from game.ui.board.area_effects.particles import ParticleBurst, ease_out, rise_and_fall
from game.ui.board.area_effects.sprites import PUFF_SHAPES, glow, noise, puff
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

SIDE = 192


def draw_splash(
    screen: Surface, camera: Camera, at: tuple[float, float], level: float, radius: float, progress: float
) -> None:
    """Draw a green splatter that spreads to `radius`, throws drops, and fumes away."""
    burst, centre = ParticleBurst(screen, camera, at, level, radius, progress), Vector2()
    if not burst.visible:
        return
    remaining = 1 - burst.phase(0.6, 1)
    burst.draw_sprite(glow("#9CE030"), centre, 1.2, burst.phase(0, 0.1) * remaining * 0.45)
    burst.draw_sprite(_splatter(burst.seed % 3), centre, ease_out(burst.phase(-0.02, 0.35)), remaining * 0.92)
    for number, direction, reach, variation in burst.particles(7):
        fume = burst.phase(0.2 + variation * 0.2, 1)
        cloud = puff(number % PUFF_SHAPES, "#6C9430", "#E0F4A0")
        burst.draw_sprite(
            cloud, direction * reach * 0.5, 0.14 + fume * 0.18, rise_and_fall(fume) * 0.45, fume * 1.1
        )
    for _, direction, reach, variation in burst.particles(26):
        flight = burst.phase(0, 0.35 + variation * 0.35)
        place, height = direction * (0.3 + reach * 0.7) * flight**0.7, rise_and_fall(flight) * (1.7 - reach)
        size = (0.07 + (1.1 - reach) * 0.16) * burst.metre * remaining
        burst.drop("#2C4A14", place, size * 1.3, height)
        burst.drop("#A8E632", place, size, height)
        burst.drop("#F4FFC8", place - (size * 0.3, size * 0.3), size * 0.35, height)


@bounded_cache(3)
def _splatter(shape: int) -> Surface:
    """Return a pool with arms, each of which is a row of blobs that run together."""
    rng = Random(shape)
    across = np.linspace(-1, 1, SIDE, dtype=np.float32)
    blobs = [(Vector2(), 0.36)]
    for arm in range(12):
        tip = Vector2(rng.uniform(0.5, 0.88), 0).rotate(arm * 30 + rng.uniform(-11, 11))
        blobs += [(tip * (0.4 + step * 0.07), 0.075 - step * 0.007) for step in range(8)]
        blobs.append((tip, rng.uniform(0.04, 0.07)))
    x, y, size = np.array([(*place, size) for place, size in blobs], np.float32).T[..., None]
    depth = np.einsum(
        "by,bx->yx", np.exp(-(((across - y) / size) ** 2)), np.exp(-(((across - x) / size) ** 2))
    )
    froth = noise(depth.shape, 9, shape)
    paint = solid_colour("#2C4A14", depth)
    blend(paint, "#78BE24", ramp(depth, 0.34, 0.5))
    blend(paint, "#B8EE3C", ramp(np.minimum(depth, 1) + froth * 0.2, 0.6, 1.15))
    blend(paint, "#F4FFC8", ramp(froth, 0.75, 0.95, 0.8) * ramp(depth, 0.5, 0.7))
    return to_surface(paint, ramp(depth, 0.24, 0.32))
