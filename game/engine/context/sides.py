"""Each side has an entity, which holds what it knows and how it is doing."""

from game.engine.components import Knowledge, Standing
from game.engine.scenario import Scenario
from game.engine.world import World
from game.grid.cells import Cell


class Sides(dict[str, int]):
    """This maps each side's id to its entity, in the scenario's order."""

    def __init__(self, world: World, scenario: Scenario, open_doors: frozenset[Cell]) -> None:
        self._world = world
        self.series = {side.id: series for series, side in enumerate(scenario.sides, 1)}
        """Each side's entities take their ids from a series of its own."""
        for side in scenario.sides:
            standing = Standing((0,) * len(side.objectives))
            self[side.id] = self.create_entity(side.id, Knowledge(side.id, open_doors), standing)

    def create_entity(self, side: str, *components: object) -> int:
        """Make an entity of a side's, with an id that doesn't depend on what any other side has."""
        return self._world.create(*components, series=self.series[side])

    def standing(self, side: str) -> Standing:
        return self._world.get(self[side], Standing)
