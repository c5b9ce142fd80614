"""This module defines what printing asks of each game."""

from collections.abc import Mapping, Sequence
from typing import Any

from game.engine.scenario import Force, Setup
from game.printing.pages import Pages
from game.printing.roster import RosterEntry
from game.printing.sections import Section
from rules.house_rules import HouseRules
from rules.rulebook import Rulebook


class Printer:
    book: Rulebook

    def __init__(self, options: Mapping[str, str], rules: HouseRules) -> None:
        raise NotImplementedError

    def add_record(self, pages: Pages, listing: Any) -> None:
        raise NotImplementedError

    def add_records(self, pages: Pages, setup: Setup, roster: Sequence[RosterEntry], readers: str) -> None:
        raise NotImplementedError

    def terms(self, setup: Setup) -> list[tuple[str, str]]:
        """Return the named conditions that a scenario is played under, besides its rounds."""
        raise NotImplementedError

    def hazards(self, setup: Setup, width: float) -> Section:
        return Section("Hazards", ())

    def territory_radius(self, setup: Setup, force: Force) -> float:
        """Return the radius of the ground that a unit never leaves, or 0 if it has none."""
        return 0
