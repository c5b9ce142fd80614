"""A banner is one line of news, which the pointer passes through."""

from game.render.theme import ENEMY, INK, TEXT
from game.ui.hud.parts import CUT, PROMPT_WIDTH
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import SUBHEADING, WIDE
from game.ui.toolkit.text import Text

BANNER_HEIGHT = 42


def banner(text: str, colour: str, max_width: float = PROMPT_WIDTH) -> Widget:
    return banner_plate(Text(text, SUBHEADING, colour, align=CENTRE), colour, max_width)


def casualty_banner(line: str, max_width: float) -> Widget:
    return banner_plate(Row([Icon("skull", ENEMY), Text(line, SUBHEADING, TEXT, size=28)]), ENEMY, max_width)


def banner_plate(contents: Widget, edge: str, max_width: float) -> Widget:
    return Panel(
        contents,
        (WIDE, 0),
        fill=INK,
        edge=edge,
        cut=CUT,
        solid=False,
        max_width=max_width,
        height=BANNER_HEIGHT,
    )
