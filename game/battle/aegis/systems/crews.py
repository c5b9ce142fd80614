"""Who is aboard what, and whose turn it then is (SRD §18, §20)."""

from game.battle.aegis.plans.plan import SeatPlan
from game.battle.aegis.systems.lace import sever
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.components import Aboard, Clock, Slot
from game.battle.events import Boarded, InitiativeRolled
from game.battle.moments import Boundary, Moment, Order
from game.battle.systems.placing import nearest_room
from game.battle.systems.sight import look
from game.grid.cells import Cell, Footprint
from rules.aegis import frames, turns, vehicles
from rules.aegis.combatant import Stance, Turn
from rules.aegis.terms import Effect, Seat


class Crews(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if moment is Boundary.ROUND_START:
            for unit in table.units():
                if unit.state.stance.handled:
                    table.change(unit.id, Stance, handled=0)
        if not (isinstance(moment, Order) and isinstance(plan := moment.plan, SeatPlan)):
            return
        unit, rider = table.actor, table.unit(plan.rider)
        if plan.aboard:
            table.announce(rider.id, plan.deed, plan.aboard.carrier, naming=plan.aboard.carrier)
        else:
            table.announce(rider.id, plan.deed)
        if plan.aboard and plan.aboard.seat is Seat.PILOT:
            frame = frames.mount(table.book, unit.state, table.unit(plan.aboard.carrier).state)[1]
            seat(table, unit.id, plan.aboard)
            table.store(plan.aboard.carrier, frame)
            _hand_turn(table, unit.id, plan.aboard.carrier)
        elif rider.aboard and rider.aboard.seat is Seat.PILOT:
            turn = frames.dismount(table.book, unit.state)[1].turn
            put_out(table, rider.id, plan.to)
            if table.fighting(rider.id):
                table.put(rider.id, turn)
            _hand_turn(table, unit.id, rider.id)
        else:
            table.store(unit.id, plan.after)
            if plan.aboard:
                seat(table, rider.id, plan.aboard)
            else:
                put_out(table, rider.id, plan.to)


def seat(table: AegisTable, id: int, aboard: Aboard) -> None:
    if table.unit(id).aboard:
        _unseat(table, id)
    unit, carrier = table.unit(id), table.unit(aboard.carrier)
    table.emit(Boarded(id, aboard, carrier.footprint), id, carrier.id)
    if carrier.state.character.vehicle:
        for each, state in zip(
            (id, carrier.id), vehicles.take_seat(unit.state, carrier.state, aboard.seat), strict=True
        ):
            table.store(each, state)
    table.put(id, aboard)


def _unseat(table: AegisTable, id: int) -> None:
    unit = table.unit(id)
    assert unit.aboard is not None
    carrier = unit.aboard.carrier
    if unit.aboard.seat is Seat.PILOT:
        sever(table, carrier, 0)
        table.store(carrier, frames.vacated(table.unit(carrier).state))
    elif unit.aboard.seat is not Seat.CARRIED:
        for each, state in zip(
            (id, carrier), vehicles.leave_seat(unit.state, table.unit(carrier).state), strict=True
        ):
            table.store(each, state)
    table.remove(id, Aboard)


def put_out(table: AegisTable, id: int, to: Cell | None = None) -> None:
    """At a cell, or as near to it or to the carrier as there is room."""
    wanted = table.world.get(id, Footprint).at(to or table.unit(id).footprint.cell)
    place = (
        nearest_room(table, wanted, among=lambda unit: unit.takes_room or (unit.machine and not unit.aboard))
        or wanted
    )
    _unseat(table, id)
    table.put(id, place)
    table.emit(Boarded(id, None, place), id)
    look(table)


def _hand_turn(table: AegisTable, giver: int, taker: int) -> None:
    """A pilot and a Frame share one place in the order."""
    clock = table.clock
    order = [id for id in clock.order if id != taker]
    order.insert(order.index(giver), taker)
    waiting = tuple(id for id in clock.waiting if id != taker)
    table.change(table.field, Clock, order=tuple(order), waiting=waiting, active=taker)
    table.put(taker, table.world.find(giver, Slot) or Slot(0))


def bail_out(table: AegisTable, frame: int, pilot: int) -> None:
    """From a Frame that is out of action. The pilot rolls for a new place in the order."""
    unit, clock = table.unit(frame), table.clock
    roller = turns.initiative_on_foot(table.book, unit.state)
    put_out(table, pilot)
    if not table.fighting(pilot):
        return
    roll = turns.roll_initiative(table.book, table.dice(unit.id), roller)
    table.emit(InitiativeRolled(pilot, roll.die, roll.total), pilot)
    table.store(pilot, table.unit(pilot).state.credit(Effect.COMBAT_SYNC, roller.frame))
    table.put(pilot, Slot(roll.total), Turn())
    order = [id for id in clock.order if id != pilot]
    slower = (
        index for index, id in enumerate(order) if (table.world.find(id, Slot) or Slot(0)).total < roll.total
    )
    order.insert(next(slower, len(order)), pilot)
    due = {*clock.waiting} - {pilot} | ({pilot} if frame in clock.waiting else set())
    table.change(table.field, Clock, order=tuple(order), waiting=tuple(id for id in order if id in due))
