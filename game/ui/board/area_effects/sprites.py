"""This module makes and caches the small, soft sprites that effects are built from."""

import numpy as np
from pygame import Surface

from game.render.terrain.image_maths import Field, blend, blur, enlarge, hash_noise, ramp
from game.render.terrain.pixels import solid_colour, to_surface, unit_grid
from rules.caches import bounded_cache

PUFF_SHAPES = 4


def blit_with_opacity(screen: Surface, picture: Surface, corner: tuple[float, float], opacity: float) -> None:
    picture.set_alpha(min(round(opacity * 255), 255))
    screen.blit(picture, corner)


def noise(shape: tuple[int, ...], pitch: int, salt: int, period: int = 2**16) -> Field:
    """Return lumps `pitch` pixels across, from about -1 to 1, that repeat after `period` of them."""
    rows, columns = shape
    y, x = np.mgrid[: rows // pitch + 5, : columns // pitch + 5] % period
    lumps = enlarge((hash_noise(x, y, salt) * 3 - 1.5).astype(np.float32), pitch)
    return blur(lumps, min(pitch // 4, 2))[pitch : pitch + rows, pitch : pitch + columns]


@bounded_cache(PUFF_SHAPES)
def _puff_shading(shape: int) -> tuple[Field, Field]:
    """Return the sunlight on a ball of smoke, and its opacity."""
    east, south = unit_grid(72)
    lumps = noise(east.shape, 12, shape)
    lumps += noise(east.shape, 5, shape) * 0.3
    distance = np.hypot(east, south)
    slope = np.roll(lumps, (-1, -1), (0, 1)) - np.roll(lumps, (1, 1), (0, 1))
    light = ramp(slope * 0.3 - east * 0.75 - south * 0.85, -1.15, 0.75)
    return light, ramp(distance - lumps * 0.1, 0.9, 0.5) * ramp(distance, 1, 0.85)


@bounded_cache(12 * PUFF_SHAPES)
def puff(shape: int, shade: str, lit: str) -> Surface:
    light, opacity = _puff_shading(shape % PUFF_SHAPES)
    colour = solid_colour(shade, light)
    blend(colour, lit, light)
    return to_surface(colour, opacity)


@bounded_cache(12)
def glow(colour: str) -> Surface:
    falloff = ramp(np.hypot(*unit_grid(64)), 1, 0)
    return to_surface(solid_colour(colour, falloff), falloff)


@bounded_cache(6)
def ring(colour: str, crest: str) -> Surface:
    """Return a wave front that is sharp outside and trails off within."""
    distance = np.hypot(*unit_grid(256))
    paint = solid_colour(colour, distance)
    blend(paint, crest, ramp(distance, 0.93, 0.97))
    return to_surface(
        paint, (ramp(distance, 0.6, 1, 0.4) + ramp(distance, 0.92, 0.97, 0.6)) * ramp(distance, 1, 0.98)
    )
