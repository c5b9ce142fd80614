"""This module defines what a skirmish asks of a ruleset: its units' prices, and how they are fielded."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from game.engine.scenario import Controller, Crew
from rules.house_rules import HouseRules
from rules.names import Catalogue
from rules.rulebook import Rulebook
from rules.terms import Light

if TYPE_CHECKING:
    from game.grid.pathfinding import Mobility

OWN = "own"
"""The id of one of the player's own units is `own/NAME`."""
PILOTING = "+"
"""The id of a machine with one of the player's own units at its controls is `own/PILOT+MACHINE`."""


class FactionTerms(Protocol):
    """This holds what a force of one kind of unit is called, and what it is usually made of."""

    @property
    def name(self) -> str: ...
    @property
    def band(self) -> str: ...
    @property
    def core(self) -> Sequence[str]: ...
    @property
    def spare(self) -> Sequence[str]: ...


class SkirmishTable(Protocol):
    """This holds a game's numbers for skirmishes."""

    @property
    def budgets(self) -> Sequence[int]: ...
    @property
    def usual_budget(self) -> int: ...
    @property
    def rounds(self) -> int: ...
    @property
    def hold_rounds(self) -> int: ...
    @property
    def break_through_one_in(self) -> int: ...
    @property
    def sight(self) -> Mapping[Light, float]: ...
    @property
    def options(self) -> Mapping[str, str]: ...
    @property
    def crews(self) -> Mapping[str, str]: ...
    @property
    def factions(self) -> Mapping[str, FactionTerms]: ...


class PricedBook(Rulebook, Protocol):
    """This is a rulebook whose units have prices in points."""

    @property
    def units(self) -> Catalogue[Any]: ...
    @property
    def costs(self) -> Mapping[str, int]: ...
    @property
    def skirmish(self) -> SkirmishTable: ...
    @property
    def house_rules(self) -> HouseRules: ...


BookT = TypeVar("BookT", bound=PricedBook)


class Forces(Protocol):
    """This says how one game's units are fielded.

    Each `book` is that game's own, and each `unit` is an id in it.
    """

    usual_faction: str
    """This is the faction that a side has until the player chooses."""
    usual_enemy: str
    """This is the faction that it first faces."""

    def open_book(self, rules: HouseRules) -> PricedBook: ...

    def own_files(self, book: Any) -> Mapping[str, Path]:
        """Return the file of each of the player's own units that can be fielded, by its id."""
        ...

    def with_own_units(self, book: Any) -> Any:
        """Return the book with the player's own units in it, each priced from its figures."""
        ...

    def crew_of(self, book: Any, unit: str) -> tuple[Crew, ...]: ...

    def starts_hidden(self, book: Any, unit: str) -> bool: ...

    def can_fight(self, book: Any, unit: str) -> bool: ...

    def light_modifier(self, book: Any, light: Light) -> int:
        """Return what a light adds to the TN of an attack."""
        ...

    def mobility(self, book: Any, unit: str) -> "Mobility":
        """Return how a unit gets about, without climbing, so that nobody starts on a roof."""
        ...

    def bot_for(self, book: Any, units: Iterable[str]) -> Controller:
        """Return the bot that plays a force when no person does."""
        ...
