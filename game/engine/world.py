"""This is the only module that touches esper, whose active world is global to the process."""

import itertools
import threading
import weakref
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, overload

import esper
from esper import Processor as Processor
from msgspec import Struct
from msgspec.structs import astuple, fields, replace

from game.engine.components import Entity

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

_lock = threading.RLock()
_serial = itertools.count()


@cache
def _stored_keys(entity_type: type[Entity]) -> dict[type, str]:
    """Map each class of component to the field that holds it, which is declared as `Component | None`."""
    declared = {get_args(field.type)[0]: field.name for field in fields(entity_type)}
    return {get_origin(kind) or kind: name for kind, name in declared.items()}


class _Query:
    """esper forgets all of its queries at any change. This one is kept, and redoes only the changed rows."""

    def __init__(self, kinds: tuple[type, ...], ids: Sequence[int]) -> None:
        self._kinds, self._ids = kinds, ids
        self._by_number: dict[int, tuple[Any, ...]] = {}
        self.rows: list[tuple[Any, ...]] = []
        found: list[tuple[int, Any]] = esper.get_components(*kinds)
        self.stale = {number for number, _ in found}

    def refresh(self) -> None:
        for number in self.stale:
            components = [esper.try_component(number, kind) for kind in self._kinds]
            if None in components:
                self._by_number.pop(number, None)
            else:
                self._by_number[number] = (self._ids[number - 1], *components)
        self.stale.clear()
        self.rows = [self._by_number[number] for number in sorted(self._by_number)]


class World:
    """This holds one battle's entities. Every other method must be called inside `with world.entered()`.

    esper numbers entities from 1 as they are made. That number is an entity's id, unless it is given another.
    """

    def __init__(self, entity_type: type[Entity]) -> None:
        self._entity_type, self._keys = entity_type, _stored_keys(entity_type)
        self._ids: list[int] = []
        self._numbers: dict[int, int] = {}
        self.changed: set[int] = set()
        """These entities have changed since the set was last emptied, which is left to its reader."""
        self._name = f"battle-{next(_serial)}"
        self._queries: dict[tuple[type, ...], _Query] = {}
        self._queries_using: dict[type, list[_Query]] = {}
        self._ids_by_kind: dict[type, list[int]] = {}
        self._dumped: dict[int, Entity] = {}
        self._outer: list[str] = []
        with self.entered():
            weakref.finalize(self, esper.delete_world, self._name)

    def entered(self) -> "World":
        """Return a context manager inside which this is esper's active world."""
        return self

    def __enter__(self) -> None:
        _lock.acquire()
        self._outer.append(esper.current_world)
        esper.switch_world(self._name)

    def __exit__(self, *_: object) -> None:
        esper.switch_world(self._outer.pop())
        _lock.release()

    def create(self, *components: object, id: int | None = None) -> int:
        """Make an entity of some components, and return its id."""
        entity = self._register(esper.create_entity(), id)
        self.put(entity, *components)
        return entity

    def _register(self, number: int, id: int | None) -> int:
        self._ids.append(entity := id or number)
        self._numbers[entity] = number
        return entity

    def __contains__(self, entity: int) -> bool:
        return entity in self._numbers

    def get(self, entity: int, kind: type[A]) -> A:
        """Return an entity's component. Raise KeyError if it has none of that class."""
        return esper.component_for_entity(self._numbers[entity], kind)

    def find(self, entity: int, kind: type[A]) -> A | None:
        return esper.try_component(self._numbers.get(entity, 0), kind)

    def components(self, entity: int) -> dict[type, Any]:
        """Return all of an entity's components, by class."""
        found: tuple[Any, ...] = esper.components_for_entity(self._numbers[entity])
        return dict(zip(map(type, found), found, strict=True))

    def put(self, entity: int, *components: object) -> None:
        """Give an entity some components, each in place of any other of its class."""
        number = self._numbers[entity]
        for component in components:
            kind = type(component)
            old = esper.try_component(number, kind)
            if old is component:
                continue
            esper.add_component(number, component)
            self._mark_changed(entity, kind)
            if old is None:
                self._ids_by_kind.pop(kind, None)

    def change(self, entity: int, kind: type[Struct], **changes: Any) -> None:
        """Replace some fields of an entity's component."""
        self.put(entity, replace(self.get(entity, kind), **changes))

    def remove(self, entity: int, kind: type) -> None:
        """Take a component from an entity, if it has one."""
        if esper.try_remove_component(self._numbers[entity], kind) is not None:
            self._mark_changed(entity, kind)
            self._ids_by_kind.pop(kind, None)

    def _mark_changed(self, entity: int, kind: type) -> None:
        self.changed.add(entity)
        self._dumped.pop(entity, None)
        for query in self._queries_using.get(kind, ()):
            query.stale.add(self._numbers[entity])

    @overload
    def query(self, a: type[A], /) -> Sequence[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Sequence[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Sequence[tuple[int, A, B, C]]: ...
    def query(self, *kinds: type) -> Sequence[tuple[Any, ...]]:
        """Return the id and the components of each entity that has all of these, oldest first.

        esper's own order depends on history. The result is the same object until one of the kinds changes.
        """
        if (query := self._queries.get(kinds)) is None:
            query = self._queries[kinds] = _Query(kinds, self._ids)
            for kind in kinds:
                self._queries_using.setdefault(kind, []).append(query)
        if query.stale:
            query.refresh()
        return query.rows

    def all(self, kind: type[A]) -> tuple[A, ...]:
        """Return every component of a class, oldest entity first."""
        rows = self.query(kind)
        return tuple([component for _, component in rows]) if rows else ()

    def ids_with(self, kind: type) -> Sequence[int]:
        """Return the entities that have a component. It is the same object until one gains or loses it."""
        if (ids := self._ids_by_kind.get(kind)) is None:
            ids = self._ids_by_kind[kind] = [id for id, _ in self.query(kind)]
        return ids

    def dump(self) -> tuple[Entity, ...]:
        """Return every entity as data. One that has not changed since the last dump is the same object."""
        for id in self._numbers.keys() - self._dumped.keys():
            number = self._numbers[id]
            components = {self._keys[kind]: each for kind, each in self.components(id).items()}
            self._dumped[id] = self._entity_type(id=None if id == number else id, **components)
        return tuple(map(self._dumped.__getitem__, self._ids))

    def load(self, entities: Iterable[Entity]) -> None:
        """Replace every entity. None is ever deleted, so each gets its number back."""
        esper.clear_database()
        self._queries.clear()
        self._queries_using.clear()
        self._ids_by_kind.clear()
        self._dumped.clear()
        self._ids.clear()
        self._numbers.clear()
        for entity in entities:
            id, *components = astuple(entity)
            self._register(esper.create_entity(*(each for each in components if each is not None)), id)
