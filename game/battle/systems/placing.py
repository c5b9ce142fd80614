"""Finding room for a unit, and clearing it of obstacles."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.battle.events import Demolished
from game.battle.table import Table
from game.battle.unit import Unit
from game.grid.cells import Cell, Footprint
from game.grid.footing import occupancy, room, tunnels
from game.grid.paths import Mobility, distance_field
from game.grid.terrain import Terrain


def nearest_room(
    table: Table,
    wanted: Footprint,
    soft_ground: bool = False,
    *,
    among: Callable[[Unit], bool] = lambda unit: True,
    clear_of: Iterable[Footprint] = (),
) -> Footprint | None:
    """The free place nearest on foot, or failing that in a straight line. None if the map is full."""
    terrain, size = table.terrain, wanted.size
    taken = [*(unit.footprint for unit in table.units() if among(unit)), *clear_of]
    free = room(terrain, size) & ~occupancy(terrain, taken, size)
    if soft_ground:
        free &= tunnels(terrain, size)
    if not free.any():
        return None
    x, y = wanted.cell
    if not free[y, x]:
        rows, columns = np.nonzero(free)
        on_foot = _on_foot(terrain, wanted.cell, size)[rows, columns]
        best = np.lexsort((np.hypot(columns - x, rows - y), on_foot))[0]
        x, y = int(columns[best]), int(rows[best])
    return wanted.at((x, y))


@lru_cache(8)
def _on_foot(terrain: Terrain, start: Cell, size: int) -> NDArray[np.float64]:
    return distance_field(terrain, [start], Mobility(size, vaults=False))


def demolish(table: Table, cells: list[Cell], crushed: bool = False) -> None:
    if cells:
        terrain = table.terrain
        table.reshape(rubble=terrain.rubble.union(cells), wrecks=terrain.wrecks.difference(cells))
        table.emit(Demolished(tuple(cells), tuple(terrain.tile(cell).kind.value for cell in cells), crushed))
