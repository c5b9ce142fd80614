"""The seam between files and a tabletop game."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from game.aegis.loading import AegisUnitLoader
from game.aetherfall.loading import AetherfallUnitLoader
from game.engine.scenario import RulesetName
from game.engine.unit_loader import UnitLoader
from game.files.lookup import exact_spelling, find
from game.files.reading import BadInput, blame, read_toml
from rules.house_rules import HouseRules
from rules.names import Catalogue, RuleError, key, match
from rules.options import catalogue, spelt

UNIT_LOADERS: dict[RulesetName, type[UnitLoader]] = {
    RulesetName.AEGIS: AegisUnitLoader,
    RulesetName.AETHERFALL: AetherfallUnitLoader,
}
OPTIONS = catalogue(*(option for each in UNIT_LOADERS.values() for option in each.OPTIONS.values()))
DEFAULT_RULESET = RulesetName.AEGIS


def options_for(ruleset: RulesetName, choices: Mapping[str, object]) -> dict[str, str]:
    """In their proper spelling. Raises RuleError."""
    chosen, own = spelt(choices, OPTIONS), UNIT_LOADERS[ruleset]
    for name in chosen.keys() - own.OPTIONS.keys():
        raise RuleError(f"'{name}' is not an option of {own.TITLE}")
    return chosen


@lru_cache(4)
def unit_ids(rules: HouseRules = ()) -> Catalogue[RulesetName]:
    return Catalogue(
        "unit", {id: name for name, each in UNIT_LOADERS.items() for id in each(rules).book.units}
    )


def ruleset_of(unit: str, rules: HouseRules = ()) -> RulesetName:
    """Of a ready-made unit or a unit file. Raises BadInput or RuleError."""
    ids = unit_ids(rules)
    if isinstance(path := find(unit, ["unit"], ids), str):
        return ids[path]
    data = {key(name): value for name, value in read_toml(path).items()}
    if "ruleset" not in data and "stats" in data:
        raise BadInput(path, "stats", 'a unit with these needs the line ruleset = "aetherfall"')
    with blame(path, "ruleset"):
        return RulesetName(
            match("ruleset", str(data.get("ruleset", DEFAULT_RULESET)), [each.value for each in RulesetName])
        )


def find_unit(ruleset: RulesetName, unit: str, rules: HouseRules = (), named_in: Path | None = None) -> str:
    """Return the exact spelling of a unit, which must be of this game. Raises BadInput or RuleError."""
    found = find(unit, ["unit"], unit_ids(rules), named_in)
    native = isinstance(found, str) and found in UNIT_LOADERS[ruleset](rules).book.units
    if not native and (its := ruleset_of(exact_spelling(found), rules)) is not ruleset:
        raise RuleError(
            f"'{unit}' is a unit of {UNIT_LOADERS[its].TITLE}, not of {UNIT_LOADERS[ruleset].TITLE}"
        )
    return exact_spelling(found)
