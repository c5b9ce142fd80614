"""Breaks a Frame's system once Overclock Hardware has had its use out of it (SRD §9)."""

from game.battle.aegis.systems.frames import settle
from game.battle.aegis.systems.harm import become
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.moments import Boundary, Moment
from rules.aegis import hardware
from rules.aegis.combatant import Frame


class PushedSystems(AegisSystem):
    """Runs before Aftermath, which deals with a reactor or a lace that has broken."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        for id, frame in table.world.each(Frame):
            if (system := frame.systems.pushed) is None:
                continue
            its_turn = moment is Boundary.TURN_START and table.clock.active == id
            if its_turn if hardware.lasts_the_round(system) else moment is Boundary.TURN_END:
                _break(table, id, frame)


class PushedArms(AegisSystem):
    """Runs after every system that attacks."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        for id, frame in table.world.each(Frame):
            if frame.systems.arm_used:
                _break(table, id, frame)


def _break(table: AegisTable, id: int, frame: Frame) -> None:
    if table.fighting(id):
        become(table, id, hardware.broken(table.unit(id).state))
        settle(table, id, frame.systems)
