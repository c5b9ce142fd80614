"""The HUD's panels share these measures, text styles and small widgets."""

from collections.abc import Iterable
from dataclasses import dataclass

from pygame import FRect

from game.engine.unit import Unit
from game.render.theme import ALLY, HIGHLIGHT, PADDING, TEXT, Typeface, unit_mark
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import RIGHT, Canvas, Handler
from game.ui.toolkit.layout import END, Children, Column, Padding, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import LABEL, MEDIUM, TIGHT, WIDE, TextStyle
from game.ui.toolkit.text import KeyCap, Text

SIDE_WIDTH = 336
"""The width of a panel at the left or the right of the screen."""
SIDE_INNER = SIDE_WIDTH - 2 * PADDING
PROMPT_WIDTH = 720
"""The width of a question or a hint in the middle of the screen."""
LINE = 24
CUT = 8
ALLY_BADGE_RADIUS = 6
"""How much is cut from the corners of a small plate."""

HEADLINE = TextStyle(26, Typeface.HEADING)
FIGURE = TextStyle(16, Typeface.STRONG, TEXT)
DETAIL = TextStyle(17)
BADGE_WIDTH = 22


def with_minus(text: object) -> str:
    """Return some text, or a number, with true minus signs in place of its hyphens."""
    return str(text).replace("-", "−")


def beside_name(small_print: Widget, *, grow: float = 0) -> Widget:
    """Lower small print to the baseline of the large name in its row."""
    return Padding(small_print, (0, 6, 0, 0), grow=grow)


def divided(sections: Iterable[Widget | None]) -> list[Widget]:
    """Return the sections with a line between each and the next."""
    return [part for section in sections if section for part in (Divider(), section)][1:]


def side_badge(unit: Unit, colour: str) -> Widget:
    """Return a disc for an ally, or a diamond with its number for any other unit."""

    def paint(canvas: Canvas, box: FRect) -> None:
        if colour == ALLY:
            canvas.disc(*box.center, ALLY_BADGE_RADIUS, colour)
        else:
            canvas.diamond(*box.center, BADGE_WIDTH / 2, colour, unit_mark(colour, unit.identity.number))

    return Drawing(paint, width=BADGE_WIDTH, height=BADGE_WIDTH)


def outline(colour: str, thickness: float, radius: float = 0) -> Widget:
    return Drawing(lambda canvas, box: canvas.fill((*box.topleft, *box.size), colour, radius, thickness))


@dataclass(eq=False)
class BareButton(Pressable):
    """A button with no plate, which answers the pointer a little way beyond its contents."""

    def add_hotspot(self, canvas: Canvas, box: FRect, on_press: Handler | None) -> None:
        super().add_hotspot(canvas, box.inflate(MEDIUM, TIGHT), on_press)


def keyed_label(label: str, key: int) -> Widget:
    return Row([Text(label, LABEL, align=RIGHT), KeyCap(key)], justify=END, min_width=70, height=LINE)


def prompt_panel(contents: Children) -> Widget:
    """Return the panel of a question that stops the battle."""
    return Panel(Column(contents), (WIDE, 20), accent=HIGHLIGHT, width=PROMPT_WIDTH)
