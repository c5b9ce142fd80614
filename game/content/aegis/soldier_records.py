"""This module stores the records of the soldiers who serve outside campaigns, and of those who have died."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from game.aegis.service.records import Fallen, ServiceRecord
from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT, BadInput
from rules.aegis.terms import Location
from rules.looks import Looks

NOUN = "list of soldiers"
ADVICE = "The file is unchanged, and no record is kept until it is put right or moved away."


class Soldier(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    """This is `shipped:` and a name, or the id of one of the player's own characters."""
    name: str
    callsign: str = ""
    miniature: str = ""
    looks: Looks = Looks()
    scars: tuple[Location, ...] = ()
    reason: str = ""
    """This is the sentence that says what earned the callsign."""
    record: ServiceRecord = ServiceRecord()


class SoldierRecords(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: int = FORMAT
    battles: tuple[str, ...] = ()
    """This has a digest of each battle that has been counted."""
    serving: tuple[Soldier, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    """They are in the order in which they died."""


def _path() -> Path:
    return home() / "soldiers.toml"


def read_soldier_records() -> SoldierRecords:
    """Raises BadInput."""
    with _advising():
        return read_record(_path(), SoldierRecords, NOUN)


def update_soldier_records(change: Callable[[SoldierRecords], SoldierRecords]) -> None:
    """Change what the file holds now. Raises BadInput, and leaves a damaged file as it is."""
    with _advising():
        update_record(_path(), SoldierRecords, NOUN, change, renew=False)


@contextmanager
def _advising() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        source, place, cause = error.args
        raise BadInput(source, place, f"{cause.rstrip('.')}. {ADVICE}") from error
