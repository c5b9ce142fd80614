"""Opposed struggles: a Stalker's Rend (SRD §19), and Disarm."""

from game.aegis.commands import Disarm, Rend
from game.aegis.components import Held, dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Checked
from game.aegis.plans.attack import within_reach
from game.aegis.plans.plan_types import ContestPlan
from game.aegis.systems.lace import accepts
from game.aegis.systems.wounds import inflict, release
from game.engine.commands import Command
from game.engine.events import Afflicted
from game.engine.plans import OTHER
from game.engine.systems.sight import look
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import reactions
from rules.aegis.terms import Spike


class GrappleSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if isinstance(trigger, PlannedCommand) and isinstance(trigger.plan, ContestPlan):
            _contest(context, trigger.plan, trigger.command)
        for id, held in context.world.each(Held):
            if (
                trigger is BattlePhase.TURN_END
                and held.by == context.clock.active
                and _holds(context, held.by, id)
            ):
                holder, victim = context.unit(held.by), context.unit(id)
                context.announce(holder.id, f"rends {OTHER}", id, naming=id)
                inflict(
                    context,
                    id,
                    form_abilities.rend_hit(
                        context.book, context.dice(holder.id), holder.state, victim.state
                    ),
                    "Rend",
                )
            if not _holds(context, held.by, id):
                release(context, id)


def _holds(context: AegisContext, holder: int, victim: int) -> bool:
    if not (context.fighting(holder) and context.fighting(victim)):
        return False
    return within_reach(context.book, context.terrain, context.unit(holder), context.unit(victim))


def _contest(context: AegisContext, plan: ContestPlan, command: Command) -> None:
    unit, other, contest = context.actor, plan.target, plan.contest
    context.store(unit.id, plan.after)
    look(context)
    defence, roll = contest.roll(context.dice(unit.id), context.dice(other.id))
    context.emit(Checked(other.id, contest.defender.purpose, defence, None, contest.defender), other.id)
    context.emit(
        Checked(unit.id, contest.challenger.purpose, roll, contest.chance, contest.challenger), unit.id
    )
    if not roll.success and accepts(context, unit.id, Spike.REROLL, again := contest.against(defence)):
        roll = context.roll(unit.id, again)
    if roll.success and isinstance(command, Rend):
        context.put(other.id, Held(unit.id))
        context.emit(Afflicted(other.id, "Held", able=True), other.id)
    elif roll.success and isinstance(command, Disarm):
        state, weapon = reactions.disarmed(other.state)
        context.store(other.id, state)
        context.world.create(dropped_gear(weapon, other.footprint.cell))
        context.announce(other.id, f"loses the {weapon.name}")
    elif roll.success:
        release(context, unit.id)
