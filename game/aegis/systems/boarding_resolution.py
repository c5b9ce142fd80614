"""This module changes who is aboard what, and whose turn it then is (SRD §18, §20)."""

from game.aegis.components import Initiative
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Boarded, InitiativeRolled
from game.aegis.plans.plan_types import SeatPlan
from game.aegis.systems.overclock_resolution import sever_link
from game.engine.components import Aboard
from game.engine.system import handles, runs_on
from game.engine.systems.fog_of_war import update_sight
from game.engine.systems.free_place import nearest_free_place
from game.engine.triggers import BattlePhase
from game.grid.cells import Cell, Footprint
from rules.aegis.actions import initiative_and_ap
from rules.aegis.machines import frames, vehicles
from rules.aegis.terms import Seat, TalentEffect
from rules.aegis.units.combatant import Stance, Turn


class CrewSystem(AegisSystem):
    @runs_on(BattlePhase.ROUND_START)
    def reset_handling(self, context: AegisContext) -> None:
        for id, stance in context.units.query(Stance):
            if stance.handled:
                context.world.change(id, Stance, handled=0)

    @handles(SeatPlan)
    def change_seat(self, context: AegisContext, plan: SeatPlan) -> None:
        unit, rider = context.units.actor, context.units[plan.rider]
        if plan.aboard:
            context.log.announce(rider.id, plan.deed, plan.aboard.carrier, naming=plan.aboard.carrier)
        else:
            context.log.announce(rider.id, plan.deed)
        if plan.aboard and plan.aboard.seat is Seat.PILOT:
            frame = frames.mount(context.book, unit.state, context.units[plan.aboard.carrier].state)[1]
            _take_seat(context, unit.id, plan.aboard)
            context.units.store(plan.aboard.carrier, frame)
            _pass_turn(context, unit.id, plan.aboard.carrier)
        elif rider.aboard and rider.aboard.seat is Seat.PILOT:
            turn = frames.dismount(context.book, unit.state)[1].turn
            disembark(context, rider.id, plan.to)
            if context.units.is_fighting(rider.id):
                context.world.put(rider.id, turn)
            _pass_turn(context, unit.id, rider.id)
        else:
            context.units.store(unit.id, plan.after)
            if plan.aboard:
                _take_seat(context, rider.id, plan.aboard)
            else:
                disembark(context, rider.id, plan.to)


def _take_seat(context: AegisContext, id: int, aboard: Aboard) -> None:
    if context.units[id].aboard:
        _leave_seat(context, id)
    unit, carrier = context.units[id], context.units[aboard.carrier]
    context.log.emit(Boarded(id, aboard, carrier.footprint), id, carrier.id)
    if carrier.state.character.vehicle:
        for each, state in zip(
            (id, carrier.id), vehicles.take_seat(unit.state, carrier.state, aboard.seat), strict=True
        ):
            context.units.store(each, state)
    context.world.put(id, aboard)


def _leave_seat(context: AegisContext, id: int) -> None:
    unit = context.units[id]
    assert unit.aboard is not None
    carrier = unit.aboard.carrier
    if unit.aboard.seat is Seat.PILOT:
        sever_link(context, carrier, 0)
        context.units.store(carrier, frames.vacated(context.units[carrier].state))
    elif unit.aboard.seat is not Seat.CARRIED:
        for each, state in zip(
            (id, carrier), vehicles.leave_seat(unit.state, context.units[carrier].state), strict=True
        ):
            context.units.store(each, state)
    context.world.remove(id, Aboard)


def disembark(context: AegisContext, id: int, to: Cell | None = None) -> None:
    """Put a rider out at a cell, or as near to it or to the carrier as there is room."""
    wanted = context.world.get(id, Footprint).at(to or context.units[id].footprint.cell)
    place = (
        nearest_free_place(
            context, wanted, among=lambda unit: unit.takes_room or (unit.machine and not unit.aboard)
        )
        or wanted
    )
    _leave_seat(context, id)
    context.world.put(id, place)
    context.log.emit(Boarded(id, None, place), id)
    update_sight(context)


def _pass_turn(context: AegisContext, giver: int, taker: int) -> None:
    """Pass the turn between a pilot and a Frame, who share one place in the order."""
    clock = context.field.clock
    order = [id for id in clock.order if id != taker]
    order.insert(order.index(giver), taker)
    waiting = tuple(id for id in clock.waiting if id != taker)
    context.field.change_clock(order=tuple(order), waiting=waiting, active=taker)
    context.world.put(taker, context.world.find(giver, Initiative) or Initiative(0))


def bail_out(context: AegisContext, frame: int, pilot: int) -> None:
    """Put a pilot out of a Frame that is out of action, and roll for their new place in the order."""
    unit, clock = context.units[frame], context.field.clock
    roller = initiative_and_ap.initiative_on_foot(context.book, unit.state)
    disembark(context, pilot)
    if not context.units.is_fighting(pilot):
        return
    roll = initiative_and_ap.roll_initiative(context.book, context.dice.for_unit(unit.id), roller)
    context.log.emit(InitiativeRolled(pilot, roll.die, roll.total), pilot)
    context.units.store(pilot, context.units[pilot].state.credit(TalentEffect.COMBAT_SYNC, roller.frame))
    context.world.put(pilot, Initiative(roll.total), Turn())
    order = [id for id in clock.order if id != pilot]
    slower = (
        index
        for index, id in enumerate(order)
        if (context.world.find(id, Initiative) or Initiative(0)).total < roll.total
    )
    order.insert(next(slower, len(order)), pilot)
    due = {*clock.waiting} - {pilot} | ({pilot} if frame in clock.waiting else set())
    context.field.change_clock(order=tuple(order), waiting=tuple(id for id in order if id in due))
