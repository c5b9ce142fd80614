"""Each side has an entity, which holds what it knows and how it is doing."""

from msgspec.structs import replace

from game.engine.components import Knowledge, Standing
from game.engine.scenario import Scenario, Side
from game.engine.world import World
from game.grid.cells import Cell


class Sides(dict[str, int]):
    """This maps each side's id to its entity, in the scenario's order."""

    def __init__(self, world: World, scenario: Scenario, open_doors: frozenset[Cell]) -> None:
        self._world = world
        self.positions = {side.id: position for position, side in enumerate(scenario.sides)}
        for side in scenario.sides:
            standing = Standing((0,) * len(side.objectives))
            self[side.id] = world.create(Knowledge(side.id, open_doors), standing)

    def standing(self, side: str) -> Standing:
        return self._world.get(self[side], Standing)

    def with_drawn_forces(self, side: Side) -> Side:
        """Return a side with the opening forces and the waves that its director has drawn."""
        if (steering := self.standing(side.id).steering) is None:
            return side
        return replace(side, units=side.units + steering.opening, waves=side.waves + steering.waves)
