"""This module reads and writes saves, each a JSON object of a battle's state, its past and its
players.
"""

from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct, field

from game.content.house_rules_folder import check_embedded
from game.content.stored_ruleset import SetupHolder
from game.engine.battle import Snapshot
from game.engine.bots.bot import Memory
from game.engine.commands import CommandT
from game.engine.components import EntityT
from game.engine.decisions import OfferT
from game.engine.events import EventT
from game.engine.match_config import MatchConfig
from game.engine.recorded_steps import HistoryStep
from game.engine.ruleset import Ruleset
from game.engine.scenario import ListingT
from game.files.reading import FORMAT, BadInput, check_format, read_long_text
from game.files.writing import write_whole

L = TypeVar("L")


class Save(Struct, Generic[ListingT, CommandT, EventT, EntityT, OfferT], frozen=True):
    config: MatchConfig[ListingT] = field(name="seating")
    snapshot: Snapshot[ListingT, CommandT, EntityT, OfferT]
    steps: tuple[HistoryStep[EventT, EntityT], ...]
    memories: dict[int, dict[str, Any]]
    """This says what each bot remembers, by its player's index."""
    watched: dict[str, int]
    """This says how many of the steps each side had been shown when it last left the screen."""
    lesson: int = 0


class SaveLabel(Struct, frozen=True):
    """This holds what a list of saves shows."""

    scenario: str
    round: int


class _SavedGame(Struct):
    snapshot: SetupHolder


class _Versioned(Struct):
    format: int


class _Envelope(Struct, Generic[L]):
    format: int
    label: L
    checksum: str
    game: Raw


def encode_save(save: Save) -> bytes:
    round = next(each.clock.round for each in save.snapshot.state.entities if each.clock)
    return encode_envelope(SaveLabel(save.snapshot.setup.scenario.name, round), save)


def write_save(path: Path, save: Save) -> None:
    """Write a save. It raises BadInput if it can't, and then leaves whatever was there."""
    write_whole(path, encode_save(save))


def read_label(path: Path) -> SaveLabel:
    """Return a battle save's label. Raises BadInput."""
    return label_of(path, SaveLabel)


def read_save(path: Path) -> Save:
    """Return a save, decoded as the types of the game that it names. Raises BadInput."""
    contents = _verified_contents(path, FORMAT)
    types = _decode(path, contents, _SavedGame).snapshot.stored_types
    kind: Any = Save
    save: Save = _decode(
        path, contents, kind[types.listing, types.command, types.event, types.entity, types.offer]
    )
    check_embedded(path, save.snapshot.setup.rules)
    return save


def read_memory(stored: dict[str, Any], ruleset: Ruleset) -> Memory:
    """Return a bot's memory from one of a save's `memories`."""
    kind: Any = Memory
    types = ruleset.stored_types
    memory: Memory = msgspec.convert(stored, kind[types.command, types.unit_state], str_keys=True)
    return memory


def encode_envelope(label: Struct, contents: Struct, format: int = FORMAT) -> bytes:
    """Return any kind of save as its file holds it, with its checksum."""
    game = msgspec.json.encode(contents)
    return msgspec.json.encode(_Envelope(format, label, sha256(game).hexdigest(), Raw(game)))


def label_of(path: Path, kind: type[L], newest: int = FORMAT) -> L:
    """Return the label of any kind of save. Raises BadInput."""
    return _open(path, kind, newest).label


def read_envelope(path: Path, kind: type[L], newest: int = FORMAT) -> L:
    """Return the contents of any kind of save. Raises BadInput."""
    return _decode(path, _verified_contents(path, newest), kind)


def _verified_contents(path: Path, newest: int) -> Raw:
    envelope = _open(path, Raw, newest)
    # Without its whitespace, so that a save still opens after an editor has laid it out.
    if sha256(msgspec.json.format(envelope.game, indent=-1)).hexdigest() != envelope.checksum:
        raise BadInput(path, "", "this save is damaged: it is not as it was written")
    return envelope.game


def _decode(path: Path, contents: Raw, kind: type[L]) -> L:
    try:
        return msgspec.json.decode(contents, type=kind)
    except msgspec.ValidationError as error:
        raise BadInput(path, "", f"this version of the game can't read this save: {error}") from None


def _open(path: Path, label: type[L], newest: int) -> _Envelope[L]:
    text = read_long_text(path)
    try:
        try:
            envelope: _Envelope[L] = msgspec.json.decode(text, type=_Envelope[label])  # type: ignore[valid-type]
        except msgspec.ValidationError:
            # A newer format may have another shape, and is refused for being newer.
            check_format(path, msgspec.json.decode(text, type=_Versioned).format, newest)
            raise
    except (msgspec.DecodeError, RecursionError) as error:
        fault = "cut short" if "truncated" in str(error) else f"damaged, or is not a save ({error})"
        raise BadInput(path, "", f"this save is {fault}") from None
    check_format(path, envelope.format, newest)
    return envelope
