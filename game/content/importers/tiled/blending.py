"""This module applies a Tiled layer's tint and blend mode.

The formulas are those of W3C Compositing and Blending, section 10.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rules.caches import bounded_cache

Levels = NDArray[np.float64]
TINY = 1e-9


def _hard_light(below: Levels, above: Levels) -> Levels:
    return np.where(above <= 0.5, 2 * below * above, 1 - 2 * (1 - below) * (1 - above))


def _soft_light(below: Levels, above: Levels) -> Levels:
    lighter = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return below + (2 * above - 1) * np.where(above <= 0.5, below * (1 - below), lighter - below)


MODES: dict[str, Callable[[Levels, Levels], Levels]] = {
    "add": np.add,
    "multiply": np.multiply,
    "screen": lambda below, above: below + above - below * above,
    "overlay": lambda below, above: _hard_light(above, below),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda below, above: below / (1 - above + TINY),
    "color-burn": lambda below, above: 1 - (1 - below) / (above + TINY),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda below, above: np.abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
}


def tinted(image: Image.Image, tint: tuple[float, ...]) -> Image.Image:
    """Multiply each channel of an RGBA picture by its part of the tint."""
    if min(tint[:3]) < 1:
        # Tiled tints a pixel that is partly transparent as it would look on white.
        opacity = image.getchannel("A")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        image.putalpha(opacity)
    return image if min(tint) == 1 else image.point(_tint_table(tint))


def blended(below: Image.Image, above: Image.Image, mode: str) -> Image.Image:
    """Recolour `above` so that laying it over `below` in the usual way gives the blend."""
    table = _blend_table(mode)
    channels = (
        Image.fromarray(table[np.asarray(below.getchannel(name)), np.asarray(above.getchannel(name))])
        for name in "RGB"
    )
    mixed = Image.merge("RGBA", [*channels, above.getchannel("A")])
    return Image.composite(mixed, above, below.getchannel("A"))


@bounded_cache(16)
def _tint_table(tint: tuple[float, ...]) -> list[int]:
    return [round(level * share) for share in tint for level in range(256)]


@cache
def _blend_table(mode: str) -> NDArray[np.uint8]:
    levels = np.linspace(0, 1, 256)
    table: NDArray[np.uint8] = (
        (MODES[mode](levels[:, None], levels).clip(0, 1) * 255).round().astype(np.uint8)
    )
    return table
