"""This module chooses where a bot looks when it knows of no enemy."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.engine.bots.bot import Memory
from game.engine.view import View
from game.grid.cells import Cell, Footprint, distance

Field = NDArray[np.float64]
SEARCHED_WITHIN = 6


def place_to_search(view: View, memory: Memory, way_to: Callable[[list[Cell]], Field]) -> Cell:
    """Return the side's places to hunt in turn, then its enemies' objectives, then anywhere."""
    assert view.side is not None
    places = [*view.scenario.side(view.side).hunt]
    places += [
        row.objective.area.middle for row in view.objectives if row.side != view.side and row.objective.area
    ]

    def done(cell: Cell) -> bool:
        here = view.actor.footprint
        near = any(distance(ally.footprint, Footprint(*cell)) <= SEARCHED_WITHIN for ally in view.allies)
        return near or not np.isfinite(way_to([cell])[here.y, here.x])

    while memory.places_searched < len(places):
        if not done(places[memory.places_searched]):
            return places[memory.places_searched]
        memory.places_searched += 1
    if memory.wandering_to is None or done(memory.wandering_to):
        rows, columns = np.nonzero(np.isfinite(way_to([view.actor.footprint.cell])) & view.terrain.standable)
        index = memory.dice.roll(len(rows)) - 1
        memory.wandering_to = int(columns[index]), int(rows[index])
    return memory.wandering_to
