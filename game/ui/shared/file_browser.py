"""A popup lets the player look through their computer's folders for a file."""

import os
import string
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import platformdirs
import pygame
from pygame import Event

from game.files.player_folder import contents, home, is_file
from game.files.reading import BadInput
from game.render.theme import HIGHLIGHT, SECONDARY, TEXT, printable
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Option
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.lists import ListBox, PagedGrid
from game.ui.toolkit.panels import PopupPanel, Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.prose_prompt import ProsePrompt
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, NOTE, STRONG, WARNING_TEXT
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.text_editor import TextEditor
from game.ui.toolkit.window import Popup, Window

WIDTH, HEIGHT, PLACES_WIDTH, CELL = 1280, 760, 220, (300, 42)
LONGEST_PATH = 1000


class _Entry(NamedTuple):
    path: Path
    is_folder: bool


class FileBrowser(Popup):
    last_folder: ClassVar[Path | None] = None
    """The next browser opens where the last one was left."""

    def __init__(
        self, window: Window, title: str, note: str, suffixes: Collection[str], opened: Callable[[Path], None]
    ) -> None:
        """Offer the files that have these endings. It stays open if `opened` raises BadInput."""
        super().__init__(window)
        self._title, self._note, self._suffixes, self._opened = title, note, suffixes, opened
        self._places = _places()
        self._go_to(FileBrowser.last_folder or Path.home())

    def take_file(self, path: Path) -> bool:
        self._open(path)
        return True

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            event = Event(pygame.KEYDOWN, key=pygame.K_PAGEDOWN if event.y < 0 else pygame.K_PAGEUP)
        super().handle(event)

    def _go_to(self, folder: Path) -> None:
        self._folder = FileBrowser.last_folder = folder
        self._page, self._fault = 0, ""
        shown = [each for each in contents(folder) if not each.name.startswith(".")]
        files = (each for each in shown if each.suffix.lower() in self._suffixes and is_file(each))
        self._entries = [_Entry(each, False) for each in files]
        self._entries += [_Entry(each, True) for each in filter(os.path.isdir, shown)]

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self._go_to(path.absolute())
            return
        self.window.back()
        try:
            self._opened(path)
        except BadInput as error:
            self._fault = printable(str(error))
            self.window.open(self)

    def _ask_for_path(self) -> None:
        def done(typed: str) -> None:
            # A path that is copied from a file manager may come in quotes.
            self._open(self._folder / os.path.expanduser(typed.strip("\"'")))  # noqa: PTH111

        editor = TextEditor(max_length=LONGEST_PATH)
        self.window.open(ProsePrompt(self.window, "Path", "Type or paste a file or a folder.", editor, done))

    def _turn_to(self, page: int) -> None:
        self._page = page

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._folder, self._page, self._fault)

    def _panel(self, folder: Path, page: int, fault: str) -> Widget:
        up = SmallButton("Up", partial(self._go_to, folder.parent), id="up", key=pygame.K_BACKSPACE, width=70)
        where = Tile(Text(printable(str(folder)), STRONG), (MEDIUM, 0), grow=1)
        path = SmallButton("Type a path", self._ask_for_path, id="path", width=140)
        grid = PagedGrid(self._entries, self._cell, CELL, page, self._turn_to, gap=4, grow=1)
        empty = Text("There is nothing here that can be opened.", MUTED, align=CENTRE, grow=1)
        files = Column([Row([up, where, path]), grid if self._entries else empty], MEDIUM, grow=1)
        places = ListBox(self._places, folder, self._go_to, "place", width=PLACES_WIDTH)
        note = Paragraph(fault or self._note, NOTE, WARNING_TEXT if fault else None, size=18, height=48)
        body = Column([Row([Column([places]), files], LARGE, grow=1), note], MEDIUM)
        return PopupPanel(self._title, body, self.window.back, "Cancel", width=WIDTH, height=HEIGHT)

    def _cell(self, entry: _Entry) -> Widget:
        icon = Icon("folder", SECONDARY, 24) if entry.is_folder else Icon("picture", HIGHLIGHT, 24)
        name = Text(printable(entry.path.name), STRONG, SECONDARY if entry.is_folder else TEXT, grow=1)
        face = Tile(Row([icon, name], MEDIUM), (MEDIUM, 0), cut=6)
        return Pressable(face, partial(self._open, entry.path), id=f"file:{entry.path.name}")


def _places() -> list[Option[Path]]:
    named = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Documents": platformdirs.user_documents_path(),
        "The game's folder": home().absolute(),
    }
    drives = (f"{letter}:\\" for letter in string.ascii_uppercase[2:]) if os.name == "nt" else ("/",)
    named |= {"Computer" if each == "/" else each: Path(each) for each in drives}
    return [Option(path, name) for name, path in named.items() if os.path.isdir(path)]  # noqa: PTH112
