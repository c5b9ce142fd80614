"""A unit that is not on the field is shown as a portrait."""

import math
from dataclasses import dataclass

from pygame import FRect

from game.render.miniature_sprites import portrait
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layout import Children, Column, Widget
from game.ui.toolkit.style import SMALL


@dataclass(eq=False)
class Portrait(Widget):
    """The face of a miniature on a side's colour, which fills the box. Give it a size."""

    miniature: str
    colour: str

    def draw(self, canvas: Canvas, box: FRect) -> None:
        size = round(box.width * canvas.scale), round(box.height * canvas.scale)
        if min(size) > 0:
            canvas.picture(portrait(self.miniature, self.colour, size), box.x, box.y)


@dataclass(eq=False)
class PortraitRow(Widget):
    """A square portrait, as tall as the box up to `max_size`, with lines beside it. Give it a size."""

    miniature: str
    colour: str
    lines: Children
    gap: float = SMALL
    max_size: float = math.inf

    def draw(self, canvas: Canvas, box: FRect) -> None:
        side = min(box.height, self.max_size)
        Portrait(self.miniature, self.colour).draw(canvas, FRect(box.x, box.centery - side / 2, side, side))
        beside = FRect(box.x + side + self.gap, box.y, max(0, box.width - side - self.gap), box.height)
        Column(self.lines, 0, justify=CENTRE).draw(canvas, beside)
