"""The control hints say what to press, in the words of the device in hand."""

from collections.abc import Sequence

import pygame

from game.ui.hud.parts import CUT, SIDE_WIDTH
from game.ui.toolkit.canvas import keycap_width
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_bindings import HINT, NEXT, PANELS
from game.ui.toolkit.input.key_labels import InputDevice, key_name
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import MEDIUM, NOTE, TIGHT
from game.ui.toolkit.text import KeyCap, Text

Hints = Sequence[tuple[str, str]]
"""The name of each key, with what it does."""
ROW_HEIGHT = 23
CURSOR_HINTS: dict[InputDevice, Hints] = {
    InputDevice.KEYBOARD: [("Arrows", "Move the cursor")],
    InputDevice.PAD: [("Stick", "Move the cursor")],
    InputDevice.TOUCH: [("Tap", "See the cost and the odds")],
}
CLICK_NAMES = {InputDevice.MOUSE: "Click", InputDevice.TOUCH: "Tap twice"}


def hints_panel(hints: Hints) -> Widget:
    """Return the panel, leaving out any hint that has no key on this device."""
    shown = [(key, use) for key, use in hints if key]
    if not shown:
        return Spacer(width=SIDE_WIDTH, height=ROW_HEIGHT)
    key_width = max(keycap_width(1, key) for key, _ in shown) + TIGHT
    rows = [
        Row([Row([KeyCap(key)], width=key_width), Text(use, NOTE)], height=ROW_HEIGHT) for key, use in shown
    ]
    return Panel(Column(rows, gap=0), (MEDIUM, TIGHT), cut=CUT, max_width=SIDE_WIDTH)


def planning() -> Hints:
    labels = key_labels.current
    next_target = (
        "Next target" if labels.has_no_pointer else f"Next target; {key_name(pygame.K_RETURN)} attacks"
    )
    hints = [*_cursor(), (_click(), "Move there, or attack it"), (key_name(pygame.K_TAB), next_target)]
    if labels.device is InputDevice.PAD:
        hints.append((key_name(NEXT), "Next action"))
    if labels.has_no_pointer:
        hints.append((key_name(PANELS), "Step onto the panels"))
    return [*hints, (key_name(HINT), "Hint"), (key_name(pygame.K_F1), "All the controls")]


def aiming() -> Hints:
    return [
        *_cursor(),
        (_click(), "Let fly at that cell"),
        (key_name(pygame.K_TAB), "Next enemy"),
        (key_name(pygame.K_ESCAPE), "Put it away"),
    ]


def placing() -> Hints:
    cursor, press = ([], "Tap") if key_labels.current.device is InputDevice.TOUCH else (_cursor(), _click())
    return [*cursor, (press, "Pick a unit or a place"), (key_name(pygame.K_TAB), "Next unit")]


def watching() -> Hints:
    return [(key_name(pygame.K_SPACE) or key_name(pygame.K_RETURN) or "Tap", "Skip ahead")]


def _cursor() -> Hints:
    return CURSOR_HINTS.get(key_labels.current.device, [])


def _click() -> str:
    """Return the name of what carries out an order on the board."""
    return CLICK_NAMES.get(key_labels.current.device) or key_name(pygame.K_RETURN)
