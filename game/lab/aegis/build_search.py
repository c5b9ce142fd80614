"""This module searches the legal builds for the one that does best at its price, by playing bouts."""

import random
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from game.aegis.prices import stock_lineups, unit_price, worth_against
from game.lab.aegis.build_bouts import Build, play, stock_pairing
from game.lab.aegis.random_builds import random_build, varied
from game.lab.bouts import BoutResult, graded_score
from rules.aegis.book import Book


class Heat(NamedTuple):
    kept: int
    """This many of the best builds so far take part."""
    variations: int
    """This many of them are joined by a variation of themselves."""
    bouts: int
    """Each has played this many bouts by the end of the heat."""


HEATS = (Heat(20, 0, 4), Heat(6, 3, 8), Heat(3, 0, 18))
DRAWN_FOR_A_PLACE = 10
"""This many random builds are drawn for each place in the first heat."""
SEEDS_A_SEARCH = 1000


def best_build(
    book: Book, kind: str, seed: int, known: Iterable[Build] = (), heats: Sequence[Heat] = HEATS
) -> Build:
    """Return the character or Frame that did best against ready-made forces of equal points.

    The `known` builds have a place in the first heat. The winner was lucky as well as good, so measure it on
    other seeds: the search plays only some of the `SEEDS_A_SEARCH` that start at `seed` times as many.
    """
    rng = random.Random(seed)
    drawn = [random_build(book, kind, rng) for _ in range(heats[0].kept * DRAWN_FOR_A_PLACE)]
    drawn.sort(key=lambda build: expected_value(book, build), reverse=True)
    field: list[tuple[Build, list[float]]] = [
        (each, []) for each in (*known, *drawn) if affordable(book, each)
    ]
    for heat in heats:
        field = field[: heat.kept]
        variations = [varied(book, build, rng) for build, _ in field[: heat.variations]]
        field += [(each, []) for each in variations if affordable(book, each)]
        for build, scores in field:
            seeds = range(seed * SEEDS_A_SEARCH + len(scores), seed * SEEDS_A_SEARCH + heat.bouts)
            scores += map(graded_score, trial(book, build, seeds))
        field.sort(key=lambda entry: fmean(entry[1]), reverse=True)
    return field[0][0]


def affordable(book: Book, build: Build) -> bool:
    """Return whether any budget would buy a build."""
    return unit_price(book, *build) <= max(book.skirmish.budgets)


def expected_value(book: Book, build: Build) -> float:
    """Return the mean points of its own kind that each point of a build should be a match for."""
    worth = fmean(worth_against(book, each, *build) for each in stock_lineups(book, build.sheet.kind))
    return worth / unit_price(book, *build)


def trial(book: Book, build: Build, seeds: Iterable[int]) -> list[BoutResult]:
    """Play a bout for each seed, against ready-made units of the build's own kind at equal points."""
    return [play(book, stock_pairing(book, build, seed)) for seed in seeds]
