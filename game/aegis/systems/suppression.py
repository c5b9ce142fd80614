"""This module plays suppressing fire, and what lasts of a near miss (SRD §25)."""

from game.aegis.components import Suppressing
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Pinned, Suppressed
from game.aegis.plans.grenade_and_suppress_plans import under_fire
from game.aegis.plans.plan_types import ConePlan
from game.aegis.plans.warden_hold import holds_position
from game.aegis.systems.check_rolls import roll_check
from game.aegis.unit import AegisUnit
from game.engine.system import handles, runs_on, runs_while_any
from game.engine.systems.fog_of_war import update_sight
from game.engine.triggers import BattlePhase, Trigger
from rules.aegis.combat import suppressing_fire
from rules.aegis.combat.attack import rouse
from rules.aegis.units.combatant import Stance


class SuppressionSystem(AegisSystem):
    @handles(ConePlan)
    def suppress(self, context: AegisContext, plan: ConePlan) -> None:
        gunner = context.units.actor
        context.units.store(gunner.id, plan.after)
        context.world.put(gunner.id, Suppressing(plan.cone, plan.after.loadout.in_hand.name))
        update_sight(context)
        context.log.emit(
            Suppressed(gunner.id, plan.cone, context.book.core.suppression.rounds, plan.after.turn.ap),
            gunner.id,
        )
        for unit in context.units.on_field():
            if under_fire(context.field.terrain, plan.cone, gunner.side, unit):
                state = rouse(unit.state.with_stance(dormant=False), plan.after)
                check = suppressing_fire.pinned_check(
                    context.book, state, holds_position(unit, gunner.footprint)
                )
                if roll_check(context, unit.id, check).success:
                    context.units.store(unit.id, state)
                else:
                    context.units.store(unit.id, suppressing_fire.pin(state))
                    context.log.emit(Pinned(unit.id), unit.id)

    @runs_while_any(Suppressing)
    def cease_fire(self, context: AegisContext, trigger: Trigger) -> None:
        for id, suppressing in context.world.query(Suppressing):
            its_turn = trigger is BattlePhase.TURN_START and id == context.field.clock.active
            if (
                its_turn
                or not context.units.is_fighting(id)
                or not _is_still_firing(context.units[id], suppressing)
            ):
                context.world.remove(id, Suppressing)

    @runs_on(BattlePhase.ROUND_END)
    def calm_the_rattled(self, context: AegisContext) -> None:
        for unit in context.units.where(Stance, lambda stance: stance.rattled):
            context.units.store(unit.id, unit.state.with_stance(rattled=None))


def _is_still_firing(gunner: AegisUnit, suppressing: Suppressing) -> bool:
    return (
        gunner.footprint == suppressing.cone.origin and gunner.state.loadout.in_hand.name == suppressing.gun
    )
