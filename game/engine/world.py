"""The only module that touches esper, whose active world is global to the process."""

import itertools
import threading
import weakref
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, get_args, get_origin

import esper
from esper import Processor as Processor
from msgspec.structs import astuple, fields

from game.engine.components import Entity

C = TypeVar("C")

_lock = threading.RLock()
_serial = itertools.count()


@cache
def _stored_keys(entity_type: type[Entity]) -> dict[type, str]:
    """Map each class of component to the field that holds it, which is declared as `Component | None`."""
    declared = {get_args(field.type)[0]: field.name for field in fields(entity_type)}
    return {get_origin(kind) or kind: name for kind, name in declared.items()}


class World:
    """One battle's entities and processors. Everything but `entered` is called inside `entered`."""

    def __init__(self, entity_type: type[Entity], processors: Iterable[Processor], series: int = 1) -> None:
        """Ids are dealt round several `series`, so that one says nothing of how many the others have."""
        self._entity_type, self._keys = entity_type, _stored_keys(entity_type)
        self.series, self._size = series, 0
        self._name = f"battle-{next(_serial)}"
        self._queries: dict[type, list[tuple[int, Any]]] = {}
        """esper forgets all of its queries at any change, and we only the kind that changed."""
        self._dumped: dict[int, Entity] = {}
        self._outer: list[str] = []
        with self.entered():
            for place, processor in enumerate(processors):
                esper.add_processor(processor, priority=-place)
        weakref.finalize(self, esper.delete_world, self._name)

    def entered(self) -> "World":
        """For a `with` block."""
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
        for component in components:
            self.put(entity, component)
        return entity

    def _next_id(self, series: int) -> int:
        if self.series == 1:
            return self._size + 1
        ids = range(series + 1, self._size + 1, self.series)
        last = next((id for id in reversed(ids) if esper.components_for_entity(id)), None)
        return ids.start if last is None else last + self.series

    get = staticmethod(esper.component_for_entity)
    find = staticmethod(esper.try_component)

    def put(self, entity: int, component: object) -> None:
        esper.add_component(entity, component)
        self._queries.pop(type(component), None)
        self._dumped.pop(entity, None)

    def remove(self, entity: int, kind: type) -> None:
        esper.try_remove_component(entity, kind)
        self._queries.pop(kind, None)
        self._dumped.pop(entity, None)

    def each(self, kind: type[C]) -> Sequence[tuple[int, C]]:
        """In order of id: esper's own order depends on history."""
        if (found := self._queries.get(kind)) is None:
            found = self._queries[kind] = sorted(esper.get_component(kind), key=itemgetter(0))
        return found

    def process(self, *args: object) -> None:
        esper.process(*args)

    def dump(self) -> tuple[Entity, ...]:
        """An entity that has not changed since the last dump is the same object."""
        ids = sorted(esper.get_entities())
        for id in ids:
            if id not in self._dumped:
                parts: tuple[Any, ...] = esper.components_for_entity(id)
                self._dumped[id] = self._entity_type(**{self._keys[type(each)]: each for each in parts})
        return tuple(map(self._dumped.__getitem__, ids))

    def load(self, entities: Iterable[Entity]) -> None:
        """Entities are never deleted, so creating them in order gives each its id back."""
        esper.clear_database()
        self._queries.clear()
        self._dumped.clear()
        self._size = 0
        for entity in entities:
            self._size = esper.create_entity(*(each for each in astuple(entity) if each is not None))
