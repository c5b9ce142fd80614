"""From a folder to an Overlay."""

from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from game.files.overlays.aetherfall import read_changes
from game.files.overlays.figures import check_figures
from game.files.overlays.places import Fault
from game.files.overlays.references import lend_miniatures, spell_references
from game.files.overlays.sense import check_sense
from game.files.overlays.shapes import TABLES, read_file
from game.files.reading import BadInput, blame
from game.files.rulesets import LIBRARIANS
from rules.aegis.book import open_book
from rules.aetherfall.book import NAME
from rules.names import Catalogue
from rules.overlay import Overlay


def read_overlay(folder: str | Path) -> Overlay:
    """Raises BadInput."""
    paths = _files(Path(folder))
    changes = ((NAME, read_changes(paths.pop(NAME))),) if NAME in paths else ()
    tables = {table: read_file(path, table) for table, path in paths.items()}
    try:
        check_figures(tables)
        draft = open_book(overlay=_as_text(tables))
        spell_references(tables, draft)
        lend_miniatures(tables, draft)
        overlay = _as_text(tables)
        check_sense(open_book(overlay=overlay), tables)
    except Fault as fault:
        table = fault.place.table
        ours = f"{folder}: with these files, our {table}.toml no longer holds"
        raise BadInput(paths.get(table, ours), str(fault.place), fault.cause) from None
    return (*overlay, *changes)


def check_embedded(path: Path, overlay: Overlay) -> None:
    """For the overlay in a save or a replay, which need only open. Raises BadInput."""
    try:
        for librarian in LIBRARIANS.values() if overlay else ():
            librarian(overlay)
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise BadInput(path, "rules", f"the rules that it carries can't be read: {error}") from None


def _files(folder: Path) -> dict[str, Path]:
    """Notes and hidden files may lie beside them."""
    with blame(folder):
        if folder.is_file():
            raise BadInput(folder, "", f"this is a file: give the folder that holds it, '{folder.parent}'")
        found = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    names, paths = Catalogue("data file", {f"{table}.toml": table for table in (*TABLES, NAME)}), {}
    for path in found:
        if path.name.lower().endswith(".toml.txt"):
            raise BadInput(path, "", f"rename this to {path.stem}")
        if path.suffix.lower() == ".toml":
            with blame(path):
                table = names[path.name]
            if table in paths:
                raise BadInput(path, "", f"there is another {table}.toml in this folder")
            paths[table] = path
    if not paths:
        raise BadInput(folder, "", f"this folder has none of the data files: {', '.join(names)}")
    return paths


def _as_text(tables: dict[str, dict[str, Any]]) -> Overlay:
    return tuple((table, tomlkit.dumps(tables[table])) for table in sorted(tables))
