"""Puts units on the field: those who start there, each wave when it is due, and those who waited for room."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.battle.components import STAGED, Identity, Reserve, Standing, Thing, ThingKind
from game.battle.events import Announced, Appeared
from game.battle.moments import Boundary, Moment
from game.battle.room import places_for
from game.battle.scenario import Force, Side, arrival_order
from game.battle.table import System, Table
from game.grid.cells import Footprint


class Arrivals(System):
    musters = True

    def process(self, table: Table, moment: Moment) -> None:
        if moment is Boundary.MUSTER:
            for side in table.scenario.sides:
                deploy(table, side, side.units, wave=0)
                for lure in side.lures:
                    table.world.create(Thing(ThingKind(lure.kind), lure.at, side.id, lure.radius))
        elif moment is Boundary.BATTLE_START:
            # Deployment may have made room.
            _admit_reserves(table)
        elif moment is Boundary.ROUND_START:
            _admit_reserves(table)
            met = {row.objective.id for row in table.objectives if row.met}
            for side in table.scenario.sides:
                _reinforce(table, side, met)


def _admit_reserves(table: Table) -> None:
    for side in table.scenario.sides:
        if waiting := table.standing(side.id).reserves:
            left = tuple(rest for reserve in waiting for rest in _admit(table, side, reserve))
            table.change(table.sides[side.id], Standing, reserves=left)


def _reinforce(table: Table, side: Side, met: set[str]) -> None:
    for number, wave in enumerate(side.waves, 1):
        standing = table.standing(side.id)
        due = wave.round == table.clock.round or wave.after in met
        if due and number not in standing.waves_arrived and not standing.conceded:
            table.change(table.sides[side.id], Standing, waves_arrived=(*standing.waves_arrived, number))
            if wave.warning:
                table.emit(Announced(wave.warning))
            deploy(table, side, wave.units, number)


def deploy(table: Table, side: Side, forces: Iterable[Force], wave: int) -> None:
    """Put on the field those who have room. The rest wait, and try again as each round begins."""
    left = [
        rest
        for force in sorted(forces, key=arrival_order)
        for rest in _admit(table, side, Reserve(force, wave))
    ]
    if left:
        table.change(table.sides[side.id], Standing, reserves=(*table.standing(side.id).reserves, *left))
        _report_waiting(table, side, left)


def _admit(table: Table, side: Side, reserve: Reserve) -> list[Reserve]:
    """Put as many of a force on the field as have room, and return what is left of it, if anything."""
    force, wave = reserve.force, reserve.wave
    taken = [unit.footprint for unit in table.units() if not unit.dead]
    places = list(places_for(table.terrain, table.book, table.listing(force.unit), force, taken, wave > 0))
    for place in places:
        id = _enlist(table, side, force, wave, place)
        _report(table, id)
        for rider in force.riders:
            for _ in range(rider.count):
                table.embark(crewman := _enlist(table, side, rider, wave, Footprint(*place.cell)), id)
                _report(table, crewman)
    lacking = force.count - len(places)
    return [Reserve(replace(force, count=lacking), wave)] if lacking else []


def _report_waiting(table: Table, side: Side, reserves: Sequence[Reserve]) -> None:
    """Tell a side who waits. The others hear that someone does only if they were warned of the wave."""
    names = ", ".join(table.describe(each.force) for each in reserves)
    event = Announced(f"{side.title} has units waiting for room: {names}.")
    table.tell(event, [side.id])
    if side.warns_of(reserves[0].wave):
        others = [other for other in table.sides if other != side.id]
        table.retell(Announced(f"{side.title} has units waiting for room."), others)


def _enlist(table: Table, side: Side, force: Force, wave: int, footprint: Footprint) -> int:
    sheet = table.listing(force.unit)
    name = force.name or sheet.name
    fielded = [each for each in table.all(Identity) if each.side == side.id]
    number = 1 + len(fielded)
    numbered = wave == STAGED or table.setup.is_numbered(side, force, wave, [each.group for each in fielded])
    miniature, stature = table.book.likeness(sheet)
    identity = Identity(
        f"{name} {number}" if numbered else name, side.id, miniature, number, wave, name, stature, force.unit
    )
    id = table.create_for(side.id, identity, footprint)
    table.enlist(id, force)
    table.settle(id)
    return id


def _report(table: Table, id: int) -> None:
    unit = table.unit(id)
    table.emit(Appeared(id, unit.identity, unit.footprint, unit.able, unit.burrowed, unit.aboard), id)
