"""A member of the company is shown as a card, with a portrait beside a few lines."""

from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import MEDIUM, SELECTED_FILL
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.body import BodyPart

CARD_PADDING = 6


def member_card(sheet: Sheet, details: Widget, portrait_size: float, selected: bool) -> Widget:
    fill, edge = (SELECTED_FILL, ALLY) if selected else (INK, DIVIDER_COLOUR)
    row = Row([sheet_portrait(sheet, portrait_size), Column([details], justify=CENTRE, grow=1)], gap=10)
    return Panel(row, (CARD_PADDING, 0, MEDIUM, 0), fill=fill, edge=edge, cut=8)


def health_colour(part: BodyPart) -> str:
    if part.first == part.full[0]:
        return ALLY
    return HIGHLIGHT if part.first else ENEMY
