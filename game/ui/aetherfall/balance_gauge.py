"""The gauge shows the balance between galvanism and aether, and what it does to guns and spells."""

import math
from functools import partial

from pygame import FRect

from game.render.theme import DISABLED, HIGHLIGHT, INK, SECONDARY, TEXT, Typeface
from game.text.log import signed
from game.ui.aetherfall.colours import AETHER, GALVANIC
from game.ui.hud.glossary_tips import explained
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.pictures import Drawing, Icon
from game.ui.toolkit.style import LABEL, STRONG, TextStyle
from game.ui.toolkit.text import Text
from rules.aetherfall import balance
from rules.aetherfall.book import Book

SPAN, TICK_EVERY = 25, 5
"""The balance at either end of the gauge, and between its ticks."""
GAUGE_HEIGHT, END_WIDTH, ICON_SIZE = 35, 214, 22
BAR_THICKNESS, KNOB, ARROW_OFFSET = 10, (34, 24), 22
BAR_RADIUS, KNOB_RADIUS, KNOB_PADDING = 3, 4, 2
ARROW_SHAPE = ((6, 0), (-3, -8), (-3, 8))
KNOB_TEXT = TextStyle(19, Typeface.DISPLAY, INK)


def balance_gauge(book: Book, net: int, shift: int, width: float) -> Widget:
    """Return the gauge, with an arrow for the `shift` that the previewed action would make."""
    guns = f"Reliability {signed(balance.on_reliability(book, net).value)}"
    spells = f"Casting {signed(balance.on_casting(book, net).value)}"
    galvanic = [
        Icon("galvanic", GALVANIC, ICON_SIZE),
        Text(guns, STRONG, GALVANIC if net < 0 else SECONDARY, grow=1),
        Text("Galvanic", LABEL, GALVANIC),
    ]
    aetheric = [
        Text("Aetheric", LABEL, AETHER),
        Text(spells, STRONG, AETHER if net > 0 else SECONDARY, align=RIGHT, grow=1),
        Icon("aether", AETHER, ICON_SIZE),
    ]
    left, right = (Row(end, gap=6, width=END_WIDTH, height=GAUGE_HEIGHT) for end in (galvanic, aetheric))
    scale = Drawing(partial(_draw_scale, net, shift), grow=1)
    return explained(book, "Balance", Row([left, scale, right], gap=ARROW_OFFSET, width=width))


def _draw_scale(net: int, shift: int, canvas: Canvas, box: FRect) -> None:
    def x_of(value: int) -> float:
        return box.centerx + box.width / 2 * max(-1, min(1, value / SPAN))

    x, y = x_of(net), box.centery
    top = y - BAR_THICKNESS / 2
    canvas.fill((box.x, top, box.width, BAR_THICKNESS), INK, BAR_RADIUS)
    canvas.fill(
        (min(box.centerx, x), top, abs(x - box.centerx), BAR_THICKNESS), AETHER if net > 0 else GALVANIC
    )
    for tick in range(-SPAN, SPAN + 1, TICK_EVERY):
        length, colour = (BAR_THICKNESS, DISABLED) if tick else (BAR_THICKNESS + 4, TEXT)
        canvas.fill((x_of(tick) - 0.5, y - length / 2, 1, length), colour)
    if shift:
        way = math.copysign(1, shift)
        arrow = x_of(net + shift) + way * ARROW_OFFSET
        canvas.polygon([(arrow + way * across, y + down) for across, down in ARROW_SHAPE], HIGHLIGHT, INK)
    knob = FRect(x - KNOB[0] / 2, y - KNOB[1] / 2, *KNOB)
    canvas.fill((knob.x, knob.y, *KNOB), TEXT, KNOB_RADIUS)
    Text(signed(net) if net else "0", KNOB_TEXT, align=CENTRE).draw(
        canvas, knob.inflate(-2 * KNOB_PADDING, 0)
    )
