"""Puts units on the field: those who start there, and each wave when it is due."""

from collections.abc import Iterable

import numpy as np

from game.battle.components import Home, Identity, Standing, Thing, ThingKind
from game.battle.events import Announced, Appeared
from game.battle.moments import Boundary, Moment
from game.battle.scenario import Force, Side
from game.battle.table import System, Table
from game.grid.areas import Circle
from game.grid.cells import Footprint
from game.grid.footing import occupancy, room, tunnels
from game.grid.paths import Mobility, distance_field
from rules.aegis import injury
from rules.aegis.muster import muster
from rules.aegis.terms import Grade, Instinct
from rules.names import slug

STATURES = {Grade.JUVENILE: 0.8, Grade.ELITE: 1.2}


class Arrivals(System):
    def process(self, table: Table, moment: Moment) -> None:
        if moment is Boundary.BATTLE_START:
            for side in table.scenario.sides:
                _deploy(table, side, side.units, wave=0)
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
            _deploy(table, side, wave.units, number)


def _deploy(table: Table, side: Side, forces: Iterable[Force], wave: int) -> None:
    book, setup = table.book, table.setup
    for force in forces:
        sheet, name = setup.sheets[force.unit], setup.name_of(force)
        state = muster(book, sheet).with_stance(
            hidden=force.hidden, dormant=force.dormant, burrowed=force.burrowed
        )
        state = injury.casualty(state) if force.casualty else state
        namesakes = sum(other.count for other in side.forces if setup.name_of(other) == name)
        miniature = sheet.miniature or slug(state.character.form or "rifleman")
        radius = book.forms[sheet.form].home if sheet.form else None
        for _ in range(force.count):
            footprint = nearest_room(table, force.footprint(book, sheet), force.burrowed)
            if footprint is None:
                return
            number = 1 + sum(other.side == side.id for other in table.all(Identity))
            identity = Identity(
                f"{name} {number}" if namesakes > 1 else name,
                side.id,
                miniature,
                number,
                wave,
                name,
                STATURES.get(sheet.grade, 1),
            )
            id = table.world.create(identity, footprint)
            table.store(id, state)
            if radius:
                territory = Instinct.TERRITORIAL in state.character.instincts
                table.put(id, Home(id, Circle(*footprint.centre, radius), territory))
            table.emit(Appeared(id, identity, footprint, state.conscious, force.burrowed), id)


def nearest_room(table: Table, wanted: Footprint, soft_ground: bool = False) -> Footprint | None:
    """The free place nearest on foot, or failing that in a straight line. None if the map is full."""
    terrain, size = table.terrain, wanted.size
    free = room(terrain, size) & ~occupancy(terrain, [unit.footprint for unit in table.units()], size)
    if soft_ground:
        free &= tunnels(terrain, size)
    if not free.any():
        return None
    x, y = wanted.cell
    if not free[y, x]:
        rows, columns = np.nonzero(free)
        on_foot = distance_field(terrain, [wanted.cell], Mobility(size, vaults=False))[rows, columns]
        best = np.lexsort((np.hypot(columns - x, rows - y), on_foot))[0]
        x, y = int(columns[best]), int(rows[best])
    return wanted.at((x, y))
