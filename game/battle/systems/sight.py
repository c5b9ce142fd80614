"""Keeps what each side knows up to date: who is in sight, who was, and which doors are open."""

from msgspec.structs import replace

from game.battle.components import Knowledge, Sighting
from game.battle.events import Acted, Appeared, DoorWorked, Vanished
from game.battle.moments import Moment
from game.battle.table import System, Table
from game.battle.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.sight import line, sees
from game.grid.terrain import Terrain
from rules.aegis import stealth

MEMORY = 3
"""Rounds for which a last-known position is worth marking."""


class Sight(System):
    def process(self, table: Table, moment: Moment) -> None:
        look(table)


def look(table: Table) -> None:
    terrain = table.terrain
    for hider in [unit for unit in table.units() if unit.hidden]:
        if any(
            _stumbles_on(table, seeker, hider.footprint)
            for seeker in table.units()
            if seeker.side != hider.side
        ):
            reveal(table, hider.id)
    units = table.units()
    for side, entity in table.sides.items():
        known, no_fog = table.knowledge(side), side in table.open_table
        eyes = [unit for unit in units if unit.side == side and unit.able]
        seen = [
            unit
            for unit in units
            if unit.side != side
            and not unit.hidden
            and (no_fog or any(sees(terrain, eye.footprint, unit.footprint) for eye in eyes))
        ]
        doors = (
            known.open_doors ^ terrain.open_doors if no_fog else _doors_noticed(terrain, known, eyes, seen)
        )
        for cell in sorted(doors):
            known = replace(known, open_doors=known.open_doors ^ {cell})
            table.tell(DoorWorked(cell, cell in terrain.open_doors), [side])
        ids = frozenset(unit.id for unit in seen)
        for id in sorted(known.seen - ids):
            table.tell(Vanished(id), [side])
        for unit in seen:
            if unit.id not in known.seen:
                table.tell(Appeared(unit.id, unit.identity, unit.footprint, unit.able), [side])
        fresh = [
            Sighting(unit.id, unit.identity, unit.footprint, table.clock.round, unit.able) for unit in seen
        ]
        old = [each for each in known.sightings if each.unit not in ids and _still_news(table, each, eyes)]
        table.put(entity, replace(known, seen=ids, sightings=(*old, *fresh)))


def reveal(table: Table, id: int) -> None:
    state = table.unit(id).state
    table.store(id, state.with_stance(hidden=False))
    table.emit(Acted(id, "is found", state.turn.ap), id)


def _stumbles_on(table: Table, seeker: Unit, place: Footprint) -> bool:
    near = stealth.always_found(table.book, distance(seeker.footprint, place))
    return near and seeker.able and sees(table.terrain, seeker.footprint, place)


def _still_news(table: Table, sighting: Sighting, eyes: list[Unit]) -> bool:
    if not sighting.able:
        return True
    recent = table.clock.round - sighting.round <= MEMORY
    return recent and not any(_stumbles_on(table, eye, sighting.footprint) for eye in eyes)


def _doors_noticed(terrain: Terrain, known: Knowledge, eyes: list[Unit], seen: list[Unit]) -> set[Cell]:
    changed = known.open_doors ^ terrain.open_doors
    if not changed:
        return set()
    noticed = {
        door for door in changed if any(sees(terrain, eye.footprint, Footprint(*door)) for eye in eyes)
    }
    # A line can graze a doorway whose middle is out of sight. The side must still know the line as it is.
    believed = terrain.with_open_doors(known.open_doors ^ noticed)
    for a, b in (
        [(eye.footprint, unit.footprint) for eye in eyes for unit in seen] if changed - noticed else ()
    ):
        if line(believed, a, b) != line(terrain, a, b):
            noticed |= {door for door in changed if _between(a, b, door)}
    return noticed


def _between(a: Footprint, b: Footprint, cell: Cell) -> bool:
    """Whether a cell is on the line between two footprints, give or take a lean."""
    door = Footprint(*cell)
    return distance(a, door) + distance(door, b) <= distance(a, b) + 2 * max(a.size, b.size)
