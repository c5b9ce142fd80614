"""This module loads and renders the SVG art in the assets package."""

import io
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import pygame
from pygame import Surface

from rules.caches import bounded_cache


def render_svg(markup: str, size: tuple[float, float]) -> Surface:
    """Render a whole SVG document to fit `size`."""
    drawn = pygame.image.load_sized_svg(
        io.BytesIO(markup.encode()), (max(1, round(size[0])), max(1, round(size[1])))
    )
    # It comes in a byte order that blits slowly, and convert_alpha would need a window.
    return pygame.image.frombytes(pygame.image.tobytes(drawn, "BGRA"), drawn.size, "BGRA")


class Miniature(NamedTuple):
    """A drawing has its measures in a comment: `foot anchor 43,81; scale 0.41; face 57,23 at 1.15`."""

    markup: str
    size: tuple[int, int]
    anchor: tuple[int, int]
    """This is the point between its feet."""
    scale: float
    """This applies for each cell of its footprint's width."""
    face: tuple[float, ...]
    """This is where a portrait centres, and how much it enlarges."""
    wounds: tuple[tuple[int, ...], ...]
    """This is where each wound shows, as in `wounds 50,18 30,19`. What is shaped like a person needs none."""


@cache
def miniature(name: str) -> Miniature:
    """Load a drawing, whose name may include a folder. With no scale or face, it gets a person's."""
    markup = (files("assets") / ("" if "/" in name else "miniatures") / f"{name}.svg").read_text("utf-8")
    width, height, x, y = map(
        int, re.findall(r'width="(\d+)" height="(\d+)".*?foot anchor (\d+),(\d+)', markup, re.DOTALL)[0]
    )
    scale = re.search(r"; scale ([\d.]+)", markup)
    face = re.search(r"; face (\d+),(\d+) at ([\d.]+)", markup)
    wounds = re.search(r"; wounds ([\d, ]+)", markup)
    return Miniature(
        markup,
        (width, height),
        (x, y),
        float(scale[1]) if scale else 1,
        tuple(map(float, face.groups())) if face else (19, 13, 2),
        tuple(tuple(map(int, spot.split(","))) for spot in wounds[1].split()) if wounds else (),
    )


@bounded_cache(256)
def icon(name: str, colour: str, size: int) -> Surface:
    """Return an icon in a colour. A house-ruled spell has no icon, and takes the general one for magic."""
    file = files("assets") / "icons" / f"{name}.svg"
    if name.startswith("spell-") and not file.is_file():
        return icon("aether", colour, size)
    markup = file.read_text(encoding="utf-8")
    return render_svg(markup.replace("#FFFFFF", colour), (size, size))
