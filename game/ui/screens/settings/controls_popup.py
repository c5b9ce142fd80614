"""A popup lists the controls of each device, and lets keys be rebound."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event

from game.render.theme import HIGHLIGHT
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.input.key_bindings import CONTROLS, Control, bindable
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import HUGE, LARGE, MEDIUM, MUTED, SUBHEADING, WIDE
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window

WIDTH, HEIGHT = 1440, 820
KEY_COLUMNS, KEY_ROWS = 4, 15
GESTURES = {
    InputDevice.MOUSE: (
        ("Click", "Move to a cell, attack an enemy, or skip the animation"),
        ("Hover", "See the cost and the odds, or what a term means"),
        ("Shift", "Hold to pick the cell behind an enemy"),
        ("Right click", "Show a unit's card"),
        ("Right drag", "Pan"),
        ("Wheel", "Zoom"),
    ),
    InputDevice.PAD: (
        ("Left stick", "Move the cursor, or go from button to button. So does the D-pad"),
        ("A", "Move, attack or press; skip the animation"),
        ("B", "Go back"),
        ("X", "Step on or off the panels, for every action and tooltip"),
        ("Y", "End the turn"),
        ("LB", "Next row of attacks, or next action"),
        ("RB", "Next target"),
        ("Right stick", "Pan"),
        ("LT, RT", "Zoom"),
        ("L3, R3", "Centre on the active unit; the whole dice log"),
        ("Back", "Undo"),
        ("Start", "Menu"),
    ),
    InputDevice.TOUCH: (
        ("Tap", "Press a button, or see the cost and odds of a cell or an enemy"),
        ("Tap again", "Move there, or attack it"),
        ("Hold", "Show a unit's card, or what a button does"),
        ("Drag", "Pan"),
        ("Pinch", "Zoom"),
    ),
}


class ControlsPopup(Popup):
    def __init__(self, window: Window, rebinding: bool) -> None:
        super().__init__(window)
        self._rebinding = rebinding
        device = window.devices.device
        self._device: InputDevice = InputDevice.KEYBOARD if device is InputDevice.MOUSE else device
        self._waiting: Control | None = None
        """The control that the next key pressed will be bound to."""

    def handle(self, event: Event) -> None:
        if self._waiting is None:
            super().handle(event)
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            control, self._waiting, self.capturing_key = self._waiting, None, False
            devices = self.window.devices
            devices.stop_repeats()
            if event.type == pygame.KEYDOWN and devices.device is not InputDevice.PAD and bindable(event.key):
                self.window.change_settings(keys=devices.keymap.rebound(control, event.key))

    def _show_device(self, device: InputDevice) -> None:
        self._device = device

    def _wait_for_key(self, control: Control) -> None:
        if self._rebinding:
            self._waiting, self.capturing_key = control, True

    def lay_out(self) -> None:
        names = tuple(map(self.window.devices.keymap.name, CONTROLS))
        self.place_panel(self._panel, self._device, names, self._waiting)

    def _panel(self, device: InputDevice, names: Sequence[str], waiting: Control | None) -> Widget:
        devices = [Option(each, each.name.capitalize()) for each in InputDevice]
        page = self._keys(names, waiting) if device is InputDevice.KEYBOARD else _gestures(device)
        body = Column([Choices(devices, device, self._show_device, "device"), page], gap=WIDE)
        return PopupPanel("Controls", body, self.window.back, width=WIDTH, height=HEIGHT)

    def _keys(self, names: Sequence[str], waiting: Control | None) -> Widget:
        bindings = []
        for index, (control, name) in enumerate(zip(CONTROLS, names, strict=True)):
            button = SmallButton(
                "Press…" if control == waiting else name,
                partial(self._wait_for_key, control),
                id=f"bind:{index}",
                selected=control == waiting,
                width=92,
            )
            bindings.append(Row([button, Text(control.meaning)], gap=MEDIUM))
        footer: Widget = Text("Esc always goes back.", MUTED)
        if self._rebinding:
            note = Text(
                "Press a key's button, then the key that you want. Esc always goes back.", MUTED, grow=1
            )
            reset = SmallButton(
                "Usual keys", partial(self.window.change_settings, keys={}), id="reset", width=164
            )
            footer = Row([note, reset])
        grid = Grid(bindings, KEY_COLUMNS, rows=KEY_ROWS, downwards=True, grow=1)
        return Column([grid, footer], gap=LARGE, grow=1)


def _gestures(device: InputDevice) -> Widget:
    rows = [
        Row(
            [
                Text(gesture, SUBHEADING, HIGHLIGHT, size=24, align=RIGHT, grow=1),
                Text(meaning, size=22, grow=2),
            ],
            HUGE,
        )
        for gesture, meaning in GESTURES[device]
    ]
    return Column(rows, gap=LARGE)
