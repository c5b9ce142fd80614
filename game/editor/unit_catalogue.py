"""The catalogue holds the units that a scenario could field, by the names that it would give them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.scenario_text import plainest_name
from game.engine.scenario import RulesetName
from game.files.player_folder import CHARACTERS, is_file, toml_files
from game.files.reading import BadInput, as_bad_input
from game.rulesets import RULESETS, find_unit, unit_ids
from rules.house_rules import HouseRules
from rules.rulebook import UnitDefinition


class UnitOffer(NamedTuple):
    unit: str
    listing: UnitDefinition
    own: bool


class UnitCatalogue:
    def __init__(self, ruleset: RulesetName, rules: HouseRules, named_in: Path) -> None:
        self.loader = RULESETS[ruleset].unit_loader(rules)
        self._ruleset, self._rules, self._named_in = ruleset, rules, named_in
        self._listings: dict[str, UnitDefinition | None] = {}

    def listing(self, unit: str) -> UnitDefinition | None:
        """Return what a name means, or None if it means no unit of this game."""
        if unit not in self._listings:
            self._listings[unit] = None
            with suppress(BadInput), as_bad_input(self._named_in):
                found = find_unit(self._ruleset, unit, self._rules, self._named_in)
                self._listings[unit] = self.loader.load(found)
        return self._listings[unit]

    def name_of(self, unit: str) -> str:
        return listing.name if (listing := self.listing(unit)) else unit

    def offers(self) -> list[UnitOffer]:
        """Return the player's own units, and then the ready-made ones."""
        things: list[Path | str] = [*filter(is_file, toml_files(CHARACTERS)), *self.loader.book.units]
        named = (
            (plainest_name(each, "unit", unit_ids(self._rules), self._named_in), each) for each in things
        )
        return [
            UnitOffer(unit, listing, isinstance(thing, Path))
            for unit, thing in named
            if (listing := self.listing(unit))
        ]
