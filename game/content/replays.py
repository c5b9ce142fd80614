"""This module reads and writes replays.

A replay is JSON Lines: a header and then one event a line, with a snapshot each round to seek by.

"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from game.content.house_rules_folder import check_embedded
from game.content.stored_ruleset import SetupHolder
from game.engine.components import EntityT, Outcome
from game.engine.events import Appeared, Ended, Event, Retold, RoundBegan
from game.engine.match_config import Opposition
from game.engine.recorded_steps import Entities, EntityChange, HistoryStep, advance, differences, states
from game.engine.ruleset import StoredTypes
from game.engine.scenario import ListingT, Setup
from game.files.reading import FORMAT, BadInput, check_format, read_long_text
from game.files.writing import write_whole

CHECKSUM = "checksum"


class ReplayHeader(Struct, Generic[ListingT], frozen=True):
    format: int
    seed: int
    setup: Setup[ListingT]
    people: tuple[str, ...] = ()
    """These are the sides on which someone played."""
    steps: int | None = None
    """This counts the commands, so that a file that has lost some can be told from an unfinished battle.
    """
    opposition: Opposition = Opposition()


class ReplaySnapshot(Struct, Generic[EntityT], frozen=True, tag_field="event", tag="snapshot"):
    """This is every entity, after the events above it."""

    round: int
    state: tuple[EntityT, ...]


class ReplayChanges(Struct, Generic[EntityT], frozen=True, tag_field="event", tag="changes"):
    """This holds what the events since the last such line, or the last snapshot, left different."""

    changes: tuple[EntityChange[EntityT], ...]
    entities: int


class Replay(Struct, frozen=True):
    header: ReplayHeader
    steps: tuple[HistoryStep, ...]

    @staticmethod
    def of(
        setup: Setup,
        seed: int,
        steps: tuple[HistoryStep, ...],
        people: tuple[str, ...] = (),
        opposition: Opposition | None = None,
    ) -> "Replay":
        return Replay(
            ReplayHeader(FORMAT, seed, setup, people, len(steps), opposition or Opposition()), steps
        )


def write_replay(path: Path, replay: Replay) -> None:
    encoder = msgspec.json.Encoder(order="deterministic")
    header, body = encoder.encode(replay.header), encoder.encode_lines(_lines(replay))
    first = msgspec.json.decode(header) | {CHECKSUM: _checksum([header, *body.splitlines()])}
    write_whole(path, msgspec.json.encode(first) + b"\n" + body)


def _checksum(rows: Iterable[str | bytes]) -> str:
    """Return a checksum that ignores spacing, the order of keys, escapes and the spelling of numbers."""
    first, *rest = (json.loads(row, parse_int=float) for row in rows)
    first.pop(CHECKSUM, None)
    return sha256(json.dumps([first, *rest], sort_keys=True).encode()).hexdigest()


def _lines(replay: Replay) -> Iterator[Event | ReplaySnapshot | ReplayChanges]:
    """Yield a replay's lines.

    The end of the battle is the last line, so that a reader finds the result there.
    """
    for step, state in zip(replay.steps, states(replay.steps), strict=True):
        yield from (event for event in step.events if not isinstance(event, Ended))
        rounds = [event.round for event in step.events if isinstance(event, RoundBegan)]
        yield ReplaySnapshot(rounds[-1], state) if rounds else ReplayChanges(step.changes, step.entities)
        yield from (event for event in step.events if isinstance(event, Ended))


def _open(path: Path) -> tuple[ReplayHeader, str, list[tuple[int, str]], Decoder[Any]]:
    """Return the header, its line, each later line with its number, and the decoder of those lines."""
    first, *rows = (
        (number, row) for number, row in enumerate(read_long_text(path).split("\n"), 1) if row.strip()
    )
    check_format(path, (top := _decode(path, *first, Decoder(dict[str, Any]))).get("format", FORMAT))
    if "game" in top:
        raise BadInput(path, "", "this is a save, not a replay: open it with 'ashaegis play'")
    types = _decode(path, *first, Decoder(SetupHolder)).stored_types
    header_decoder, line_decoder = _decoders(types)
    header = _decode(path, *first, header_decoder)
    check_embedded(path, header.setup.rules)
    return header, first[1], rows, line_decoder


@cache
def _decoders(types: StoredTypes) -> tuple[Decoder[Any], Decoder[Any]]:
    """Return the decoder of the header of a game's replays, and that of every later line."""
    kinds: tuple[Any, ...] = ReplayHeader, ReplaySnapshot, ReplayChanges
    header, snapshot, changes = kinds
    return Decoder(header[types.listing]), Decoder(
        types.event | snapshot[types.entity] | changes[types.entity]
    )


def read_summary(path: Path) -> tuple[ReplayHeader, Outcome | None]:
    """Return a replay's header and outcome, from the first line and the last alone. Raises BadInput."""
    header, _, rows, line_decoder = _open(path)
    last = _decode(path, *rows[-1], line_decoder) if rows else None
    return header, last.outcome if isinstance(last, Ended) else None


def read_replay(path: Path) -> Replay:
    """Read and verify a replay. Raises BadInput."""
    header, first, rows, line_decoder = _open(path)
    steps: list[HistoryStep] = []
    events: list[Event] = []
    state: Entities = ()
    met: set[tuple[str, int]] = set()
    for number, row in rows:
        line = _decode(path, number, row, line_decoder)
        if isinstance(line, ReplaySnapshot):
            line = ReplayChanges(differences(state, line.state), len(line.state))
        if isinstance(line, ReplayChanges):
            if not _changes_fit(line, state):
                raise BadInput(path, f"line {number}", "these changes don't follow from the lines above")
            steps.append(HistoryStep(tuple(events), line.changes, line.entities))
            state, events = advance(state, steps[-1]), []
            continue
        if isinstance(version := line.version if isinstance(line, Retold) else line, Appeared):
            met |= {(side, version.unit) for side in line.seen_by}
        named = {getattr(line, field) for field in ("unit", "target") if hasattr(line, field)}
        if any((side, unit) not in met for side in line.seen_by for unit in named):
            raise BadInput(
                path, f"line {number}", "this names a unit that has not appeared: lines are missing"
            )
        events.append(line)
    if not steps:
        raise BadInput(path, "", "the replay is cut short before the battle begins")
    if header.steps not in (None, len(steps)):
        raise BadInput(
            path, "", f"the replay is cut short or damaged: it has {len(steps)} of {header.steps} steps"
        )
    if _checksum([first, *(row for _, row in rows)]) != msgspec.json.decode(first).get(CHECKSUM):
        raise BadInput(path, "", "this replay is damaged: it is not as it was written")
    last = steps.pop()
    ending = (event for event in events if isinstance(event, Ended))
    return Replay(header, (*steps, HistoryStep((*last.events, *ending), last.changes, last.entities)))


def _changes_fit(line: ReplayChanges, state: Entities) -> bool:
    known = all(
        0 <= change.index < line.entities and set(change.removed) <= set(change.put.__struct_fields__)
        for change in line.changes
    )
    return known and bool(state or line.changes) and 0 < line.entities <= len(state) + len(line.changes)


def _decode(path: Path, number: int, row: str, decoder: Decoder[Any]) -> Any:
    try:
        return decoder.decode(row)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(path, f"line {number}", str(error)) from None
