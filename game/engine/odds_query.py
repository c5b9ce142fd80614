"""This module defines what is asked about one attack, and what is answered, in either game."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from game.files.reading import as_bad_input
from rules.house_rules import HouseRules
from rules.names import Catalogue

E = TypeVar("E", bound=StrEnum)
DEFAULT_RANGE = 20


class OddsQuery(NamedTuple):
    attacker: str
    target: str
    weapon: str
    metres: float
    cover: str
    mode: str
    aim: str | None
    crew: str | None
    balance: int
    options: Mapping[str, str]
    rules: HouseRules
    prefix: str = ""
    """This goes before an argument's name in an error."""

    def choice(self, argument: str, typed: str, choices: Iterable[E]) -> E:
        """Return the choice that was typed for an argument. Raises BadInput."""
        with as_bad_input(self.prefix + argument):
            return Catalogue("value", {each.value: each for each in choices})[typed]


class Odds(NamedTuple):
    hit: float
    drop: float
    damage: float
    """This is the mean damage, net of armour, with a miss counted as 0."""


class OddsReport(NamedTuple):
    headings: tuple[str, str]
    working: list[tuple[str, str]]
    chances: Odds
    figures: Mapping[str, object]
    """These are printed by `odds --json`, beside the chances."""
