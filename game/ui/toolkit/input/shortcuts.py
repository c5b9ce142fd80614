"""Keys pressed with Ctrl, Alt or Cmd belong to the system, and reach a screen only in a text field."""

import pygame
from pygame import Event

SHORTCUT = pygame.event.custom_type()
"""The type of the event, with a `key` and a `mod`, that a text field gets for such a key."""
MODIFIERS = {
    pygame.K_LCTRL: pygame.KMOD_LCTRL,
    pygame.K_RCTRL: pygame.KMOD_RCTRL,
    pygame.K_LALT: pygame.KMOD_LALT,
    pygame.K_RALT: pygame.KMOD_RALT,
    pygame.K_LGUI: pygame.KMOD_LGUI,
    pygame.K_RGUI: pygame.KMOD_RGUI,
}


class Shortcuts:
    def __init__(self) -> None:
        self._key: int | None = None
        """The keycode of the last key pressed, if it made a shortcut."""

    def claims(self, event: Event) -> bool:
        """Return whether an event is part of a shortcut. A release never is, so that no key sticks."""
        if event.type == pygame.KEYDOWN:
            # A modifier that is pressed alone is a key like any other, and may be bound.
            others = sum(mask for key, mask in MODIFIERS.items() if key != event.key)
            self._key = event.key if getattr(event, "mod", 0) & others else None
            return self._key is not None
        if event.type == pygame.TEXTINPUT:
            # X11 types the F of Alt+F. AltGr and Option type some other character, which is wanted.
            key, self._key = self._key, None
            return [ord(each) for each in event.text.lower()] == [key]
        return False
