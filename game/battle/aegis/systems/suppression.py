"""Suppressing fire, and what lasts of a near miss (SRD §25)."""

from game.battle.aegis.plans.area import under_fire
from game.battle.aegis.plans.plan import ConePlan
from game.battle.aegis.plans.territory import holds_position
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Suppressing
from game.battle.events import Pinned, Suppressed
from game.battle.moments import Boundary, Moment, Order
from game.battle.systems.sight import look
from rules.aegis import reactions
from rules.aegis.attack import rouse


class Suppression(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, ConePlan):
            _suppress(table, moment.plan)
        for id, suppressing in table.world.each(Suppressing):
            its_turn = moment is Boundary.TURN_START and id == table.clock.active
            if its_turn or not table.fighting(id) or not _keeps_it_up(table.unit(id), suppressing):
                table.remove(id, Suppressing)
        for unit in table.units() if moment is Boundary.ROUND_END else ():
            if unit.state.stance.rattled:
                table.store(unit.id, unit.state.with_stance(rattled=None))


def _keeps_it_up(gunner: AegisUnit, suppressing: Suppressing) -> bool:
    return (
        gunner.footprint == suppressing.cone.origin and gunner.state.loadout.in_hand.name == suppressing.gun
    )


def _suppress(table: AegisTable, plan: ConePlan) -> None:
    gunner = table.actor
    table.store(gunner.id, plan.after)
    table.put(gunner.id, Suppressing(plan.cone, plan.after.loadout.in_hand.name))
    look(table)
    table.emit(
        Suppressed(gunner.id, plan.cone, table.book.core.suppression.rounds, plan.after.turn.ap), gunner.id
    )
    for unit in table.units():
        if under_fire(table.terrain, plan.cone, gunner.side, unit):
            state = rouse(unit.state.with_stance(dormant=False), plan.after)
            check = reactions.pinned_check(table.book, state, holds_position(unit, gunner.footprint))
            if table.roll(unit.id, check).success:
                table.store(unit.id, state)
            else:
                table.store(unit.id, reactions.pin(state))
                table.emit(Pinned(unit.id), unit.id)
