"""This screen lists the player's own characters and Frames, and opens the builder on one."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace
from pygame import FRect

from game.aegis.character_editing.blank_sheets import new_character
from game.aegis.character_editing.draft import SheetDraft
from game.content.files_in_use import deletion_warning
from game.content.soldier_looks import looks_for
from game.content.soldier_names import draw_names
from game.files.reading import MAX_NAME, BadInput, as_bad_input
from game.ui.screens.builder.character_cards import CardHandlers, card_grid_shape, character_cards
from game.ui.screens.builder.listed_files import CharacterFile, EditableFile, read_character_files
from game.ui.screens.builder.new_character_panel import PANEL_WIDTH, new_character_panel
from game.ui.screens.builder.screen import BuilderScreen
from game.ui.shared.menu_screen import MenuScreen
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.layout import split_columns
from game.ui.toolkit.style import WIDE
from game.ui.toolkit.window import Window
from rules.aegis.book import open_book
from rules.aegis.schema.sheet import Sheet

COPY_SUFFIX = " copy"


class CharacterListScreen(MenuScreen):
    def __init__(
        self, window: Window, leave: Callable[[], None] | None = None, showing: Path | None = None
    ) -> None:
        super().__init__(window)
        self._book, self._leave = open_book(house_rules=window.rules), leave or window.go_home
        self._files = read_character_files(self._book)
        self._page = 0
        self._showing = showing
        """The file whose page to turn to, once the size of a page is known."""

    def lay_out(self, area: FRect) -> None:
        side, main = split_columns(area, PANEL_WIDTH, None, gap=WIDE)
        shape = card_grid_shape(main.size)
        if self._showing:
            index = next((index for index, file in enumerate(self._files) if file.path == self._showing), 0)
            self._page, self._showing = index // math.prod(shape), None
        handlers = CardHandlers(self._edit, self._copy, self._ask_to_delete, self._turn_to)
        self.layer.fill(
            side,
            new_character_panel,
            self._book,
            side.height,
            self._open_builder,
            self._start_character,
            self._leave,
        )
        self.layer.fill(main, character_cards, self._files, shape, self._page, handlers)

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _open_builder(self, sheet: Sheet, path: Path | None = None, made_up_name: str = "") -> None:
        window, leave = self.window, self._leave

        def come_back(saved_as: Path | None) -> None:
            window.show(CharacterListScreen(window, leave, saved_as))

        window.show(BuilderScreen(window, SheetDraft(self._book, sheet), path, come_back, made_up_name))

    def _start_character(self) -> None:
        draws = Random()
        [name] = draw_names(draws, 1, [file.name for file in self._files])
        self._open_builder(replace(new_character(), name=name, looks=looks_for(draws)), made_up_name=name)

    def _edit(self, file: EditableFile) -> None:
        self._open_builder(file.draft.sheet, file.path)

    def _copy(self, file: EditableFile) -> None:
        name = file.name[: MAX_NAME - len(COPY_SUFFIX)] + COPY_SUFFIX
        self._open_builder(replace(file.draft.sheet, name=name))

    def _ask_to_delete(self, file: CharacterFile) -> None:
        warning = deletion_warning(file.name, file.path, self.window.rules)
        delete = DialogButton("delete", "Delete", on_press=partial(self._delete, file.path))
        dialog = Dialog("Delete?", warning, (BACK._replace(label="Keep"), delete))
        self.window.open(DialogPopup(self.window, dialog))

    def _delete(self, path: Path) -> None:
        try:
            with as_bad_input(path):
                path.unlink(missing_ok=True)
        except BadInput as error:
            self.window.show_error(error)
        self._files = read_character_files(self._book)
