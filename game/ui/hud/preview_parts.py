"""The parts that every preview panel is made of."""

from game.engine.display import percent
from game.engine.unit import Unit
from game.render.theme import ALLY, PADDING, RULE, Typeface, numeral
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import Canvas

WIDTH = 336
INNER, EDGE = WIDTH - 2 * PADDING, WIDTH - PADDING
HEAD, ANSWER, ROW = 72, 100, 24


def answer(canvas: Canvas, top: float, *figures: tuple[float, str, str]) -> None:
    for index, (chance, caption, colour) in enumerate(figures):
        x = PADDING + 168 * index
        canvas.text(percent(chance), x, top + 54, 64, colour, Typeface.DISPLAY, room=140)
        canvas.label(caption, x, top + 78, colour)
        gloss(canvas, caption, (x, top + 4, 140, 80))
        if index:
            canvas.fill((x - 18, top + 8, 1, 70), RULE)
    canvas.rule(PADDING, top + 92, INNER)


def badge(canvas: Canvas, unit: Unit, colour: str, x: float, y: float) -> None:
    if colour == ALLY:
        canvas.disc(x, y, 6, colour)
    else:
        canvas.diamond(x, y, 11, colour, numeral(colour, unit.identity.number))
