"""A popup asks for a sentence, or for several paragraphs."""

from collections.abc import Callable

import pygame

from game.ui.toolkit.buttons import Button
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.style import LARGE, MUTED
from game.ui.toolkit.text import Text
from game.ui.toolkit.text_editor import EditorState, TextEditor
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.window import Popup, Window

WIDTH, ROWS = 1100, 12


class ProsePrompt(Popup):
    text_editor: TextEditor

    def __init__(
        self, window: Window, title: str, note: str, editor: TextEditor, done: Callable[[str], None]
    ) -> None:
        """Closing it in any way keeps what has been typed."""
        super().__init__(window)
        self._title, self._note, self.text_editor, self._done = title, note, editor, done

    def _finish(self) -> None:
        self.window.back()
        self._done(self.text_editor.text.strip())

    def lay_out(self) -> None:
        self.place_panel(self._panel, self.text_editor.state)

    def _panel(self, state: EditorState) -> Widget:
        editor = self.text_editor
        key = None if editor.multiline else pygame.K_RETURN
        footer = [
            Text(self._note, MUTED, grow=1),
            Text(f"{len(state.text)} of {editor.max_length}", MUTED),
            Button("Done", self._finish, id="done", key=key, primary=True, width=200),
        ]
        body = Column([TextField(editor, rows=ROWS if editor.multiline else 1), Row(footer, LARGE)], LARGE)
        return PopupPanel(self._title, body, self._finish, "Close", width=WIDTH)
