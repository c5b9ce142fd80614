"""Opposed struggles: a Stalker's Rend (SRD §19), and Disarm."""

from game.battle.aegis.plans.attack import within_reach
from game.battle.aegis.plans.plan import ContestPlan
from game.battle.aegis.systems.lace import accepts
from game.battle.aegis.systems.wounds import inflict, release
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.commands import Command, Disarm, Rend
from game.battle.components import Held, Thing
from game.battle.events import Afflicted, Checked
from game.battle.moments import Boundary, Moment, Order
from game.battle.plans import OTHER
from game.battle.systems.sight import look
from rules.aegis import chimera, reactions
from rules.aegis.terms import Spike


class Grapple(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, ContestPlan):
            _contest(table, moment.plan, moment.command)
        for id, held in table.world.each(Held):
            if moment is Boundary.TURN_END and held.by == table.clock.active and _holds(table, held.by, id):
                holder, victim = table.unit(held.by), table.unit(id)
                table.announce(holder.id, f"rends {OTHER}", id, naming=id)
                inflict(
                    table,
                    id,
                    chimera.rend_hit(table.book, table.dice(holder.id), holder.state, victim.state),
                    "Rend",
                )
            if not _holds(table, held.by, id):
                release(table, id)


def _holds(table: AegisTable, holder: int, victim: int) -> bool:
    if not (table.fighting(holder) and table.fighting(victim)):
        return False
    return within_reach(table.book, table.terrain, table.unit(holder), table.unit(victim))


def _contest(table: AegisTable, plan: ContestPlan, command: Command) -> None:
    unit, other, contest = table.actor, plan.target, plan.contest
    table.store(unit.id, plan.after)
    look(table)
    defence, roll = contest.roll(table.dice(unit.id), table.dice(other.id))
    table.emit(Checked(other.id, contest.defender.purpose, defence, None, contest.defender), other.id)
    table.emit(
        Checked(unit.id, contest.challenger.purpose, roll, contest.chance, contest.challenger), unit.id
    )
    if not roll.success and accepts(table, unit.id, Spike.REROLL, again := contest.against(defence)):
        roll = table.roll(unit.id, again)
    if roll.success and isinstance(command, Rend):
        table.put(other.id, Held(unit.id))
        table.emit(Afflicted(other.id, "Held", able=True), other.id)
    elif roll.success and isinstance(command, Disarm):
        state, weapon = reactions.disarmed(other.state)
        table.store(other.id, state)
        table.world.create(Thing.dropped(weapon, other.footprint.cell))
        table.announce(other.id, f"loses the {weapon.name}")
    elif roll.success:
        release(table, unit.id)
