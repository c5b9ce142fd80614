"""A text editor holds what is in a text field, and edits it by keys, the mouse and the clipboard."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame import Event

from game.render.theme import printable
from game.ui.toolkit.input.shortcuts import SHORTCUT
from game.ui.toolkit.text_lines import TextLines, cursor_stops

WORD = re.compile(r"\S+")
DOUBLE_CLICK_MS = 400
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
VERTICAL = {pygame.K_UP: -1, pygame.K_DOWN: 1}
ENDS = {pygame.K_HOME: -1, pygame.K_END: 1}
ERASING = {pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}


class EditorState(NamedTuple):
    text: str
    cursor: int
    anchor: int
    """The other end of the selection. With nothing selected, it is at the cursor."""
    composing: str = ""
    """What an input method has so far, which is not yet part of the text."""
    composing_cursor: int = 0
    scrolled_to: float | None = None
    """Where the wheel has left the view. With None, the view follows the cursor."""

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)


class TextEditor:
    def __init__(
        self,
        text: str = "",
        *,
        max_length: int,
        multiline: bool = False,
        on_change: Callable[[str], object] | None = None,
    ) -> None:
        """Start with the cursor at the end. Text that is already too long is kept, but can't be added to."""
        self.max_length, self.multiline, self._on_change = max_length, multiline, on_change
        self.state = EditorState(text, len(text), len(text))
        self.lines: TextLines | None = None
        """How its field last laid the text out."""
        self.view_offset = 0.0
        """How far its field was last scrolled: sideways for one line, and down for several."""
        self._last_click = -1, 0
        """The place and the time of the last click."""

    @property
    def text(self) -> str:
        return self.state.text

    def set_text(self, text: str, cursor: int | None = None) -> None:
        changed, cursor = text != self.text, len(text) if cursor is None else cursor
        self.state = EditorState(text, cursor, cursor)
        if changed and self._on_change:
            self._on_change(text)

    def select(self, anchor: int, cursor: int) -> None:
        self.state = EditorState(self.text, cursor, anchor)

    def scroll_to(self, offset: float) -> None:
        self.state = self.state._replace(scrolled_to=offset)

    def insert(self, text: str) -> None:
        """Put as much of some text as there is room for in place of the selection."""
        start, end = self.state.selection
        before, after = self.text[:start], self.text[end:]
        lines = re.split(r"\r\n?|\n", text[: 4 * self.max_length])
        text = ("\n" if self.multiline else " ").join(map(printable, lines))
        room = max(self.max_length, len(self.text)) - len(after)
        before = unicodedata.normalize("NFC", before + text)[:room]
        self.set_text(before + after, len(before))

    def erase(self, way: int = -1, by_word: bool = False) -> None:
        """Erase the selection, or else the letter or the word on one side of the cursor."""
        if self.state.cursor == self.state.anchor:
            self.select(self.state.cursor, self._next_place(way, by_word))
        self.insert("")

    def point_at(self, place: int, clicked: bool) -> None:
        """Put the cursor where the mouse has clicked or dragged to. A double click selects a word."""
        if not clicked:
            if place != self._last_click[0]:
                self._last_click = -1, 0
                self._move(place, selecting=True)
            return
        now, (last_place, then) = pygame.time.get_ticks(), self._last_click
        self._last_click = place, now
        self._move(place, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        if place == last_place and now - then < DOUBLE_CLICK_MS:
            for word in WORD.finditer(self.text):
                if word.start() <= place <= word.end():
                    self.select(*word.span())

    def handle(self, event: Event) -> bool:
        """Edit the text if an event calls for it, and return whether it did."""
        if self.lines is None:
            # The key that opened the field may still be on its way, as text.
            return False
        if event.type == pygame.TEXTINPUT:
            self.insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            composing = printable(event.text)
            self.state = self.state._replace(
                composing=composing, composing_cursor=max(0, min(event.start, len(composing)))
            )
        elif event.type == pygame.KEYDOWN:
            return self._press_key(event.key, bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT))
        elif event.type == SHORTCUT:
            return self._press_shortcut(event.key, event.mod)
        else:
            return False
        return True

    def _press_key(self, key: int, selecting: bool) -> bool:
        if self.state.composing:
            # These keys are the input method's until it has finished.
            return key in SIDEWAYS | VERTICAL | ENDS | ERASING
        start, end = self.state.selection
        if key in ERASING:
            self.erase(ERASING[key])
        elif key in SIDEWAYS and start < end and not selecting:
            self._move(start if key == pygame.K_LEFT else end)
        elif key in SIDEWAYS:
            self._move(self._next_place(SIDEWAYS[key]), selecting)
        elif key in ENDS:
            self._move(self._line_end(ENDS[key]), selecting)
        elif key in VERTICAL and self.multiline:
            self._move(self._next_line(VERTICAL[key]), selecting)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.multiline:
            self.insert("\n")
        else:
            return False
        return True

    def _press_shortcut(self, key: int, mod: int) -> bool:
        selecting = bool(mod & pygame.KMOD_SHIFT)
        if key in SIDEWAYS and mod & pygame.KMOD_GUI:
            self._move(self._line_end(SIDEWAYS[key]), selecting)
        elif key in SIDEWAYS:
            self._move(self._next_place(SIDEWAYS[key], by_word=True), selecting)
        elif key in ENDS:
            self._move(0 if key == pygame.K_HOME else len(self.text), selecting)
        elif key in ERASING:
            self.erase(ERASING[key], by_word=True)
        elif mod & pygame.KMOD_ALT:
            # Windows sends AltGr as Ctrl and Alt, and with A, C or X it types a letter.
            return False
        elif key == pygame.K_a:
            self.select(0, len(self.text))
        elif key in (pygame.K_c, pygame.K_x, pygame.K_v):
            with suppress(pygame.error, UnicodeError):
                self._use_clipboard(key)
        else:
            return False
        return True

    def _use_clipboard(self, key: int) -> None:
        start, end = self.state.selection
        if key == pygame.K_v:
            if pasted := pygame.scrap.get_text():
                self.insert(pasted)
        elif start < end:
            pygame.scrap.put_text(self.text[start:end])
            if key == pygame.K_x:
                self.insert("")

    def _move(self, place: int, selecting: bool = False) -> None:
        self.select(self.state.anchor if selecting else place, place)

    def _next_place(self, way: int, by_word: bool = False) -> int:
        cursor = self.state.cursor
        if by_word:
            stops = [word.start() if way < 0 else word.end() for word in WORD.finditer(self.text)]
        else:
            stops = cursor_stops(self.text)
        if way < 0:
            return max((stop for stop in stops if stop < cursor), default=0)
        return min((stop for stop in stops if stop > cursor), default=len(self.text))

    def current_lines(self) -> TextLines:
        """Return the lines of the text, which may have been typed in since they were last drawn."""
        assert self.lines is not None
        return self.lines.of(self.text)

    def _line_end(self, way: int) -> int:
        lines = self.current_lines()
        return lines.places(lines.row_of(self.state.cursor))[0 if way < 0 else -1]

    def _next_line(self, way: int) -> int:
        lines = self.current_lines()
        row = lines.row_of(self.state.cursor)
        if not 0 <= row + way < len(lines.spans):
            return self._line_end(way)
        return lines.place_at(lines.x_of(self.state.cursor, row), row + way)
