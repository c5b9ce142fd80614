"""SVG art from the assets package."""

import io
import re
from functools import cache, lru_cache
from importlib.resources import files

import pygame
from pygame import Surface


def svg(markup: str, size: tuple[float, float]) -> Surface:
    """A whole SVG document, drawn to fit `size`."""
    drawn = pygame.image.load_sized_svg(
        io.BytesIO(markup.encode()), (max(1, round(size[0])), max(1, round(size[1])))
    )
    # It comes in a byte order that blits slowly, and convert_alpha would need a window.
    return pygame.image.frombytes(pygame.image.tobytes(drawn, "BGRA"), drawn.size, "BGRA")


@cache
def miniature_source(name: str) -> tuple[str, tuple[int, int], tuple[int, int]]:
    """A miniature's markup, its size, and the point between its feet. A name may have a folder."""
    markup = (files("assets") / ("" if "/" in name else "miniatures") / f"{name}.svg").read_text(
        encoding="utf-8"
    )
    width, height, x, y = map(
        int, re.findall(r'width="(\d+)" height="(\d+)".*?foot anchor (\d+),(\d+)', markup, re.DOTALL)[0]
    )
    return markup, (width, height), (x, y)


@lru_cache(256)
def icon(name: str, colour: str, size: int) -> Surface:
    """A table's own spell has no icon, and takes that of magic."""
    file = files("assets") / "icons" / f"{name}.svg"
    if name.startswith("spell-") and not file.is_file():
        return icon("aether", colour, size)
    markup = file.read_text(encoding="utf-8")
    return svg(markup.replace("#FFFFFF", colour), (size, size))
