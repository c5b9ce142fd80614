"""Each control has a usual key, and a keymap holds the keys that a player has moved them to."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import pygame

from game.ui.toolkit.input.keyboard_layout import NO_CHARACTER, POSITIONS, SCANCODES, KeyboardLayout
from rules.names import RuleError, known_spelling


class Control(NamedTuple):
    id: str
    meaning: str
    key: int
    """The position of its usual key, which is what the screens are told was pressed."""


PANELS, RULES, SAVE, MENU = pygame.K_F2, pygame.K_F3, pygame.K_F5, pygame.K_F10
HINT, REASONS, CARD, TIP = pygame.K_F4, pygame.K_F6, pygame.K_F7, pygame.K_F8
PREVIOUS, NEXT = pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
CONTROLS = (
    Control("up", "Cursor up", pygame.K_UP),
    Control("down", "Cursor down", pygame.K_DOWN),
    Control("left", "Cursor left", pygame.K_LEFT),
    Control("right", "Cursor right", pygame.K_RIGHT),
    Control("confirm", "Move, attack or press", pygame.K_RETURN),
    Control("target", "Next target", pygame.K_TAB),
    Control("panels", "Step on or off the panels", PANELS),
    Control("end-turn", "End the turn, or wait", pygame.K_e),
    Control("hold", "Hold until something changes", pygame.K_SEMICOLON),
    Control("keep-firing", "Keep firing, then end the turn", pygame.K_BACKSLASH),
    Control("squad", "Move the squad", pygame.K_SLASH),
    Control("undo", "Undo", pygame.K_z),
    Control("skip", "Skip ahead", pygame.K_SPACE),
    Control("pan-up", "Pan up", pygame.K_w),
    Control("pan-down", "Pan down", pygame.K_s),
    Control("pan-left", "Pan left", pygame.K_a),
    Control("pan-right", "Pan right", pygame.K_d),
    Control("zoom-in", "Zoom in", pygame.K_EQUALS),
    Control("zoom-out", "Zoom out", pygame.K_MINUS),
    *(Control(f"action-{number}", f"Action {number}", pygame.K_0 + number) for number in range(1, 10)),
    Control("previous-action", "Previous action", PREVIOUS),
    Control("next-action", "Next action", NEXT),
    Control("more", "More actions", pygame.K_m),
    Control("gear", "Gear and remedies", pygame.K_i),
    Control("frame", "A Frame's systems", pygame.K_j),
    Control("board", "Mount, board or get down", pygame.K_u),
    Control("door", "Door, or Overclock", pygame.K_o),
    Control("hide", "Hide", pygame.K_h),
    Control("search", "Search", pygame.K_q),
    Control("recover", "Recover", pygame.K_r),
    Control("prone", "Go prone, or stand", pygame.K_p),
    Control("draw", "Draw a weapon", pygame.K_x),
    Control("treat", "Treat or stabilise", pygame.K_t),
    Control("get-out", "Get out of the battle", pygame.K_g),
    Control("break-free", "Break free", pygame.K_b),
    Control("choose", "Choose where a 10 lands", pygame.K_k),
    Control("overwatch", "Overwatch, or defend", pygame.K_v),
    Control("take", "Take", pygame.K_f),
    Control("drag", "Drag, or let go", pygame.K_y),
    Control("centre", "Centre on the active unit", pygame.K_c),
    Control("minimap", "Minimap", pygame.K_n),
    Control("card", "The whole unit card", CARD),
    Control("log", "The whole dice log", pygame.K_l),
    Control("controls", "List the controls", pygame.K_F1),
    Control("rules", "Rules reference", RULES),
    Control("hint", "Hint: what a veteran would do", HINT),
    Control("reasons", "Show the veteran's reasons", REASONS),
    Control("tip", "Put a tip away", TIP),
    Control("save", "Save", SAVE),
    Control("menu", "Menu", MENU),
    Control("full-screen", "Full screen", pygame.K_F11),
)
TWINS = {
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_PLUS: pygame.K_EQUALS,
    pygame.K_KP_PLUS: pygame.K_EQUALS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
    **{getattr(pygame, f"K_KP{digit}"): pygame.K_0 + digit for digit in range(10)},
}
US = KeyboardLayout({})


class Keymap:
    def __init__(self, bindings: Mapping[str, str], layout: KeyboardLayout = US) -> None:
        """Take a key's name for each control that has moved. Raise RuleError if one is unknown or shared."""
        self.bindings, self.layout = bindings, layout
        chosen = {
            known_spelling("control", id, [each.id for each in CONTROLS]): name
            for id, name in bindings.items()
        }
        moved = {each.key: _code(chosen[each.id]) for each in CONTROLS if each.id in chosen}
        for usual, key in moved.items():
            # A character that a US keyboard lacks means the key that types it, unless that one is taken.
            if key not in POSITIONS.values() and layout.find(key) not in moved.values():
                moved[usual] = layout.find(key)
        # One whose usual key is taken gets a freed one, so settings outlive the adding of a control.
        freed = (key for key in moved if key not in moved.values())
        self._keys = {
            each.key: moved.get(each.key) or (next(freed) if each.key in moved.values() else each.key)
            for each in CONTROLS
        }
        self._meanings = {key: usual for usual, key in self._keys.items()}
        if shared := [key for usual, key in self._keys.items() if self._meanings[key] != usual]:
            raise RuleError(f"two controls are on {_stored_name(shared[0])}")
        self.labels = {usual: layout.label(key) for usual, key in self._keys.items()}
        """What is printed on the key that works each control, by the control's usual key."""

    def meaning(self, key: int) -> int | None:
        """Return the usual key of the control that a key works, or None if its control has moved off it."""
        key = key if key in self._meanings else TWINS.get(key, key)
        return self._meanings.get(key, None if key in self._keys else key)

    def name(self, control: Control) -> str:
        return self.labels[control.key]

    def rebound(self, control: Control, key: int) -> dict[str, str]:
        """Return the bindings with a control on a key. Whatever was there takes the key that this frees."""
        keys = self._keys | {control.key: key}
        if (displaced := self._meanings.get(key)) not in (None, control.key):
            keys[displaced] = self._keys[control.key]
        return {each.id: _stored_name(keys[each.key]) for each in CONTROLS if keys[each.key] != each.key}


def bindable(key: int) -> bool:
    return key not in (pygame.K_ESCAPE, pygame.K_UNKNOWN, NO_CHARACTER)


def _stored_name(key: int) -> str:
    """Return SDL's name for a key, or its number if it has no name of its own."""
    name = pygame.key.name(key, False)
    with suppress(RuleError):
        if _code(name) == key:
            return name
    return f"Key {key - NO_CHARACTER}" if key > NO_CHARACTER else name


def _code(name: str) -> int:
    numbered = re.fullmatch(r"key ([1-9][0-9]{0,2})", name.lower())
    if numbered and int(numbered[1]) < SCANCODES:
        return NO_CHARACTER + int(numbered[1])
    # SDL's names have no spaces where the labels on screen do, as in Volume Up.
    for spelling in (name.lower(), name.replace(" ", "")):
        with suppress(ValueError):
            key = pygame.key.key_code(spelling)
            break
    else:
        raise RuleError(f"there is no key called '{name}'")
    if key == pygame.K_ESCAPE:
        raise RuleError("Esc always goes back, and can't be given to a control")
    return key
