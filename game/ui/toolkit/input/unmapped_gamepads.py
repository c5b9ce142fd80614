"""Pads that SDL has no mapping for are made to look like those that it has."""

from collections.abc import Iterator

import pygame
from pygame import Event
from pygame._sdl2 import controller
from pygame.joystick import JoystickType

BUTTON_ORDER = (
    pygame.CONTROLLER_BUTTON_A,
    pygame.CONTROLLER_BUTTON_B,
    pygame.CONTROLLER_BUTTON_X,
    pygame.CONTROLLER_BUTTON_Y,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    pygame.CONTROLLER_BUTTON_BACK,
    pygame.CONTROLLER_BUTTON_START,
)
STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
HAT = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (0, -1),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (0, 1),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (1, -1),
    pygame.CONTROLLER_BUTTON_DPAD_UP: (1, 1),
}
"""The axis of the hat, and the value on it, that holds each button down."""
FULL_TILT = 32767


class UnmappedPads:
    def __init__(self) -> None:
        self._open: dict[int, JoystickType] = {}

    def plug_in(self, index: int) -> str | None:
        """Open a pad if it has no mapping, and return its name."""
        try:
            if controller.is_controller(index):
                return None
            pad = pygame.Joystick(index)
        except pygame.error:
            # It was pulled out again before its arrival was handled.
            return None
        # Pedals and tilt sensors have no buttons, and rest where they would hold a key down.
        if not pad.get_numbuttons():
            pad.quit()
            return None
        self._open[pad.get_instance_id()] = pad
        return pad.get_name() or "unnamed"

    def translate(self, event: Event) -> Iterator[Event]:
        """Yield the controller events that an event of such a pad stands for, or else the event itself."""
        pad = getattr(event, "instance_id", None)
        if pad not in self._open:
            yield event
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(pad).quit()
            yield Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button < len(BUTTON_ORDER):
            yield _button(pad, BUTTON_ORDER[event.button], event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYHATMOTION:
            for button, (axis, value) in HAT.items():
                yield _button(pad, button, event.value[axis] == value)
        elif event.type == pygame.JOYAXISMOTION and event.axis < len(STICK):
            value = round(event.value * FULL_TILT)
            yield Event(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=STICK[event.axis], value=value)


def _button(pad: int, button: int, down: bool) -> Event:
    kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
    return Event(kind, instance_id=pad, button=button)
