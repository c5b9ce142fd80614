"""A chord is the keys that are held together to open the organiser's menu."""

from typing import NamedTuple

import pygame
from pygame import Event

from game.content.playlists import parse_chord
from game.ui.toolkit.input.keyboard_layout import position_of

MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT}


class Chord(NamedTuple):
    modifiers: frozenset[int]
    key: int

    @staticmethod
    def parse(text: str) -> "Chord":
        """Return the chord that a text such as "ctrl+shift+k" names. Raise RuleError if it names none."""
        held, key = parse_chord(text)
        code = ord(key) if len(key) == 1 else getattr(pygame, f"K_{key.upper()}")
        return Chord(frozenset(MODIFIERS[each] for each in held), code)

    def matches(self, event: Event) -> bool:
        """Return whether an event is this chord, by the key's letter or by its place on a US keyboard."""
        if event.type != pygame.KEYDOWN or self.key not in (event.key, position_of(event)):
            return False
        return {mask for mask in MODIFIERS.values() if getattr(event, "mod", 0) & mask} == self.modifiers
