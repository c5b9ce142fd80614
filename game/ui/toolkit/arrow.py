"""An arrow is a small triangle that points left or right."""

from dataclasses import dataclass

from pygame import FRect

from game.render.theme import TEXT
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Size, Widget


@dataclass(eq=False)
class Arrow(Widget):
    way: int
    """It points left with -1, and right with 1."""
    colour: str = TEXT

    def content_size(self, scale: float, room: float) -> Size:
        return 12, 18

    def draw(self, canvas: Canvas, box: FRect) -> None:
        (x, y), reach = box.center, 6 * self.way
        canvas.polygon([(x - reach, y - 9), (x + reach, y), (x - reach, y + 9)], self.colour)
