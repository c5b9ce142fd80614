"""Words across the screen."""

from game.render.theme import ENEMY, INK, MARGIN, PADDING, Typeface
from game.ui.toolkit.canvas import CENTRE, Canvas, leading, text_width, wrap

NOTICE_WIDTH = 1100


def paint_banner(scale: float, text: str, colour: str, room: float = 720) -> Canvas:
    width = min(room, text_width(scale, text, 22, Typeface.HEADING) + 48)
    canvas = Canvas(scale, width, 42)
    canvas.plate(fill=INK, edge=colour, cut=8)
    canvas.solid.clear()
    canvas.text(text, width / 2, 29, 22, colour, Typeface.HEADING, CENTRE, room=width - 32)
    return canvas


def paint_alarm(scale: float, text: str) -> Canvas:
    """Paint a strip that fits in the screen's margin, so that it can stay up without covering anything."""
    width = min(NOTICE_WIDTH, text_width(scale, text, 22, Typeface.HEADING) + 48)
    canvas = Canvas(scale, width, MARGIN)
    canvas.plate(fill=ENEMY, edge=ENEMY, cut=6)
    canvas.text(text, width / 2, 19, 22, INK, Typeface.HEADING, CENTRE, room=width - 32)
    return canvas


def paint_notice(scale: float, text: str) -> Canvas:
    """Of a file that couldn't be read or written."""
    lines = wrap(scale, text, NOTICE_WIDTH - 84, 20, 4)
    canvas = Canvas(scale, NOTICE_WIDTH, 28 + leading(20) * len(lines))
    canvas.plate(fill=INK, edge=ENEMY, cut=8)
    canvas.icon("warning", PADDING, 12, ENEMY)
    canvas.lines(lines, 64, 34, 20)
    return canvas
