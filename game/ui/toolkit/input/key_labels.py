"""A key's name on screen depends on the layout, the bindings and the device in hand."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.ui.toolkit.input.gamepads import BUTTON_NAMES
from game.ui.toolkit.input.keyboard_layout import spelling


class InputDevice(Enum):
    MOUSE = auto()
    KEYBOARD = auto()
    PAD = auto()
    TOUCH = auto()


class KeyLabels(NamedTuple):
    device: InputDevice = InputDevice.MOUSE
    labels: Mapping[int, str] = {}
    """What is printed on the key that works each control, by the control's usual key."""

    @property
    def has_no_pointer(self) -> bool:
        """Return whether the device in hand has no way to point."""
        return self.device in (InputDevice.KEYBOARD, InputDevice.PAD)


current = KeyLabels()
"""The one window sets this before each frame. Every painter would otherwise have to pass it on."""


def key_name(key: int) -> str:
    """Return what to call a key, which is nothing if the device in hand has no button for it."""
    if current.device is InputDevice.PAD:
        return BUTTON_NAMES.get(key, "")
    return "" if current.device is InputDevice.TOUCH else current.labels.get(key) or spelling(key)
