"""The events of every device are made into one stream of keys and clicks."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping

import pygame
from pygame import Event

from game.ui.toolkit.input.gamepads import PLUG_EVENTS, Pads
from game.ui.toolkit.input.key_bindings import ARROWS, TWINS, Keymap
from game.ui.toolkit.input.key_labels import InputDevice, KeyLabels
from game.ui.toolkit.input.keyboard_layout import KeyboardLayout
from game.ui.toolkit.input.shortcuts import SHORTCUT, Shortcuts
from game.ui.toolkit.input.touch import FINGER_EVENTS, TouchInput

KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP)
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
NAVIGATION_KEYS = (*ARROWS, pygame.K_RETURN)
"""The keys that show the keyboard to be in hand. Enter alone gets from the title into a battle."""
REPEATING = (*ARROWS, pygame.K_BACKSPACE, pygame.K_DELETE)
REPEAT_AFTER, REPEAT_EVERY = 0.32, 0.06
PAD_IDLE = 600
"""Seconds after which a pad counts as put down."""


class Devices:
    def __init__(self) -> None:
        self.keymap = Keymap({}, KeyboardLayout.current())
        self.device = InputDevice.MOUSE
        self.passes_shortcuts = False
        self._pads, self._fingers, self._shortcuts = Pads(), TouchInput(), Shortcuts()
        self._pad_used = -math.inf
        self._repeats: dict[int, tuple[float, Event]] = {}
        """When each held key next repeats, and the event that it sends."""

    @property
    def key_labels(self) -> KeyLabels:
        return KeyLabels(self.device, self.keymap.labels)

    def bind(self, bindings: Mapping[str, str]) -> None:
        """Put the controls on the keys that the settings name. Raises RuleError."""
        self.keymap = Keymap(bindings, self.keymap.layout)

    def pad_in_use(self, now: float) -> bool:
        return self.device is InputDevice.PAD and now - self._pad_used < PAD_IDLE

    def take_notices(self) -> list[str]:
        """Return what the player has yet to be told about the devices."""
        notices, self._pads.notices = self._pads.notices, []
        return notices

    def translate(
        self, events: Iterable[Event], size: tuple[int, int], now: float, unbound: Callable[[], bool]
    ) -> Iterator[Event]:
        """Yield the events for the screens. While `unbound`, keys are themselves and not their controls."""
        for raw in events:
            for event in self._translate(raw, size, now, unbound()):
                if event.type in (pygame.KEYDOWN, SHORTCUT) and event.key in REPEATING:
                    repeat = Event(event.type, key=event.key, mod=getattr(event, "mod", 0))
                    self._repeats[event.key] = now + REPEAT_AFTER, repeat
                elif event.type == pygame.KEYUP:
                    self._repeats.pop(event.key, None)
                elif event.type == pygame.WINDOWFOCUSLOST:
                    self._repeats.clear()
                yield event
        for repeat in [repeat for due, repeat in self._repeats.values() if due <= now]:
            self._repeats[repeat.key] = now + REPEAT_EVERY, repeat
            yield repeat
        yield from self._fingers.wait(now)

    def stop_repeats(self) -> None:
        self._repeats.clear()

    def _translate(self, event: Event, size: tuple[int, int], now: float, unbound: bool) -> Iterator[Event]:
        if self._shortcuts.claims(event):
            self.stop_repeats()
            if (unbound or self.passes_shortcuts) and event.type == pygame.KEYDOWN:
                # Ctrl+C goes by the letter, or by the US position on a layout that has no Latin letters.
                key = event.key if event.key < 128 else self.keymap.layout.position(event)
                yield Event(SHORTCUT, key=key, mod=event.mod)
        elif event.type == pygame.KEYMAPCHANGED:
            self.keymap = Keymap(self.keymap.bindings, KeyboardLayout.current())
        elif event.type in KEY_EVENTS:
            position = self.keymap.layout.position(event)
            key = position if unbound else self.keymap.meaning(position) or pygame.K_UNKNOWN
            # A letter's shortcut doesn't show that the mouse has been put down.
            if event.type == pygame.KEYDOWN and (
                key in NAVIGATION_KEYS or self.device is not InputDevice.MOUSE
            ):
                self.device = InputDevice.KEYBOARD
            yield Event(
                event.type, key=key, mod=getattr(event, "mod", 0), struck=TWINS.get(position, position)
            )
        elif event.type in FINGER_EVENTS:
            self.device = InputDevice.TOUCH
            yield from self._fingers.translate(event, size, now)
        elif event.type in MOUSE_EVENTS:
            # SDL copies each touch as the mouse.
            if not getattr(event, "touch", False):
                self.device = InputDevice.MOUSE
                yield event
        elif event.type in PLUG_EVENTS:
            yield from self._pads.translate(event)
            # With only a pad to hand, the title must name its buttons before any is pressed.
            if self._pads.connected and event.type == pygame.CONTROLLERDEVICEADDED:
                self.device = InputDevice.PAD
            elif not self._pads.connected and self.device is InputDevice.PAD:
                self.device = InputDevice.KEYBOARD
        elif keys := list(self._pads.translate(event)):
            if any(each.type == pygame.KEYDOWN for each in keys):
                self.device, self._pad_used = InputDevice.PAD, now
            yield from keys
        else:
            yield event
