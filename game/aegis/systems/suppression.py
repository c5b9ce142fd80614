"""Suppressing fire, and what lasts of a near miss (SRD §25)."""

from game.aegis.components import Suppressing
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Pinned, Suppressed
from game.aegis.plans.area import under_fire
from game.aegis.plans.plan_types import ConePlan
from game.aegis.plans.territory import holds_position
from game.aegis.unit import AegisUnit
from game.engine.systems.sight import look
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from rules.aegis.combat import reactions
from rules.aegis.combat.attack import rouse


class SuppressionSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if isinstance(trigger, PlannedCommand) and isinstance(trigger.plan, ConePlan):
            _suppress(context, trigger.plan)
        for id, suppressing in context.world.each(Suppressing):
            its_turn = trigger is BattlePhase.TURN_START and id == context.clock.active
            if its_turn or not context.fighting(id) or not _keeps_it_up(context.unit(id), suppressing):
                context.remove(id, Suppressing)
        for unit in context.units() if trigger is BattlePhase.ROUND_END else ():
            if unit.state.stance.rattled:
                context.store(unit.id, unit.state.with_stance(rattled=None))


def _keeps_it_up(gunner: AegisUnit, suppressing: Suppressing) -> bool:
    return (
        gunner.footprint == suppressing.cone.origin and gunner.state.loadout.in_hand.name == suppressing.gun
    )


def _suppress(context: AegisContext, plan: ConePlan) -> None:
    gunner = context.actor
    context.store(gunner.id, plan.after)
    context.put(gunner.id, Suppressing(plan.cone, plan.after.loadout.in_hand.name))
    look(context)
    context.emit(
        Suppressed(gunner.id, plan.cone, context.book.core.suppression.rounds, plan.after.turn.ap), gunner.id
    )
    for unit in context.units():
        if under_fire(context.terrain, plan.cone, gunner.side, unit):
            state = rouse(unit.state.with_stance(dormant=False), plan.after)
            check = reactions.pinned_check(context.book, state, holds_position(unit, gunner.footprint))
            if context.roll(unit.id, check).success:
                context.store(unit.id, state)
            else:
                context.store(unit.id, reactions.pin(state))
                context.emit(Pinned(unit.id), unit.id)
