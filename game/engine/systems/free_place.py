"""This module finds room for a unit."""

from collections.abc import Callable, Iterable

from game.engine.context import BattleContext
from game.engine.room_for_units import nearest_of
from game.engine.unit import Unit
from game.grid.cells import Footprint
from game.grid.footing import burrowable_cells, occupancy, standable_cells


def nearest_free_place(
    context: BattleContext,
    wanted: Footprint,
    soft_ground: bool = False,
    *,
    among: Callable[[Unit], bool] = lambda unit: True,
    clear_of: Iterable[Footprint] = (),
) -> Footprint | None:
    """Return the free place nearest on foot, or else in a straight line, or None if the map is full."""
    terrain, size = context.field.terrain, wanted.size
    taken = [*(unit.footprint for unit in context.units.on_field() if among(unit)), *clear_of]
    free = standable_cells(terrain, size) & ~occupancy(terrain, taken, size)
    if soft_ground:
        free &= burrowable_cells(terrain, size)
    return nearest_of(terrain, wanted, free)
