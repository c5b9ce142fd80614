"""This module records the events of the command in progress, each with the sides that perceive it."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine.context.side_knowledge import Fog
from game.engine.context.units import Units
from game.engine.events import Acted, Event, Retold
from game.engine.plans import OTHER_UNIT


class EventLog:
    def __init__(self, units: Units[Any], fog: Fog) -> None:
        self._units, self._fog = units, fog
        self.events: list[Event] = []

    def emit(self, event: Event, *about: int) -> None:
        """Record an event, for the sides that know of every unit that it is about."""
        self.emit_to(event, self._fog.sides_knowing(*about))

    def emit_to(self, event: Event, sides: Iterable[str]) -> None:
        self.events.append(replace(event, seen_by=tuple(sides)))

    def retell(self, version: Event, sides: Sequence[str]) -> None:
        """Record what some sides perceive of something that the record holds in full elsewhere."""
        if sides:
            self.emit_to(Retold(version), sides)

    def announce(self, id: int, action: str, *others: int, naming: int | None = None) -> None:
        """Report something that a unit does without a roll, to the sides that know of it and the `others`.

        OTHER in the action stands for the unit `naming`, and each side hears its own name for that unit.
        """
        points = self._units[id].ap
        if naming is None:
            self.emit(Acted(id, action, points), id, *others)
            return
        name = self._units[naming].name
        aliases = {side: self._fog.known_name(side, naming) for side in self._fog.sides_knowing(id, *others)}
        knowing_name = [side for side, alias in aliases.items() if alias == name]
        self.emit_to(Acted(id, action.replace(OTHER_UNIT, name), points), knowing_name)
        for side, alias in aliases.items():
            if alias != name:
                self.retell(Acted(id, action.replace(OTHER_UNIT, alias), points), [side])
