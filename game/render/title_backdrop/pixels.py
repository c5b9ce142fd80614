"""This module paints with arrays, which are indexed by row and then column, in colours from 0 to 255."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

Field = NDArray[np.floating[Any]]
LATTICE = 128


def colour(name: str) -> Field:
    return np.array(pygame.Color(name)[:3], np.float32)


def gradient(stops: Mapping[float, str], at: Field) -> Field:
    """Return the colour of a gradient at each position."""
    channels = np.array([colour(name) for name in stops.values()]).T
    return np.stack([np.interp(at, list(stops), channel) for channel in channels], -1).astype(np.float32)


def smoothstep(start: float, end: float, at: Field) -> Field:
    share = np.clip((at - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)


def mix(under: Field, over: Field, amount: Field) -> Field:
    return under + (over - under) * amount[..., None]


def noise(xs: Field, ys: Field, seed: int, octaves: int = 4, roughness: float = 0.55) -> Field:
    """Return fractal noise, mostly between -1 and 1, whose largest features are one unit across."""
    random = np.random.default_rng(seed)
    total = np.zeros((len(ys), len(xs)), np.float32)
    for octave in range(octaves):
        lattice = random.uniform(-1, 1, (LATTICE, LATTICE)).astype(np.float32) * roughness**octave
        shift_x, shift_y = random.random(2).tolist()
        columns = _interpolate(lattice, xs * 2**octave + shift_x)
        total += _interpolate(np.ascontiguousarray(columns.T), ys * 2**octave + shift_y)
    return total


def noise_1d(xs: Field, seed: int, octaves: int = 5) -> Field:
    return np.asarray(noise(xs, np.zeros(1, np.float32), seed, octaves)[0])


def to_surface(colours: Field, opacity: Field) -> Surface:
    """Make a surface of two arrays, which are broadcast against each other. Opacity runs from 0 to 1."""
    height, width = np.broadcast_shapes(colours.shape[:-1], opacity.shape)
    pixels = np.empty((height, width, 4), np.uint8)
    pixels[..., :3] = colours.clip(0, 255)[..., ::-1]
    pixels[..., 3] = opacity.clip(0, 1) * 255
    return pygame.image.frombytes(pixels.tobytes(), (width, height), "BGRA")


def blit_stretched(picture: Surface, layer: Surface, area: Rect) -> None:
    """Stretch a layer that was painted small over an area."""
    picture.blit(pygame.transform.smoothscale(layer, area.size), area)


def glow(tint: str, width: float, height: float) -> Surface:
    """Return a soft spot of light."""
    xs, ys = (np.linspace(-1, 1, max(3, round(side)), dtype=np.float32) for side in (width, height))
    return to_surface(colour(tint), smoothstep(1, 0, np.hypot(xs, ys[:, None])) ** 2)


def _interpolate(rows: Field, at: Field) -> Field:
    below = np.floor(at)
    index = below.astype(np.intp)
    first, second = rows[index % LATTICE], rows[(index + 1) % LATTICE]
    return np.asarray(first + (second - first) * smoothstep(0, 1, at - below)[:, None])
