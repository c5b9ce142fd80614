"""This is what a debrief says of the service records, in terms that name no game."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SoldierNews:
    callsign: str = ""
    """This is a callsign that was earned in this battle."""
    reason: str = ""
    new_scars: tuple[str, ...] = ()
    """These are the names of the locations."""
    missions: int = 0
    """This counts the missions in their record, with this one."""


@dataclass(frozen=True)
class ServiceNews:
    soldiers: Mapping[int, SoldierNews] = field(default_factory=dict)
    """This has each soldier whose record was kept, by unit id."""
    repeated: bool = False
    """The battle had been counted before, so nothing was changed."""
