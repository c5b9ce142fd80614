"""This module plays bouts between copies of a player's build and a force of ready-made units."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from game.aegis.prices import stock_lineups, unit_price
from game.lab.bouts import MAPS, BoutResult, fight
from game.skirmish.random_forces import cost
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.names import Catalogue

BUILD, PILOT = "build", "build-pilot"
MOST_UNITS = 20
FEWEST_PEOPLE, MOST_PEOPLE, MOST_FRAMES = 3, 8, 4
"""The smaller force of an even bout has this many units."""
EVEN_WITHIN = 0.05
"""Two forces are even if their points differ by no more than this share."""


class Build(NamedTuple):
    sheet: Sheet
    pilot: Sheet | None = None
    """A Frame has the usual pilot unless one is given."""


class Pairing(NamedTuple):
    """Some copies of one build meet a force of ready-made units."""

    build: Build
    copies: int
    rivals: tuple[str, ...]
    seed: int
    """Each two seeds in a row share a map, and swap the sides."""


def even_pairing(book: Book, build: Build, lineup: Sequence[str], seed: int) -> Pairing:
    """Return the smallest bout at equal points, against a force that goes round a lineup.

    If no size is even, the nearest is taken.
    """
    price = unit_price(book, *build)
    sizes = list(_sizes(bool(build.sheet.platform or book.units[lineup[0]].platform), lineup))
    gaps = [abs(math.log(copies * price / cost(book, rivals))) for copies, rivals in sizes]
    even = [size for size, gap in zip(sizes, gaps, strict=True) if gap <= max(EVEN_WITHIN, min(gaps))]
    return Pairing(build, *even[0], seed)


def _sizes(frames: bool, lineup: Sequence[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    fewest, most = (1, MOST_FRAMES) if frames else (FEWEST_PEOPLE, MOST_PEOPLE)
    for copies in range(1, MOST_UNITS):
        for count in range(1, MOST_UNITS - copies + 1):
            if fewest <= min(copies, count) <= most:
                yield copies, tuple(islice(cycle(lineup), count))


def stock_pairing(book: Book, build: Build, seed: int) -> Pairing:
    """Return a bout at equal points against ready-made units of the build's own kind.

    The seeds go round the lineups, and each lineup is met from both sides.
    """
    lineups = stock_lineups(book, build.sheet.kind)
    return even_pairing(book, build, lineups[seed // 2 % len(lineups)], seed)


def play(book: Book, pairing: Pairing) -> BoutResult:
    """Return a bout's result as the build sees it. Raises CannotField."""
    book = _with_build(book, pairing.build)
    forces, map = ((BUILD,) * pairing.copies, pairing.rivals), MAPS[pairing.seed // 2 % len(MAPS)]
    if not pairing.seed % 2:
        return fight(book, forces, map, pairing.seed)
    score, left = fight(book, forces[::-1], map, pairing.seed)
    return BoutResult(1 - score, left[::-1])


def _with_build(book: Book, build: Build) -> Book:
    units, crews = {**book.units, BUILD: build.sheet}, dict(book.skirmish.crews)
    if build.pilot:
        units[PILOT], crews[BUILD] = build.pilot, PILOT
    return dataclasses.replace(
        book,
        units=Catalogue("unit", units),
        costs=Catalogue("unit", {**book.costs, BUILD: unit_price(book, *build)}),
        skirmish=replace(book.skirmish, crews=crews),
    )
