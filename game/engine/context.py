"""What every system works with: the world, the dice, and the events so far."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, cast

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from game.engine.components import (
    Aliases,
    Clock,
    Cloud,
    Entity,
    EntityT,
    Identity,
    Knowledge,
    Outcome,
    Standing,
    Thing,
)
from game.engine.decisions import Decision
from game.engine.events import Acted, Event, Retold
from game.engine.knowledge import known_clouds, known_objectives, known_terrain, scoreboard
from game.engine.objectives import Progress, tally
from game.engine.plans import OTHER
from game.engine.scenario import Crew, Force, Goal, Setup
from game.engine.table_dice import TypedDice
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.engine.unit import Unit
from game.engine.view import RulesetQueries, View, WaitingUnits
from game.engine.world import Processor, World
from game.grid.cells import Cell, Footprint
from game.grid.footing import Locomotion
from game.grid.sight_cache import SightCache
from game.grid.terrain import Changes, Terrain
from rules.dice import Dice, SeededDice
from rules.rulebook import Listing, Rulebook

C = TypeVar("C")
U = TypeVar("U", bound=Unit, default=Unit, covariant=True)
T = TypeVar("T", bound="BattleContext", default="BattleContext", contravariant=True)


class System(Processor, Generic[T]):
    musters = False
    """Whether it runs before the battle starts."""

    def process(self, context: T, trigger: Trigger) -> None:
        raise NotImplementedError


class DecisionNeeded(Exception):
    """Unwinds a command that needs an answer. It is run again from the start once there is one."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class BattleState(Struct, Generic[EntityT], frozen=True):
    """Everything that a command can change."""

    entities: tuple[EntityT, ...]
    open_rolls: int
    secret_rolls: int


