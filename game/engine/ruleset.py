"""The protocol that a tabletop game implements, through which the rest of the program reaches it.

This module loads neither the board nor numba, so that reading a scenario stays quick.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from game.engine.scenario import Controller, RulesetName
from game.engine.unit_loader import UnitLoader
from rules.names import Catalogue
from rules.options import Option

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot
    from game.engine.context import BattleContext, System
    from game.engine.view import RulesetQueries


class BattleRules(NamedTuple):
    """What a `Battle` needs of a game."""

    context: "type[BattleContext[Any]]"
    systems: "tuple[type[System[Any]], ...]"
    """They run in this order."""
    queries: "RulesetQueries"


class StoredTypes(NamedTuple):
    """The types that fill the type parameters of the engine's structs when a game's files are decoded."""

    listing: Any
    """A unit as its file describes it."""
    command: Any
    """The union of its commands."""
    event: Any
    """The union of its events."""
    entity: Any
    """Its subclass of `Entity`."""
    offer: Any = None
    """Its subclass of `Offer`, if it makes any."""
    unit_state: Any = None
    """What its bots remember of each enemy, if anything."""


class Ruleset(Protocol):
    """One tabletop game. Each property imports its part of the game when it is first read."""

    name: RulesetName
    """What files call it."""
    title: str
    options: Catalogue[Option]
    unit_loader: type[UnitLoader]

    @property
    def battle(self) -> BattleRules: ...

    @property
    def stored_types(self) -> StoredTypes: ...

    @property
    def bots(self) -> "Mapping[Controller, type[Bot[Any]]]":
        """The bot that plays for each controller but a person."""
        ...
