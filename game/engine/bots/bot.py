"""What all bots share."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Generic, Self

from msgspec import Struct
from msgspec.structs import astuple
from typing_extensions import TypeVar

from game.engine.bots.deployment import deploy
from game.engine.bots.personality import USUAL, personalities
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
    """What a unit meant to do on getting somewhere, so that it doesn't think again unless it learns more."""

    unit: int
    round: int
    to: tuple[int, int]
    known: frozenset[int]
    then: tuple[CommandT, ...]


class Memory(Struct, Generic[CommandT, StateT]):
    """All that a bot carries from one command to the next."""

    dice: SeededDice
    places_searched: int = 0
    wander: tuple[int, int] | None = None
    struck_in_round: dict[int, int] = {}
    lured: list[int] = []
    """The units that have been to a lure, and feel its pull no more."""
    placed: list[int] = []
    cards: dict[int, StateT] = {}
    """Each enemy as it was last seen."""
    intent: Intent[CommandT] | None = None
    searched: tuple[int, int] | None = None
    """The round and the unit of the last Search."""


def first_legal(view: View, *commands: Command) -> Command | None:
    return next((command for command in commands if not view.objection(command)), None)


class Bot(Generic[V]):
    def __init__(
        self, memory: Memory, difficulty: Difficulty = Difficulty.NORMAL, personality: str = USUAL
    ) -> None:
        """Raises UnknownName."""
        self.memory = memory
        self.difficulty = difficulty
        self.nature = personalities()[personality]
        self.reasoning: Reasoning | None = None
        """Behind its last command, if it weighed that."""

    def understudy(self) -> Self:
        """A bot that will decide as this one would, leaving this one's memory as it is."""
        twin = copy(self)
        twin.memory = Memory(*map(copy, astuple(self.memory)))
        return twin

    def decide(self, view: V) -> Command:
        """A legal command, for a view whose side the battle is waiting for."""
        if view.deploying:
            return deploy(view, self.memory.placed, self.memory.dice)
        if view.decision is None:
            return self.act(view)
        if view.decision.dilemma:
            return Answer(self.settle(view, view.decision.dilemma))
        if view.decision.offer:
            return Answer(ACCEPT if view.decision.offer.advisable else DECLINE)
        return Answer()

    def settle(self, view: V, dilemma: Dilemma) -> int:
        return dilemma.usual

    def act(self, view: V) -> Command:
        raise NotImplementedError

    def pick(self, options: Sequence[T]) -> T:
        return options[self.memory.dice.roll(len(options)) - 1]
