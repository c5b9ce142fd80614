"""This module defines the base class of every bot, and what a bot remembers."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Generic, Self

from msgspec import Struct, field
from msgspec.structs import astuple
from typing_extensions import TypeVar

from game.engine.bots.deployment import deploy
from game.engine.bots.personality import DEFAULT_PERSONALITY, personalities
from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Answer, Command, CommandT
from game.engine.decisions import ACCEPT, DECLINE, Dilemma
from game.engine.match_config import Difficulty
from game.engine.view import View
from rules.dice import SeededDice

T = TypeVar("T")
V = TypeVar("V", bound=View, default=View, contravariant=True)
StateT = TypeVar("StateT", default=Any)


class Intent(Struct, Generic[CommandT], frozen=True):
    """This is what a unit meant to do after a move, so that it thinks again only if it learns more."""

    unit: int
    round: int
    to: tuple[int, int]
    known: frozenset[int]
    then: tuple[CommandT, ...]


class Memory(Struct, Generic[CommandT, StateT]):
    """This is all that a bot carries from one command to the next. Saves store it by its fields' names."""

    dice: SeededDice
    places_searched: int = 0
    wandering_to: tuple[int, int] | None = field(default=None, name="wander")
    struck_in_round: dict[int, int] = {}
    lured: list[int] = []
    """These units have been to a lure, and feel its pull no more."""
    led_to_exits: list[tuple[int, tuple[int, int]]] = []
    """Each of these units has been to the lure that a director laid at that cell."""
    driven_off: tuple[int, int] | None = None
    """This is the round and the unit of the last turn that began under suppressing fire."""
    left: dict[int, tuple[int, tuple[int, int]]] = {}
    """Each unit made its last move, if that led to no attack, in this round and from this cell."""
    placed: list[int] = []
    last_seen: dict[int, StateT] = field(default_factory=dict, name="cards")
    """This holds each enemy's state as it was last seen."""
    intent: Intent[CommandT] | None = None
    last_search: tuple[int, int] | None = field(default=None, name="searched")
    """This is the round and the unit of the last Search."""


def first_legal(view: View, *commands: Command) -> Command | None:
    return next((command for command in commands if not view.objection(command)), None)


class Bot(Generic[V]):
    def __init__(
        self,
        memory: Memory,
        difficulty: Difficulty = Difficulty.NORMAL,
        personality: str = DEFAULT_PERSONALITY,
    ) -> None:
        """Raise UnknownName if there is no such personality."""
        self.memory = memory
        self.difficulty = difficulty
        self.personality = personalities()[personality]
        self.reasoning: Reasoning | None = None
        """This explains its last command, if it weighed that against others."""

    def independent_copy(self) -> Self:
        """Return a bot that will decide as this one would, leaving this one's memory as it is."""
        twin = copy(self)
        twin.memory = Memory(*map(copy, astuple(self.memory)))
        return twin

    def decide(self, view: V) -> Command:
        """Return a legal command, for a view whose side the battle is waiting for."""
        if view.deploying:
            return deploy(view, self.memory.placed, self.memory.dice)
        if view.decision is None:
            return self.act(view)
        if view.decision.dilemma:
            return Answer(self.resolve_dilemma(view, view.decision.dilemma))
        if view.decision.offer:
            return Answer(ACCEPT if view.decision.offer.advisable else DECLINE)
        return Answer()

    def resolve_dilemma(self, view: V, dilemma: Dilemma) -> int:
        return dilemma.usual

    def act(self, view: V) -> Command:
        """Return the command for the unit whose turn it is."""
        raise NotImplementedError

    def pick(self, options: Sequence[T]) -> T:
        """Choose one at random, with the bot's own seeded dice."""
        return options[self.memory.dice.roll(len(options)) - 1]
