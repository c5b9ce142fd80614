"""What to call each key on screen, which depends on the layout, the bindings and the device in hand."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.ui.input.layout import spelling
from game.ui.input.pads import BUTTON_NAMES


class Device(Enum):
    MOUSE = auto()
    KEYBOARD = auto()
    PAD = auto()
    TOUCH = auto()


class Legend(NamedTuple):
    device: Device = Device.MOUSE
    labels: Mapping[int, str] = {}
    """What is printed on the key that works each control, by the control's usual key."""

    @property
    def keyed(self) -> bool:
        """Whether the device in hand has no way to point."""
        return self.device in (Device.KEYBOARD, Device.PAD)


current = Legend()
"""The one window sets this before each frame. Every painter would otherwise have to pass it on."""


def key_name(key: int) -> str:
    """Empty where the device in hand has nothing for it."""
    if current.device is Device.PAD:
        return BUTTON_NAMES.get(key, "")
    return "" if current.device is Device.TOUCH else current.labels.get(key) or spelling(key)
