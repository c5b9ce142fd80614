"""This module handles dice that a player rolls on the table, and types in."""

from collections.abc import Callable

from game.engine.decisions import Decision
from rules.dice import PERCENTILE, Dice

TEN_IS_ZERO = ", on which a ten counts as 0"


class TypedDice:
    def __init__(self, ask: Callable[[Decision], int | None], otherwise: Dice, side: str, unit: int) -> None:
        """Ask a side for its dice. One that the player leaves to the game comes from `otherwise`."""
        self._ask, self._otherwise, self._side, self._unit = ask, otherwise, side, unit

    def roll(self, sides: int, purpose: str) -> int:
        if sides != PERCENTILE:
            return self._face(sides, purpose) or self._otherwise.roll(sides, purpose)
        if (tens := self._face(10, purpose, "tens")) is None:
            return self._otherwise.roll(sides, purpose)
        units = self._face(10, purpose, "units") or self._otherwise.roll(10, purpose)
        return tens % 10 * 10 + units % 10 or PERCENTILE

    def _face(self, sides: int, purpose: str, digit: str = "") -> int | None:
        prompt = (
            f"{purpose}, {digit}: roll a d{sides}{TEN_IS_ZERO}" if digit else f"{purpose}: roll a d{sides}"
        )
        faces = tuple(range(1, sides + 1))
        return self._ask(Decision(self._side, prompt, faces, roller=self._unit, purpose=purpose))
