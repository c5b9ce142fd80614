"""Gamepads are made to send keys. Any number may be plugged in or pulled out at any time."""

from collections.abc import Iterator

import pygame
from pygame import Event
from pygame._sdl2 import controller

from game.ui.toolkit.input.key_bindings import MENU, NEXT, PANELS
from game.ui.toolkit.input.unmapped_gamepads import BUTTON_ORDER, UnmappedPads

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: (pygame.K_RETURN, "A"),
    pygame.CONTROLLER_BUTTON_B: (pygame.K_ESCAPE, "B"),
    pygame.CONTROLLER_BUTTON_X: (PANELS, "X"),
    pygame.CONTROLLER_BUTTON_Y: (pygame.K_e, "Y"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: (NEXT, "LB"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: (pygame.K_TAB, "RB"),
    pygame.CONTROLLER_BUTTON_BACK: (pygame.K_z, "Back"),
    pygame.CONTROLLER_BUTTON_START: (MENU, "Start"),
    pygame.CONTROLLER_BUTTON_LEFTSTICK: (pygame.K_c, "L3"),
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: (pygame.K_l, "R3"),
    pygame.CONTROLLER_BUTTON_DPAD_UP: (pygame.K_UP, "Up"),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (pygame.K_DOWN, "Down"),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (pygame.K_LEFT, "Left"),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (pygame.K_RIGHT, "Right"),
}
BUTTON_NAMES = dict(BUTTONS.values()) | {pygame.K_MINUS: "LT", pygame.K_EQUALS: "RT"}
AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (pygame.K_LEFT, pygame.K_RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (pygame.K_UP, pygame.K_DOWN),
    pygame.CONTROLLER_AXIS_RIGHTX: (pygame.K_a, pygame.K_d),
    pygame.CONTROLLER_AXIS_RIGHTY: (pygame.K_w, pygame.K_s),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: (pygame.K_MINUS, pygame.K_MINUS),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: (pygame.K_EQUALS, pygame.K_EQUALS),
}
PUSHED, RELEASED = 18000, 11000
"""These are out of 32767. They differ so that a stick held near the edge doesn't chatter."""
PLUG_EVENTS = (
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.JOYDEVICEADDED,
    pygame.JOYDEVICEREMOVED,
)


class Pads:
    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._held: dict[tuple[int, str, int], int] = {}
        """The key that each pad's button or axis is holding down."""
        self._used: set[int] = set()
        self._unmapped = UnmappedPads()
        self.notices: list[str] = []

    @property
    def connected(self) -> bool:
        return bool(self._open or self._used)

    def translate(self, event: Event) -> Iterator[Event]:
        if event.type == pygame.JOYDEVICEADDED and (name := self._unmapped.plug_in(event.device_index)):
            buttons = ", ".join(BUTTONS[each][1] for each in BUTTON_ORDER)
            self.notices.append(
                f"The layout of the pad '{name}' is not known. Its first stick or its D-pad moves the "
                f"cursor, and its buttons 1 to {len(BUTTON_ORDER)} stand for {buttons}."
            )
        for each in self._unmapped.translate(event):
            yield from self._translate(each)

    def _translate(self, event: Event) -> Iterator[Event]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self._used.discard(event.instance_id)
            for part in [part for part in self._held if part[0] == event.instance_id]:
                yield from self._hold(part, None)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXES:
            part = event.instance_id, "axis", event.axis
            pushed = abs(event.value) > (RELEASED if part in self._held else PUSHED)
            yield from self._hold(part, AXES[event.axis][event.value > 0] if pushed else None)
        elif (
            event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in BUTTONS
        ):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            part = event.instance_id, "button", event.button
            yield from self._hold(part, BUTTONS[event.button][0] if down else None)

    def _plug_in(self, index: int) -> None:
        try:
            self._open.append(controller.Controller(index))
        except (pygame.error, RuntimeError):
            # It was pulled out again before its arrival was handled.
            return

    def _hold(self, part: tuple[int, str, int], key: int | None) -> Iterator[Event]:
        if key == self._held.get(part):
            return
        if part in self._held:
            yield Event(pygame.KEYUP, key=self._held.pop(part))
        if key is not None:
            self._held[part] = key
            self._used.add(part[0])
            yield Event(pygame.KEYDOWN, key=key)
