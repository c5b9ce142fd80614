"""A Stalker's Rend (SRD §19)."""

from game.battle.commands import Rend
from game.battle.components import Held
from game.battle.events import Acted, Afflicted, Checked
from game.battle.moments import Boundary, Moment, Order
from game.battle.plans.attack import within_reach
from game.battle.plans.plan import ContestPlan
from game.battle.systems.sight import look
from game.battle.systems.wounds import inflict, release
from game.battle.table import System, Table
from rules.aegis import chimera


class Grapple(System):
    def process(self, table: Table, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, ContestPlan):
            _contest(table, moment.plan, seizing=isinstance(moment.command, Rend))
        for id, held in table.world.each(Held):
            if moment is Boundary.TURN_END and held.by == table.clock.active and _holds(table, held.by, id):
                holder, victim = table.unit(held.by), table.unit(id)
                table.emit(Acted(holder.id, f"rends {victim.name}", holder.state.turn.ap), holder.id, id)
                inflict(table, id, chimera.rend_hit(table.book, table.open_dice, holder.state, victim.state))
            if not _holds(table, held.by, id):
                release(table, id)


def _holds(table: Table, holder: int, victim: int) -> bool:
    if not (table.fighting(holder) and table.fighting(victim)):
        return False
    return within_reach(table.book, table.terrain, table.unit(holder), table.unit(victim))


def _contest(table: Table, plan: ContestPlan, seizing: bool) -> None:
    unit, other, contest = table.actor, plan.target, plan.contest
    table.store(unit.id, plan.after)
    look(table)
    defence, roll = contest.roll(table.dice(unit.side), table.dice(other.side))
    table.emit(Checked(other.id, contest.defender.purpose, defence, None), other.id)
    table.emit(Checked(unit.id, contest.challenger.purpose, roll, contest.chance), unit.id)
    if roll.success and seizing:
        table.put(other.id, Held(unit.id))
        table.emit(Afflicted(other.id, "Held", able=True), other.id)
    elif roll.success:
        release(table, unit.id)
