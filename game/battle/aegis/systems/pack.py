"""What binds Pack Hunters: the mob, and the shock of their first death (SRD §19)."""

from game.battle.aegis.systems.movement import flee
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Steadfast
from game.battle.moments import Boundary, Moment
from game.grid.cells import distance
from rules.aegis.terms import Instinct


class Packs(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        round_over = moment is Boundary.ROUND_END
        for unit in table.units():
            if round_over and unit.state.stance.mobbed_by:
                table.store(unit.id, unit.state.with_stance(mobbed_by=()))
            if unit.dead and _falls_back(unit) and table.world.find(unit.id, Steadfast) is None:
                _first_death(table, unit)


def _falls_back(unit: AegisUnit) -> bool:
    return Instinct.FALLS_BACK in unit.state.character.instincts


def _first_death(table: AegisTable, fallen: AegisUnit) -> None:
    killed = table.fighting(table.clock.active) and table.actor.side != fallen.side
    threat = (table.actor if killed else fallen).footprint
    metres = table.book.core.rulings.fall_back
    for unit in table.units():
        if _falls_back(unit) and (unit.side, unit.identity.wave) == (fallen.side, fallen.identity.wave):
            table.put(unit.id, Steadfast())
            near = distance(unit.footprint, fallen.footprint) <= metres
            if near and unit.watching and not unit.prone and unit.held_by is None:
                table.announce(unit.id, "falls back")
                flee(table, unit.id, threat, metres)
