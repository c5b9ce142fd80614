"""Every rule that rolls takes a source of dice, so that it can be played, typed in or enumerated."""

import random
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

PERCENTILE = 100


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> int:
        """Roll one die. `purpose` says what it is for, to a player who rolls it by hand."""
        ...


class OutOfDice(Exception):
    """A scripted source was asked for one die more than it holds."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(f"a d{sides} is needed for {purpose}")
        self.sides = sides
        self.purpose = purpose


class SeededDice(Struct):
    """These dice are one named stream of a seed. Their whole state is how many have been rolled."""

    seed: int
    stream: str
    rolled: int = 0

    def roll(self, sides: int, purpose: str = "") -> int:
        self.rolled += 1
        return random.Random(f"{self.seed}/{self.stream}/{self.rolled}").randint(1, sides)


class ScriptedDice:
    """These dice show faces that were given beforehand by a test, an enumeration or a player."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int, purpose: str = "") -> int:
        face = next(self._faces, None)
        if face is None:
            raise OutOfDice(sides, purpose)
        if not 1 <= face <= sides:
            raise ValueError(f"a d{sides} can't show {face}")
        return face
