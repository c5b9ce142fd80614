"""This module ends Pack Hunters' mobs, and has a pack fall back at its first death (SRD §19)."""

from game.aegis.components import Steadfast
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.systems.moving_and_halting import flee
from game.aegis.unit import AegisUnit
from game.engine.system import runs_on, runs_on_change
from game.engine.triggers import BattlePhase
from game.grid.cells import distance
from rules.aegis.terms import Instinct
from rules.aegis.units.body import Body, Life
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Stance


class PackHunterSystem(AegisSystem):
    @runs_on(BattlePhase.ROUND_END)
    def end_mobs(self, context: AegisContext) -> None:
        for unit in context.units.where(Stance, lambda stance: stance.mobbed_by):
            context.units.store(unit.id, unit.state.with_stance(mobbed_by=()))

    @runs_on_change(Body)
    def fall_back_on_first_death(self, context: AegisContext) -> None:
        for id, body, character in context.units.query(Body, Character):
            if body.life is Life.DEAD and _falls_back(character) and not context.world.find(id, Steadfast):
                _first_death(context, context.units[id])


def _falls_back(character: Character) -> bool:
    return Instinct.FALLS_BACK in character.instincts


def _first_death(context: AegisContext, fallen: AegisUnit) -> None:
    killed = context.units.is_fighting(context.field.clock.active) and context.units.actor.side != fallen.side
    threat = (context.units.actor if killed else fallen).footprint
    metres = context.book.core.rulings.fall_back
    for unit in context.units.where(Character, _falls_back):
        if (unit.side, unit.identity.wave) == (fallen.side, fallen.identity.wave):
            context.world.put(unit.id, Steadfast())
            near = distance(unit.footprint, fallen.footprint) <= metres
            if near and unit.watching and not unit.prone and unit.held_by is None:
                context.log.announce(unit.id, "falls back")
                flee(context, unit.id, threat, metres)
