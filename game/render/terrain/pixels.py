"""This module makes small surfaces from fields of colour and opacity."""

import numpy as np
import pygame
from pygame import Surface

from game.render.terrain.image_maths import Field, rgb


def solid_colour(colour: str, like: Field) -> Field:
    return rgb(colour)[:, None, None] * np.ones_like(like)


def to_surface(colour: Field, opacity: Field) -> Surface:
    pixels = np.empty((*opacity.shape, 4), np.uint8)
    for channel, plane in enumerate((*colour[::-1], np.clip(opacity, 0, 1) * 255)):
        pixels[..., channel] = plane
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], len(pixels)), "BGRA")


def unit_grid(side: int) -> tuple[Field, Field]:
    """Return coordinates from -1 to 1, east and south."""
    south, east = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].astype(np.float32)
    return east, south
