"""These widgets show something other than words."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import FRect, Rect, Surface

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, TEXT
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Size, Widget


@dataclass(eq=False)
class Icon(Widget):
    name: str
    colour: str = TEXT
    size: float = 32

    def __post_init__(self) -> None:
        self.width = self.size if self.width is None else self.width

    def content_size(self, scale: float, room: float) -> Size:
        return self.size, self.size

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.icon(
            self.name, box.centerx - self.size / 2, box.centery - self.size / 2, self.colour, self.size
        )


@dataclass(eq=False)
class Picture(Widget):
    """A surface, cropped and scaled to fill the box. With None, the box is a blank that waits for one."""

    surface: Surface | None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.fill((box.x, box.y, box.width, box.height), DIVIDER_COLOUR)
        size = round(box.width * canvas.scale), round(box.height * canvas.scale)
        if self.surface and min(size) > 0:
            crop = Rect(0, 0, *box.size).fit(self.surface.get_rect())
            canvas.picture(pygame.transform.smoothscale(self.surface.subsurface(crop), size), box.x, box.y)


@dataclass(eq=False)
class Drawing(Widget):
    """Art that a function draws in the box. Give it a size, or let it grow."""

    paint: Callable[[Canvas, FRect], None]

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.paint(canvas, box)


@dataclass(eq=False)
class Meter(Widget):
    """A bar of which a share, from 0 to 1, is filled."""

    share: float
    colour: str = HIGHLIGHT
    track: str = DIVIDER_COLOUR
    thickness: float = 4

    def content_size(self, scale: float, room: float) -> Size:
        return 0, self.thickness

    def draw(self, canvas: Canvas, box: FRect) -> None:
        y = box.centery - self.thickness / 2
        canvas.fill((box.x, y, box.width, self.thickness), self.track)
        canvas.fill((box.x, y, box.width * min(1, self.share), self.thickness), self.colour)


@dataclass(eq=False)
class Divider(Widget):
    """A thin line across a column, or down a row."""

    colour: str = DIVIDER_COLOUR

    def content_size(self, scale: float, room: float) -> Size:
        return 1, 1

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.fill((box.x, box.y, box.width, box.height), self.colour)
