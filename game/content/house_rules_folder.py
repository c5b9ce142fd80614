"""This module reads a folder of data files to lay over ours, and refuses whatever a battle couldn't use."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from game.engine.house_rules_protocol import HouseRuleReader
from game.files.player_folder import contents
from game.files.reading import BadInput, Faults, as_bad_input
from game.rulesets import RULESETS
from rules.house_rules import HouseRules
from rules.names import Catalogue


@cache
def readers() -> dict[str, HouseRuleReader]:
    """Return the reader of each data file that a folder may hold, by the name of its table."""
    return {table: each.house_rules for each in RULESETS.values() for table in each.house_rules.tables}


@cache
def _tables_by_file() -> Catalogue[str]:
    return Catalogue("data file", {f"{table}.toml": table for table in readers()})


def read_house_rules(folder: str | Path) -> HouseRules:
    """Return a folder's changes to every game. Raises BadInput."""
    paths = _files(Path(folder))
    tables: dict[str, Any] = {}
    house_rules: HouseRules = ()
    with Faults() as faults:
        for table, path in paths.items():
            with faults.noting(path):
                tables[table] = readers()[table].read(path, table, faults)
        for reader in (each.house_rules for each in RULESETS.values()):
            own = {table: data for table, data in tables.items() if table in reader.tables}
            house_rules += reader.combine(folder, paths, own, faults)
    return house_rules


def check_embedded(path: Path, house_rules: HouseRules) -> None:
    """Check the house rules in a save or a replay, which need only open. Raises BadInput."""
    try:
        for ruleset in RULESETS.values() if house_rules else ():
            ruleset.unit_loader(house_rules)
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise BadInput(path, "rules", f"the rules that it carries can't be read: {error}") from None


def holds_rules(folder: Path) -> bool:
    return any(each.name in _tables_by_file() for each in contents(folder))


def _files(folder: Path) -> dict[str, Path]:
    """Return the path of each data file by its table. Notes and hidden files may lie beside them."""
    with as_bad_input(folder):
        if folder.is_file():
            raise BadInput(folder, "", f"this is a file: give the folder that holds it, '{folder.parent}'")
        found = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    paths = {}
    for path in found:
        if path.name.lower().endswith(".toml.txt"):
            raise BadInput(path, "", f"rename this to {path.stem}")
        if path.suffix.lower() == ".toml":
            with as_bad_input(path):
                table = _tables_by_file()[path.name]
            if table in paths:
                raise BadInput(path, "", f"there is another {table}.toml in this folder")
            paths[table] = path
    if not paths:
        raise BadInput(folder, "", f"this folder has none of the data files: {', '.join(_tables_by_file())}")
    return paths
