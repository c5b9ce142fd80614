"""This module finds units by their components, and assembles each into a `Unit` that systems can read."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, overload

from typing_extensions import TypeVar

from game.engine.components import Aboard, Identity
from game.engine.context.battlefield import Battlefield
from game.engine.context.sides import Sides
from game.engine.scenario import Crew, Force, Setup
from game.engine.unit import Unit
from game.engine.world import World
from game.grid.cells import Footprint
from game.grid.footing import Locomotion
from rules.rulebook import Rulebook, UnitDefinition

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
U = TypeVar("U", bound=Unit, default=Unit)


class Units(Generic[U]):
    """Each game has a subclass, which says what its units are made of.

    A `Unit` is a snapshot, so read it again after a change. Units are listed in roster order: those who
    started, side by side, and then those who came later, each in the order of arrival.
    """

    def __init__(self, world: World, setup: Setup, book: Rulebook, field: Battlefield, sides: Sides) -> None:
        self._world, self._setup, self._book, self._field, self._sides = world, setup, book, field, sides
        self._assembled: dict[int, U] = {}
        self._on_field: list[U] | None = None
        self._placed: Sequence[int] = ()
        self._roster: list[int] = []
        """These are the units on the field, in roster order."""
        self._queries: dict[tuple[type, ...], tuple[object, Sequence[Any]]] = {}
        self._riders: Sequence[tuple[int, Aboard]] = ()
        self._aspects: tuple[object, list[tuple[object, ...]]] = None, []

    def __getitem__(self, id: int) -> U:
        if self._world.changed:
            self._drop_changed()
        unit = self._assembled.get(id)
        if unit is None:
            unit = self._assembled[id] = self._assemble(id)
        return unit

    @property
    def actor(self) -> U:
        """Return the unit whose turn it is."""
        active = self._field.clock.active
        assert active is not None
        return self[active]

    def on_field(self) -> list[U]:
        """Return all that are on the field, the fallen included."""
        if self._world.changed:
            self._drop_changed()
        if self._on_field is None:
            assembled = self._assembled
            self._on_field = [assembled.get(id) or self[id] for id in self._roster]
        return self._on_field

    @overload
    def query(self, a: type[A], /) -> Sequence[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Sequence[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Sequence[tuple[int, A, B, C]]: ...
    def query(self, *kinds: type) -> Sequence[Any]:
        """Return the id and the components of each unit on the field that has all of these."""
        if self._world.changed:
            self._drop_changed()
        rows: Sequence[Any] = self._world.query(*kinds)
        cached = self._queries.get(kinds)
        if cached is None or cached[0] is not rows:
            by_id = {row[0]: row for row in rows}
            cached = self._queries[kinds] = rows, [by_id[id] for id in self._roster if id in by_id]
        return cached[1]

    def where(self, kind: type[A], test: Callable[[A], object]) -> list[U]:
        """Return the units on the field that have a component which passes a test."""
        return [self[id] for id, component in self.query(kind) if test(component)]

    def is_fighting(self, id: int | None) -> bool:
        return id is not None and self._world.find(id, Footprint) is not None and self[id].able

    def aspects(self) -> list[tuple[object, ...]]:
        """Return all about the units that bears on sight and on objectives."""
        if (units := self.on_field()) is not self._aspects[0]:
            self._aspects = units, [unit.sight_key for unit in units]
        return self._aspects[1]

    def clear_cache(self) -> None:
        self._assembled.clear()
        self._on_field = None
        self._drop_changed()

    def _drop_changed(self) -> None:
        """Forget each assembled unit whose components have changed."""
        world, changed = self._world, self._world.changed
        if (placed := world.ids_with(Footprint)) is not self._placed:
            self._placed, self._on_field = placed, None
            self._queries.clear()
            self._roster = sorted(placed, key=self._roster_key)
        if (riders := world.query(Aboard)) is not self._riders:
            changed.update(id for id, _ in (*self._riders, *riders))
            changed.update(aboard.carrier for _, aboard in (*self._riders, *riders))
            self._riders = riders
        # A unit is assembled from its carrier's components and its crew's, as well as its own.
        count = 0
        while count != len(changed):
            count = len(changed)
            for rider, aboard in riders:
                if rider in changed or aboard.carrier in changed:
                    changed.update((rider, aboard.carrier))
        for id in changed:
            if self._assembled.pop(id, None):
                self._on_field = None
        changed.clear()

    def _roster_key(self, id: int) -> tuple[bool, int]:
        identity = self._world.get(id, Identity)
        return identity.wave != 0, self._sides.positions[identity.side]

    def listing(self, unit: str) -> UnitDefinition:
        """Return a kind of unit from the scenario, or from the book if an organiser has added it."""
        return self._setup.sheets.get(unit) or self._setup.profiles.get(unit) or self._book.units[unit]

    def describe(self, force: Force) -> str:
        """Return a force's name, with its count if that is more than one."""
        name = force.name or self.listing(force.unit).name
        return f"{name} ×{force.count}" if force.count > 1 else name

    # Every game supplies these.

    def _assemble(self, id: int) -> U:
        raise NotImplementedError

    def add_components(self, id: int, force: Force) -> None:
        """Give a new unit, which has only an identity and a footprint, its game's components."""
        raise NotImplementedError

    def heal(self, id: int) -> None:
        raise NotImplementedError

    def stop_dragging(self, id: int) -> None:
        raise NotImplementedError

    def finds_within(self, seeker: U) -> float:
        """Return the metres inside which nothing stays hidden from a unit."""
        raise NotImplementedError

    def senses(self, seeker: U, other: U) -> bool:
        """Say whether one unit knows of another by other means than sight."""
        raise NotImplementedError

    # A game supplies these only if it has a use for them.

    def finds_at(self, seeker: U, metres: float) -> bool:
        """Say whether a distance is inside `finds_within`. A game may have a quicker way to tell."""
        return metres <= self.finds_within(seeker)

    def with_own_looks(self, who: Identity) -> Identity:
        """Return a person's identity with the looks, the callsign and the scars that their sheet gives."""
        return who

    def usual_crew(self, unit: str) -> tuple[Crew, ...]:
        """Return who comes aboard a unit that an organiser adds."""
        return ()

    def locomotion(self, unit: str) -> Locomotion:
        """Return how a kind of unit moves, as far as that limits where it can arrive."""
        return Locomotion.FEET

    def after_placing(self, id: int) -> None:
        """Update whatever depends on where a unit has been set down."""

    def embark(self, id: int, carrier: int) -> None:
        """Seat a unit that arrives aboard another."""
        raise NotImplementedError

    def stop_hiding(self, id: int) -> None:
        raise NotImplementedError
