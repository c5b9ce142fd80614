"""The player's own characters and Frames, as unit files."""

import os
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from game.files.miniatures import miniatures
from game.files.reading import BadInput, blame, read_as, read_text
from game.files.storage import CHARACTERS, LONGEST_STEM, home, room_for, typed_files
from game.files.writing import inline, write_whole
from rules.aegis.book import Book, with_miniature
from rules.aegis.carrying import issued
from rules.aegis.creation import spelt
from rules.aegis.marks import unmarked
from rules.aegis.muster import muster
from rules.aegis.sheet import Sheet
from rules.names import match, slug

LINE = 100
"""A longer list is written an entry to a line, and a longer table under a heading."""


def own_paths() -> list[Path]:
    return [path for path in typed_files(CHARACTERS) if path.is_file()]


def own_units(book: Book) -> dict[Path, Sheet | BadInput]:
    """Each is fit to muster, with its names spelt as the book has them, or else is why it isn't.

    One may still break a rule of creation: see `breaches`.
    """
    units: dict[Path, Sheet | BadInput] = {}
    for path in own_paths():
        try:
            sheet = read_draft(book, path)
            with blame(path):
                muster(book, sheet)
            units[path] = with_miniature(book, sheet)
        except BadInput as error:
            units[path] = error
    return units


def read_draft(book: Book, path: Path) -> Sheet:
    """A character or a Frame, whose gear and quirks need not go together. Raises BadInput."""
    sheet = read_as(path, Sheet, "unit")
    if sheet.form is not None or sheet.vehicle is not None:
        raise BadInput(path, "", "only characters and Frames belong in this folder")
    with blame(path):
        muster(book, stripped(sheet))
        if not sheet.platform:
            issued(book, sheet)
        sheet = spelt(book, sheet)
    with blame(path, "miniature"):
        standing = [name for name in miniatures() if not name.endswith("-fallen")]
        return replace(sheet, miniature=sheet.miniature and match("miniature", sheet.miniature, standing))


def stripped(sheet: Sheet) -> Sheet:
    """Without whatever may not go together, or any mark of a battle."""
    bare = replace(unmarked(sheet), gear=())
    return replace(bare, quirks=(), jumps=0) if sheet.platform else replace(bare, packed=())


def free_path(folder: str, name: str, suffix: str = ".toml") -> Path:
    """In one of the player's folders: one that is named for a unit, and that no file has."""
    stem = slug(name)[:LONGEST_STEM].strip("-") or "unit"
    paths = (home() / folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_unit(path: Path, sheet: Sheet) -> None:
    """A file that is there keeps its comments, and the lines that still hold. Raises BadInput."""
    data = msgspec.json.decode(msgspec.json.encode(sheet))
    data = {name: value for name, value in data.items() if value not in ([], {})}
    text = _amended("", data)
    with suppress(BadInput, TOMLKitError, ValueError):
        if tomllib.loads(kept := _amended(read_text(path), data)) == data:
            text = kept
    write_whole(room_for(path), text.encode())


def delete_unit(path: Path) -> None:
    """Raises BadInput."""
    with blame(path):
        path.unlink(missing_ok=True)


def _amended(text: str, data: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    before = document.unwrap()
    for name in before.keys() - data.keys():
        del document[name]
    for name, value in data.items():
        if before.get(name) != value:
            document[name] = _tidy(name, value)
    return tomlkit.dumps(document)


def _tidy(name: str, value: Any) -> Item:
    room = LINE - len(f"{name} = ")
    if isinstance(value, dict):
        line = inline(value)
        return tomlkit.value(line) if len(line) <= room else tomlkit.item(value)
    if isinstance(value, list):
        entries = tomlkit.array()
        entries.extend(value)
        return entries.multiline(len(entries.as_string()) > room)
    item: Item = tomlkit.item(value)
    return item
