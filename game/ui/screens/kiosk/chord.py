"""The keys that open the organiser's menu."""

from typing import NamedTuple

import pygame
from pygame import Event

from game.content.playlists import chord_of
from game.ui.toolkit.input.keyboard_layout import position_of

MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT}


class Chord(NamedTuple):
    modifiers: frozenset[int]
    key: int

    @staticmethod
    def spelt(text: str) -> "Chord":
        """Raises RuleError."""
        held, key = chord_of(text)
        code = ord(key) if len(key) == 1 else getattr(pygame, f"K_{key.upper()}")
        return Chord(frozenset(MODIFIERS[each] for each in held), code)

    def struck(self, event: Event) -> bool:
        """The key is the one that has its letter, or the one where a US keyboard has it."""
        if event.type != pygame.KEYDOWN or self.key not in (event.key, position_of(event)):
            return False
        return {mask for mask in MODIFIERS.values() if getattr(event, "mod", 0) & mask} == self.modifiers
