"""This module gets a grenade, a charge or a spray to the cell where it goes off (SRD §27)."""

from game.aegis.components import Charge
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Scattered, Sprayed, Threw
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Delivery, kicked_to, kicker, scattered_to
from game.aegis.systems.blast_resolution import detonate
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.overclock_resolution import overclocks_to_reroll
from game.engine.system import handles, runs_on
from game.engine.systems.fog_of_war import update_sight
from game.engine.triggers import BattlePhase
from game.grid.cells import Cell
from game.grid.throw_scatter_and_jump_paths import landing_short_of
from rules.aegis.actions.checks import Roll
from rules.aegis.combat import jams_and_follow_ups, throwing
from rules.aegis.combat.scatter_dice import roll_metres, roll_scatter


class BlastDeliverySystem(AegisSystem):
    @runs_on(BattlePhase.TURN_END)
    def detonate_charges(self, context: AegisContext) -> None:
        for id, charge in context.world.query(Charge):
            context.world.remove(id, Charge)
            detonate(context, charge.name, charge.blast, charge.cell, charge.by)

    @handles(BlastPlan)
    def deliver_blast(self, context: AegisContext, plan: BlastPlan) -> None:
        if plan.delivery is Delivery.PLANTED:
            _plant(context, plan)
            return
        context.units.store(plan.thrower.id, plan.after)
        update_sight(context)
        detonate(context, plan.name, plan.blast, _deliver(context, plan), plan.thrower.id)


def _plant(context: AegisContext, plan: BlastPlan) -> None:
    unit = plan.thrower
    context.units.store(unit.id, plan.after)
    if plan.check is None or roll_check(context, unit.id, plan.check).success:
        context.world.create(Charge(plan.name, plan.blast, plan.at, unit.id))
        context.log.announce(unit.id, "sets a charge")
    else:
        context.units.store(unit.id, plan.after.with_loadout(kits=unit.state.loadout.kits))


def _deliver(context: AegisContext, plan: BlastPlan) -> Cell:
    book, terrain, unit, check = context.book, context.field.terrain, plan.thrower, plan.check
    # A door that the thrower took to be open may be shut.
    start = landing_short_of(terrain, unit.footprint.cell, plan.start)
    if check is None:
        context.log.emit(Sprayed(unit.id, start), unit.id)
        return start
    dice, launched = context.dice.for_unit(unit.id), plan.delivery is Delivery.LAUNCHED

    def roll_throw() -> Roll:
        roll = check.roll(dice)
        hit, chance = roll.success and not plan.falls_short, plan.scatters.get(None, 0)
        context.log.emit(
            Threw(unit.id, plan.name, plan.at, launched, chance, roll, check, hit, start, plan.after.turn.ap),
            unit.id,
        )
        return roll

    roll = roll_throw()
    if overclocks_to_reroll(context, unit.id, check, roll):
        roll = roll_throw()
    if launched:
        context.units.store(
            unit.id, jams_and_follow_ups.jam_on_fumble(context.units[unit.id].state, roll, plan.name)
        )
    scatter = roll_scatter(book, dice, roll, plan.falls_short)
    cell = scattered_to(terrain, start, plan.heading, scatter)
    if scatter:
        context.log.emit(Scattered(plan.name, start, cell, *scatter), unit.id)
    return _kick(context, plan, cell)


def _kick(context: AegisContext, plan: BlastPlan, cell: Cell) -> Cell:
    unit = kicker(plan, context.field.terrain, context.units.on_field(), cell)
    if unit is None:
        return cell
    state, check = throwing.kick(context.book, unit.state)
    context.units.store(unit.id, state.with_stance(hidden=False))
    update_sight(context)
    if not roll_check(context, unit.id, check).success:
        return cell
    metres = roll_metres(context.book, context.dice.for_unit(unit.id), context.book.core.rulings.kick_dice)
    end = kicked_to(plan, context.field.terrain, unit, cell, metres)
    context.log.emit(Scattered(plan.name, cell, end, None, metres), unit.id)
    return end
