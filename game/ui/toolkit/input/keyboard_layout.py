"""A keyboard layout says where each key is, and what is printed on it.

The game knows a key by its position, and calls that position by the keycode that it has on a US keyboard.
"""

import re
from string import ascii_lowercase

import pygame
from pygame import Event

from game.ui.toolkit.input.dead_keys import dead_keys

POSITIONS = {
    **dict(enumerate(map(ord, ascii_lowercase + "1234567890"), pygame.KSCAN_A)),
    **dict(enumerate(map(ord, "-=[]\\#;'`,./"), pygame.KSCAN_MINUS)),
    pygame.KSCAN_NONUSBACKSLASH: ord("<"),
}
"""The US keycode for the scancode of each key that layouts differ on."""
NO_CHARACTER = 1 << 30
"""SDL adds this to a scancode to make the keycode of a key that types nothing."""
SCANCODES = 512
CHARACTERS = range(ord("!"), 0x2200)
"""What a key may type without Shift: every alphabet that has a layout, and the currency signs."""
SHORT_NAMES = {"return": "Enter", "escape": "Esc", "=": "+", "-": "−"}


class KeyboardLayout:
    def __init__(self, characters: dict[int, str]) -> None:
        """Take what each position types. With no characters, it is a US keyboard."""
        self._characters = characters
        self._positions = {ord(character): key for key, character in characters.items()}

    @staticmethod
    def current() -> "KeyboardLayout":
        """Read the layout that the system is using now."""
        # Indexing this by a keycode is the one way that pygame has to ask SDL about the layout.
        scancodes = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]
        typed = {_position(scancodes[code], code): chr(code) for code in CHARACTERS if scancodes[code]}
        return KeyboardLayout(dead_keys() | typed)

    def find(self, code: int) -> int:
        """Return the position of the key that has a keycode in this layout, or else the keycode itself."""
        return self._positions.get(code, code)

    def position(self, event: Event) -> int:
        """Return the position of an event's key. Remote desktops may send no scancode."""
        scancode = getattr(event, "scancode", 0)
        return _position(scancode, event.key) if scancode else self.find(event.key)

    def label(self, key: int) -> str:
        """Return what is printed on the key at a position."""
        character = self._characters.get(key)
        if character is None:
            return spelling(key)
        if ord("\N{LATIN SMALL LETTER DOTLESS I}") in self._positions:
            character = character.translate(str.maketrans("i\N{LATIN SMALL LETTER DOTLESS I}", "İI"))
        return SHORT_NAMES.get(character) or _capital(character)


def position_of(event: Event) -> int:
    """Return the position of an event's key, where no layout is to hand."""
    return KeyboardLayout({}).position(event)


def spelling(key: int) -> str:
    """Return what a US keyboard calls a key."""
    if name := pygame.key.name(key):
        return SHORT_NAMES.get(name, name.title())
    if key < NO_CHARACTER:
        return _capital(chr(key))
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", pygame.key.name(key, False)) or f"Key {key - NO_CHARACTER}"


def _position(scancode: int, code: int) -> int:
    """Return a key's position. One that types nothing keeps its code, so Caps Lock may be made Esc."""
    if 0 < code <= pygame.K_SPACE or code == pygame.K_DELETE or code > NO_CHARACTER:
        return code
    return POSITIONS.get(scancode, NO_CHARACTER + scancode)


def _capital(character: str) -> str:
    """Leave a letter as it is if its capital belongs to another, as with ß and ς."""
    return character.title() if character.title().lower() == character else character
