"""This module reads `aetherfall.toml`, which holds all of a table's changes to that game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from game.engine.house_rules_protocol import HouseRuleReader, without_new_mark
from game.files.converting import convert, respell
from game.files.miniature_names import miniatures
from game.files.reading import BadInput, Faults, read_toml
from rules.aetherfall.book import NAME, Tables, open_book, read_tables
from rules.aetherfall.muster import build_figure
from rules.house_rules import HouseRules
from rules.names import Catalogue, name_key


class AetherfallHouseRuleReader(HouseRuleReader):
    tables = (NAME,)

    def read(self, path: Path, table: str, faults: Faults) -> str:
        return _read_changes(path)

    def combine(
        self, folder: str | Path, paths: Mapping[str, Path], contents: dict[str, Any], faults: Faults
    ) -> HouseRules:
        return tuple(contents.items())


def _read_changes(path: Path) -> str:
    """Return the file as TOML that is spelt as ours is. Raises BadInput."""
    ours = read_tables({})
    with Faults() as faults:
        theirs = respell(path, "", _with_our_headings(path, read_toml(path), ours), Tables, faults)
        convert(path, read_tables(theirs), Tables)
    text = tomlkit.dumps(theirs)
    book = open_book(house_rules=((NAME, text),))
    with Faults() as faults:
        for id, profile in book.units.items():
            with faults.noting(path, f"units.{id}"):
                build_figure(book, profile)
            if book.miniature_and_scale(profile)[0] not in miniatures():
                cause = f"the miniatures are {', '.join(miniatures())}"
                faults.add(BadInput(path, f"units.{id}.miniature", cause))
    return text


def _with_our_headings(path: Path, theirs: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    """Return their tables, with each row that changes one of ours under our heading. Raises BadInput."""
    tables = dict(theirs)
    with Faults() as faults:
        for typed, rows in theirs.items():
            if (table := name_key(typed)) not in ours or (table == "core" and isinstance(rows, dict)):
                continue
            if not (isinstance(rows, dict) and all(isinstance(row, dict) for row in rows.values())):
                raise BadInput(path, table, "expected a table of tables")
            titles = {row["name"]: name for name, row in ours[table].items()}
            known, tables[typed] = Catalogue("row", titles | {name: name for name in ours[table]}), {}
            for heading, row in rows.items():
                with faults.noting(path, place := f"{table}.{heading}"):
                    name = known.get(heading, heading)
                    if name_key(name) in map(name_key, tables[typed]):
                        raise BadInput(path, table, f"'{name}' is given twice")
                    tables[typed][name] = without_new_mark(path, place, heading, row, known)
    return tables
