"""A popup asks for a few words, and has an on-screen keyboard for a pad or a finger."""

from collections.abc import Callable
from functools import partial

import pygame

from game.ui.toolkit.buttons import BUTTON_HEIGHT, Button, SmallButton
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import HUGE, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Paragraph
from game.ui.toolkit.text_editor import EditorState, TextEditor
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.window import Popup, Window

MAX_LENGTH = 24
LETTERS = "1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM-.&"
ACCENTED = "aáàâäãåæą cçćč dďđ eéèêëěę gğ iíìîï lł nñńň oóòôöõøő rř sśšş tť uúùûüůű yýÿ zźżž"
ACCENT_TIP = "Accent", "Each press gives the last letter its next accent."
COLUMNS, KEY_WIDTH, KEY_GAP = 10, 58, 6


def next_accent(text: str) -> str:
    """Return the text with the next form of its last letter."""
    last = text[-1:]
    for forms in f"{ACCENTED} {ACCENTED.upper()}".split():
        if last and last in forms:
            return text[:-1] + forms[(forms.index(last) + 1) % len(forms)]
    return text


class TextPrompt(Popup):
    text_editor: TextEditor

    def __init__(
        self,
        window: Window,
        title: str,
        text: str,
        done: Callable[[str], None],
        fault: str = "",
        max_length: int = MAX_LENGTH,
    ) -> None:
        super().__init__(window)
        self._title, self._done, self._fault = title, done, fault
        self.text_editor = TextEditor(text, max_length=max_length)

    def _finish(self) -> None:
        self.window.back()
        self._done(self.text_editor.text.strip())

    def _type(self, letter: str) -> None:
        """Type a letter, as a capital if it begins a word."""
        before = self.text_editor.text[: self.text_editor.state.selection[0]]
        self.text_editor.insert(letter.lower() if before[-1:].strip() else letter)

    def _accent(self) -> None:
        text, cursor = self.text_editor.text, self.text_editor.state.cursor
        self.text_editor.set_text(next_accent(text[:cursor]) + text[cursor:], cursor)

    def lay_out(self) -> None:
        self.place_panel(self._panel, self.text_editor.state)

    def _panel(self, _: EditorState) -> Widget:
        letters = [
            SmallButton(letter, partial(self._type, letter), id=f"key:{letter}", height=BUTTON_HEIGHT)
            for letter in LETTERS
        ]
        last_row = [
            SmallButton("Erase", self.text_editor.erase, id="erase", width=_keys_wide(2)),
            SmallButton("Space", partial(self._type, " "), id="key: ", width=_keys_wide(3)),
            SmallButton("é ñ ö", self._accent, id="accent", tip=ACCENT_TIP, width=_keys_wide(2)),
            Button("Done", self._finish, id="done", key=pygame.K_RETURN, primary=True, grow=1),
        ]
        keyboard = Column([Grid(letters, COLUMNS, KEY_GAP), Row(last_row, KEY_GAP)], KEY_GAP)
        fault = Paragraph(self._fault, colour=WARNING_TEXT, max_lines=2) if self._fault else None
        body = Column([TextField(self.text_editor), fault, keyboard], gap=WIDE)
        return PopupPanel(self._title, body, self.window.back, "Cancel", width=_keys_wide(COLUMNS) + 2 * HUGE)


def _keys_wide(count: int) -> float:
    return (KEY_WIDTH + KEY_GAP) * count - KEY_GAP
