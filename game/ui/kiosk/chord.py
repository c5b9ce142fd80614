"""The keys that open the organiser's menu."""

import string
from typing import NamedTuple

import pygame
from pygame import Event

from rules.names import RuleError, match

MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT}
KEYS = {each: ord(each) for each in string.ascii_lowercase + string.digits} | {
    f"f{number}": getattr(pygame, f"K_F{number}") for number in range(1, 13)
}


class Chord(NamedTuple):
    modifiers: frozenset[int]
    key: int

    @staticmethod
    def spelt(text: str) -> "Chord":
        """Raises RuleError."""
        *held, key = text.lower().replace("+", " ").replace("-", " ").split() or [""]
        if not held or key not in KEYS:
            raise RuleError(
                f"'{text}' should be ctrl, shift or alt with a letter, digit or F key: ctrl+shift+k"
            )
        if set(held) == {"shift"} and len(key) == 1:
            raise RuleError(f"a player could type '{text}' in a name: add ctrl or alt")
        return Chord(frozenset(MODIFIERS[match("modifier", each, MODIFIERS)] for each in held), KEYS[key])

    def struck(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key != self.key:
            return False
        return {mask for mask in MODIFIERS.values() if getattr(event, "mod", 0) & mask} == self.modifiers
