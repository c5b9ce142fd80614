"""This module draws the action bar's large and small buttons."""

from typing import NamedTuple

from game.engine.card_and_action_types import Action
from game.render.theme import DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, PANEL, SECONDARY, TEXT, Typeface
from game.ui.hud.parts import CUT, FIGURE
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, RIGHT, Handler, text_width
from game.ui.toolkit.layer import TOP_LEFT
from game.ui.toolkit.layout import Align, Column, Insets, Padding, Row, Stack, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LARGE, SMALL, STRONG, TIGHT, TextStyle
from game.ui.toolkit.text import KeyCap, Text

GAP = 6
LARGE_HEIGHT, SMALL_HEIGHT, SMALL_LINE = 80, 42, 18
ICON_AND_PADDING, KEY_ROOM = 44, 26
SHORTEST_LABEL, LONGEST_LABEL, SPARE_WIDTH = 100, 220, 12
EXPLAINED_WIDTH = 378
REASON = TextStyle(15, Typeface.HEADING)
EFFECT = TextStyle(16)


class BarButton(NamedTuple):
    action: Action
    on_press: Handler
    lit: bool = False
    key: int | None = None
    brief: bool = False
    """Whether it shows only its label, as one that never has a cost does. Its key replaces its icon."""

    @property
    def id(self) -> str:
        return f"action:{self.action.id}"


def large_button(button: BarButton, key_shown: int | None = None) -> Widget:
    """Return a button of the main row. `key_shown` is a key that does the same by other means."""
    action, ink = button.action, _ink(button)
    if action.reason:
        note, style, colour = action.reason, REASON, ink
    elif action.aimed is not None and not action.commands:
        note, style, colour = f"{action.cost} · no target", REASON, _ink(button, SECONDARY)
    else:
        note, style, colour = action.cost, FIGURE, _ink(button, HIGHLIGHT)
    face = [
        Padding(Align(Icon(action.icon, ink, size=28)), (KEY_ROOM if key_shown else 0, 0, 0, 0), grow=1),
        Text(action.label, STRONG, ink, align=CENTRE, height=LARGE + TIGHT),
        Text(note, style, colour, align=CENTRE, height=SMALL_LINE),
    ]
    key = button.key or key_shown
    key_cap = Align(Padding(KeyCap(key, button.lit), 1), TOP_LEFT) if key else None
    return _plate(button, Stack([key_cap, Column(face, gap=0)]), TIGHT, None, LARGE_HEIGHT)


def small_width(button: BarButton) -> float:
    """Return a width with room for a small button's words to change a little."""
    if button.action.effect:
        return EXPLAINED_WIDTH
    label = text_width(1, button.action.label, STRONG.size, STRONG.face)
    if button.brief:
        return label + SMALL + ICON_AND_PADDING
    words = min(max(label + SPARE_WIDTH, SHORTEST_LABEL), LONGEST_LABEL)
    return words + ICON_AND_PADDING + (KEY_ROOM if button.key else 0)


def small_button(button: BarButton, width: float) -> Widget:
    action, ink = button.action, _ink(button)
    key_cap, note = KeyCap(button.key or "", button.lit), "" if button.brief else action.reason or action.cost
    note_style, note_ink = REASON if action.reason else FIGURE, _ink(button, HIGHLIGHT)
    words: list[Widget | None]
    if action.effect:
        heading = [Text(action.label, STRONG, ink), Text(note, note_style, note_ink, align=RIGHT, grow=1)]
        effect = Text(action.effect, EFFECT, _ink(button, SECONDARY), height=SMALL_LINE)
        words = [Row(heading, height=SMALL_LINE), effect]
    else:
        label = Text(action.label, STRONG, ink, height=SMALL_LINE)
        words = [label, Text(note, note_style, note_ink, height=SMALL_LINE) if note else None]
    cells = [
        key_cap if key_cap.name else None,
        None if button.brief and key_cap.name else Icon(action.icon, ink, size=20),
        Column(words, gap=0, justify=CENTRE, grow=1),
    ]
    return _plate(button, Row(cells, GAP), (SMALL, 0), width, SMALL_HEIGHT)


def _ink(button: BarButton, usual: str = TEXT) -> str:
    if button.lit:
        return INK
    return DISABLED if button.action.reason else usual


def _plate(
    button: BarButton, contents: Widget, padding: Insets, width: float | None, height: float
) -> Widget:
    action = button.action
    fill, edge = (HIGHLIGHT, HIGHLIGHT) if button.lit else (INK if action.reason else PANEL, DIVIDER_COLOUR)
    tip = (action.label, *filter(None, (action.reason, action.hint))) if action.hint else ()
    plate = Panel(contents, padding, fill=fill, edge=edge, cut=CUT)
    return Pressable(
        plate, button.on_press, id=button.id, key=button.key, tip=tip, width=width, height=height
    )
