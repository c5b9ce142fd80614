"""This module reads the Ash & Aegis files of a folder of house rules, and checks them against each other."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from game.aegis.house_rules.consistency import check_consistency
from game.aegis.house_rules.key_paths import Findings
from game.aegis.house_rules.ranges import check_ranges
from game.aegis.house_rules.references import fill_in_miniatures, spell_references
from game.aegis.house_rules.schema import TABLES, read_file
from game.engine.house_rules_protocol import HouseRuleReader
from game.files.reading import BadInput, Faults, read_toml
from rules.aegis.book import open_book
from rules.house_rules import HouseRules
from rules.names import name_key


class AegisHouseRuleReader(HouseRuleReader):
    tables = TABLES

    def read(self, path: Path, table: str, faults: Faults) -> dict[str, Any]:
        return read_file(path, table, faults)

    def combine(
        self, folder: str | Path, paths: Mapping[str, Path], contents: dict[str, Any], faults: Faults
    ) -> HouseRules:
        headings = {name_key(name) for table in contents for name in read_toml(paths[table])}
        for place, cause in _faults_between(contents, headings, bool(faults.found)):
            ours = f"{folder}: with these files, our {place.table}.toml no longer holds"
            faults.add(BadInput(paths.get(place.table, ours), str(place), cause))
        return _as_text(contents)


def _faults_between(tables: dict[str, dict[str, Any]], headings: set[str], incomplete: bool) -> Findings:
    """Check the tables as a whole, and spell their references properly in place.

    `headings` has the key of every row that was typed, whether or not it could be read.
    """
    draft = open_book(house_rules=_as_text(tables))
    found = [*check_ranges(tables), *spell_references(tables, draft, headings if incomplete else set())]
    if found or incomplete:
        return iter(found)
    fill_in_miniatures(tables, draft)
    return check_consistency(open_book(house_rules=_as_text(tables)), tables)


def _as_text(tables: dict[str, dict[str, Any]]) -> HouseRules:
    return tuple((table, tomlkit.dumps(tables[table])) for table in sorted(tables))
