"""The files in the player's folder of characters are read here, for the list."""

from pathlib import Path
from typing import NamedTuple

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_files import is_editable, own_paths, read_draft
from game.files.reading import BadInput, as_bad_input
from game.rulesets import DEFAULT_RULESET, RULESETS, ruleset_of
from rules.aegis.book import Book


class EditableFile(NamedTuple):
    path: Path
    name: str
    draft: SheetDraft


class OtherUnitFile(NamedTuple):
    """This file holds a valid unit of a kind that the builder doesn't edit."""

    path: Path
    name: str
    kind: str
    miniature: str


class UnreadableFile(NamedTuple):
    path: Path
    name: str
    cause: str


CharacterFile = EditableFile | OtherUnitFile | UnreadableFile


def read_character_files(book: Book) -> list[CharacterFile]:
    """Return the files in order of name, with those that can't be read last."""
    files = [_read(book, path) for path in own_paths()]
    return sorted(files, key=lambda file: (isinstance(file, UnreadableFile), file.name.casefold()))


def _read(book: Book, path: Path) -> CharacterFile:
    try:
        with as_bad_input(path):
            ruleset = ruleset_of(str(path), book.house_rules)
            loader = RULESETS[ruleset].unit_loader(book.house_rules)
            if ruleset == DEFAULT_RULESET and is_editable(path):
                sheet = read_draft(book, path)
                return EditableFile(path, sheet.name, SheetDraft(book, sheet))
            unit = loader.load(str(path))
    except BadInput as error:
        return UnreadableFile(path, path.name, ": ".join(filter(None, error.args[1:])))
    kind = f"{RULESETS[ruleset].title} · {unit.kind.capitalize()}"
    return OtherUnitFile(path, unit.name, kind, loader.book.miniature_and_scale(unit)[0])
