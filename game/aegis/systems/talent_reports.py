"""This module names talents in the log, and plays those that only tell their owner something (SRD §9)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Credited
from game.aegis.unit import AegisUnit
from game.engine.commands import TakeCover
from game.engine.system import runs_on, runs_on_change
from game.engine.triggers import BattlePhase
from game.engine.unit import stopping_places
from game.grid.areas import cells_within
from game.grid.cells import Cell, Footprint, distance
from game.grid.line_of_sight import SHELTER, SightLine, line, sees, sheltered
from rules.aegis.terms import TalentEffect
from rules.aegis.units.body import Body, Life
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Stance


class TalentSystem(AegisSystem):
    @runs_on_change(Stance)
    def report_credits(self, context: AegisContext) -> None:
        for id, stance in context.units.query(Stance):
            if stance.credits:
                context.world.change(id, Stance, credits=())
                for name in stance.credits:
                    context.log.emit(Credited(id, name), id)

    @runs_on(BattlePhase.TURN_START)
    def triage(self, context: AegisContext) -> None:
        medic = context.units.actor
        for talent in medic.state.character.talents_for(TalentEffect.TRIAGE):
            for unit in context.units.where(Body, lambda body: body.life is Life.DYING):
                if unit.side == medic.side:
                    note = f"rounds left to {unit.name}: {unit.state.body.clock}"
                    _tell_owner(context, talent.name, note, unit.footprint.cell)

    @runs_on(BattlePhase.TURN_START)
    def read_sign(self, context: AegisContext) -> None:
        scout, metres = context.units.actor, context.book.core.rulings.chimera_sign
        for talent in scout.state.character.talents_for(TalentEffect.READS_SIGN):
            if any(
                unit.able
                and not context.fog.knows(scout.side, unit.id)
                and distance(unit.footprint, scout.footprint) <= metres
                for unit in context.units.where(Character, lambda character: character.form)
            ):
                _tell_owner(context, talent.name, f"fresh Chimera sign within {metres:g} m")

    @runs_on(TakeCover)
    def point_out_dead_ground(self, context: AegisContext) -> None:
        for talent in context.units.actor.state.character.talents_for(TalentEffect.DEAD_GROUND):
            cell = _dead_ground(context, context.units.actor)
            _tell_owner(context, talent.name, "more cover there" if cell else "no other cover near", cell)


def _tell_owner(context: AegisContext, talent: str, note: str, cell: Cell | None = None) -> None:
    context.log.emit_to(Credited(context.units.actor.id, talent, note, cell), [context.units.actor.side])


def _dead_ground(context: AegisContext, unit: AegisUnit) -> Cell | None:
    """Return the nearest other place in sight that has cover from every enemy that the side knows of."""
    terrain = context.fog.known_terrain(unit.side, context.fog.knowledge(unit.side).open_doors)
    here = unit.footprint
    known = [other for other in context.units.on_field() if context.fog.knows(unit.side, other.id)]
    enemies = [other.footprint for other in known if other.side != unit.side and other.standing]
    free = stopping_places(terrain, unit, known) & terrain.standable
    near = cells_within(terrain, here, context.book.core.rulings.dead_ground)
    places = [Footprint(x, y) for x, y in near if free[y, x]]
    for place in sorted(places, key=lambda place: distance(here, place)):
        exposed = any(line(terrain, enemy, place) is SightLine.CLEAR for enemy in enemies)
        if (
            distance(here, place) > 2 * SHELTER
            and not exposed
            and sheltered(terrain, place)
            and sees(terrain, here, place)
        ):
            return place.cell
    return None
