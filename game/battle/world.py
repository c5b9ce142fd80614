"""The only module that touches esper, whose active world is global to the process."""

import itertools
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import esper
from esper import Processor
from msgspec.structs import astuple

from game.battle.components import Entity

__all__ = ["Processor", "World"]

C = TypeVar("C")

_lock = threading.RLock()
_serial = itertools.count()


class World:
    """One battle's entities and processors. Everything but `entered` is called inside `entered`."""

    def __init__(self, processors: Iterable[Processor]) -> None:
        self._name = f"battle-{next(_serial)}"
        with self.entered():
            for place, processor in enumerate(processors):
                esper.add_processor(processor, priority=-place)
        weakref.finalize(self, esper.delete_world, self._name)

    @contextmanager
    def entered(self) -> Iterator[None]:
        with _lock:
            previous = esper.current_world
            esper.switch_world(self._name)
            try:
                yield
            finally:
                esper.switch_world(previous)

    def create(self, *components: object) -> int:
        return esper.create_entity(*components)

    def get(self, entity: int, kind: type[C]) -> C:
        return esper.component_for_entity(entity, kind)

    def find(self, entity: int, kind: type[C]) -> C | None:
        return esper.try_component(entity, kind)

    def put(self, entity: int, component: object) -> None:
        esper.add_component(entity, component)

    def remove(self, entity: int, kind: type) -> None:
        esper.try_remove_component(entity, kind)

    def each(self, kind: type[C]) -> list[tuple[int, C]]:
        """In order of id: esper's own order depends on history."""
        return sorted(esper.get_component(kind), key=lambda pair: pair[0])

    def process(self, *args: object) -> None:
        esper.process(*args)

    def dump(self) -> tuple[Entity, ...]:
        held: list[tuple[Any, ...]] = [esper.components_for_entity(id) for id in sorted(esper.get_entities())]
        return tuple(Entity(**{type(each).__name__.lower(): each for each in entity}) for entity in held)

    def load(self, entities: Iterable[Entity]) -> None:
        """Entities are never deleted, so creating them in order gives each its id back."""
        esper.clear_database()
        for entity in entities:
            esper.create_entity(*(component for component in astuple(entity) if component is not None))
