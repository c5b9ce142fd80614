"""This is the only module that touches esper, whose active world is global to the process."""

import itertools
import threading
import weakref
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter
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

    def __init__(self, kinds: tuple[type, ...]) -> None:
        self._kinds = kinds
        found: list[tuple[int, Any]] = esper.get_components(*kinds)
        self._by_id = {id: (id, *components) for id, components in found}
        self.rows = sorted(self._by_id.values(), key=itemgetter(0))
        self.stale: set[int] = set()

    def refresh(self) -> None:
        for id in self.stale:
            components = [esper.try_component(id, kind) for kind in self._kinds]
            if None in components:
                self._by_id.pop(id, None)
            else:
                self._by_id[id] = (id, *components)
        self.stale.clear()
        self.rows = sorted(self._by_id.values(), key=itemgetter(0))


class World:
    """This holds one battle's entities. Every other method must be called inside `with world.entered()`."""

    def __init__(self, entity_type: type[Entity], series: int = 1) -> None:
        """Deal ids round several `series`, so that an id says nothing of how many the other series have."""
        self._entity_type, self._keys = entity_type, _stored_keys(entity_type)
        self.series, self._size = series, 0
        self.changed: set[int] = set()
        """These entities have changed since the set was last emptied, which is left to its reader."""
        self._name = f"battle-{next(_serial)}"
        self._queries: dict[tuple[type, ...], _Query] = {}
        self._queries_using: dict[type, list[_Query]] = {}
        self._ids: dict[type, list[int]] = {}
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

    def create(self, *components: object, series: int = 0) -> int:
        """Give some components the id after the last that is in use in a series, and return it."""
        entity = self._next_id(series)
        while self._size < entity:
            self._size = esper.create_entity()
        self.put(entity, *components)
        return entity

    def _next_id(self, series: int) -> int:
        if self.series == 1:
            return self._size + 1
        ids = range(series + 1, self._size + 1, self.series)
        last = next((id for id in reversed(ids) if esper.components_for_entity(id)), None)
        return ids.start if last is None else last + self.series

    get = staticmethod(esper.component_for_entity)
    find = staticmethod(esper.try_component)

    def put(self, entity: int, *components: object) -> None:
        """Give an entity some components, each in place of any other of its class."""
        for component in components:
            kind = type(component)
            old = esper.try_component(entity, kind)
            if old is component:
                continue
            esper.add_component(entity, component)
            self._mark_changed(entity, kind)
            if old is None:
                self._ids.pop(kind, None)

    def change(self, entity: int, kind: type[Struct], **changes: Any) -> None:
        """Replace some fields of an entity's component."""
        self.put(entity, replace(self.get(entity, kind), **changes))

    def remove(self, entity: int, kind: type) -> None:
        """Take a component from an entity, if it has one."""
        if esper.try_remove_component(entity, kind) is not None:
            self._mark_changed(entity, kind)
            self._ids.pop(kind, None)

    def _mark_changed(self, entity: int, kind: type) -> None:
        self.changed.add(entity)
        self._dumped.pop(entity, None)
        for query in self._queries_using.get(kind, ()):
            query.stale.add(entity)

    @overload
    def query(self, a: type[A], /) -> Sequence[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> Sequence[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> Sequence[tuple[int, A, B, C]]: ...
    def query(self, *kinds: type) -> Sequence[tuple[Any, ...]]:
        """Return the id and the components of each entity that has all of these, in order of id.

        esper's own order depends on history. The result is the same object until one of the kinds changes.
        """
        if (query := self._queries.get(kinds)) is None:
            query = self._queries[kinds] = _Query(kinds)
            for kind in kinds:
                self._queries_using.setdefault(kind, []).append(query)
        if query.stale:
            query.refresh()
        return query.rows

    def all(self, kind: type[A]) -> tuple[A, ...]:
        """Return every component of a class, in order of its entity's id."""
        return tuple([component for _, component in self.query(kind)])

    def ids_with(self, kind: type) -> Sequence[int]:
        """Return the entities that have a component. It is the same object until one gains or loses it."""
        if (ids := self._ids.get(kind)) is None:
            ids = self._ids[kind] = [id for id, _ in self.query(kind)]
        return ids

    def dump(self) -> tuple[Entity, ...]:
        """Return every entity as data. One that has not changed since the last dump is the same object."""
        ids = sorted(esper.get_entities())
        for id in ids:
            if id not in self._dumped:
                parts: tuple[Any, ...] = esper.components_for_entity(id)
                self._dumped[id] = self._entity_type(**{self._keys[type(each)]: each for each in parts})
        return tuple(map(self._dumped.__getitem__, ids))

    def load(self, entities: Iterable[Entity]) -> None:
        """Replace every entity. None is ever deleted, so creating them in order gives each its id back."""
        esper.clear_database()
        self._queries.clear()
        self._queries_using.clear()
        self._ids.clear()
        self._dumped.clear()
        self._size = 0
        for entity in entities:
            self._size = esper.create_entity(*(each for each in astuple(entity) if each is not None))
