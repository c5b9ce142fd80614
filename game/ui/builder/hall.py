"""The screen that lists the player's own characters and Frames."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from pygame import Surface

from game.files.characters import is_editable, own_paths, read_draft
from game.files.dependents import dependents
from game.files.reading import MAX_NAME, BadInput, blame
from game.files.rulesets import LIBRARIANS, USUAL, ruleset_of
from game.files.storage import home
from game.ui.builder import lobby, shelf
from game.ui.builder.draft import Draft
from game.ui.builder.editor import Editor
from game.ui.builder.edits import new_character, new_frame
from game.ui.builder.room import Room
from game.ui.builder.shelf import Entry, TypedUnit
from game.ui.scenes.dialogs import BACK, Asking, Dialog, Option
from game.ui.window import Window
from rules.aegis.book import open_book
from rules.aegis.sheet import Sheet

GUTTER = 24
MOST_NAMED = 6


class Hall(Room):
    def __init__(
        self, window: Window, leave: Callable[[], None] | None = None, showing: Path | None = None
    ) -> None:
        super().__init__(window)
        self._book, self._leave = open_book(overlay=window.rules), leave or window.go_home
        self._page, self._showing = 0, showing
        """The file whose page to turn to, once the size of a page is known."""
        self._read()

    def _read(self) -> None:
        entries = map(self._entry, own_paths())
        self._entries = tuple(sorted(entries, key=lambda each: (bool(each.cause), each.name.casefold())))

    def _entry(self, path: Path) -> Entry:
        rules = self.window.rules
        try:
            with blame(path):
                librarian = LIBRARIANS[ruleset := ruleset_of(str(path), rules)](rules)
                if ruleset is USUAL and is_editable(path):
                    return Entry(path, Draft(self._book, read_draft(self._book, path)))
                unit = librarian.load(str(path))
        except BadInput as error:
            return Entry(path, None, ": ".join(filter(None, error.args[1:])))
        facts = f"{librarian.TITLE} · {unit.kind.capitalize()}"
        return Entry(path, None, typed=TypedUnit(unit.name, facts, librarian.book.likeness(unit)[0]))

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
                dialog = Dialog("Delete?", text, (BACK._replace(label="Keep"), Option("delete", "Delete")))
                self.window.open(Asking(self.window, dialog, lambda _: self._delete(path)))

    def _open(self, sheet: Sheet, path: Path | None = None) -> None:
        window, leave = self.window, self._leave
        window.show(
            Editor(window, Draft(self._book, sheet), path, lambda at: window.show(Hall(window, leave, at)))
        )

    def _delete(self, path: Path) -> None:
        try:
            with blame(path):
                path.unlink(missing_ok=True)
        except BadInput as error:
            self.window.complain(error)
        self._read()

    def draw(self, screen: Surface) -> None:
        room, layer = self.enter(screen), self.layer
        size = room.width - lobby.WIDTH - GUTTER, room.height
        if self._showing:
            index = next((index for index, each in enumerate(self._entries) if each.path == self._showing), 0)
            self._page, self._showing = index // shelf.capacity(size), None
        layer.placed += [
            (layer.paint(lobby.paint_lobby, room.height, self._book), room.topleft),
            (layer.paint(shelf.paint_shelf, size, self._entries, self._page), (room.right - size[0], room.y)),
        ]
        layer.draw(screen, self.pointer)


def _deletion_warning(entry: Entry, needed_by: list[Path]) -> str:
    text = f"{entry.name} will be gone for good. Saves and replays keep their own copy."
    if not needed_by:
        return text
    names = [each.relative_to(home()).as_posix() for each in needed_by[:MOST_NAMED]]
    if len(needed_by) > MOST_NAMED:
        names.append(f"and {len(needed_by) - MOST_NAMED} more")
    return f"{text} These can't be played without it: {', '.join(names)}."
