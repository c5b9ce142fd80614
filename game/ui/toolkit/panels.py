"""These widgets put a background behind others."""

from dataclasses import KW_ONLY, dataclass

import pygame
from pygame import FRect

from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, PADDING, PANEL
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Canvas, Handler
from game.ui.toolkit.layout import Column, Composite, Insets, Padding, Row, Widget, Wrapper
from game.ui.toolkit.style import HUGE, LARGE, TITLE, WIDE
from game.ui.toolkit.text import Text


@dataclass(eq=False)
class Panel(Padding):
    """A plate with two corners cut off."""

    padding: Insets = PADDING
    _: KW_ONLY
    fill: str = PANEL
    edge: str = DIVIDER_COLOUR
    accent: str | None = None
    """The colour of a stripe along the top."""
    cut: float = 12
    solid: bool = True
    """Whether it keeps the pointer from what lies beneath."""

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.plate((box.x, box.y, box.width, box.height), self.accent, self.fill, self.edge, self.cut)
        if not self.solid:
            canvas.solid.pop()
        super().draw(canvas, box)


@dataclass(eq=False)
class Tile(Panel):
    """A small dark plate that lies on a panel, such as a line of a list."""

    padding: Insets = 0
    _: KW_ONLY
    fill: str = INK
    cut: float = 8


@dataclass(eq=False, kw_only=True)
class Tint(Padding):
    """A flat patch of colour, or none."""

    padding: Insets = 0
    fill: str | None = INK
    radius: float = 3

    def draw(self, canvas: Canvas, box: FRect) -> None:
        if self.fill:
            canvas.fill((box.x, box.y, box.width, box.height), self.fill, self.radius)
        super().draw(canvas, box)


@dataclass(eq=False)
class PopupPanel(Composite):
    """A popup's panel, with its title and the button that closes it."""

    title: str
    body: Widget
    on_close: Handler
    close_label: str = "Back"
    beside_title: Widget | None = None

    def compose(self) -> Widget:
        close = Button(self.close_label, self.on_close, id="back", key=pygame.K_ESCAPE, width=164)
        top = Row([Text(self.title, TITLE, grow=1), self.beside_title, close], gap=LARGE)
        contents = Column([top, Wrapper(self.body, grow=1)], gap=20)
        return Panel(contents, (HUGE, WIDE, HUGE, HUGE), accent=HIGHLIGHT)
