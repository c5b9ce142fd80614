"""The context is what every system is handed: the world, and a few parts that each have one job."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct

from game.engine.components import Clock, Entity, EntityT
from game.engine.context.battlefield import Battlefield
from game.engine.context.dice_and_decisions import BattleDice, Decisions
from game.engine.context.event_log import EventLog
from game.engine.context.objective_scores import Scores
from game.engine.context.side_knowledge import Fog
from game.engine.context.sides import Sides
from game.engine.context.sight_memo import SightMemo
from game.engine.context.units import Units
from game.engine.context.view_builder import ViewBuilder
from game.engine.scenario import Setup
from game.engine.system import Schedule, System
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.engine.view import RulesetQueries, View
from game.engine.world import World
from game.grid.terrain import Terrain
from rules.rulebook import Rulebook


class BattleState(Struct, Generic[EntityT], frozen=True):
    """This is everything that a command can change."""

    entities: tuple[EntityT, ...]
    open_rolls: int
    secret_rolls: int


class BattleContext:
    """Each game has a subclass, which opens its book and names its own classes of entity and of part."""

    ENTITY: ClassVar[type[Entity]]
    UNITS: ClassVar[type[Units[Any]]]
    VIEWS: ClassVar[type[ViewBuilder[Any, Any]]]
    FIELD: ClassVar[type[Battlefield]] = Battlefield

    def __init__(
        self,
        setup: Setup,
        seed: int,
        systems: Sequence[System[Any]],
        queries: RulesetQueries,
        typing_dice: frozenset[str],
        open_table: frozenset[str],
    ) -> None:
        self.setup, self.seed = setup, seed
        self.scenario = scenario = setup.scenario
        self.book = self._open_book()
        self.world = world = World(self.ENTITY)
        terrain = self._create_terrain()
        clock = Clock(open_table=bool(open_table), aliases=True)
        with world.entered():
            self.field = self.FIELD(world, scenario, terrain, clock)
            self.sides = Sides(world, scenario, terrain.open_doors)
        self.units: Units[Any] = self.UNITS(world, setup, self.book, self.field, self.sides)
        self.fog = Fog(world, self.field, self.sides, self.units, open_table)
        self.scores = Scores(world, setup, self.field, self.sides, self.units, self.fog)
        self.views: ViewBuilder[Any, View] = self.VIEWS(
            world, scenario, self.book, queries, self.field, self.sides, self.units, self.fog, self.scores
        )
        self.log = EventLog(self.units, self.fog)
        self.decisions = Decisions()
        self.dice = BattleDice(world, self.decisions, seed, typing_dice)
        self.sight_memo = SightMemo()
        self.upcoming: deque[Trigger] = deque()
        """A system adds to this what should follow the trigger in progress."""
        self._systems = systems
        self._in_battle = Schedule(systems)
        self._before_battle = Schedule(system for system in systems if system.RUNS_BEFORE_BATTLE)

    def _open_book(self) -> Rulebook:
        """Return the game's book, with the setup's options and house rules."""
        raise NotImplementedError

    def _create_terrain(self) -> Terrain:
        return Terrain.of(self.setup.map, self.scenario.sight)

    def run(self, trigger: Trigger, answers: Iterable[int | None]) -> None:
        """Run the systems on a trigger, and on each that follows from it.

        Raise DecisionNeeded if a system asks for more than these answers.
        """
        self.log.events = []
        self.decisions.supply(answers)
        self.upcoming = deque([trigger])
        while self.upcoming and not self.field.outcome:
            trigger = self.upcoming.popleft()
            deploying = isinstance(trigger, PlannedCommand) and self.field.clock.deploying
            schedule = self._before_battle if deploying or trigger is BattlePhase.MUSTER else self._in_battle
            schedule.run(self, trigger)

    def save(self) -> BattleState:
        return BattleState(self.world.dump(), self.dice.open.rolled, self.dice.secret.rolled)

    def restore(self, state: BattleState) -> None:
        self.world.load(state.entities)
        self.dice.open.rolled, self.dice.secret.rolled = state.open_rolls, state.secret_rolls
        self.units.clear_cache()
        self.scores.clear_cache()
        self.sight_memo.clear()
        for system in self._systems:
            system.clear_cache()
