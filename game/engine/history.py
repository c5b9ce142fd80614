"""A battle's past: what each command did, from which any moment can be rebuilt without the rules."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from game.engine.components import Entity
from game.engine.events import Event, Moved, Retold

Entities = tuple[Entity, ...]
NOTHING = Entity()


class EntityChange(Struct, frozen=True, omit_defaults=True):
    """To one entity's components."""

    index: int
    put: Entity = NOTHING
    removed: tuple[str, ...] = ()


class HistoryStep(Struct, frozen=True):
    """One command's events, and what it left different."""

    events: tuple[Event, ...]
    changes: tuple[EntityChange, ...]
    entities: int
    """How many there then were. A command that is run again after a decision may have made fewer."""


def differences(before: Entities, after: Entities) -> tuple[EntityChange, ...]:
    changes = []
    for index, (old, new) in enumerate(zip_longest(before[: len(after)], after, fillvalue=NOTHING)):
        if old is not new and old != new:
            parts = zip(Entity.__struct_fields__, astuple(old), astuple(new), strict=True)
            moved = {name: part for name, was, part in parts if part is not was and part != was}
            changes.append(
                EntityChange(index, Entity(**moved), tuple(name for name in moved if moved[name] is None))
            )
    return tuple(changes)


def advance(entities: Entities, step: HistoryStep) -> Entities:
    after = [*entities, *[NOTHING] * (step.entities - len(entities))][: step.entities]
    for change in step.changes:
        put = {name: part for name, part in asdict(change.put).items() if part is not None}
        after[change.index] = replace(after[change.index], **put, **dict.fromkeys(change.removed))
    return tuple(after)


def states(steps: Iterable[HistoryStep]) -> Iterator[Entities]:
    """After each step."""
    entities: Entities = ()
    for step in steps:
        yield (entities := advance(entities, step))


def told(steps: Iterable[HistoryStep], side: str | None) -> list[Event]:
    return [event for step in steps for event in perceived(step.events, side)]


def perceived(events: Iterable[Event], side: str | None) -> list[Event]:
    """What one side makes of some events, or with None all of them as they are.

    It isn't heard who else was watching: not by `seen_by`, nor by where a move is cut as watchers change.
    """
    if side is None:
        return list(events)
    heard: list[Event] = []
    for event in events:
        if side not in event.seen_by:
            continue
        if isinstance(event, Retold):
            event = event.version
        if (
            isinstance(event, Moved)
            and heard
            and isinstance(last := heard[-1], Moved)
            and event.continues(last)
        ):
            event = replace(event, path=(*last.path, *event.path[1:]))
            heard.pop()
        heard.append(replace(event, seen_by=(side,)))
    return heard
