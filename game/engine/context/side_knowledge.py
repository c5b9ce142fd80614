"""This module answers what each side knows: of the units, of the ground and of the clouds."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from game.engine.components import Aliases, Cloud, CloudKind, Identity, Knowledge, Unnoticed
from game.engine.context.battlefield import Battlefield
from game.engine.context.sides import Sides
from game.engine.context.units import Units
from game.engine.world import World
from game.grid.cells import Cell, Footprint
from game.grid.sight_cache import SightCache
from game.grid.terrain import Changes, Terrain
from rules.caches import bounded_cache

UNKNOWN = 0
"""This stands for the id of a unit that a side may not know of."""


class Fog:
    """This reads each side's knowledge, which the sight system keeps up to date."""

    def __init__(
        self, world: World, field: Battlefield, sides: Sides, units: Units[Any], open_table: frozenset[str]
    ) -> None:
        self._world, self._field, self._sides, self._units = world, field, sides, units
        self.open_table = open_table
        """These sides have no fog."""
        self._cell_sight: dict[tuple[str, bool], SightCache] = {}

    def knowledge(self, side: str) -> Knowledge:
        return self._world.get(self._sides[side], Knowledge)

    def knows(self, side: str, unit: int) -> bool:
        """Say whether a unit is one of a side's own, or an enemy that it has in sight."""
        get = self._world.get
        return get(unit, Identity).side == side or unit in get(self._sides[side], Knowledge).seen

    def sides_knowing(self, *units: int) -> list[str]:
        """Return the sides that know of every one of these units."""
        sides = list(self._sides)
        for unit in units:
            sides = [side for side in sides if self.knows(side, unit)]
        return sides

    def aliases(self, side: str) -> Mapping[int, Identity]:
        found = self._world.find(self._sides[side], Aliases)
        return found.by_id if found else {}

    def known_name(self, side: str, id: int) -> str:
        if not self.knows(side, id):
            return "someone"
        return self.aliases(side).get(id, self._world.get(id, Identity)).name

    def sees_cell(self, side: str, through_smoke: bool = False) -> Callable[[Cell], bool]:
        """Return a test of whether a side now sees a cell, or has a unit in it."""
        if side in self.open_table:
            return lambda _: True
        ours = [unit for unit in self._units.on_field() if unit.side == side]
        underfoot = set[Cell]().union(*[_cells_under(unit.footprint) for unit in ours if not unit.dead])
        terrain = self._field.terrain.without_smoke if through_smoke else self._field.terrain
        posts = frozenset([(unit.footprint, unit.sight) for unit in ours if unit.watching])
        key = side, through_smoke
        sight = self._cell_sight[key] = SightCache(terrain, posts, self._cell_sight.get(key))
        return lambda cell: cell in underfoot or sight.sees(Footprint(*cell))

    def known_terrain(self, side: str, open_doors: frozenset[Cell]) -> Terrain:
        """Return the ground as a side last saw it, with these doors open."""
        terrain = self._field.terrain
        missed = self._world.find(self._sides[side], Unnoticed)
        if missed is None:
            return terrain.with_open_doors(open_doors)
        smoke = smoke_cells(self.known_clouds(side)) if missed.formed or missed.cleared else terrain.smoke
        return terrain.changed(
            Changes(open_doors, terrain.rubble ^ missed.rubble, smoke, terrain.wrecks ^ missed.wrecks)
        )

    def known_clouds(self, side: str) -> tuple[Cloud, ...]:
        """Return the clouds that a side has seen, and has not seen clear."""
        clouds = self._world.all(Cloud)
        if missed := self._world.find(self._sides[side], Unnoticed):
            clouds = without(clouds, missed.formed) + missed.cleared
        if not clouds:
            return ()
        # The order in which they were laid is not known, so they are given in that of the map.
        return tuple(sorted((self.cloud_as_seen(side, each) for each in clouds), key=lambda each: each.at))

    def cloud_as_seen(self, side: str, cloud: Cloud) -> Cloud:
        """Return a cloud without its maker, unless that is one of the side's own units."""
        return cloud if self._world.get(cloud.by, Identity).side == side else replace(cloud, by=UNKNOWN)


@bounded_cache(256)
def _cells_under(footprint: Footprint) -> frozenset[Cell]:
    return frozenset(footprint.cells())


def if_known(id: int | None, known: Container[int]) -> int | None:
    return id if id is None or id in known else UNKNOWN


def without(clouds: Iterable[Cloud], gone: Iterable[Cloud]) -> tuple[Cloud, ...]:
    """Take some clouds from others, one for one, as two may be alike."""
    return tuple((Counter(clouds) - Counter(gone)).elements())


def smoke_cells(clouds: Iterable[Cloud]) -> frozenset[Cell]:
    return frozenset().union(*(cloud.cells for cloud in clouds if cloud.kind is CloudKind.SMOKE))
