"""This module plays opposed contests: a Stalker's Rend (SRD §19), breaking free, and Disarm."""

from game.aegis.commands import Disarm, Rend
from game.aegis.components import Held, dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Checked
from game.aegis.plans.attack_plans import within_reach
from game.aegis.plans.plan_types import ContestPlan
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.overclock_resolution import overclocks_to_reroll
from game.aegis.systems.wound_resolution import inflict, release_hold
from game.aegis.wound_causes import WoundCause, cause_text
from game.engine.commands import Command
from game.engine.events import Afflicted
from game.engine.plans import OTHER_UNIT
from game.engine.system import handles, runs_while_any
from game.engine.systems.fog_of_war import update_sight
from game.engine.triggers import BattlePhase, Trigger
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import disarming


class GrappleSystem(AegisSystem):
    @handles(Command, ContestPlan)
    def contest(self, context: AegisContext, command: Command, plan: ContestPlan) -> None:
        unit, other, contest = context.units.actor, plan.target, plan.contest
        context.units.store(unit.id, plan.after)
        update_sight(context)
        defence, roll = contest.roll(context.dice.for_unit(unit.id), context.dice.for_unit(other.id))
        context.log.emit(
            Checked(other.id, contest.defender.purpose, defence, None, contest.defender), other.id
        )
        context.log.emit(
            Checked(unit.id, contest.challenger.purpose, roll, contest.chance, contest.challenger), unit.id
        )
        if overclocks_to_reroll(context, unit.id, again := contest.against(defence), roll):
            roll = roll_check(context, unit.id, again)
        if roll.success and isinstance(command, Rend):
            context.world.put(other.id, Held(unit.id))
            context.log.emit(Afflicted(other.id, "Held", able=True), other.id)
        elif roll.success and isinstance(command, Disarm):
            state, weapon = disarming.disarmed(other.state)
            context.units.store(other.id, state)
            context.world.create(dropped_gear(weapon, other.footprint.cell))
            context.log.announce(other.id, f"loses the {weapon.name}")
        elif roll.success:
            release_hold(context, unit.id)

    @runs_while_any(Held)
    def keep_holds(self, context: AegisContext, trigger: Trigger) -> None:
        """Rend each victim as its holder's turn ends, and free any that can no longer be held."""
        for id, held in context.world.query(Held):
            turn_over = trigger is BattlePhase.TURN_END and held.by == context.field.clock.active
            if turn_over and _can_hold(context, held.by, id):
                _rend(context, held.by, id)
            if not _can_hold(context, held.by, id):
                release_hold(context, id)


def _rend(context: AegisContext, holder: int, victim: int) -> None:
    context.log.announce(holder, f"rends {OTHER_UNIT}", victim, naming=victim)
    dice, units = context.dice.for_unit(holder), context.units
    hit = form_abilities.rend_hit(context.book, dice, units[holder].state, units[victim].state)
    inflict(context, victim, hit, cause_text(WoundCause.REND))


def _can_hold(context: AegisContext, holder: int, victim: int) -> bool:
    if not (context.units.is_fighting(holder) and context.units.is_fighting(victim)):
        return False
    return within_reach(context.book, context.field.terrain, context.units[holder], context.units[victim])
