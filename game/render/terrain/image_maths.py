"""This module does arithmetic on whole pictures.

Every result is local, so neighbouring patches agree where they meet.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.grid.jit import kernel

T = TypeVar("T", bound=np.generic)
Field = NDArray[np.float32]
"""This holds a number a pixel, indexed [y, x]. A colour picture has three, indexed [channel, y, x]."""
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]
"""This is indexed [y, x, channel].

The channels are blue, green, red, and how far the pixel was lifted, in LIFT_STEPS to the metre.
"""
LIFT_STEPS = 11


def rgb(colour: str) -> Field:
    return np.array(list(bytes.fromhex(colour[1:])), np.float32)


def hash_noise(x: ArrayLike, y: ArrayLike, salt: ArrayLike) -> NDArray[np.float64]:
    """Return a number from 0 to 1 that depends only on three whole numbers."""
    return hash_keys(
        np.atleast_1d(x) * 0x27D4EB2D + np.asarray(y) * 0x165667B1 + np.asarray(salt) * 0x2545F491
    )


def hash_keys(keys: NDArray[np.int64]) -> NDArray[np.float64]:
    bits = keys.astype(np.uint32)
    for shift in (16, 13):
        bits ^= bits >> shift
        bits *= 0x2C1B3C6D
    return bits.astype(np.float64) / 2**32


def neighbours(cells: NDArray[T]) -> list[NDArray[T]]:
    """Return the nine shifts of an array by up to one cell, itself among them."""
    rows, columns = cells.shape
    padded = np.pad(cells, 1, "edge")
    return [padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)]


def blur(field: Field, radius: int) -> Field:
    """Blur with two passes of a box filter, which reach twice the radius."""
    rows, columns = field.shape
    width = 2 * radius + 1
    field = np.pad(field, 2 * radius, "edge")
    for spare in (2 * radius, 0):
        field = sum((field[y : y + rows + spare] for y in range(1, width)), field[: rows + spare])
        field = sum((field[:, x : x + columns + spare] for x in range(1, width)), field[:, : columns + spare])
    return field / np.float32(width**4)


def enlarge(field: Field, factor: int) -> Field:
    """Magnify bilinearly. The outermost samples only feed the edge, and are cropped."""
    steps = (np.arange(factor, dtype=np.float32) + np.float32(0.5 - factor % 2 / 2)) / np.float32(factor)
    start = factor // 2 + factor % 2
    rows, columns = ((side - 2) * factor for side in field.shape)
    before, fraction = np.divmod(np.arange(start, start + columns), factor)
    wide = field.take(before, 1) + np.diff(field, axis=1).take(before, 1) * steps[fraction]
    tall = np.diff(wide, axis=0)[:, None] * steps[:, None]
    tall += wide[:-1, None]
    return np.asarray(tall.reshape(-1, columns)[start : start + rows])


def ramp(field: Field, start: float, end: float, most: float = 1) -> Field:
    """Ease from 0 where the field is `start` to `most` where it is `end`, which may be the lower."""
    result = np.empty(field.shape, np.float32)
    _ramp(field.ravel(), result.ravel(), np.float32(start), np.float32(1 / (end - start)), np.float32(most))
    return result


def blend(picture: Field, colour: str, opacity: Field) -> None:
    _blend(picture.reshape(3, -1), rgb(colour), opacity.ravel())


@kernel
def _ramp(field: Field, result: Field, start: np.float32, gain: np.float32, most: np.float32) -> None:
    for i in range(len(field)):
        t = min(max((field[i] - start) * gain, np.float32(0)), np.float32(1))
        result[i] = t * t * (np.float32(3) - t - t) * most


@kernel
def _blend(picture: Field, colour: Field, opacity: Field) -> None:
    for channel in range(3):
        plane, target = picture[channel], colour[channel]
        for i in range(len(opacity)):
            plane[i] += (target - plane[i]) * opacity[i]
