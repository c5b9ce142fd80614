"""Exact distributions, found by running a rule on every way its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import TypeVar

from rules.dice import Dice, OutOfDice, ScriptedDice

T = TypeVar("T", bound=Hashable)


def distribution(rule: Callable[[Dice], T]) -> dict[T, float]:
    """The chance of each result of a rule."""
    chances: dict[T, float] = defaultdict(float)
    unexplored: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while unexplored:
        faces, chance = unexplored.pop()
        try:
            result = rule(ScriptedDice(faces))
        except OutOfDice as wanted:
            unexplored += [((*faces, face), chance / wanted.sides) for face in range(wanted.sides, 0, -1)]
        else:
            chances[result] += chance
    return dict(chances)
