"""A unit's card shows its name, conditions and readouts, round whatever its game adds."""

from collections.abc import Sequence

from pygame import FRect

from game.engine import card_and_action_types
from game.engine.card_and_action_types import Card, Readout
from game.render.theme import (
    DISABLED,
    ENEMY,
    HIGHLIGHT,
    INK,
    PADDING,
    SECONDARY,
    TEXT,
    WHITE,
    Typeface,
    mix_colours,
)
from game.ui.hud.glossary_tips import explained, meaning, term_tip
from game.ui.hud.parts import FIGURE, LINE, beside_name
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas
from game.ui.toolkit.input.key_bindings import CARD
from game.ui.toolkit.layout import Children, Column, Flow, Grid, Padding, Row, Stack, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider, Drawing, Meter
from game.ui.toolkit.style import LABEL, MEDIUM, NAME, NOTE, SMALL, STRONG, TIGHT, TextStyle
from game.ui.toolkit.text import KeyCap, Text
from rules.rulebook import Rulebook

CARD_WIDTH = 440
LONGEST_NAME, STATUS_WIDTH = 160, 86
READOUT_COLUMNS, LONGEST_READOUT = 3, 90
READOUT_LABEL = TextStyle(16, Typeface.HEADING, SECONDARY)
ALARM_COLOURS = (TEXT, HIGHLIGHT, ENEMY, DISABLED)
BYLINE = TextStyle(17, Typeface.STRONG, SECONDARY)
CHIP_GAP = 6
PORTRAIT_SIZE = 92
SMALL_CARD_INDENT = PADDING + PORTRAIT_SIZE + MEDIUM
"""The words of a small card start this far from its left edge."""
MOST_SMALL_CHIPS = 3


def unit_card(
    book: Rulebook,
    card: Card,
    colour: str,
    health: Widget | None,
    footer: Widget | None = None,
    outlook: Widget | None = None,
    byline: str = "",
) -> Widget:
    """Return a card, with the game's own picture of the unit's `health` under its name."""
    meter = meter_bar(book, card.meter, colour) if card.meter else None
    readouts = [_readout(book, readout) for readout in card.readouts]
    sections = [
        _header(book, card, colour, has_attributes=health is not None),
        Text(byline, BYLINE, height=LINE) if byline else None,
        outlook,
        Divider(),
        health,
        meter,
        Grid(readouts, READOUT_COLUMNS, gap=TIGHT, row_gap=3) if readouts else None,
        Divider() if footer else None,
        footer,
    ]
    panel = Panel(Column(sections, gap=CHIP_GAP), (PADDING, SMALL), accent=colour)
    return _under_chips([_condition_chip(book, condition) for condition in card.conditions], panel)


def small_card(
    book: Rulebook,
    card: Card,
    colour: str,
    portrait: Widget,
    pressing: Sequence[str],
    lines: Children,
    byline: str = "",
) -> Widget:
    """Return a card with only a portrait, a name, some lines and the first of the `pressing` conditions."""
    title: Widget = Text(card.name, NAME)
    if byline:
        title = Row(
            [Text(card.name, NAME, max_width=LONGEST_NAME), beside_name(Text(byline, BYLINE), grow=1)]
        )
    name = Tooltip(title, (f"{card.name} {byline}".strip(), *card.details), "name", grow=1)
    status = Tooltip(Text(card.status, LABEL, colour), term_tip(book, card.status), "status")
    words = Column([Row([name, status, KeyCap(CARD)], height=32), *lines], gap=0, grow=1)
    picture = Column([portrait], justify=CENTRE, width=PORTRAIT_SIZE)
    panel = Panel(Row([picture, words], gap=MEDIUM), (PADDING, SMALL), accent=colour)
    chips = [_condition_chip(book, condition) for condition in pressing[:MOST_SMALL_CHIPS]]
    if others := pressing[MOST_SMALL_CHIPS:]:
        chips.append(_chip(f"+{len(others)}"))
    return _under_chips(chips, panel)


def _under_chips(chips: list[Widget], panel: Widget) -> Widget:
    solid = [Stack([Drawing(lambda canvas, box: canvas.solid.append(FRect(box))), chip]) for chip in chips]
    return Column([Flow(solid, CHIP_GAP, upwards=True) if chips else None, panel], CHIP_GAP, width=CARD_WIDTH)


def meter_bar(book: Rulebook, meter: card_and_action_types.Meter, colour: str, title: str = "") -> Widget:
    def draw_marks(canvas: Canvas, box: FRect) -> None:
        for mark in meter.marks:
            canvas.fill((box.x + box.width * mark - 1, box.y, 2, box.height), TEXT)

    dr = explained(book, "DR", Text(f"DR {meter.dr}", FIGURE, SECONDARY)) if meter.dr else None
    heading = Row([Text(title or meter.label, LABEL, TEXT, grow=1), dr])
    fill = Meter(meter.left / meter.full, mix_colours(colour, INK, 0.45), INK, thickness=22)
    figures = Padding(Text(f"{meter.left}/{meter.full}", STRONG, WHITE), (CHIP_GAP, 2))
    bar = Stack([fill, Drawing(draw_marks), figures])
    return Tooltip(Column([heading, bar], gap=0), term_tip(book, meter.label), "meter")


def _header(book: Rulebook, card: Card, colour: str, has_attributes: bool) -> Widget:
    attributes: Widget = Text(card.attributes, NOTE)
    if has_attributes:
        attributes = explained(book, "Attributes", attributes)
    name = Row([Text(card.name, NAME, max_width=LONGEST_NAME), beside_name(attributes, grow=1)], gap=MEDIUM)
    status = beside_name(Text(card.status, LABEL, colour, align=RIGHT, width=STATUS_WIDTH))
    cells = [
        Tooltip(name, (card.name, *card.details), "name", grow=1),
        Tooltip(status, term_tip(book, card.status), "status"),
    ]
    return Row(cells, height=36)


def _condition_chip(book: Rulebook, condition: str) -> Widget:
    return Tooltip(_chip(condition), term_tip(book, condition), "condition")


def _chip(text: str) -> Widget:
    return Tint(Text(text, LABEL, INK), padding=(7, 0), fill=HIGHLIGHT, height=LINE)


def _readout(book: Rulebook, readout: Readout) -> Widget:
    colour = ALARM_COLOURS[min(readout.alarm, len(ALARM_COLOURS) - 1)]
    value = Text(readout.value, FIGURE, colour, align=RIGHT, max_width=LONGEST_READOUT)
    words = Row([Text(readout.label, READOUT_LABEL, grow=1), value], gap=TIGHT)
    tile = Tint(
        words, padding=(5, 0), fill=mix_colours(colour, INK, 0.78) if readout.alarm else INK, height=22
    )
    tip = f"{readout.label}: {readout.value}", meaning(book, readout.term or readout.label)
    return Tooltip(tile, tip, "readout")
