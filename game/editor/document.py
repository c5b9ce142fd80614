"""A document is a map and its scenario as they are being edited. An edit gives another document."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.engine.scenario import Scenario
from game.grid.maps import Map

Address = tuple[str | int, ...]
"""These are the attributes and indices that lead from a document to one of its parts."""
MAP: Address = ("map",)
SCENARIO: Address = ("scenario",)
SIDES: Address = (*SCENARIO, "sides")


class Document(Struct, frozen=True):
    map: Map
    scenario: Scenario | None = None
    """Its `map` is empty, as the name of the map's file is settled when it is saved."""

    @property
    def name(self) -> str:
        return (self.scenario or self.map).name

    @property
    def root(self) -> Address:
        return SCENARIO if self.scenario else MAP

    def at(self, address: Address) -> Any:
        """Return a part, or None if there is no such part."""
        part: Any = self
        for step in address:
            if isinstance(step, str):
                part = getattr(part, step, None)
            else:
                part = part[step] if isinstance(part, tuple) and step < len(part) else None
        return part

    def with_part(self, address: Address, value: object) -> "Document":
        changed: Document = _with_part(self, address, value)
        return changed

    def table_round(self, address: Address) -> Address:
        """Return the address of the innermost table that is there, at an address or round it."""
        while address and not isinstance(self.at(address), Struct):
            address = address[:-1]
        return address or self.root


def side_of(address: Address) -> int | None:
    """Return the index of the side that a part belongs to."""
    index = address[len(SIDES)] if address[: len(SIDES)] == SIDES and len(address) > len(SIDES) else None
    return index if isinstance(index, int) else None


def _with_part(whole: Any, address: Address, value: object) -> Any:
    if not address:
        return value
    step, rest = address[0], address[1:]
    if isinstance(step, str):
        return replace(whole, **{step: _with_part(getattr(whole, step), rest, value)})
    return (*whole[:step], _with_part(whole[step], rest, value), *whole[step + 1 :])
