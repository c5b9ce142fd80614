"""The settings, and the list of controls, where keys are rebound."""

import pygame
from pygame import Event

from game.content.settings import AnimationSpeed, Settings
from game.render.theme import CHOICE, SECONDARY, TEXT, Typeface
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.input.keys import CONTROLS, Control, bindable
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window

WIDTH = 760
VOLUMES = {"volume": "Volume", "effects": "Effects", "ambience": "Wind"}
VOLUME_STEP = 10
UI_SCALES = (80, 90, 100, 110, 120)
SWITCHES = {
    "full_screen": ("Full screen", ""),
    "reduced_motion": ("Reduced motion", "The camera cuts. Nothing shakes, flashes, spins or drifts."),
    "table_dice": ("Table dice", "Players roll real dice and enter them."),
}


class SettingsPopup(Popup):
    def press(self, id: str) -> None:
        window, (name, _, value) = self.window, id.partition(":")
        if id == "back":
            window.back()
        elif id == "controls":
            window.open(ControlsPopup(window, rebinding=True))
        elif name in VOLUMES:
            window.change(
                **{name: min(100, max(0, getattr(window.settings, name) + VOLUME_STEP * int(value)))}
            )
        elif name in SWITCHES:
            window.change(**{name: value == "on"})
        else:
            window.change(**{name: int(value) if name == "ui_scale" else AnimationSpeed(value)})

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(_paint_settings, self.window.settings), MIDDLE)


def _paint_settings(scale: float, settings: Settings) -> Canvas:
    canvas, inner = (
        widgets.sheet(scale, "Settings", WIDTH, HEAD + 8 * (ROW + 8) + 64 + INSET),
        WIDTH - 2 * INSET,
    )
    boxes = ((INSET, HEAD + (ROW + 8) * index, inner, ROW) for index in range(9))
    for name, label in VOLUMES.items():
        value = getattr(settings, name)
        widgets.stepper(canvas, name, label, f"{value}%", next(boxes), value / 100)
    scales = {str(each): (f"{each}%", "") for each in UI_SCALES}
    widgets.choices(canvas, "ui_scale", "UI scale", scales, str(settings.ui_scale), next(boxes))
    speeds = {each.value: (each.capitalize(), "") for each in AnimationSpeed}
    widgets.choices(canvas, "animation", "Animation", speeds, settings.animation, next(boxes))
    for name, (label, meaning) in SWITCHES.items():
        options = {"off": ("Off", ""), "on": ("On", meaning)}
        widgets.choices(canvas, name, label, options, "on" if getattr(settings, name) else "off", next(boxes))
    canvas.button("controls", "Controls and keys", (INSET, next(boxes)[1] + 12, inner, 48))
    return canvas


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
        ("LB", "Next action"),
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
KEY_COLUMNS, KEY_ROWS, KEY_ROW = 4, 14, 40
CONTROLS_WIDTH = 1440


class ControlsPopup(Popup):
    def __init__(self, window: Window, rebinding: bool) -> None:
        super().__init__(window)
        self._rebinding = rebinding
        self._device: InputDevice = (
            InputDevice.KEYBOARD if window.devices.device is InputDevice.MOUSE else window.devices.device
        )
        self._waiting: Control | None = None

    def handle(self, event: Event) -> None:
        if self._waiting is None:
            super().handle(event)
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            control, self._waiting, self.capturing_key = self._waiting, None, False
            devices = self.window.devices
            devices.let_go()
            if event.type == pygame.KEYDOWN and devices.device is not InputDevice.PAD and bindable(event.key):
                self.window.change(keys=devices.keymap.rebound(control, event.key))

    def press(self, id: str) -> None:
        kind, _, name = id.partition(":")
        if id == "back":
            self.window.back()
        elif id == "reset":
            self.window.change(keys={})
        elif kind == "device":
            self._device = InputDevice[name]
        elif self._rebinding:
            self._waiting, self.capturing_key = CONTROLS[int(name)], True

    def lay_out(self) -> None:
        names = tuple(map(self.window.devices.keymap.name, CONTROLS))
        panel = self.layer.paint(_paint_controls, self._device, names, self._waiting, self._rebinding)
        self.layer.place(panel, MIDDLE)


def _paint_controls(
    scale: float, device: InputDevice, names: tuple[str, ...], waiting: Control | None, rebinding: bool
) -> Canvas:
    top, inner = HEAD + ROW + 14, CONTROLS_WIDTH - 2 * INSET
    canvas = widgets.sheet(scale, "Controls", CONTROLS_WIDTH, top + KEY_ROW * KEY_ROWS + ROW + INSET)
    devices = {each.name: (each.name.capitalize(), "") for each in InputDevice}
    widgets.choices(canvas, "device", "", devices, device.name, (INSET, HEAD, inner, ROW))
    for index, (gesture, meaning) in enumerate(GESTURES.get(device, ())):
        canvas.text(gesture, INSET + 460, top + 32 + 46 * index, 24, CHOICE, Typeface.HEADING, RIGHT)
        canvas.text(meaning, INSET + 490, top + 32 + 46 * index, 22)
    if device is not InputDevice.KEYBOARD:
        return canvas
    step = inner / KEY_COLUMNS
    for index, (control, name) in enumerate(zip(CONTROLS, names, strict=True)):
        x, y = INSET + step * (index // KEY_ROWS), top + KEY_ROW * (index % KEY_ROWS)
        lit = control == waiting
        widgets.tab(canvas, f"bind:{index}", "Press…" if lit else name, (x, y, 92, KEY_ROW - 8), lit)
        canvas.text(control.meaning, x + 104, y + 23, 18, TEXT, room=step - 112)
    y = top + KEY_ROW * KEY_ROWS + 8
    note = "Press a key's button, then the key that you want. Esc always goes back."
    canvas.text(note if rebinding else "Esc always goes back.", INSET, y + 23, 18, SECONDARY)
    if rebinding:
        widgets.tab(canvas, "reset", "Usual keys", (CONTROLS_WIDTH - INSET - 164, y, 164, ROW - 8))
    return canvas
