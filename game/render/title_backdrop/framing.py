"""This module fits the scene into a window of any shape."""

import math

import numpy as np
from pygame import Rect, Surface

from game.render.svg_art import render_svg
from game.render.title_backdrop.pixels import Field

WIDTH, HEIGHT = 1920, 1080
SUN_X, SUN_Y, SUN_RADIUS = 1330, 470, 270
NARROWEST = 1640
"""At least this much of the scene's width stays in view, which keeps the squad clear of the menu."""
FOCUS = 0.73
"""This is the point that keeps its share of the width in a wider window."""
SMALLEST_SCALE = 0.02
"""Near a thousandth, SDL can't invert a gradient's transform, and may crash."""


class Framing:
    """The scene is laid out in 1920×1080 units. A window shows more sky or more land, never a stretch."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.width, self.height = size
        self.scale = max(SMALLEST_SCALE, min(self.height / HEIGHT, self.width / NARROWEST))
        spare = self.width - WIDTH * self.scale
        self._left = min(spare, spare * FOCUS)
        self._top = self.height - HEIGHT * self.scale

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(self._left + x * self.scale), round(self._top + y * self.scale)

    def band(self, top: float = -math.inf, bottom: float = HEIGHT) -> Rect:
        """Return the window's full width between two heights in the scene."""
        first = round(max(0, self._top + top * self.scale))
        return Rect(0, first, self.width, max(1, self.pixel(0, bottom)[1] - first))

    def axes(self, area: Rect, detail: float = math.inf) -> tuple[Field, Field]:
        """Return the scene x of an area's columns and y of its rows, at most `detail` samples a unit."""
        density = min(1, detail / self.scale)

        def axis(start: float, length: int) -> Field:
            count = max(2, round(length * density))
            centres = (np.arange(count) + 0.5) * length / count
            return ((start + centres) / self.scale).astype(np.float32)

        return axis(area.x - self._left, area.width), axis(area.y - self._top, area.height)

    def draw(self, picture: Surface, shapes: str, bounds: Rect) -> None:
        """Draw SVG shapes that lie within `bounds`, both in scene units."""
        width, height = (max(1, math.ceil(side * self.scale)) for side in bounds.size)
        markup = (
            f'<svg width="{width}" height="{height}">'
            f'<g transform="scale({self.scale}) translate({-bounds.x} {-bounds.y})">{shapes}</g></svg>'
        )
        picture.blit(render_svg(markup, (width, height)), self.pixel(*bounds.topleft))
