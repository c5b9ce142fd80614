"""This module makes the plans for getting into a machine and out of it."""

from game.aegis.commands import Board, Carry, Dismount
from game.aegis.plans.attack_plans import ap_spent, within_reach
from game.aegis.plans.plan_types import SeatPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import Aboard
from game.engine.plans import OTHER_UNIT
from game.grid.areas import cells_within
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import occupancy, standable_cells
from rules.aegis.machines import frames, vehicles
from rules.aegis.terms import Seat
from rules.names import RuleError


def plan_seat(view: AegisView, command: Board | Dismount | Carry) -> SeatPlan:
    """Plan getting into a machine or out of it, or lifting a Frame. Raises RuleError."""
    if view.actor.held_by is not None:
        raise RuleError("Held fast")
    if isinstance(command, Dismount):
        return _dismount(view)
    machine = view.units.get(command.target)
    if (
        machine is None
        or machine.side != view.side
        or not (machine.machine and machine.able)
        or machine is view.actor
    ):
        raise RuleError("Not a machine of yours")
    if view.actor.aboard and view.actor.mover != machine.id:
        raise RuleError("Climb out first")
    if not within_reach(view.book, view.terrain, view.actor, machine):
        raise RuleError("Not within reach")
    return _carry(view, machine) if isinstance(command, Carry) else _board(view, machine, command.seat)


def open_seats(machine: AegisUnit) -> list[Seat]:
    if machine.state.frame:
        return [Seat.PILOT] if machine.derelict else []
    return vehicles.free_seats(machine.state, [seat for _, seat in machine.crew])


def _board(view: AegisView, machine: AegisUnit, seat: Seat | None) -> SeatPlan:
    unit, free = view.actor, open_seats(machine)
    if not free or seat not in (None, *free):
        raise RuleError("No such seat is free")
    seat = seat or free[0]
    if unit.aboard and unit.aboard.seat is seat:
        raise RuleError("In that seat now")
    if seat in (Seat.PILOT, Seat.DRIVER) and machine.state.stance.handled:
        raise RuleError("It has had its turn")
    if machine.state.frame:
        deed, after = f"mounts {OTHER_UNIT}", frames.mount(view.book, unit.state, machine.state)[0]
    else:
        deed, after = f"takes the {seat}'s seat in {OTHER_UNIT}", vehicles.board(view.book, unit.state)
    return SeatPlan(
        after=after, ap=ap_spent(unit, after), deed=deed, rider=unit.id, aboard=Aboard(machine.id, seat)
    )


def _dismount(view: AegisView) -> SeatPlan:
    unit = view.actor
    if unit.state.frame:
        after, ap = frames.dismount(view.book, unit.state)[0], view.book.machinery.rulings.mount_ap
        rider = next(id for id, seat in unit.crew if seat is Seat.PILOT)
    elif unit.aboard:
        after, rider = vehicles.board(view.book, unit.state), unit.id
        ap = ap_spent(unit, after)
    else:
        raise RuleError("Not aboard anything")
    return SeatPlan(
        after=after, ap=ap, deed="climbs out", rider=rider, aboard=None, to=_safest_exit_cell(view, 1)
    )


def _carry(view: AegisView, other: AegisUnit) -> SeatPlan:
    unit = view.actor
    after = frames.carry(view.book, unit.state, other.state)
    if other.mover == unit.id:
        platform = other.state.character.platform
        assert platform is not None
        to = _safest_exit_cell(view, platform.size)
        return SeatPlan(
            after=after, ap=ap_spent(unit, after), deed="is set down", rider=other.id, aboard=None, to=to
        )
    if other.aboard or any(seat is Seat.CARRIED for _, seat in (*unit.crew, *other.crew)):
        raise RuleError("One Frame at a time")
    aboard = Aboard(unit.id, Seat.CARRIED)
    return SeatPlan(
        after=after,
        ap=ap_spent(unit, after),
        deed=f"is lifted by {OTHER_UNIT}",
        rider=other.id,
        aboard=aboard,
    )


def _safest_exit_cell(view: AegisView, size: int) -> Cell:
    """Return the free place beside the actor that is farthest from any enemy. Raises RuleError."""
    terrain, here = view.terrain, view.actor.footprint
    taken = occupancy(terrain, [unit.footprint for unit in view.units.values() if unit.takes_room], size)
    free = standable_cells(terrain, size) & ~taken
    places = [
        place
        for x, y in cells_within(terrain, here, 2 * size)
        if free[y, x]
        and distance(here, place := Footprint(x, y, size)) == 1
        and abs(terrain.level((x, y)) - terrain.level(here.cell)) <= view.book.core.rulings.climb
    ]
    if not places:
        raise RuleError("No room beside it")

    def safety(place: Footprint) -> tuple[float, int]:
        return min((distance(place, enemy.footprint) for enemy in view.enemies), default=0), place.y

    return max(places, key=safety).cell
