"""This module breaks a Frame's system once Overclock Hardware has had its use out of it (SRD §9)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.systems.frame_system_checks import resolve_system_failures
from game.aegis.systems.state_changes import change_state
from game.engine.system import runs_on, runs_while_any
from game.engine.triggers import BattlePhase, Trigger
from rules.aegis.machines import overclock_hardware
from rules.aegis.units.combatant import Frame


class PushedHardwareSystem(AegisSystem):
    """This runs before MachineDamageSystem, which deals with a reactor or a lace that has broken."""

    @runs_on(BattlePhase.TURN_START)
    def break_after_round(self, context: AegisContext) -> None:
        for id, frame in context.world.query(Frame):
            system, its_turn = frame.systems.pushed, context.field.clock.active == id
            if its_turn and system is not None and overclock_hardware.lasts_the_round(system):
                _break(context, id, frame)

    @runs_on(BattlePhase.TURN_END)
    def break_after_turn(self, context: AegisContext) -> None:
        for id, frame in context.world.query(Frame):
            system = frame.systems.pushed
            if system is not None and not overclock_hardware.lasts_the_round(system):
                _break(context, id, frame)


class PushedArmSystem(AegisSystem):
    """This runs after every system that attacks."""

    @runs_while_any(Frame)
    def break_arms(self, context: AegisContext, trigger: Trigger) -> None:
        for id, frame in context.world.query(Frame):
            if frame.systems.arm_used:
                _break(context, id, frame)


def _break(context: AegisContext, id: int, frame: Frame) -> None:
    if context.units.is_fighting(id):
        change_state(context, id, overclock_hardware.destroy_pushed_system(context.units[id].state))
        resolve_system_failures(context, id, frame.systems)
