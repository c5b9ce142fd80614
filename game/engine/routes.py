"""This module finds a unit's way across the field, over as many turns as that takes."""

from collections.abc import Iterable

from game.engine.unit import Unit
from game.grid.footing import occupancy
from game.grid.pathfinding import Mobility, PathField, tolled_paths
from game.grid.terrain import Mask, Terrain

EFFORT_TOLL = 7
"""A detour of this many metres is worth taking to spare a vault or a door."""


def paths_from(
    terrain: Terrain, unit: Unit, going: Mobility, others: Iterable[Unit], avoiding: Mask | None = None
) -> PathField:
    """Return a unit's paths to every cell: round the enemies among `others`, and inside any home."""
    place = unit.footprint
    enemies = (each.footprint for each in others if each.side != unit.side and each.standing)
    barred = occupancy(terrain, () if unit.burrowed else enemies, place.size)
    if unit.home:
        barred |= ~unit.home.circle.cells(terrain, place.size)
    if avoiding is not None:
        barred |= avoiding
    return tolled_paths(terrain, [place.cell], going, toll=EFFORT_TOLL, barred=barred)
