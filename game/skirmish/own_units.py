"""This module offers the player's own characters and Frames, as units of a skirmish."""

from game.engine.forces_protocol import OWN, BookT, PricedBook
from game.skirmish.random_forces import cost, forces_of


def is_own(unit: str) -> bool:
    return unit.startswith(f"{OWN}/")


def with_own(book: BookT) -> BookT:
    """Return the book with the player's own units in it, each priced from its figures."""
    extended: BookT = forces_of(book).with_own_units(book)
    return extended


def with_remaining_characters(book: PricedBook, units: tuple[str, ...], budget: int) -> tuple[str, ...]:
    """Return the units with each of the player's characters who isn't yet fielded, while the points last."""
    for unit in filter(is_own, book.costs):
        fielded = unit in units or unit in map(book.skirmish.crews.get, units)
        if not (fielded or book.units[unit].machine) and cost(book, (*units, unit)) <= budget:
            units = (*units, unit)
    return units
