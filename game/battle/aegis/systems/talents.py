"""Puts talents in the log by name, and plays those that only tell their owner something (SRD §9)."""

from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.commands import TakeCover
from game.battle.events import Credited
from game.battle.knowledge import known_terrain
from game.battle.moments import Boundary, Moment, Order
from game.battle.unit import stops
from game.grid.areas import around
from game.grid.cells import Cell, Footprint, distance
from game.grid.sight import SHELTER, Line, line, sees, sheltered
from rules.aegis.body import Life
from rules.aegis.combatant import Stance
from rules.aegis.terms import Effect


class Talents(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        for unit in table.units():
            if credits := unit.state.stance.credits:
                table.change(unit.id, Stance, credits=())
                for name in credits:
                    table.emit(Credited(unit.id, name), unit.id)
        if moment is Boundary.TURN_START:
            _triage(table, table.actor)
            _read_sign(table, table.actor)
        elif isinstance(moment, Order) and moment.command == TakeCover():
            for talent in table.actor.state.character.talents_for(Effect.DEAD_GROUND):
                cell = _dead_ground(table, table.actor)
                _confide(table, talent.name, "more cover there" if cell else "no other cover near", cell)


def _confide(table: AegisTable, talent: str, note: str, cell: Cell | None = None) -> None:
    table.tell(Credited(table.actor.id, talent, note, cell), [table.actor.side])


def _triage(table: AegisTable, medic: AegisUnit) -> None:
    for talent in medic.state.character.talents_for(Effect.TRIAGE):
        for unit in table.units():
            if unit.side == medic.side and unit.state.body.life is Life.DYING:
                _confide(
                    table,
                    talent.name,
                    f"rounds left to {unit.name}: {unit.state.body.clock}",
                    unit.footprint.cell,
                )


def _read_sign(table: AegisTable, scout: AegisUnit) -> None:
    for talent in scout.state.character.talents_for(Effect.READS_SIGN):
        metres = table.book.core.rulings.chimera_sign
        if any(
            unit.state.character.form
            and unit.able
            and not table.knows(scout.side, unit.id)
            and distance(unit.footprint, scout.footprint) <= metres
            for unit in table.units()
        ):
            _confide(table, talent.name, f"fresh Chimera sign within {metres:g} m")


def _dead_ground(table: AegisTable, unit: AegisUnit) -> Cell | None:
    """The nearest other place in sight that has cover from every enemy that the side knows of."""
    terrain = known_terrain(table, unit.side, table.knowledge(unit.side).open_doors)
    here = unit.footprint
    known = [other for other in table.units() if table.knows(unit.side, other.id)]
    enemies = [other.footprint for other in known if other.side != unit.side and other.standing]
    free = stops(terrain, unit, known) & terrain.standable
    near = around(terrain, here, table.book.core.rulings.dead_ground)
    places = [Footprint(x, y) for x, y in near if free[y, x]]
    for place in sorted(places, key=lambda place: distance(here, place)):
        exposed = any(line(terrain, enemy, place) is Line.CLEAR for enemy in enemies)
        if (
            distance(here, place) > 2 * SHELTER
            and not exposed
            and sheltered(terrain, place)
            and sees(terrain, here, place)
        ):
            return place.cell
    return None
