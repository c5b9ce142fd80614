"""Large lettering can be made to look worn."""

from dataclasses import dataclass

from pygame import FRect

from game.render.title_backdrop import weathered
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Wrapper, render


@dataclass(eq=False)
class Weathered(Wrapper):
    """A picture of its child, with scratches."""

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.picture(weathered(render(canvas.scale, self.child, box.size).surface), box.x, box.y)
