"""A grade is shown as a medal beside its name."""

from functools import partial

from pygame import FRect

from game.engine.bonus_progress import Grade, rank
from game.render.theme import INK, mix_colours
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL, TextStyle
from game.ui.toolkit.text import Text

GRADE_COLOURS = {Grade.BRONZE: "#DB9560", Grade.SILVER: "#D3DEE8", Grade.GOLD: "#FFCF3F"}


def grade_mark(grade: Grade, text: str = "", style: TextStyle = LABEL) -> Widget:
    """Return a medal, with `text` or else the grade's name."""
    size = style.size * 1.2
    medal = Drawing(partial(_draw_medal, grade), width=size, height=size)
    return Row([medal, Text(text or grade.label, style, GRADE_COLOURS[grade])], gap=size / 4)


def _draw_medal(grade: Grade, canvas: Canvas, box: FRect) -> None:
    """Draw a disc with a chevron for each rank, so that the grades differ by more than their colours."""
    (x, y), radius, colour, count = box.center, box.width / 2, GRADE_COLOURS[grade], rank(grade)
    canvas.disc(x, y, radius, colour)
    half, rise, thick, step = radius * 0.52, radius * 0.3, radius * 0.22, radius * 0.38
    for index in range(count):
        top = y + (index - (count - 1) / 2) * step - (rise + thick) / 2
        upper = [(x - half, top + rise), (x, top), (x + half, top + rise)]
        lower = [(px, py + thick) for px, py in reversed(upper)]
        canvas.polygon([*upper, *lower], mix_colours(colour, INK, 0.85))
