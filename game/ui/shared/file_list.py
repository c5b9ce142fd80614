"""A popup lists the files of one kind in the player's folder, to be opened or deleted."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.files.player_folder import home, newest_first
from game.files.reading import BadInput, as_bad_input
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.dialogs import DialogPopup, confirm
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel, Tile
from game.ui.toolkit.style import HUGE, LARGE, MUTED, NOTE, SUBHEADING
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window

WIDTH, HEIGHT = 1040, 706
PER_PAGE = 9


class FileRow(NamedTuple):
    path: Path
    title: str
    detail: str
    modified: str


class FileListPopup(Popup):
    title, folder, suffix = "", "", ""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._turn_to(0)

    def describe(self, path: Path) -> tuple[str, str]:
        """Return a file's title and a line about it. Raise BadInput if it can't be read."""
        raise NotImplementedError

    def open(self, path: Path) -> None:
        """Open a file. Raise BadInput if it can't be read."""
        raise NotImplementedError

    def _turn_to(self, page: int) -> None:
        paths = newest_first(self.folder, self.suffix)
        self._pages = page_count(len(paths), PER_PAGE)
        self._page = min(page, self._pages - 1)
        self._rows = [self._read_row(path) for path in page_of(paths, self._page, PER_PAGE)]

    def _read_row(self, path: Path) -> FileRow:
        modified = ""
        with suppress(BadInput, OSError):
            modified = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
            return FileRow(path, *self.describe(path), modified)
        return FileRow(path, path.name, "Can't be read", modified)

    def _try_to_open(self, path: Path) -> None:
        try:
            self.open(path)
        except BadInput as error:
            self.window.show_error(error)

    def _ask_to_delete(self, row: FileRow) -> None:
        question = confirm(
            "delete", "Delete", f"{row.title} will be gone for good.", partial(self._delete, row.path)
        )
        self.window.open(DialogPopup(self.window, question))

    def _delete(self, path: Path) -> None:
        try:
            with as_bad_input(path):
                path.unlink(missing_ok=True)
        except BadInput as error:
            self.window.show_error(error)
        self._turn_to(self._page)

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._rows, self._page, self._pages)

    def _panel(self, rows: Sequence[FileRow], page: int, pages: int) -> Widget:
        lines = [self._line(index, row) for index, row in enumerate(rows)]
        files = Grid(lines or [Text("There are none yet.", MUTED, size=22)], 1, rows=PER_PAGE, grow=1)
        folder = Text(str(home() / self.folder), NOTE, grow=1)
        footer = Row([folder, Pager(page, pages, self._turn_to, width=340)], gap=HUGE)
        body = Column([files, footer], gap=LARGE)
        return PopupPanel(self.title, body, self.window.back, width=WIDTH, height=HEIGHT)

    def _line(self, index: int, row: FileRow) -> Widget:
        words = [
            Text(row.title, SUBHEADING, size=24, grow=2),
            Text(row.detail, MUTED, grow=2),
            Text(row.modified, MUTED, align=RIGHT, grow=0.9),
        ]
        file = Pressable(
            Tile(Row(words, gap=LARGE), (LARGE, 0)),
            partial(self._try_to_open, row.path),
            id=f"open:{index}",
            key=pygame.K_RETURN if index == 0 else None,
            grow=1,
        )
        return Row(
            [file, SmallButton("Delete", partial(self._ask_to_delete, row), id=f"delete:{index}", width=96)]
        )
