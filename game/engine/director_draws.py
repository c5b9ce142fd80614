"""This module spends a director's budget: who comes in each wave, and in which round."""

from collections.abc import Iterator
from random import Random

from game.engine.components import Steering
from game.engine.scenario import DirectedUnit, Director, Force, Wave

SIZE_SPREAD = 0.2
"""A wave's share of the budget varies by this much either way."""
MOST_KINDS = 2


def draw_forces(director: Director, draws: Random) -> Steering:
    """Return the opening forces and the waves. Each wave's entrances may change until it is signalled."""
    opening, spent = _buy(director, director.opening, draws)
    left, waves = director.budget - spent, []
    for number, round in enumerate(_rounds(director, draws)):
        to_come = director.waves - number
        share = (
            left
            if to_come == 1
            else int(left / to_come * draws.uniform(1 - SIZE_SPREAD, 1 + SIZE_SPREAD) + 0.5)
        )
        forces, spent = _buy(director, share, draws)
        left -= spent
        if forces:
            waves.append(Wave(forces, round))
    return Steering(opening, tuple(waves))


def _rounds(director: Director, draws: Random) -> Iterator[int]:
    """Yield a round from each of as many equal spans as there are waves."""
    first, last = director.rounds
    span = (last - first + 1) / director.waves
    return (first + int(span * (number + draws.random())) for number in range(director.waves))


def _buy(director: Director, points: int, draws: Random) -> tuple[tuple[Force, ...], int]:
    """Return forces of one or two kinds that cost at most some points, and what they cost."""
    affordable = [each for each in director.units if each.cost <= points]
    kinds = draws.sample(affordable, min(len(affordable), MOST_KINDS))
    counts: dict[DirectedUnit, int] = {}
    left = points
    while choices := [each for each in kinds if each.cost <= left and counts.get(each, 0) < each.most] or [
        each for each in affordable if each.cost <= left and counts.get(each, 0) < each.most
    ]:
        kind = draws.choice(choices)
        counts[kind] = counts.get(kind, 0) + 1
        left -= kind.cost
    forces = (each.force(draws.choice(director.entrances_of(each)), count) for each, count in counts.items())
    return tuple(forces), points - left
