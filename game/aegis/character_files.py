"""This module reads and writes the player's own characters and Frames, as unit files."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.converting import convert, read_as
from game.files.in_place_edits import amended, as_data, read_if_there
from game.files.miniature_names import miniatures
from game.files.player_folder import CHARACTERS, is_file, toml_files
from game.files.reading import BadInput, as_bad_input, read_toml
from game.files.writing import ChangedOnDisk, TrackedFile, locked
from rules.aegis.book import Book, open_book, with_miniature
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression.creation import with_canonical_names
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.carrying import worn_and_packed
from rules.house_rules import HouseRules
from rules.names import known_spelling, name_key


def own_paths() -> list[Path]:
    return [path for path in toml_files(CHARACTERS) if is_file(path)]


def own_units(book: Book) -> dict[Path, Sheet | BadInput]:
    """Return the player's own units by path.

    Each is fit to muster, with its names spelt as the book has them, or else is why it isn't.

    One may still break a rule of creation: see `breaches`.
    """
    units: dict[Path, Sheet | BadInput] = {}
    for path in own_paths():
        try:
            sheet = read_draft(book, path)
            with as_bad_input(path):
                build_combatant(book, sheet)
            units[path] = with_miniature(book, sheet)
        except BadInput as error:
            units[path] = error
    return units


def is_editable(path: Path) -> bool:
    """Tell whether an Ash & Aegis unit is a character or a Frame. Raises BadInput."""
    return read_as(path, Sheet, "unit").kind in ("character", "frame")


def read_draft(book: Book, path: Path) -> Sheet:
    """Read a character or a Frame, whose gear and quirks need not go together. Raises BadInput."""
    sheet = read_as(path, Sheet, "unit")
    if sheet.form is not None or sheet.vehicle is not None:
        raise BadInput(path, "", "only characters and Frames can be edited or recruited")
    with as_bad_input(path):
        build_combatant(book, without_gear_or_effects(sheet))
        if not sheet.platform:
            worn_and_packed(book, sheet)
        sheet = with_canonical_names(book, sheet)
    with as_bad_input(path, "miniature"):
        standing = [name for name in miniatures() if not name.endswith("-fallen")]
        return replace(
            sheet, miniature=sheet.miniature and known_spelling("miniature", sheet.miniature, standing)
        )


def without_gear_or_effects(sheet: Sheet) -> Sheet:
    """Return a sheet without whatever may not go together, or any mark of a battle."""
    bare = replace(without_lasting_effects(sheet), gear=())
    return replace(bare, quirks=(), jumps=0) if sheet.platform else replace(bare, packed=())


def write_unit(path: Path, sheet: Sheet, opened: Sheet | None = None, rules: HouseRules = ()) -> Sheet:
    """Store a sheet, and return it as stored. In a file that is there, only what differs is changed.

    `opened` is the sheet that the file held when editing began. What has been changed in the file since
    is kept. Raises ChangedOnDisk if that can't be done, or another BadInput, and leaves the file as it was.
    """
    book = open_book(house_rules=rules)
    with locked():
        file, before, after = TrackedFile(path), {}, as_data(sheet)
        if old := read_if_there(path):
            try:
                before = as_data(read_draft(book, path))
            except BadInput:
                raise ChangedOnDisk(path) from None
            if opened and before != as_data(opened):
                after = _merged(path, as_data(opened), after, before)
                sheet = convert(path, after, Sheet)
            _split_talents_as_in_file(book, read_toml(path), before, after)
        file.write(amended(path, old, before, after))
    return sheet


def _merged(path: Path, base: Any, ours: Any, theirs: Any) -> Any:
    """Return a value with both sets of changes. None is a value left out. Raises ChangedOnDisk."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if not all(isinstance(each, dict | None) for each in (base, ours, theirs)):
        raise ChangedOnDisk(path)
    base, ours, theirs = base or {}, ours or {}, theirs or {}
    both = {name: _merged(path, base.get(name), ours.get(name), theirs.get(name)) for name in theirs | ours}
    return {name: value for name, value in both.items() if value is not None}


def _split_talents_as_in_file(
    book: Book, typed: dict[str, Any], before: dict[str, Any], after: dict[str, Any]
) -> None:
    """Part the talents into the lists that the file has: a sheet has one, and a file may add `traits`."""
    lists = {
        name_key(name): value for name, value in typed.items() if name_key(name) in ("talents", "traits")
    }
    had = {name: [book.talents[each].name for each in names] for name, names in lists.items()}
    wanted = after.pop("talents", [])
    before.pop("talents", None)
    before |= had
    after |= {name: [each for each in names if each in wanted] for name, names in had.items()}
    for talent in wanted:
        if not any(talent in names for names in had.values()):
            name = "traits" if "traits" in had and book.talents[talent].trait else "talents"
            after.setdefault(name, []).append(talent)
