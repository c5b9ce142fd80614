"""This module reads and changes what belongs to the whole battle: its clock, its ground and its outcome."""

from typing import Any

from game.engine.components import Clock, Outcome
from game.engine.scenario import Scenario
from game.engine.world import World
from game.grid.cells import Cell
from game.grid.terrain import Changes, Terrain


class Battlefield:
    def __init__(self, world: World, scenario: Scenario, terrain: Terrain, clock: Clock) -> None:
        self._world, self._scenario, self._starting_terrain = world, scenario, terrain
        self.entity = world.create(clock, terrain.changes)

    @property
    def clock(self) -> Clock:
        return self._world.get(self.entity, Clock)

    def change_clock(self, **changes: Any) -> None:
        self._world.change(self.entity, Clock, **changes)

    @property
    def terrain(self) -> Terrain:
        return self._starting_terrain.changed(self._world.get(self.entity, Changes))

    def change_terrain(self, **changes: frozenset[Cell]) -> None:
        """Replace some fields of the terrain's `Changes`."""
        self._world.put(self.entity, self.terrain.changes._replace(**changes))

    @property
    def outcome(self) -> Outcome | None:
        return self._world.find(self.entity, Outcome)
