"""The panel that says what to press, in the words of the device in hand."""

from collections.abc import Sequence

import pygame

from game.render.theme import PADDING, SECONDARY
from game.ui.hud.preview_parts import EDGE, WIDTH
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_labels import InputDevice, key_name
from game.ui.toolkit.input.keys import HINT, NEXT, PANELS

Hints = Sequence[tuple[str, str]]


def commit() -> str:
    """What carries out an order on the board."""
    return {InputDevice.MOUSE: "Click", InputDevice.TOUCH: "Tap twice"}.get(
        key_labels.current.device
    ) or key_name(pygame.K_RETURN)


def _steering() -> Hints:
    return {
        InputDevice.KEYBOARD: [("Arrows", "Move the cursor")],
        InputDevice.PAD: [("Stick", "Move the cursor")],
        InputDevice.TOUCH: [("Tap", "See the cost and the odds")],
    }.get(key_labels.current.device, [])


def planning() -> Hints:
    keyed = key_labels.current.keyed
    return [
        *_steering(),
        (commit(), "Move there, or attack it"),
        (
            key_name(pygame.K_TAB),
            "Next target" if keyed else f"Next target; {key_name(pygame.K_RETURN)} attacks",
        ),
        *[(key_name(NEXT), "Next action")] * (key_labels.current.device is InputDevice.PAD),
        *[(key_name(PANELS), "Step onto the panels")] * keyed,
        (key_name(HINT), "Hint"),
        (key_name(pygame.K_F1), "All the controls"),
    ]


def aiming() -> Hints:
    return [
        *_steering(),
        (commit(), "Let fly at that cell"),
        (key_name(pygame.K_TAB), "Next enemy"),
        (key_name(pygame.K_ESCAPE), "Put it away"),
    ]


def placing() -> Hints:
    press = "Tap" if key_labels.current.device is InputDevice.TOUCH else commit()
    return [
        *_steering()[: press != "Tap"],
        (press, "Pick a unit or a place"),
        (key_name(pygame.K_TAB), "Next unit"),
    ]


def watching() -> Hints:
    return [(key_name(pygame.K_SPACE) or key_name(pygame.K_RETURN) or "Tap", "Skip ahead")]


def paint_hints(scale: float, hints: Hints) -> Canvas:
    """One with no key on this device is left out."""
    hints = [hint for hint in hints if hint[0]]
    canvas = Canvas(scale, WIDTH, 20 + 26 * len(hints))
    if hints:
        canvas.plate()
    for index, (key, meaning) in enumerate(hints):
        canvas.keycap(key, PADDING, 13 + 26 * index)
        canvas.text(meaning, 96, 29 + 26 * index, 17, SECONDARY, room=EDGE - 96)
    return canvas
