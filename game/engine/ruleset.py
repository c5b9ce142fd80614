"""This module defines the protocol through which the rest of the program reaches a tabletop game.

It loads neither the board nor numba, so that reading a scenario stays quick.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from game.engine.forces_protocol import Forces
from game.engine.house_rules_protocol import HouseRuleReader
from game.engine.odds_query import OddsQuery, OddsReport
from game.engine.scenario import Controller, RulesetName
from game.engine.unit_loader import UnitLoader
from rules.house_rules import HouseRules
from rules.names import Catalogue
from rules.options import Option

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot
    from game.engine.context import BattleContext
    from game.engine.damage_record import DamageRecorder
    from game.engine.system import System
    from game.engine.view import RulesetQueries
    from game.grid.line_of_sight import SightLine
    from game.grid.pathfinding import Mobility

Row = dict[str, object]


class ListedTable(Enum):
    """This holds the tables of a rulebook that `ashaegis list` shows."""

    GEAR = auto()
    SKILLS = auto()
    TALENTS = auto()


class TapeMeasure(NamedTuple):
    """This holds what `ashaegis measure` needs of a game."""

    on_foot: "Mobility"
    cover: "Mapping[SightLine, str]"
    """This is the cover that each kind of line gives. A line that is left out gives no sight."""


class BattleRules(NamedTuple):
    """This holds what a `Battle` needs of a game."""

    context: "type[BattleContext]"
    systems: "tuple[type[System[Any]], ...]"
    """They run in this order."""
    queries: "RulesetQueries"


class StoredTypes(NamedTuple):
    """These types fill the type parameters of the engine's structs when a game's files are
    decoded.
    """

    listing: Any
    """This is a unit as its file describes it."""
    command: Any
    """This is the union of its commands."""
    event: Any
    """This is the union of its events."""
    entity: Any
    """This is its subclass of `Entity`."""
    offer: Any = None
    """This is its subclass of `Offer`, if it makes any."""
    unit_state: Any = None
    """This is what its bots remember of each enemy, if anything."""


class Ruleset(Protocol):
    """This is one tabletop game.

    Each method and property imports its part of the game when it is first used.
    """

    name: RulesetName
    """This is what files call it."""
    title: str
    options: Catalogue[Option]
    unit_loader: type[UnitLoader]

    @property
    def battle(self) -> BattleRules: ...

    @property
    def stored_types(self) -> StoredTypes: ...

    @property
    def bots(self) -> "Mapping[Controller, type[Bot[Any]]]":
        """Return the bot that plays for each controller but a person."""
        ...

    @property
    def house_rules(self) -> HouseRuleReader: ...

    @property
    def forces(self) -> Forces | None:
        """Return its prices and how its units are fielded, or None if it has no skirmishes."""
        ...

    def attack_odds(self, query: OddsQuery) -> OddsReport:
        """Return the odds of one attack between two of its units. Raises BadInput or RuleError."""
        ...

    def damage_recorder(self, rules: HouseRules) -> "DamageRecorder":
        """Return a recorder for the history of one battle."""
        ...

    def table_rows(self, table: ListedTable, rules: HouseRules) -> list[Row]:
        """Return the rows that it lists of one of its tables. By default it lists none."""
        return []

    def tape_measure(self, rules: HouseRules) -> TapeMeasure | None:
        """Return how it measures a bare map. By default it doesn't."""
        return None
