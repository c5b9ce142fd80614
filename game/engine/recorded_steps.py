"""This module records what each command did, from which any moment can be rebuilt without the rules."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import is_not
from typing import Generic

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from game.engine.components import Entity, EntityT
from game.engine.events import Event, EventT, Moved, Retold

Entities = tuple[Entity, ...]


class EntityChange(Struct, Generic[EntityT], frozen=True, omit_defaults=True):
    """This holds the components that one entity has gained, changed or lost."""

    index: int
    put: EntityT
    removed: tuple[str, ...] = ()


class HistoryStep(Struct, Generic[EventT, EntityT], frozen=True):
    """This holds one command's events, and what it left different."""

    events: tuple[EventT, ...]
    changes: tuple[EntityChange[EntityT], ...]
    entities: int
    """This is how many entities there then were.

    A command that is run again after a decision may have made fewer.
    """


def by_id(entities: Iterable[EntityT]) -> dict[int, EntityT]:
    return {entity.id or number: entity for number, entity in enumerate(entities, 1)}


def differences(before: Entities, after: Entities) -> tuple[EntityChange, ...]:
    """Return what has changed between two states of a battle."""
    if not after:
        return ()
    kind, changes = type(after[0]), []
    before += (kind(),) * (len(after) - len(before))
    for index in compress(count(), map(is_not, before, after)):
        if (old := before[index]) != (new := after[index]):
            parts = zip(kind.__struct_fields__, astuple(old), astuple(new), strict=True)
            moved = {name: part for name, was, part in parts if part is not was and part != was}
            changes.append(
                EntityChange(index, kind(**moved), tuple(name for name in moved if moved[name] is None))
            )
    return tuple(changes)


def advance(entities: Entities, step: HistoryStep) -> Entities:
    """Return the entities after a step. A battle's first step must make one, which gives their type."""
    blank = type(entities[0] if entities else step.changes[0].put)()
    after = [*entities, *[blank] * (step.entities - len(entities))][: step.entities]
    for change in step.changes:
        put = {name: part for name, part in asdict(change.put).items() if part is not None}
        after[change.index] = replace(after[change.index], **put, **dict.fromkeys(change.removed))
    return tuple(after)


def states(steps: Iterable[HistoryStep]) -> Iterator[Entities]:
    """Yield the entities as they stood after each step."""
    entities: Entities = ()
    for step in steps:
        yield (entities := advance(entities, step))


def perceived_history(steps: Iterable[HistoryStep], side: str | None) -> list[Event]:
    return [event for step in steps for event in perceived(step.events, side)]


def perceived(events: Iterable[Event], side: str | None) -> list[Event]:
    """Return what one side makes of some events, or with None all of them as they are.

    It isn't heard who else was watching: not by `seen_by`, nor by where a move is cut as watchers change.
    """
    if side is None:
        return list(events)
    result: list[Event] = []
    for event in events:
        if side not in event.seen_by:
            continue
        if isinstance(event, Retold):
            event = event.version
        if (
            isinstance(event, Moved)
            and result
            and isinstance(last := result[-1], Moved)
            and event.continues(last)
        ):
            event = replace(event, path=(*last.path, *event.path[1:]))
            result.pop()
        result.append(replace(event, seen_by=(side,)))
    return result
