"""`aetherfall.toml`, which holds all of a table's changes to that game."""

from pathlib import Path
from typing import Any

import tomlkit

from game.files.miniatures import miniatures
from game.files.reading import BadInput, blame, convert, read_toml, respell
from rules.aetherfall.book import NAME, Tables, open_book, read_tables
from rules.aetherfall.muster import muster
from rules.names import key


def read_changes(path: Path) -> str:
    """As TOML, spelt as ours is. Raises BadInput."""
    theirs, ours = respell(path, "", read_toml(path), Tables), read_tables({})
    for table, rows in theirs.items():
        if not (
            isinstance(rows, dict)
            and (table == "core" or all(isinstance(row, dict) for row in rows.values()))
        ):
            raise BadInput(path, table, "expected a table of tables")
        spellings: dict[str, Any] = {key(name): name for name in ours[table]}
        theirs[table] = {spellings.get(key(name), name): row for name, row in rows.items()}
    convert(path, read_tables(theirs), Tables)
    text = tomlkit.dumps(theirs)
    book = open_book(overlay=((NAME, text),))
    for id, profile in book.units.items():
        with blame(path, f"units.{id}"):
            muster(book, profile)
        if book.likeness(profile)[0] not in miniatures():
            raise BadInput(path, f"units.{id}.miniature", f"the miniatures are {', '.join(miniatures())}")
    return text
