"""This module animates a map's fires and their smoke from a few cached sprites."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.grid.maps import PropKind
from game.render.surfaces import opaque_surface
from game.render.terrain import pixels
from game.render.terrain.image_maths import blend, ramp
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.noise import textures
from game.ui.board.camera import Camera
from rules.caches import bounded_cache

FLAME_FRAMES = 12
FLAME_RATE = 14
"""A flame shows this many frames a second."""
PUFFS = 12
PUFF_STAGES = 30
PUFF_LIFE = 5
"""A puff lasts this many seconds."""


class Fire(NamedTuple):
    x: float
    y: float
    height: float
    size: float


def find_fires(arrays: MapArrays) -> list[Fire]:
    return [
        Fire(x + width / 2, y + height / 2, arrays.top(prop.at), min(math.sqrt(min(width, height)), 1.7))
        for prop in arrays.map.props
        if prop.kind is PropKind.FIRE
        for (x, y), (width, height) in [(prop.at, prop.size)]
    ]


def draw_fire(screen: Surface, camera: Camera, fire: Fire, seconds: float, detailed: bool = True) -> None:
    x, y = camera.to_screen(fire.x, fire.y, fire.height)
    scale = round(camera.zoom * fire.size)
    if not screen.get_rect().colliderect(x - 3 * scale, y - 7 * scale, 13 * scale, 10 * scale):
        return
    # Fires differ by whole puffs, so that in any one frame they all read the same few sprites.
    offset = round(fire.x * 7 + fire.y * 13)

    def put(sprite: Surface, east: float, north: float, flags: int = 0) -> None:
        half = sprite.width / 2
        screen.blit(sprite, (x + east * scale - half, y - north * scale - half), None, flags)

    put(_glow(scale), 0, 0, pygame.BLEND_RGB_ADD)
    if not detailed:
        put(_plume(scale), 0, 0)
        put(_flame(int(seconds * FLAME_RATE + offset) % FLAME_FRAMES, scale), 0, 0.6)
        return
    newest, phase = divmod(seconds / PUFF_LIFE * PUFFS, 1)
    for older in reversed(range(PUFFS)):
        age, puff = (older + phase) / PUFFS, newest - older + offset
        put(_puff(int(age * PUFF_STAGES), scale), *_drift(age, puff))
    put(_flame(int(seconds * FLAME_RATE + offset) % FLAME_FRAMES, scale), 0, 0.6)
    for spark in range(4):
        flight, age = divmod(seconds * 0.7 + spark / 4 + offset * 0.3, 1)
        put(_spark(scale), age * (1 + math.sin(flight * 5 + spark * 2) * 1.2), 0.8 + age * 2.6)


def _drift(age: float, puff: float) -> tuple[float, float]:
    """Return how far east and north a puff has gone."""
    return (
        age * 2.6 + age**2 * 4 + math.sin(puff * 2.4) * age * 0.6,
        0.6 + age * 4.6 - age**2 * 1.2 + math.sin(puff * 4.1) * age * 0.5,
    )


@bounded_cache(6)
def _plume(scale: int) -> Surface:
    """Return all the smoke, standing still, with the fire in the middle."""
    plume = Surface((18 * scale, 18 * scale), pygame.SRCALPHA)
    for older in reversed(range(PUFFS)):
        puff, (east, north) = _puff(older * PUFF_STAGES // PUFFS, scale), _drift(older / PUFFS, older)
        plume.blit(puff, puff.get_rect(center=((9 + east) * scale, (9 - north) * scale)))
    return plume


def warm_up() -> None:
    """Compile the kernels that sprites are painted with, so that no frame has to."""
    full_size_flame(0)


def _sized(sprite: Surface, side: float) -> Surface:
    return pygame.transform.smoothscale(sprite, (round(side), round(side)))


@bounded_cache(6)
def _glow(scale: int) -> Surface:
    falloff = ramp(np.hypot(*pixels.unit_grid(64)), 1, -0.1) ** 2
    return _sized(
        pixels.to_surface(pixels.solid_colour("#8A3C10", falloff) * falloff, np.ones_like(falloff)), 6 * scale
    )


@bounded_cache(6)
def _spark(scale: int) -> Surface:
    spark = opaque_surface((1 + scale // 20, 1 + scale // 20))
    spark.fill("#FFC060")
    return spark


@bounded_cache(3 * PUFF_STAGES)
def _puff(stage: int, scale: int) -> Surface:
    return _sized(_full_size_puff(stage), (1.7 + 3 * stage / PUFF_STAGES) * scale)


@bounded_cache(PUFF_STAGES)
def _full_size_puff(stage: int) -> Surface:
    age = stage / PUFF_STAGES
    east, south = pixels.unit_grid(56)
    billows = textures().mottle[stage * 2 :: 4, ::4][:56, :56]
    distance = np.hypot(east, south)
    colour = pixels.solid_colour("#16141A", east)
    blend(colour, "#A8582E" if age < 0.12 else "#746864", ramp(billows * 0.3 - east - south * 0.8, -0.8, 1.2))
    return pixels.to_surface(
        colour, ramp(distance + billows * 0.1, 0.88, 0.4, 0.92 * (1 - age) ** 0.9) * ramp(distance, 1, 0.85)
    )


@bounded_cache(3 * FLAME_FRAMES)
def _flame(frame: int, scale: int) -> Surface:
    return _sized(full_size_flame(frame), 2.4 * scale)


@bounded_cache(FLAME_FRAMES)
def full_size_flame(frame: int) -> Surface:
    east, south = pixels.unit_grid(96)
    phase = frame / FLAME_FRAMES * math.tau
    heat = np.full_like(east, -1)
    for tongue, (root, tall) in enumerate(((-0.3, 0.85), (0.02, 1.35), (0.32, 0.95))):
        up = (0.6 - south) / (tall * (1 + 0.16 * math.sin(phase * (1 + tongue % 2) + tongue * 2)))
        lean = root + up * (0.1 + 0.1 * np.sin(up * 6 - phase + tongue * 2))
        outline = np.where(up > 0.15, (1 - up) / 0.85, 1 - ((0.15 - up) / 0.28) ** 2)
        heat = np.maximum(heat, (outline - abs(east - lean) / 0.34) * (1 - abs(root)))
    colour = pixels.solid_colour("#E8481C", east)
    blend(colour, "#FFA630", ramp(heat, 0.2, 0.3))
    blend(colour, "#FFF2B0", ramp(heat, 0.52, 0.62))
    return pixels.to_surface(colour, ramp(heat, -0.04, 0.04))
