"""What binds Pack Hunters: the mob, and the shock of their first death (SRD §19)."""

import numpy as np

from game.battle.components import Steadfast
from game.battle.events import Acted
from game.battle.moments import Boundary, Moment
from game.battle.plans.reach import mobility, stops
from game.battle.systems.movement import travel
from game.battle.table import System, Table
from game.battle.unit import Unit
from game.grid.cells import Footprint, distance
from game.grid.footing import room
from game.grid.paths import path_field
from rules.aegis.terms import Instinct, Pace


class Packs(System):
    def process(self, table: Table, moment: Moment) -> None:
        for unit in table.units():
            if moment is Boundary.ROUND_END and unit.state.stance.mobbed_by:
                table.store(unit.id, unit.state.with_stance(mobbed_by=()))
            if unit.dead and _falls_back(unit) and table.world.find(unit.id, Steadfast) is None:
                _first_death(table, unit)


def _falls_back(unit: Unit) -> bool:
    return Instinct.FALLS_BACK in unit.state.character.instincts


def _first_death(table: Table, fallen: Unit) -> None:
    killed = table.fighting(table.clock.active) and table.actor.side != fallen.side
    threat = (table.actor if killed else fallen).footprint
    metres = table.book.core.rulings.fall_back
    for unit in table.units():
        if _falls_back(unit) and (unit.side, unit.identity.wave) == (fallen.side, fallen.identity.wave):
            table.put(unit.id, Steadfast())
            near = distance(unit.footprint, fallen.footprint) <= metres
            if near and unit.able and not unit.prone and unit.held_by is None:
                _fall_back(table, unit, threat, metres)


def _fall_back(table: Table, unit: Unit, threat: Footprint, metres: float) -> None:
    terrain, units = table.terrain, table.units()
    enemies = [other.footprint for other in units if other.side != unit.side and other.able]
    field = path_field(
        terrain, unit.footprint.cell, mobility(table.book, unit), limit=metres, blocked=enemies
    )
    open_ground = stops(terrain, unit, units) & room(terrain, unit.footprint.size)
    rows, columns = np.nonzero(np.isfinite(field.metres[0]) & open_ground)
    farthest = np.hypot(columns - threat.x, rows - threat.y).argmax()
    table.store(unit.id, unit.state.with_turn(taking_cover=False))
    table.emit(Acted(unit.id, "falls back", unit.state.turn.ap), unit.id)
    travel(table, unit.id, field.path((int(columns[farthest]), int(rows[farthest]))), Pace.RUN)
