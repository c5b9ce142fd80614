"""On a panel, a unit is shown as a portrait."""

import math
from dataclasses import dataclass

from pygame import FRect

from game.engine.components import Identity
from game.render.faces import Face, face_of
from game.render.miniature_sprites import portrait
from game.render.theme import ALLY
from game.render.unit_looks import own_colour, unit_colour, unit_face
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layout import Children, Column, Widget
from game.ui.toolkit.style import SMALL
from rules.looks import Person

USUAL_MINIATURE = "rifleman"


@dataclass(eq=False)
class Portrait(Widget):
    """The face of a miniature on a side's colour, which fills the box. Give it a size."""

    miniature: str
    colour: str
    face: Face | None = None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        size = round(box.width * canvas.scale), round(box.height * canvas.scale)
        if min(size) > 0:
            canvas.picture(portrait(self.miniature, self.colour, size, self.face), box.x, box.y)


def unit_portrait(
    who: Identity, side_colour: str, width: float | None = None, height: float | None = None
) -> Portrait:
    """Return the portrait of a unit in a battle, in its own colour and with its own face."""
    return Portrait(who.miniature, unit_colour(who, side_colour), unit_face(who), width=width, height=height)


def person_portrait(who: Person, side_colour: str = ALLY, size: float | None = None) -> Portrait:
    """Return the portrait of someone outside a battle, such as the person on a sheet."""
    colour, face = own_colour(who.looks.colour, side_colour), face_of(who.name, who.looks, who.scars)
    return Portrait(who.miniature or USUAL_MINIATURE, colour, face, width=size, height=size)


@dataclass(eq=False)
class PortraitRow(Widget):
    """A square portrait, as tall as the box up to `max_size`, with lines beside it. Give it a size."""

    portrait: Portrait
    lines: Children
    gap: float = SMALL
    max_size: float = math.inf

    def draw(self, canvas: Canvas, box: FRect) -> None:
        side = min(box.height, self.max_size)
        self.portrait.draw(canvas, FRect(box.x, box.centery - side / 2, side, side))
        beside = FRect(box.x + side + self.gap, box.y, max(0, box.width - side - self.gap), box.height)
        Column(self.lines, 0, justify=CENTRE).draw(canvas, beside)
