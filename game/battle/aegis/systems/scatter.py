"""Gets a grenade, a charge or a spray to the cell where it goes off (SRD §27)."""

from game.battle.aegis.plans.landing import BlastPlan, Delivery, kicked, kicker, strayed
from game.battle.aegis.systems.blast import detonate
from game.battle.aegis.systems.lace import accepts
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.components import Charge
from game.battle.events import Scattered, Sprayed, Threw
from game.battle.moments import Boundary, Moment, Order
from game.battle.systems.sight import look
from game.grid.cells import Cell
from game.grid.flight import short_of
from rules.aegis import reactions, throwing
from rules.aegis.checks import Roll
from rules.aegis.terms import Spike


class Scatter(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if moment is Boundary.TURN_END:
            for id, charge in table.world.each(Charge):
                table.remove(id, Charge)
                detonate(table, charge.name, charge.blast, charge.cell, charge.by)
        elif isinstance(moment, Order) and isinstance(plan := moment.plan, BlastPlan):
            if plan.delivery is Delivery.PLANTED:
                _plant(table, plan)
                return
            table.store(plan.thrower.id, plan.after)
            look(table)
            detonate(table, plan.name, plan.blast, _deliver(table, plan), plan.thrower.id)


def _plant(table: AegisTable, plan: BlastPlan) -> None:
    unit = plan.thrower
    table.store(unit.id, plan.after)
    if plan.check is None or table.roll(unit.id, plan.check).success:
        table.world.create(Charge(plan.name, plan.blast, plan.at, unit.id))
        table.announce(unit.id, "sets a charge")
    else:
        table.store(unit.id, plan.after.with_loadout(kits=unit.state.loadout.kits))


def _deliver(table: AegisTable, plan: BlastPlan) -> Cell:
    book, terrain, unit, check = table.book, table.terrain, plan.thrower, plan.check
    # A door that the thrower took to be open may be shut.
    start = short_of(terrain, unit.footprint.cell, plan.start)
    if check is None:
        table.emit(Sprayed(unit.id, start), unit.id)
        return start
    dice, launched = table.dice(unit.id), plan.delivery is Delivery.LAUNCHED

    def let_fly() -> Roll:
        roll = check.roll(dice)
        hit, chance = roll.success and not plan.falls_short, plan.scatters.get(None, 0)
        table.emit(
            Threw(unit.id, plan.name, plan.at, launched, chance, roll, check, hit, start, plan.after.turn.ap),
            unit.id,
        )
        return roll

    roll = let_fly()
    if not roll.success and accepts(table, unit.id, Spike.REROLL, check):
        roll = let_fly()
    if launched:
        table.store(unit.id, reactions.fumbled(table.unit(unit.id).state, roll, plan.name))
    scatter = throwing.roll_scatter(book, dice, roll, plan.falls_short)
    cell = strayed(terrain, start, plan.heading, scatter)
    if scatter:
        table.emit(Scattered(plan.name, start, cell, *scatter), unit.id)
    return _kick(table, plan, cell)


def _kick(table: AegisTable, plan: BlastPlan, cell: Cell) -> Cell:
    unit = kicker(plan, table.terrain, table.units(), cell)
    if unit is None:
        return cell
    state, check = throwing.kick(table.book, unit.state)
    table.store(unit.id, state.with_stance(hidden=False))
    look(table)
    if not table.roll(unit.id, check).success:
        return cell
    metres = throwing.roll_metres(table.book, table.dice(unit.id), table.book.core.rulings.kick_dice)
    end = kicked(plan, table.terrain, unit, cell, metres)
    table.emit(Scattered(plan.name, cell, end, None, metres), unit.id)
    return end
