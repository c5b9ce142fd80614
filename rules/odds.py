"""This module finds exact distributions by running a rule on every way that its dice can fall."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from rules.dice import Dice

T = TypeVar("T", bound=Hashable)


class _EnumeratingDice:
    """These dice fall each way in turn, with the last one rolled changing fastest."""

    __slots__ = ("chances", "faces", "rolled", "sides")

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.sides: list[int] = []
        self.chances = [1.0]
        """Entry n is the chance of the first n faces."""
        self.rolled = 0

    def roll(self, sides: int, purpose: str = "") -> int:
        index = self.rolled
        self.rolled = index + 1
        if index < len(self.faces):
            return self.faces[index]
        self.faces.append(1)
        self.sides.append(sides)
        self.chances.append(self.chances[-1] / sides)
        return 1


def distribution(rule: Callable[[Dice], T]) -> dict[T, float]:
    """Return the chance of each result of a rule."""
    results: dict[T, float] = {}
    dice = _EnumeratingDice()
    faces, sides, chances = dice.faces, dice.sides, dice.chances
    while True:
        result = rule(dice)
        results[result] = results.get(result, 0.0) + chances[-1]
        while faces and faces[-1] == sides[-1]:
            del faces[-1], sides[-1], chances[-1]
        if not faces:
            return results
        faces[-1] += 1
        dice.rolled = 0
