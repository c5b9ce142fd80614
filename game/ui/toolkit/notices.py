"""The window shows these messages over every screen."""

from typing import NamedTuple

from game.render.theme import ALLY, ENEMY, INK, MARGIN
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import START, Align, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LARGE, MEDIUM, SUBHEADING, WIDE
from game.ui.toolkit.text import Paragraph, Text

WIDTH = 1100


class Notice(NamedTuple):
    text: str = ""
    until: float = 0
    """It shows until the window's clock reads so many seconds."""
    is_confirmation: bool = False


def notice_panel(text: str) -> Widget:
    words = Align(Paragraph(text, size=20, max_lines=4), (START, CENTRE), grow=1)
    row = Row([Align(Icon("warning", ENEMY), (CENTRE, START)), words], gap=LARGE)
    return Panel(row, (LARGE, MEDIUM), fill=INK, edge=ENEMY, cut=8, width=WIDTH)


def confirmation_panel(text: str) -> Widget:
    row = Row([Icon("done", ALLY), Text(text, size=20)], gap=LARGE, align=CENTRE)
    return Panel(row, (LARGE, MEDIUM), fill=INK, edge=ALLY, cut=8, max_width=WIDTH)


def alarm_strip(text: str) -> Widget:
    """Return a strip that fits in the screen's margin, so that it can stay up without covering anything."""
    words = Text(text, SUBHEADING, INK, align=CENTRE)
    return Panel(words, (WIDE, 0), fill=ENEMY, edge=ENEMY, cut=6, height=MARGIN, max_width=WIDTH)
