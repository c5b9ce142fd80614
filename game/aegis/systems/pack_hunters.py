"""What binds Pack Hunters: the mob, and the shock of their first death (SRD §19)."""

from game.aegis.components import Steadfast
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.systems.movement import flee
from game.aegis.unit import AegisUnit
from game.engine.triggers import BattlePhase, Trigger
from game.grid.cells import distance
from rules.aegis.terms import Instinct


class PackHunterSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        round_over = trigger is BattlePhase.ROUND_END
        for unit in context.units():
            if round_over and unit.state.stance.mobbed_by:
                context.store(unit.id, unit.state.with_stance(mobbed_by=()))
            if unit.dead and _falls_back(unit) and context.world.find(unit.id, Steadfast) is None:
                _first_death(context, unit)


def _falls_back(unit: AegisUnit) -> bool:
    return Instinct.FALLS_BACK in unit.state.character.instincts


def _first_death(context: AegisContext, fallen: AegisUnit) -> None:
    killed = context.fighting(context.clock.active) and context.actor.side != fallen.side
    threat = (context.actor if killed else fallen).footprint
    metres = context.book.core.rulings.fall_back
    for unit in context.units():
        if _falls_back(unit) and (unit.side, unit.identity.wave) == (fallen.side, fallen.identity.wave):
            context.put(unit.id, Steadfast())
            near = distance(unit.footprint, fallen.footprint) <= metres
            if near and unit.watching and not unit.prone and unit.held_by is None:
                context.announce(unit.id, "falls back")
                flee(context, unit.id, threat, metres)
