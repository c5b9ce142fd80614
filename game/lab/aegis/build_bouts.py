"""This module plays bouts between forces of any sheets, whether or not the book has them."""

import dataclasses
from typing import NamedTuple

from game.lab.bouts import MAPS, BoutResult, fight
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.names import Catalogue

BUILD = "build"


class Pairing(NamedTuple):
    """Some copies of one sheet meet a force of ready-made units."""

    build: Sheet
    copies: int
    rivals: tuple[str, ...]
    seed: int
    """Each two seeds in a row share a map, and swap the sides."""


def play(book: Book, pairing: Pairing) -> BoutResult:
    """Return a bout's result as the build sees it. Raises CannotField."""
    book = dataclasses.replace(
        book,
        units=Catalogue("unit", {**book.units, BUILD: pairing.build}),
        costs=Catalogue("unit", {**book.costs, BUILD: 1}),
    )
    forces, map = ((BUILD,) * pairing.copies, pairing.rivals), MAPS[pairing.seed // 2 % len(MAPS)]
    if not pairing.seed % 2:
        return fight(book, forces, map, pairing.seed)
    score, left = fight(book, forces[::-1], map, pairing.seed)
    return BoutResult(1 - score, left[::-1])
