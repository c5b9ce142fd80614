"""This module fits the numbers of `[worth.matchup]` to bouts between random builds and ready-made forces."""

import math
import random
from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.aegis.matchups.exchange import match_for
from game.aegis.prices import at_its_best, skirmish_book, stock_lineups, stock_pilot
from game.lab.aegis.build_bouts import Build, Pairing
from game.lab.aegis.random_builds import random_build
from game.lab.bouts import BoutResult, graded_score
from rules.aegis.book import Book
from rules.aegis.schema.skirmish import MatchupRules

MOST_PEOPLE, MOST_FRAMES, MOST_UNITS = 14, 6, 16
COUNT_SPREAD = 0.25
"""This is the spread of the logarithm of how uneven a bout is made."""
SHARES = ("cover", "frame_cover", "moving", "spare_shot", "wounded")
"""These numbers stay below 1."""
FITTED = (
    *SHARES,
    *("closing", "frame_melee", "crowd", "arm", "sensors", "gun_arm", "finding", "turns"),
    *("quality", "initiative", "advantage", "lone_frame"),
)
PRIOR_SPREAD, NOISE = 0.5, 0.28
"""These are the spreads of the logarithm of how wrong a number may be, and of one bout's result."""
USUAL_STEEPNESS, NUDGE = 3.0, 0.05


def random_pairing(book: Book, seed: int) -> Pairing:
    """Return a build or a ready-made unit against a ready-made force, in numbers that should be near even."""
    rng, kinds = random.Random(seed), ("character", "frame")
    stock = {kind: [unit for unit in book.costs if book.units[unit].kind == kind] for kind in kinds}
    kind, rival_kind = rng.choices([(a, b) for a in kinds for b in kinds], (10, 2, 2, 6))[0]
    while True:
        build = random_build(book, kind, rng)
        if rng.random() < 0.15:
            build = Build(book.units[rng.choice(stock[kind])])
        rivals = stock_lineups(book, rival_kind)
        mix = rng.choice(rivals) if rng.random() < 0.6 else (rng.choice(stock[rival_kind]),)
        each, _ = _matches(book, book.skirmish.worth.matchup, Pairing(build, 1, mix, seed))
        each *= rng.lognormvariate(0, COUNT_SPREAD)
        fewer = rng.randint(3, 5) if kind == rival_kind == "character" else rng.randint(1, 2)
        if not each:
            continue
        copies, count = (fewer, round(fewer * each)) if each > 1 else (round(fewer / each), fewer)
        limits = (MOST_FRAMES if of == "frame" else MOST_PEOPLE for of in (kind, rival_kind))
        if copies <= next(limits) and count <= next(limits) and copies + count <= MOST_UNITS:
            return Pairing(build, copies, tuple(islice(cycle(mix), count)), seed)


def _matches(book: Book, terms: MatchupRules, pairing: Pairing) -> tuple[float, float]:
    """Return how many rivals a build is a match for, and how many builds a rival is."""
    rules = skirmish_book(book)
    ours = [at_its_best(rules, *pairing.build)]
    theirs = [at_its_best(rules, book.units[unit], stock_pilot(book, unit)) for unit in pairing.rivals]
    return match_for(rules, terms, ours, theirs), match_for(rules, terms, theirs, ours)


def expected_score(
    book: Book, terms: MatchupRules, pairing: Pairing, steepness: float = USUAL_STEEPNESS
) -> float:
    """Return the score that the model gives a build, if the odds go as a power of each side's excess."""
    ours, theirs = _matches(book, terms, pairing)
    numbers = pairing.copies / len(pairing.rivals)
    win, loss = (1 - 1 / (1 + float(excess**steepness)) for excess in (ours * numbers, theirs / numbers))
    return (1 + win - loss) / 2


def fit(book: Book, bouts: Sequence[tuple[Pairing, BoutResult]], steps: int = 4) -> MatchupRules:
    """Return the numbers that best foretell some bouts, each drawn toward what the book has."""
    start, scores = book.skirmish.worth.matchup, np.array([graded_score(result) for _, result in bouts])

    def predicted(changes: NDArray[np.float64]) -> NDArray[np.float64]:
        terms, steepness = _changed(start, changes[1:]), USUAL_STEEPNESS * math.exp(changes[0])
        return np.array([expected_score(book, terms, pairing, steepness) for pairing, _ in bouts])

    changes = np.zeros(1 + len(FITTED) + len(start.ranges))
    prior = np.eye(len(changes)) * (NOISE / PRIOR_SPREAD) ** 2
    for _ in range(steps):
        now = predicted(changes)
        slopes = np.array(
            [(predicted(changes + NUDGE * each) - now) / NUDGE for each in np.eye(len(changes))]
        )
        changes += np.linalg.solve(slopes @ slopes.T + prior, slopes @ (scores - now) - prior @ changes)
    return _changed(start, changes[1:])


def _changed(terms: MatchupRules, logarithms: NDArray[np.float64]) -> MatchupRules:
    """Return the numbers, each multiplied by its factor. It is a share's odds that are multiplied."""
    factors = iter(np.exp(logarithms).tolist())
    numbers = {}
    for name in FITTED:
        old = getattr(terms, name)
        new = old * next(factors)
        numbers[name] = new / (new + 1 - old) if name in SHARES else new
    ranges = tuple((metres, weight * next(factors)) for metres, weight in terms.ranges)
    return replace(terms, ranges=ranges, **numbers)
