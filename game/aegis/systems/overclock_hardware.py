"""Breaks a Frame's system once Overclock Hardware has had its use out of it (SRD §9)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.systems.frames import settle
from game.aegis.systems.harm import become
from game.engine.triggers import BattlePhase, Trigger
from rules.aegis.machines import overclock_hardware
from rules.aegis.units.combatant import Frame


class PushedSystems(AegisSystem):
    """Runs before Aftermath, which deals with a reactor or a lace that has broken."""

    def process(self, context: AegisContext, trigger: Trigger) -> None:
        for id, frame in context.world.each(Frame):
            if (system := frame.systems.pushed) is None:
                continue
            its_turn = trigger is BattlePhase.TURN_START and context.clock.active == id
            if its_turn if overclock_hardware.lasts_the_round(system) else trigger is BattlePhase.TURN_END:
                _break(context, id, frame)


class PushedArms(AegisSystem):
    """Runs after every system that attacks."""

    def process(self, context: AegisContext, trigger: Trigger) -> None:
        for id, frame in context.world.each(Frame):
            if frame.systems.arm_used:
                _break(context, id, frame)


def _break(context: AegisContext, id: int, frame: Frame) -> None:
    if context.fighting(id):
        become(context, id, overclock_hardware.broken(context.unit(id).state))
        settle(context, id, frame.systems)
