"""Every preview is made of these parts: the odds first, then the modifiers, then the dice."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.card_and_action_types import percent
from game.render.theme import HIGHLIGHT, SECONDARY, TEXT, Typeface
from game.text.log import signed
from game.ui.hud.glossary_tips import explained
from game.ui.hud.parts import DETAIL, LINE, beside_name, divided
from game.ui.toolkit.layout import Children, Column, Padding, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import (
    BODY,
    LABEL,
    LARGE,
    MEDIUM,
    NAME,
    SMALL,
    STRONG,
    SUBHEADING,
    TIGHT,
    TextStyle,
)
from game.ui.toolkit.text import Text
from rules.rulebook import Rulebook
from rules.terms import Modifier

PREVIEW_WIDTH = 368
PREVIEW_INNER = PREVIEW_WIDTH - 2 * MEDIUM
LARGE_PERCENT = TextStyle(48, Typeface.DISPLAY)
TOTAL = TextStyle(22, Typeface.DISPLAY)
CHANCE_WIDTH = 135


class Chance(NamedTuple):
    """A chance that is shown in large figures. Its caption is a term of the glossary."""

    value: float
    caption: str
    colour: str = HIGHLIGHT


def preview_panel(top: Children, *sections: Widget | None, accent: str | None = HIGHLIGHT) -> Widget:
    contents = Column(divided([lines(top), *sections]), gap=TIGHT + 1)
    return Panel(contents, (MEDIUM, SMALL), accent=accent, width=PREVIEW_WIDTH)


def lines(children: Children) -> Widget:
    return Column(children, gap=0)


def line(*cells: Widget | None, height: float = LINE) -> Widget:
    """Return a row across a preview. Its size is given, as measuring text would slow every hover."""
    return Row(cells, width=PREVIEW_INNER, height=height)


def note(text: str, colour: str = TEXT, style: TextStyle = DETAIL) -> Widget:
    return Text(text, style, colour, width=PREVIEW_INNER, height=style.line_height)


def title_line(title: str, distance: Widget | None = None, badge: Widget | None = None) -> Widget:
    return line(badge, Text(title, NAME, grow=1), distance, height=34)


def distance_text(text: str) -> Widget:
    return beside_name(Text(text, STRONG, SECONDARY))


def large_chances(book: Rulebook, *chances: Chance) -> Widget:
    def figure(chance: Chance) -> Widget:
        number = Text(percent(chance.value), LARGE_PERCENT, chance.colour, width=CHANCE_WIDTH, height=42)
        caption = Text(chance.caption, LABEL, chance.colour, width=CHANCE_WIDTH, height=LINE)
        return explained(book, chance.caption, lines([number, caption]))

    return Padding(Row(divided(map(figure, chances)), gap=LARGE), (0, TIGHT, 0, 0))


def modifier_list(book: Rulebook, modifiers: Sequence[Modifier]) -> Widget | None:
    """Return a line for the base number, which comes first, and for each modifier after it."""
    rows = []
    for index, (label, value) in enumerate(modifiers):
        colour, number = (TEXT, signed(value)) if index else (SECONDARY, str(value))
        row = line(Text(label, BODY, colour, grow=1), Text(number, STRONG, colour))
        rows.append(explained(book, label, row))
    return lines(rows) if rows else None


def total_line(label: str, total: str) -> Widget:
    return line(Text(label, SUBHEADING, grow=1), Text(total, TOTAL), height=28)
