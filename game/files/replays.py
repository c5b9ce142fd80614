"""Replays: JSON Lines, a header and then one event a line, with a snapshot each round to seek by."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.battle.battle import Battle
from game.battle.events import Ended, Event, RoundBegan
from game.battle.scenario import Setup
from game.battle.table import State
from game.files.reading import FORMAT, BadInput, check_format, read_text
from game.files.writing import write_whole


class Header(Struct, frozen=True):
    format: int
    seed: int
    setup: Setup


class Bookmark(Struct, frozen=True, tag_field="event", tag="snapshot"):
    """The state of the battle after the events above it."""

    round: int
    state: State


class Replay(Struct, frozen=True):
    header: Header
    lines: list[Event | Bookmark]


class Recorder:
    """Follows a battle. Call `mark` after each command."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._bookmarks: dict[int, Bookmark] = {}
        self.mark(battle.history())

    def mark(self, events: Iterable[Event]) -> None:
        if rounds := [event.round for event in events if isinstance(event, RoundBegan)]:
            self._bookmarks[len(self._battle.history())] = Bookmark(rounds[-1], self._battle.snapshot().state)

    def replay(self) -> Replay:
        lines: list[Event | Bookmark] = []
        for count, event in enumerate(self._battle.history(), 1):
            bookmark = [self._bookmarks[count]] if count in self._bookmarks else []
            lines += [*bookmark, event] if isinstance(event, Ended) else [event, *bookmark]
        return Replay(Header(FORMAT, self._battle.seed, self._battle.setup), lines)


def write_replay(path: Path, replay: Replay) -> None:
    write_whole(
        path, msgspec.json.Encoder(order="deterministic").encode_lines([replay.header, *replay.lines])
    )


def read_replay(path: Path) -> Replay:
    rows = [(number, row) for number, row in enumerate(read_text(path).split("\n"), 1) if row.strip()]
    check_format(path, _decode(path, *rows[0], dict[str, Any]).get("format", FORMAT))
    header = _decode(path, *rows[0], Header)
    return Replay(header, [_decode(path, number, row, Event | Bookmark) for number, row in rows[1:]])


def _decode(path: Path, number: int, row: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(row, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(path, f"line {number}", str(error)) from None
