"""This module turns a foe and a number of points into a side with a director."""

from collections.abc import Sequence

from game.contracts.tables import Foe
from game.engine.scenario import Controller, DirectedUnit, Director, Side
from game.grid.cells import Cell
from rules.aegis.book import Book

OPENING_SHARE = 0.3
WAVES = 3
RAIDING = "raiding"


def directed_side(
    book: Book,
    id: str,
    foe: Foe,
    points: float,
    last_round: int,
    entrances: Sequence[Cell],
    hunt: Sequence[Cell],
) -> Side:
    """Return a side that spends its points at skirmish prices, and has spent them all by `last_round`."""
    units = [
        DirectedUnit(each.unit, each.name, book.costs[each.unit], each.most, each.hidden, each.burrowed)
        for each in foe.units
    ]
    cheapest = min(each.cost for each in units)
    budget = max(round(points), cheapest)
    director = Director(
        tuple(each for each in units if each.cost <= budget),
        budget,
        tuple(entrances),
        opening=max(round(budget * OPENING_SHARE), cheapest),
        waves=WAVES,
        rounds=(2, last_round),
    )
    personality = RAIDING if foe.controller is Controller.VETERAN else ""
    return Side(id, foe.title, foe.controller, hunt=tuple(hunt), personality=personality, director=director)
