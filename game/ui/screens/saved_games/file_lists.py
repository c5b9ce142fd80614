"""The lists of saves and of replays."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from game.files.player_folder import AUTOSAVE, CAMPAIGN_SAVE, REPLAY, REPLAYS, SAVE, SAVES, home, newest_first
from game.files.reading import BadInput, blame
from game.files.writing import ChangedOnDisk, TrackedFile
from game.match.autosave import Autosave
from game.render.theme import INK, SECONDARY, TEXT, Typeface
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.dialogs import DialogPopup, confirm
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window

WIDTH, LISTED, LINE = 1040, 9, 60


class FileRow(NamedTuple):
    title: str
    detail: str
    when: str


class FileListPopup(Popup):
    title, folder, suffix = "", "", ""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._turn_to(0)

    def describe(self, path: Path) -> tuple[str, str]:
        """Raises BadInput."""
        raise NotImplementedError

    def open(self, path: Path) -> None:
        """Raises BadInput."""
        raise NotImplementedError

    def _turn_to(self, page: int) -> None:
        paths = newest_first(self.folder, self.suffix)
        self._pages = widgets.pages(len(paths), LISTED)
        self._page = min(page, self._pages - 1)
        self._paths = paths[self._page * LISTED :][:LISTED]
        self._lines = [self._line(path) for path in self._paths]

    def _line(self, path: Path) -> FileRow:
        when = ""
        with suppress(BadInput, OSError):
            when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
            return FileRow(*self.describe(path), when)
        return FileRow(path.name, "Can't be read", when)

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind == "back":
            self.window.back()
        elif kind == "page":
            self._turn_to(int(value))
        elif kind == "delete":
            question = confirm("delete", "Delete", f"{self._lines[int(value)].title} will be gone for good.")
            self.window.open(
                DialogPopup(self.window, question, lambda _: self._delete(self._paths[int(value)]))
            )
        else:
            try:
                self.open(self._paths[int(value)])
            except BadInput as error:
                self.window.show_error(error)

    def _delete(self, path: Path) -> None:
        try:
            with blame(path):
                path.unlink(missing_ok=True)
        except BadInput as error:
            self.window.show_error(error)
        self._turn_to(self._page)

    def lay_out(self) -> None:
        where = str(home() / self.folder)
        self.layer.place(
            self.layer.paint(_paint, self.title, where, self._lines, self._page, self._pages), MIDDLE
        )


class SavesPopup(FileListPopup):
    title, folder, suffix = "Load", SAVES, SAVE

    def describe(self, path: Path) -> tuple[str, str]:
        from game.content.saves import read_label

        label = read_label(path)
        return label.scenario, (
            f"Round {label.round}" if label.round else "Mustering"
        ) + " · autosave" * path.name.endswith(AUTOSAVE)

    def open(self, path: Path) -> None:
        load(self.window, path)


def load(window: Window, path: Path, in_place_of: Autosave[Any] | None = None) -> None:
    """Open a save, once what is being played has been saved, or given up if it is `in_place_of`.

    Raises BadInput.
    """
    from game.campaign.saves import read_campaign_save
    from game.content.saves import read_save
    from game.ui.screens.campaign import resume_campaign
    from game.ui.screens.loading.screen import resume

    file = TrackedFile(path)
    if window.autosave and (current := window.autosave.file) and current.path == path:
        # Leaving writes to this very file, which must not look like another program's doing.
        with suppress(ChangedOnDisk):
            current.check()
            file = current
    if path.suffix.lower() == CAMPAIGN_SAVE:
        go = partial(resume_campaign, window, read_campaign_save(path), file)
    else:
        go = partial(resume, window, read_save(path), file)
    if in_place_of:
        in_place_of.discard()
    window.leave(go)


class ReplaysPopup(FileListPopup):
    title, folder, suffix = "Replays", REPLAYS, REPLAY

    def describe(self, path: Path) -> tuple[str, str]:
        from game.content.replays import read_summary

        header, outcome = read_summary(path)
        scenario = header.setup.scenario
        if outcome is None:
            return scenario.name, "Unfinished"
        winner = next((f"{side.title} won" for side in scenario.sides if side.id == outcome.winner), "A draw")
        return scenario.name, f"{winner} in round {outcome.rounds}"

    def open(self, path: Path) -> None:
        from game.content.replays import read_replay
        from game.ui.screens.loading.screen import watch

        watch(self.window, read_replay(path))


def _paint(scale: float, title: str, where: str, lines: Sequence[FileRow], page: int, pages: int) -> Canvas:
    inner, bottom = WIDTH - 2 * INSET, HEAD + LINE * LISTED + 8
    canvas = widgets.sheet(scale, title, WIDTH, bottom + ROW + INSET - 8)
    if not lines:
        canvas.text("There are none yet.", INSET, HEAD + 34, 22, SECONDARY)
    for index, line in enumerate(lines):
        box = x, y, width, height = INSET, HEAD + LINE * index, inner - 104, LINE - 8
        canvas.plate(box, fill=INK, cut=8)
        canvas.text(line.title, x + 16, y + 35, 24, TEXT, Typeface.HEADING, room=330)
        canvas.text(line.detail, x + 360, y + 34, 18, SECONDARY, room=330)
        canvas.text(line.when, x + width - 16, y + 34, 18, SECONDARY, align=RIGHT)
        canvas.hotspot(f"open:{index}", box, () if index else (pygame.K_RETURN,))
        widgets.tab(canvas, f"delete:{index}", "Delete", (x + width + 8, y, 96, height))
    canvas.text(where, INSET, bottom + 23, 16, SECONDARY, room=inner - 380)
    widgets.pager(canvas, page, pages, (WIDTH - INSET - 340, bottom, 340, ROW))
    return canvas