class BattleContext(Generic[U]):
    """Each ruleset has its own, which says what its units are made of."""

    book: Rulebook
    VIEW: ClassVar[type[View]]
    ENTITY: ClassVar[type[Entity]]

    def __init__(
        self,
        setup: Setup,
        seed: int,
        systems: Sequence[System[Any]],
        queries: RulesetQueries,
        typing_dice: frozenset[str],
        open_table: frozenset[str],
    ) -> None:
        self.setup = setup
        self.scenario = setup.scenario
        self.open_table = open_table
        self.world = World(self.ENTITY, systems, series=1 + len(self.scenario.sides))
        self._mustering = [system for system in systems if system.musters]
        self.open_dice = SeededDice(seed, "open")
        self.secret_dice = SeededDice(seed, "secret")
        self.events: list[Event] = []
        self.coming: deque[Trigger] = deque()
        self._queries = queries
        self._typing_dice = typing_dice
        self._answers: Iterator[int | None] = iter(())
        self._terrain = self._open()
        self._units: dict[int, U] = {}
        self._renamed: dict[tuple[str, int], tuple[U, U]] = {}
        """By side and id: a unit, and the same under that side's alias for it."""
        self._roll: list[U] | None = None
        self._order: tuple[list[int], list[int]] = [], []
        self._aspects: tuple[object, list[tuple[object, ...]]] = None, []
        self._tally: tuple[object, tuple[Progress, ...]] = None, ()
        self._scenarios = {None: self.scenario} | {
            each.id: self.scenario.as_told_to(each.id) for each in self.scenario.sides
        }
        self.surveyed: object = None
        """What the sides' knowledge was last worked out from."""
        self.judged: object = None
        """What the objectives were last scored from."""
        self.ground_tested: dict[str, tuple[object, set[tuple[int, Footprint, float, bool, bool]]]] = {}
        """By side: the changes that it had missed when it last looked, and how the units then stood."""
        self.lookouts: dict[str, SightCache] = {}
        self._ground_lookouts: dict[tuple[str, bool], SightCache] = {}
        self._known_tallies: dict[str, tuple[object, tuple[Progress, ...]]] = {}
        self._reaching = any(
            each.kind is Goal.REACH for side in self.scenario.sides for each in side.objectives
        )
        self._series = {side.id: series for series, side in enumerate(self.scenario.sides, 1)}
        doors = self._terrain.open_doors
        with self.world.entered():
            clock = Clock(open_table=bool(open_table), id_series=self.world.series, aliases=True)
            self.field = self.world.create(clock, self._terrain.changes)
            self.sides = {
                side.id: self.create_for(
                    side.id, Knowledge(side.id, doors), Standing((0,) * len(side.objectives))
                )
                for side in self.scenario.sides
            }

    def _open(self) -> Terrain:
        """Opens the book, and gives the map as it sees it."""
        raise NotImplementedError

    def _assemble(self, id: int) -> U:
        raise NotImplementedError

    def _particulars(self, side: str | None) -> dict[str, Any]:
        """The fields that its view adds."""
        return {}

    def _censor(self, side: str | None, units: dict[int, Any]) -> dict[int, U]:
        """The units that a side knows of, less what it may not know about them."""
        return units

    def enlist(self, id: int, force: Force) -> None:
        """Gives a new entity its rules' components."""
        raise NotImplementedError

    def heal(self, id: int) -> None:
        raise NotImplementedError

    def let_go(self, id: int) -> None:
        """Of whoever a unit is dragging."""
        raise NotImplementedError

    def finds_within(self, seeker: int) -> float:
        """The metres inside which nothing stays hidden from it."""
        raise NotImplementedError

    def senses(self, seeker: int, other: int) -> bool:
        """Whether it knows of a unit by other means than sight."""
        raise NotImplementedError

    def usual_crew(self, unit: str) -> tuple[Crew, ...]:
        """Return who comes aboard a unit that an organiser adds."""
        return ()

    def locomotion(self, unit: str) -> Locomotion:
        """Return how a kind of unit moves, as far as that limits where it can arrive."""
        return Locomotion.FEET

    def settle(self, id: int) -> None:
        """A unit has been set down."""

    def embark(self, id: int, carrier: int) -> None:
        """Only for a game in which units ride."""
        raise NotImplementedError

    def reveal(self, id: int) -> None:
        """Only for a game in which units hide."""
        raise NotImplementedError

    def create_for(self, side: str, *components: object) -> int:
        """Make an entity of a side's, with an id that doesn't depend on what any other side has."""
        return self.world.create(*components, series=self._series[side])

    def listing(self, unit: str) -> Listing:
        """An organiser may add one that the scenario lacks."""
        return self.setup.sheets.get(unit) or self.setup.profiles.get(unit) or self.book.units[unit]

    def describe(self, force: Force) -> str:
        """Return a force's name, with its count if that is more than one."""
        name = force.name or self.listing(force.unit).name
        return f"{name} ×{force.count}" if force.count > 1 else name

    def run(self, trigger: Trigger, answers: Iterable[int | None]) -> None:
        """Runs the systems on a moment, and on each that follows from it. Raises Undecided."""
        self.events = []
        self._answers = iter(answers)
        self.coming = deque([trigger])
        while self.coming and not self.outcome:
            trigger = self.coming.popleft()
            if trigger is BattlePhase.MUSTER or (
                isinstance(trigger, PlannedCommand) and self.clock.deploying
            ):
                for system in self._mustering:
                    system.process(self, trigger)
            else:
                self.world.process(self, trigger)

    def save(self) -> BattleState:
        return BattleState(self.world.dump(), self.open_dice.rolled, self.secret_dice.rolled)

    def restore(self, state: BattleState) -> None:
        self.world.load(state.entities)
        self.world.series = self.clock.id_series
        self.open_dice.rolled, self.secret_dice.rolled = state.open_rolls, state.secret_rolls
        self._units.clear()
        self._renamed.clear()
        self._roll = None
        self._order = [], []
        self._known_tallies.clear()
        self.ground_tested.clear()
        self.surveyed = self.judged = None

    def ask(self, decision: Decision) -> int | None:
        for answer in self._answers:
            return answer
        raise DecisionNeeded(decision)

    def dice(self, unit: int) -> Dice:
        """For a roll that a unit's side makes for it in the open."""
        side = self.world.get(unit, Identity).side
        return (
            TypedDice(self.ask, self.open_dice, side, unit) if side in self._typing_dice else self.open_dice
        )

    def emit(self, event: Event, *about: int) -> None:
        """Records an event, for the sides that know of every unit that it is about."""
        self.tell(event, self._aware_of(*about))

    def _aware_of(self, *units: int) -> list[str]:
        return [side for side in self.sides if all(self.knows(side, unit) for unit in units)]

    def tell(self, event: Event, sides: Iterable[str]) -> None:
        self.events.append(replace(event, seen_by=tuple(sides)))

    def retell(self, version: Event, sides: Sequence[str]) -> None:
        """Record what some sides perceive of something that the record holds in full elsewhere."""
        if sides:
            self.tell(Retold(version), sides)

    def announce(self, id: int, deed: str, *others: int, naming: int | None = None) -> None:
        """Report something that a unit does without a roll, to the sides that know of it and the `others`.

        OTHER in the deed stands for the unit `naming`, and each side hears its own name for that unit.
        """
        points = self.unit(id).points
        if naming is None:
            self.emit(Acted(id, deed, points), id, *others)
            return
        name = self.unit(naming).name
        heard = {side: self.name_known_to(side, naming) for side in self._aware_of(id, *others)}
        self.tell(
            Acted(id, deed.replace(OTHER, name), points), [side for side in heard if heard[side] == name]
        )
        for side, alias in heard.items():
            if alias != name:
                self.retell(Acted(id, deed.replace(OTHER, alias), points), [side])

    def name_known_to(self, side: str, id: int) -> str:
        if not self.knows(side, id):
            return "someone"
        return self.aliases(side).get(id, self.unit(id).identity).name

    def knows(self, side: str, unit: int) -> bool:
        return self.world.get(unit, Identity).side == side or unit in self.knowledge(side).seen

    def watches(self, side: str, through_smoke: bool = False) -> Callable[[Cell], bool]:
        """Return a test of whether a side now sees a cell, or has a unit in it."""
        if side in self.open_table:
            return lambda _: True
        ours = [unit for unit in self.units() if unit.side == side]
        underfoot = {cell for unit in ours if not unit.dead for cell in unit.footprint.cells()}
        terrain, key = self.terrain.clear_air if through_smoke else self.terrain, (side, through_smoke)
        posts = frozenset([(unit.footprint, unit.sight) for unit in ours if unit.watching])
        lookout = self._ground_lookouts[key] = SightCache(terrain, posts, self._ground_lookouts.get(key))
        return lambda cell: cell in underfoot or lookout.sees(Footprint(*cell))

    def knowledge(self, side: str) -> Knowledge:
        return self.world.get(self.sides[side], Knowledge)

    def aliases(self, side: str) -> Mapping[int, Identity]:
        found = self.world.find(self.sides[side], Aliases)
        return found.by_id if found else {}

    def standing(self, side: str) -> Standing:
        return self.world.get(self.sides[side], Standing)

    @property
    def clock(self) -> Clock:
        return self.world.get(self.field, Clock)

    @property
    def outcome(self) -> Outcome | None:
        return self.world.find(self.field, Outcome)

    @property
    def terrain(self) -> Terrain:
        return self._terrain.changed(self.world.get(self.field, Changes))

    def reshape(self, **changes: frozenset[Cell]) -> None:
        self.put(self.field, self.terrain.changes._replace(**changes))

    def all(self, kind: type[C]) -> tuple[C, ...]:
        return tuple([component for _, component in self.world.each(kind)])

    def view(self, side: str | None, decision: Decision | None = None, can_undo: bool = False) -> View[U]:
        clock, terrain = self.clock, self.terrain
        known = self.knowledge(side) if side else None
        units = {
            each.id: each for each in self.units() if not known or each.side == side or each.id in known.seen
        }
        if side:
            aliases = self.aliases(side)
            for id in aliases.keys() & units.keys():
                units[id] = self._under_alias(side, id, aliases[id])
        homes = [unit.home for unit in units.values() if unit.home and unit.able]
        view = self.VIEW(
            side=side,
            scenario=self._scenarios[side],
            book=self.book,
            queries=self._queries,
            terrain=known_terrain(self, known.side, known.open_doors) if known else terrain,
            round=clock.round,
            units=MappingProxyType(self._censor(side, units)),
            last_known=tuple(each for each in known.sightings if each.unit not in units) if known else (),
            order=tuple(id for id in clock.order if id in units and units[id].acts),
            waiting=tuple(id for id in clock.waiting if id in units and units[id].acts),
            active=clock.active if clock.active in units else None,
            objectives=self.objectives_known_to(side) if side else self.objectives,
            decision=decision,
            can_undo=can_undo,
            outcome=self.outcome,
            clouds=known_clouds(self, side) if side else self.all(Cloud),
            things=known.things if known else self.all(Thing),
            homes=tuple(dict.fromkeys([*(known.homes if known else ()), *homes])),
            resumes=clock.resumes if clock.resumes in units else None,
            deploying=clock.deploying,
            queues=tuple(self._queues(side)),
            **self._particulars(side),
        )
        return cast(View[U], view)

    def _under_alias(self, side: str, id: int, alias: Identity) -> U:
        """Return an enemy as a side knows it. The copy is kept, as a unit caches what is asked of it."""
        unit, cached = self.unit(id), self._renamed.get((side, id))
        if cached is None or cached[0] is not unit:
            renamed = unit if alias == unit.identity else replace(unit, identity=alias)
            cached = self._renamed[side, id] = unit, renamed
        return cached[1]

    def _queues(self, viewer: str | None) -> Iterator[WaitingUnits]:
        for side in self.scenario.sides:
            reserves = self.standing(side.id).reserves
            if reserves and viewer in (None, side.id):
                yield WaitingUnits(side.id, tuple(self.describe(each.force) for each in reserves))
            elif any(side.warns_of(each.wave) for each in reserves):
                yield WaitingUnits(side.id, ())

    @property
    def objectives(self) -> tuple[Progress, ...]:
        if (standings := self.world.each(Standing)) is not self._tally[0]:
            self._tally = (
                standings,
                tally(self.setup, {side: self.standing(side).progress for side in self.sides}),
            )
        return self._tally[1]

    def objectives_known_to(self, side: str) -> tuple[Progress, ...]:
        """Return the objectives as a side would score them. Once the battle is over, it knows the truth."""
        rows, known = self.objectives, self.knowledge(side)
        if self.outcome:
            return rows
        facts = (
            rows,
            known.met,
            known.fallen,
            scoreboard(self, side),
            self._reaching and (known, self.aspects()),
        )
        cached = self._known_tallies.get(side)
        if cached is None or cached[0] != facts:
            cached = self._known_tallies[side] = facts, known_objectives(self, side)
        return cached[1]

    @property
    def actor(self) -> U:
        """The unit whose turn it is."""
        assert self.clock.active is not None
        return self.unit(self.clock.active)

    def unit(self, id: int) -> U:
        if id not in self._units:
            self._units[id] = self._assemble(id)
        return self._units[id]

    def units(self) -> list[U]:
        """All that are on the field, the fallen included."""
        placed = self.world.each(Footprint)
        if self._roll is None or len(self._roll) != len(placed):
            built = self._units
            self._roll = [built.get(id) or self.unit(id) for id in self._in_order(placed)]
        return self._roll

    def _in_order(self, placed: Sequence[tuple[int, Footprint]]) -> list[int]:
        """Return the ids of those who started, side by side, and then of those who came later."""
        ids = [id for id, _ in placed]
        if ids != self._order[0]:
            who = {id: self.world.get(id, Identity) for id in ids}
            self._order = ids, sorted(ids, key=lambda id: (who[id].wave != 0, self._series[who[id].side]))
        return self._order[1]

    def aspects(self) -> list[tuple[object, ...]]:
        """While they stay the same, so do sight and objectives."""
        if (units := self.units()) is not self._aspects[0]:
            self._aspects = units, [unit.aspect for unit in units]
        return self._aspects[1]

    def fighting(self, id: int | None) -> bool:
        return id is not None and self.world.find(id, Footprint) is not None and self.unit(id).able

    def put(self, entity: int, *components: object) -> None:
        world = self.world
        if changed := [each for each in components if each is not world.find(entity, type(each))]:
            for component in changed:
                world.put(entity, component)
            self._forget(entity)

    def _forget(self, entity: int) -> None:
        if self.world.find(entity, Identity):
            self._units.pop(entity, None)
            self._roll = None

    def change(self, entity: int, kind: type[Struct], **changes: Any) -> None:
        self.put(entity, replace(self.world.get(entity, kind), **changes))

    def remove(self, entity: int, kind: type) -> None:
        self._forget(entity)
        self.world.remove(entity, kind)
