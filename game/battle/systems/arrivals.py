"""Puts units on the field: those who start there, and each wave when it is due."""

from collections.abc import Iterable

import numpy as np

from game.battle.components import Identity, Standing
from game.battle.events import Announced, Appeared
from game.battle.moments import Boundary, Moment
from game.battle.scenario import Force, Side
from game.battle.table import System, Table
from game.grid.cells import PERSON_HEIGHT, Footprint
from game.grid.footing import occupancy, room
from game.grid.paths import Mobility, distance_field
from rules.aegis.muster import muster
from rules.names import slug


class Arrivals(System):
    def process(self, table: Table, moment: Moment) -> None:
        if moment is Boundary.BATTLE_START:
            for side in table.scenario.sides:
                _deploy(table, side, side.units, wave=0)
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
    for force in forces:
        sheet = table.setup.sheets[force.unit]
        state = muster(table.book, sheet).with_stance(hidden=force.hidden)
        name = force.name or sheet.name
        namesakes = sum(
            other.count
            for other in side.forces
            if (other.name or table.setup.sheets[other.unit].name) == name
        )
        miniature = sheet.miniature or slug(state.character.form or "rifleman")
        for _ in range(force.count):
            footprint = _nearest_room(table, force)
            if footprint is None:
                return
            number = 1 + sum(other.side == side.id for _, other in table.world.each(Identity))
            identity = Identity(
                f"{name} {number}" if namesakes > 1 else name, side.id, miniature, number, wave
            )
            id = table.world.create(identity, footprint)
            table.store(id, state)
            table.emit(Appeared(id, identity, footprint, able=True), id)


def _nearest_room(table: Table, force: Force) -> Footprint | None:
    """The free place nearest on foot, or failing that in a straight line. None if the map is full."""
    terrain, size = table.terrain, force.size
    free = room(terrain, size) & ~occupancy(terrain, [unit.footprint for unit in table.units()], size)
    if not free.any():
        return None
    x, y = force.at
    if not free[y, x]:
        rows, columns = np.nonzero(free)
        on_foot = distance_field(terrain, [force.at], Mobility(size, vaults=False))[rows, columns]
        best = np.lexsort((np.hypot(columns - x, rows - y), on_foot))[0]
        x, y = int(columns[best]), int(rows[best])
    return Footprint(x, y, size, PERSON_HEIGHT * size)
