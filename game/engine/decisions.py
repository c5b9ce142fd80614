"""The questions that stop a command until a side gives an Answer."""

from msgspec import Struct

from game.engine.commands import Command
from rules.aegis.terms import Spike


class OverclockOffer(Struct, frozen=True):
    """An Overclock that a pilot may take, by answering ACCEPT."""

    unit: int
    spike: Spike
    chance: float
    """That it does any good."""
    bleed: int
    """What the pilot would then have."""
    strain: float | None
    """The chance of passing the FOR check, if it is past the limit."""


DECLINE, ACCEPT = 0, 1


class DilemmaChoice(Struct, frozen=True):
    choice: int
    label: str
    detail: str
    price: str = ""
    risk: float = 0
    """Of a backlash."""
    warning: str = ""


class Dilemma(Struct, frozen=True):
    """What a unit may do about an action that it has begun."""

    unit: int
    action: Command
    ways: tuple[DilemmaChoice, ...]
    usual: int
    """The choice that is made for a side that leaves it to the game."""


class Decision(Struct, frozen=True):
    """A question that stops a command until `side` gives an Answer."""

    side: str
    prompt: str
    choices: tuple[int, ...]
    offer: OverclockOffer | None = None
    roller: int | None = None
    """The unit whose die is asked for."""
    dilemma: Dilemma | None = None
    purpose: str = ""
    """What a die is for. The dice of one roll share it, a d100's tens and units among them."""

    @property
    def about(self) -> int | None:
        """The unit that it concerns."""
        matter = self.offer or self.dilemma
        return matter.unit if matter else self.roller
