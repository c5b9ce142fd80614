"""This module fits skirmish costs to the results of bouts between forces of one kind of unit each."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.engine.forces_protocol import PricedBook
from game.lab.bouts import MAPS, fight
from game.skirmish.choices import CannotField
from game.skirmish.random_forces import forces_of

MOST_UNITS, USUAL_UNITS = 12, 5
COST_RATIO_SPREAD = 0.35
"""This is the spread of the logarithm of the forces' ratio of costs.

The fit learns most from uneven bouts.
"""
PRIOR_SPREAD = 0.4
"""This is the spread of the logarithm of how wrong a cost was thought likely to be before any bout."""
STEPS, LEARNING_RATE = 4000, 0.004

Force = tuple[str, int]


class Bout(NamedTuple):
    forces: tuple[Force, Force]
    score: float
    """This is the first force's score: 1 for a win, and a half for a draw."""


def fighters(book: PricedBook) -> list[str]:
    """Return the units that can win a bout. A vehicle with no gun is worth only what it carries."""
    return [unit for unit in book.costs if forces_of(book).can_fight(book, unit)]


def play_bout(book: PricedBook, seed: int) -> Bout:
    """Play a bout between two forces of roughly one cost, to the last unit, with each side's usual bot."""
    rng, units = random.Random(seed), fighters(book)
    while True:
        first, second, count = units[seed % len(units)], rng.choice(units), rng.randint(1, USUAL_UNITS)
        rivals = round(
            count * book.costs[first] / book.costs[second] * rng.lognormvariate(0, COST_RATIO_SPREAD)
        )
        if first == second or not 1 <= rivals <= MOST_UNITS:
            continue
        try:
            score, _ = fight(book, ((first,) * count, (second,) * rivals), rng.choice(MAPS), seed)
        except CannotField:
            continue
        return Bout(((first, count), (second, rivals)), score)


def fit(costs: Mapping[str, int], bouts: Sequence[Bout], anchor: str) -> dict[str, int]:
    """Return the likeliest costs, if the odds of winning go as a power of the ratio of the two forces' costs.

    Each is drawn toward what it was, and all are scaled so that the `anchor` costs what it did.
    """
    units = sorted({unit for bout in bouts for unit, _ in bout.forces})
    sides = np.zeros((len(bouts), len(units)))
    for row, bout in enumerate(bouts):
        for (unit, _), sign in zip(bout.forces, (1, -1), strict=True):
            sides[row, units.index(unit)] += sign
    numbers = np.array([math.log(bout.forces[0][1] / bout.forces[1][1]) for bout in bouts])
    scores, before = np.array([bout.score for bout in bouts]), np.log([costs[unit] for unit in units])
    logs, power = before.copy(), 2.0
    for _ in range(STEPS):
        edge = sides @ logs + numbers
        residuals = scores - 1 / (1 + np.exp(-power * edge))
        logs += (
            LEARNING_RATE
            * (sides.T @ residuals * power - (logs - before) / PRIOR_SPREAD**2)
            * len(units)
            * 20
            / len(bouts)
        )
        power += LEARNING_RATE * float(edge @ residuals) * 100 / len(bouts)
    logs += before[units.index(anchor)] - logs[units.index(anchor)]
    return {**costs, **{unit: max(1, round(math.exp(log))) for unit, log in zip(units, logs, strict=True)}}
