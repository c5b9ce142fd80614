"""This module finds what has happened, in one side's own knowledge, that should stop its standing orders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.events import Announced, Appeared, Event, Moved
from game.engine.unit import Unit
from game.engine.view import View
from game.engine.view_cache import once_per_view
from game.grid.cells import Cell, Footprint, distance
from game.match.ways import rules_of

NEAR_METRES = 15
"""At an open table, an enemy this near is in contact even from behind a wall."""


class Interruption(NamedTuple):
    reason: str
    stops_moves: bool = True
    """If not, it only wakes the units that hold."""
    seen_at: Cell | None = None
    """This is where an enemy that has gone out of sight again was last seen."""


@once_per_view
def contacts(view: View) -> list[Unit]:
    """Return the known enemies that are awake, and in line of sight of the side or near to it."""
    return [enemy for enemy in view.enemies if not enemy.dormant and _in_contact(view, enemy)]


def _in_contact(view: View, enemy: Unit) -> bool:
    return any(
        distance(enemy.footprint, ally.footprint) <= NEAR_METRES
        or view.queries.cover(view, ally, enemy) is not None
        for ally in view.allies
    )


def interruption(before: View, events: Sequence[Event], now: View) -> Interruption | None:
    """Return the most pressing change between two views of a side, which perceived `events` meanwhile."""
    return next(_changes(before, events, now), None)


def _changes(before: View, events: Sequence[Event], now: View) -> Iterator[Interruption]:
    names = {event.unit: event.identity.name for event in events if isinstance(event, Appeared)}
    names |= {id: unit.name for view in (before, now) for id, unit in view.units.items()}
    own = {id for view in (before, now) for id, unit in view.units.items() if unit.side == now.side}
    for ally in before.allies:
        if (later := now.units.get(ally.id)) and later.health < ally.health:
            yield Interruption(f"{ally.name} is {'hurt' if later.able else 'down'}")
    for attacker in map(rules_of(now).attacker, events):
        if attacker is not None and attacker not in own:
            yield Interruption(f"{names.get(attacker, 'Something unseen')} attacked")
    appeared = [event for event in events if isinstance(event, Appeared)]
    sighted = [event for event in appeared if event.able and event.identity.side != now.side]
    yield from (
        Interruption(f"{names[each.unit]} came into sight") for each in sighted if each.unit in now.units
    )
    last_seen = {
        event.unit: event.path[-1] if isinstance(event, Moved) else event.footprint.cell
        for event in events
        if isinstance(event, Moved | Appeared)
    }
    for each in sighted:
        yield Interruption(
            f"{names[each.unit]} was seen, and is out of sight again", seen_at=last_seen[each.unit]
        )
    known = {enemy.id for enemy in contacts(before)}
    for enemy in contacts(now):
        if enemy.id not in known:
            yield Interruption(f"{enemy.name} is in contact")
    yield from (Interruption(event.text) for event in events if isinstance(event, Announced))
    moves = [event for event in events if isinstance(event, Moved) and event.unit in known]
    for move in moves:
        if _gap(now, Footprint(*move.path[-1])) < _gap(now, Footprint(*move.path[0])):
            yield Interruption(f"{names[move.unit]} came closer")
    yield from (Interruption(f"{names[move.unit]} moved", stops_moves=False) for move in moves)
    if [row.objective for row in before.open_objectives] != [row.objective for row in now.open_objectives]:
        yield Interruption("The objective has changed", stops_moves=False)


def _gap(view: View, place: Footprint) -> float:
    return min((distance(ally.footprint, place) for ally in view.allies), default=0)
