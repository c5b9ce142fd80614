"""The seam between files and a tabletop game."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from game.battle.scenario import RulesetName
from game.files.aegis import AegisLibrarian
from game.files.aetherfall import AetherLibrarian
from game.files.lookup import exact_spelling, find
from game.files.reading import BadInput, blame, read_toml
from game.files.units import Librarian
from rules.names import Catalogue, RuleError, key, match
from rules.options import catalogue, spelt
from rules.overlay import Overlay

LIBRARIANS: dict[RulesetName, type[Librarian]] = {
    RulesetName.AEGIS: AegisLibrarian,
    RulesetName.AETHERFALL: AetherLibrarian,
}
OPTIONS = catalogue(*(option for each in LIBRARIANS.values() for option in each.OPTIONS.values()))
USUAL = RulesetName.AEGIS


def options_for(ruleset: RulesetName, choices: Mapping[str, object]) -> dict[str, str]:
    """In their proper spelling. Raises RuleError."""
    chosen, own = spelt(choices, OPTIONS), LIBRARIANS[ruleset]
    for name in chosen.keys() - own.OPTIONS.keys():
        raise RuleError(f"'{name}' is not an option of {own.TITLE}")
    return chosen


@lru_cache(4)
def unit_ids(rules: Overlay = ()) -> Catalogue[RulesetName]:
    return Catalogue("unit", {id: name for name, each in LIBRARIANS.items() for id in each(rules).book.units})


def ruleset_of(unit: str, rules: Overlay = ()) -> RulesetName:
    """Of a ready-made unit or a unit file. Raises BadInput or RuleError."""
    ids = unit_ids(rules)
    if isinstance(path := find(unit, ["unit"], ids), str):
        return ids[path]
    data = {key(name): value for name, value in read_toml(path).items()}
    if "ruleset" not in data and "stats" in data:
        raise BadInput(path, "stats", 'a unit with these needs the line ruleset = "aetherfall"')
    with blame(path, "ruleset"):
        return RulesetName(
            match("ruleset", str(data.get("ruleset", USUAL)), [each.value for each in RulesetName])
        )


def find_unit(ruleset: RulesetName, unit: str, rules: Overlay = (), named_in: Path | None = None) -> str:
    """Return the exact spelling of a unit, which must be of this game. Raises BadInput or RuleError."""
    found = find(unit, ["unit"], unit_ids(rules), named_in)
    native = isinstance(found, str) and found in LIBRARIANS[ruleset](rules).book.units
    if not native and (its := ruleset_of(exact_spelling(found), rules)) is not ruleset:
        raise RuleError(f"'{unit}' is a unit of {LIBRARIANS[its].TITLE}, not of {LIBRARIANS[ruleset].TITLE}")
    return exact_spelling(found)
