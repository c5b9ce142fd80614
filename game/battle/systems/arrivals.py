"""Puts units on the field: those who start there, and each wave when it is due."""

from collections.abc import Iterable

from game.battle.components import STAGED, Aboard, Course, Home, Identity, Standing, Thing, ThingKind
from game.battle.events import Announced, Appeared
from game.battle.moments import Boundary, Moment
from game.battle.plans.impacts import route
from game.battle.plans.seats import open_seats
from game.battle.scenario import Force, Side
from game.battle.systems.placing import nearest_room
from game.battle.table import System, Table
from game.grid.areas import Circle
from game.grid.cells import Footprint
from rules.aegis import frames, injury, vehicles
from rules.aegis.behemoth import is_behemoth
from rules.aegis.muster import muster
from rules.aegis.tables import Sheet
from rules.aegis.terms import Grade, Instinct
from rules.names import slug

STATURES = {Grade.JUVENILE: 0.8, Grade.ELITE: 1.2}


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
        wanted = force.footprint(table.book, sheet_of(table, force.unit))
        for _ in range(force.count):
            footprint = nearest_room(table, wanted, force.burrowed)
            if footprint is None:
                return
            id = _enlist(table, side, force, wave, footprint)
            _report(table, id)
            for rider in force.riders:
                for _ in range(rider.count):
                    _embark(table, _enlist(table, side, rider, wave, Footprint(*footprint.cell)), id)


def _enlist(table: Table, side: Side, force: Force, wave: int, footprint: Footprint) -> int:
    book, setup = table.book, table.setup
    sheet = sheet_of(table, force.unit)
    name = force.name or sheet.name
    state = muster(book, sheet).with_stance(
        hidden=force.hidden, dormant=force.dormant, burrowed=force.burrowed
    )
    character = state.character
    kind = character.platform or character.vehicle
    namesakes = sum(other.count for other in side.forces if setup.name_of(other) == name)
    number = 1 + sum(other.side == side.id for other in table.all(Identity))
    miniature = sheet.miniature or slug(kind.name if kind else character.form or "rifleman")
    stature = STATURES.get(sheet.grade, 1)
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
    table.store(id, injury.casualty(state) if force.casualty else state)
    settle(table, id)
    return id


def sheet_of(table: Table, unit: str) -> Sheet:
    return table.setup.sheets.get(unit) or table.book.units[unit]


def settle(table: Table, id: int) -> None:
    """Gives a Chimera its home, or its course, from where it now stands."""
    book, unit = table.book, table.unit(id)
    character, side = unit.state.character, table.scenario.side(unit.side)
    if character.form and (radius := book.forms[character.form].home):
        circle = Circle(*unit.footprint.centre, radius)
        table.put(id, Home(id, circle, Instinct.TERRITORIAL in character.instincts))
    goals = [*(each.area.middle for each in side.objectives if each.area), *side.hunt]
    if is_behemoth(unit.state) and goals:
        table.put(id, Course(goals[0], route(book, table.terrain, unit, goals[0])))


def _embark(table: Table, id: int, carrier: int) -> None:
    machine, state = table.unit(carrier), table.unit(id).state
    seat = open_seats(machine)[0]
    table.put(id, Aboard(carrier, seat))
    if machine.state.frame:
        table.store(carrier, frames.ready(table.book, machine.state, state))
    else:
        for each, after in zip((id, carrier), vehicles.take_seat(state, machine.state, seat), strict=True):
            table.store(each, after)
    _report(table, id)


def _report(table: Table, id: int) -> None:
    unit = table.unit(id)
    table.emit(Appeared(id, unit.identity, unit.footprint, unit.able, unit.burrowed, unit.aboard), id)
