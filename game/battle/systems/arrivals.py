"""Puts units on the field: those who start there, and each wave when it is due."""

from collections.abc import Iterable

from game.battle.components import STAGED, Identity, Standing, Thing, ThingKind
from game.battle.events import Announced, Appeared
from game.battle.moments import Boundary, Moment
from game.battle.scenario import Force, Side
from game.battle.systems.placing import nearest_room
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
        elif moment is Boundary.ROUND_START:
            met = {row.objective.id for row in table.objectives if row.met}
            for side in table.scenario.sides:
                _reinforce(table, side, met)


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
    for force in forces:
        wanted = force.footprint(table.book, table.listing(force.unit))
        for _ in range(force.count):
            footprint = nearest_room(table, wanted, force.burrowed)
            if footprint is None:
                return
            id = _enlist(table, side, force, wave, footprint)
            _report(table, id)
            for rider in force.riders:
                for _ in range(rider.count):
                    table.embark(crewman := _enlist(table, side, rider, wave, Footprint(*footprint.cell)), id)
                    _report(table, crewman)


def _enlist(table: Table, side: Side, force: Force, wave: int, footprint: Footprint) -> int:
    book, setup = table.book, table.setup
    sheet = table.listing(force.unit)
    name = force.name or sheet.name
    namesakes = sum(other.count for other in side.forces if setup.name_of(other) == name)
    number = 1 + sum(other.side == side.id for other in table.all(Identity))
    miniature, stature = book.likeness(sheet)
    identity = Identity(
        f"{name} {number}" if namesakes > 1 or wave == STAGED else name,
        side.id,
        miniature,
        number,
        wave,
        name,
        stature,
        force.unit,
    )
    id = table.world.create(identity, footprint)
    table.enlist(id, force)
    table.settle(id)
    return id


def _report(table: Table, id: int) -> None:
    unit = table.unit(id)
    table.emit(Appeared(id, unit.identity, unit.footprint, unit.able, unit.burrowed, unit.aboard), id)
