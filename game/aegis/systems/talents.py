"""Puts talents in the log by name, and plays those that only tell their owner something (SRD §9)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Credited
from game.aegis.unit import AegisUnit
from game.engine.commands import TakeCover
from game.engine.knowledge import known_terrain
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.engine.unit import stops
from game.grid.areas import around
from game.grid.cells import Cell, Footprint, distance
from game.grid.sight import SHELTER, SightLine, line, sees, sheltered
from rules.aegis.health.body import Life
from rules.aegis.terms import Effect
from rules.aegis.units.combatant import Stance


class TalentSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        for unit in context.units():
            if credits := unit.state.stance.credits:
                context.change(unit.id, Stance, credits=())
                for name in credits:
                    context.emit(Credited(unit.id, name), unit.id)
        if trigger is BattlePhase.TURN_START:
            _triage(context, context.actor)
            _read_sign(context, context.actor)
        elif isinstance(trigger, PlannedCommand) and trigger.command == TakeCover():
            for talent in context.actor.state.character.talents_for(Effect.DEAD_GROUND):
                cell = _dead_ground(context, context.actor)
                _confide(context, talent.name, "more cover there" if cell else "no other cover near", cell)


def _confide(context: AegisContext, talent: str, note: str, cell: Cell | None = None) -> None:
    context.tell(Credited(context.actor.id, talent, note, cell), [context.actor.side])


def _triage(context: AegisContext, medic: AegisUnit) -> None:
    for talent in medic.state.character.talents_for(Effect.TRIAGE):
        for unit in context.units():
            if unit.side == medic.side and unit.state.body.life is Life.DYING:
                _confide(
                    context,
                    talent.name,
                    f"rounds left to {unit.name}: {unit.state.body.clock}",
                    unit.footprint.cell,
                )


def _read_sign(context: AegisContext, scout: AegisUnit) -> None:
    for talent in scout.state.character.talents_for(Effect.READS_SIGN):
        metres = context.book.core.rulings.chimera_sign
        if any(
            unit.state.character.form
            and unit.able
            and not context.knows(scout.side, unit.id)
            and distance(unit.footprint, scout.footprint) <= metres
            for unit in context.units()
        ):
            _confide(context, talent.name, f"fresh Chimera sign within {metres:g} m")


def _dead_ground(context: AegisContext, unit: AegisUnit) -> Cell | None:
    """The nearest other place in sight that has cover from every enemy that the side knows of."""
    terrain = known_terrain(context, unit.side, context.knowledge(unit.side).open_doors)
    here = unit.footprint
    known = [other for other in context.units() if context.knows(unit.side, other.id)]
    enemies = [other.footprint for other in known if other.side != unit.side and other.standing]
    free = stops(terrain, unit, known) & terrain.standable
    near = around(terrain, here, context.book.core.rulings.dead_ground)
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
