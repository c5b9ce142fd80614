"""The screen that lists the player's own characters and Frames."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from pygame import Surface

from game.aegis.character_files import is_editable, own_paths, read_draft
from game.content.dependents import dependents
from game.files.player_folder import home
from game.files.reading import MAX_NAME, BadInput, blame
from game.rulesets import DEFAULT_RULESET, RULESETS, ruleset_of
from game.ui.screens.builder import character_cards, new_character_panel
from game.ui.screens.builder.character_cards import CharacterFile, TypedUnit
from game.ui.screens.builder.draft import SheetDraft
from game.ui.screens.builder.editor import BuilderScreen
from game.ui.screens.builder.edits import new_character, new_frame
from game.ui.screens.builder.menu_screen import MenuScreen
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.window import Window
from rules.aegis.book import open_book
from rules.aegis.units.sheet import Sheet

GUTTER = 24
MOST_NAMED = 6


class CharacterListScreen(MenuScreen):
    def __init__(
        self, window: Window, leave: Callable[[], None] | None = None, showing: Path | None = None
    ) -> None:
        super().__init__(window)
        self._book, self._leave = open_book(house_rules=window.rules), leave or window.go_home
        self._page, self._showing = 0, showing
        """The file whose page to turn to, once the size of a page is known."""
        self._read()

    def _read(self) -> None:
        entries = map(self._entry, own_paths())
        self._entries = tuple(sorted(entries, key=lambda each: (bool(each.cause), each.name.casefold())))

    def _entry(self, path: Path) -> CharacterFile:
        rules = self.window.rules
        try:
            with blame(path):
                loader = RULESETS[ruleset := ruleset_of(str(path), rules)].unit_loader(rules)
                if ruleset == DEFAULT_RULESET and is_editable(path):
                    return CharacterFile(path, SheetDraft(self._book, read_draft(self._book, path)))
                unit = loader.load(str(path))
        except BadInput as error:
            return CharacterFile(path, None, ": ".join(filter(None, error.args[1:])))
        facts = f"{loader.TITLE} · {unit.kind.capitalize()}"
        return CharacterFile(path, None, typed=TypedUnit(unit.name, facts, loader.book.likeness(unit)[0]))

    def press(self, id: str) -> None:
        verb, _, value = id.partition(":")
        entry = next((each for each in self._entries if each.path.name == value), None)
        match verb:
            case "back":
                self._leave()
            case "page":
                self._page = int(value)
            case "new":
                self._open(new_frame(self._book) if value == "frame" else new_character())
            case "example":
                self._open(self._book.units[value])
            case "edit" if entry and entry.draft:
                self._open(entry.draft.sheet, entry.path)
            case "copy" if entry and entry.draft:
                self._open(replace(entry.draft.sheet, name=f"{entry.name[: MAX_NAME - 5]} copy"))
            case "delete" if entry:
                path, text = entry.path, _deletion_warning(entry, dependents(entry.path, self.window.rules))
                dialog = Dialog(
                    "Delete?", text, (BACK._replace(label="Keep"), DialogButton("delete", "Delete"))
                )
                self.window.open(DialogPopup(self.window, dialog, lambda _: self._delete(path)))

    def _open(self, sheet: Sheet, path: Path | None = None) -> None:
        window, leave = self.window, self._leave
        window.show(
            BuilderScreen(
                window,
                SheetDraft(self._book, sheet),
                path,
                lambda at: window.show(CharacterListScreen(window, leave, at)),
            )
        )

    def _delete(self, path: Path) -> None:
        try:
            with blame(path):
                path.unlink(missing_ok=True)
        except BadInput as error:
            self.window.show_error(error)
        self._read()

    def draw(self, screen: Surface) -> None:
        room, layer = self.enter(screen), self.layer
        size = room.width - new_character_panel.WIDTH - GUTTER, room.height
        if self._showing:
            index = next((index for index, each in enumerate(self._entries) if each.path == self._showing), 0)
            self._page, self._showing = index // character_cards.capacity(size), None
        layer.placed += [
            (layer.paint(new_character_panel.paint_lobby, room.height, self._book), room.topleft),
            (
                layer.paint(character_cards.paint_shelf, size, self._entries, self._page),
                (room.right - size[0], room.y),
            ),
        ]
        layer.draw(screen, self.pointer)


def _deletion_warning(entry: CharacterFile, needed_by: list[Path]) -> str:
    text = f"{entry.name} will be gone for good. Saves and replays keep their own copy."
    if not needed_by:
        return text
    names = [each.relative_to(home()).as_posix() for each in needed_by[:MOST_NAMED]]
    if len(needed_by) > MOST_NAMED:
        names.append(f"and {len(needed_by) - MOST_NAMED} more")
    return f"{text} These can't be played without it: {', '.join(names)}."
