"""This module defines the questions that stop a command until a side gives an Answer."""

from typing import Generic

from msgspec import Struct
from typing_extensions import TypeVar

from game.engine.commands import CommandT

DECLINE, ACCEPT = 0, 1


class Offer(Struct, frozen=True):
    """This is something that a unit may take, by answering ACCEPT. A game's subclass gives its terms."""

    unit: int

    @property
    def advisable(self) -> bool:
        """Say whether a bot takes it."""
        return False


OfferT = TypeVar("OfferT", bound=Offer, default=Offer, covariant=True)


class DilemmaChoice(Struct, frozen=True):
    choice: int
    label: str
    detail: str
    price: str = ""
    risk: float = 0
    """This is the chance of a backlash."""
    warning: str = ""


class Dilemma(Struct, Generic[CommandT], frozen=True):
    """This says what a unit may do about an action that it has begun."""

    unit: int
    action: CommandT
    ways: tuple[DilemmaChoice, ...]
    usual: int
    """This is the choice that is made for a side that leaves it to the game."""


class Decision(Struct, Generic[CommandT, OfferT], frozen=True):
    """This is a question that stops a command until `side` gives an Answer."""

    side: str
    prompt: str
    choices: tuple[int, ...]
    offer: OfferT | None = None
    roller: int | None = None
    """This is the unit whose die is asked for."""
    dilemma: Dilemma[CommandT] | None = None
    purpose: str = ""
    """This says what a die is for. The dice of one roll share it, a d100's tens and units among them."""

    @property
    def about(self) -> int | None:
        """Return the unit that it concerns."""
        matter = self.offer or self.dilemma
        return matter.unit if matter else self.roller
