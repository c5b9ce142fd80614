"""From a folder to an Overlay."""

from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from game.content.house_rules.aetherfall import read_changes
from game.content.house_rules.consistency import check_sense
from game.content.house_rules.key_paths import Findings
from game.content.house_rules.ranges import check_figures
from game.content.house_rules.references import lend_miniatures, spell_references
from game.content.house_rules.schema import TABLES, read_file
from game.files.player_folder import contents
from game.files.reading import BadInput, Faults, blame, read_toml
from game.rulesets import RULESETS
from rules.aegis.book import open_book
from rules.aetherfall.book import NAME
from rules.house_rules import HouseRules
from rules.names import Catalogue, key

FILES = Catalogue("data file", {f"{table}.toml": table for table in (*TABLES, NAME)})


def read_house_rules(folder: str | Path) -> HouseRules:
    """Raises BadInput."""
    paths = _files(Path(folder))
    changes: HouseRules = ()
    tables = {}
    with Faults() as faults:
        for table, path in paths.items():
            with faults.noting(path):
                if table == NAME:
                    changes = ((NAME, read_changes(path)),)
                else:
                    tables[table] = read_file(path, table, faults)
        headings = (name for table, path in paths.items() if table in tables for name in read_toml(path))
        for place, cause in _faults_between(tables, set(map(key, headings)), bool(faults.found)):
            ours = f"{folder}: with these files, our {place.table}.toml no longer holds"
            faults.add(BadInput(paths.get(place.table, ours), str(place), cause))
    return (*_as_text(tables), *changes)


def _faults_between(tables: dict[str, dict[str, Any]], headings: set[str], incomplete: bool) -> Findings:
    """Check the tables as a whole, and spell their references properly in place.

    `headings` has the key of every row that was typed, whether or not it could be read.
    """
    draft = open_book(house_rules=_as_text(tables))
    found = [*check_figures(tables), *spell_references(tables, draft, headings if incomplete else set())]
    if found or incomplete:
        return iter(found)
    lend_miniatures(tables, draft)
    return check_sense(open_book(house_rules=_as_text(tables)), tables)


def check_embedded(path: Path, house_rules: HouseRules) -> None:
    """For the overlay in a save or a replay, which need only open. Raises BadInput."""
    try:
        for ruleset in RULESETS.values() if house_rules else ():
            ruleset.unit_loader(house_rules)
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise BadInput(path, "rules", f"the rules that it carries can't be read: {error}") from None


def holds_rules(folder: Path) -> bool:
    return any(each.name in FILES for each in contents(folder))


def _files(folder: Path) -> dict[str, Path]:
    """Notes and hidden files may lie beside them."""
    with blame(folder):
        if folder.is_file():
            raise BadInput(folder, "", f"this is a file: give the folder that holds it, '{folder.parent}'")
        found = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    paths = {}
    for path in found:
        if path.name.lower().endswith(".toml.txt"):
            raise BadInput(path, "", f"rename this to {path.stem}")
        if path.suffix.lower() == ".toml":
            with blame(path):
                table = FILES[path.name]
            if table in paths:
                raise BadInput(path, "", f"there is another {table}.toml in this folder")
            paths[table] = path
    if not paths:
        raise BadInput(folder, "", f"this folder has none of the data files: {', '.join(FILES)}")
    return paths


def _as_text(tables: dict[str, dict[str, Any]]) -> HouseRules:
    return tuple((table, tomlkit.dumps(tables[table])) for table in sorted(tables))
