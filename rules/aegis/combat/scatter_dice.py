"""These rules say which way and how far a missed throw strays (SRD §27)."""

from collections import defaultdict
from typing import NamedTuple

from rules.aegis.actions.checks import Roll, roll_check
from rules.aegis.book import Book
from rules.aegis.terms import ScatterDirection
from rules.caches import bounded_cache
from rules.dice import Dice
from rules.odds import distribution


class Scatter(NamedTuple):
    direction: ScatterDirection
    metres: int


def roll_scatter(book: Book, dice: Dice, roll: Roll, falls_short: bool = False) -> Scatter | None:
    """Roll where a miss goes. Return None for a throw that is on target."""
    miss = _roll_miss(book, dice, roll, falls_short)
    return miss and Scatter(miss[0], roll_metres(book, dice, miss[1]))


def roll_metres(book: Book, dice: Dice, count: int) -> int:
    return sum(dice.roll(book.core.throwing.scatter_die, "Scatter") for _ in range(count))


def _roll_miss(book: Book, dice: Dice, roll: Roll, falls_short: bool) -> tuple[ScatterDirection, int] | None:
    """Return which way it strays, and how many dice say how far."""
    if roll.success and not falls_short:
        return None
    table = book.core.throwing
    face = (
        dice.roll(book.core.checks.die, "Scatter direction")
        if book.options.own_scatter_die
        else min(roll.dice)
    )
    count = max(1, sum(roll.tn - roll.total >= margin for margin in table.scatter_margins))
    return next(direction for direction, faces in table.directions.items() if face in faces), count


@bounded_cache(128)
def scatter_odds(book: Book, needed: int, falls_short: bool) -> dict[Scatter | None, float]:
    """Return the chance of each result of `roll_scatter`, when the dice must show `needed`."""
    die = book.core.checks.die
    misses = distribution(lambda dice: _roll_miss(book, dice, roll_check(dice, die, 0, needed), falls_short))
    chances: dict[Scatter | None, float] = defaultdict(float)
    for miss, chance in misses.items():
        for metres, share in metres_odds(book, miss[1] if miss else 0).items():
            chances[miss and Scatter(miss[0], metres)] += chance * share
    return dict(chances)


@bounded_cache(16)
def metres_odds(book: Book, count: int) -> dict[int, float]:
    return distribution(lambda dice: roll_metres(book, dice, count))
