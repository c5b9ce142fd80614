"""A unit that is not on the field is shown as a portrait."""

from dataclasses import dataclass

from pygame import FRect

from game.render.miniature_sprites import portrait
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Widget


@dataclass(eq=False)
class Portrait(Widget):
    """The face of a miniature on a side's colour, which fills the box. Give it a size."""

    miniature: str
    colour: str

    def draw(self, canvas: Canvas, box: FRect) -> None:
        size = round(box.width * canvas.scale), round(box.height * canvas.scale)
        if min(size) > 0:
            canvas.picture(portrait(self.miniature, self.colour, size), box.x, box.y)
