"""This module gets a unit to a machine, drives it, and decides when to get out."""

import numpy as np

from game.aegis.bots.navigation import (
    best_move,
    closeness_cost,
    enemy_cells,
    place_to_search,
    shortest_useful_move,
    way_to,
)
from game.aegis.bots.objective_tasks import convoy, destination, is_wanted, waiting_convoy
from game.aegis.commands import Board, Dismount, Ram, Reboot, RegainControl
from game.aegis.plans.boarding_plans import open_seats
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command
from game.grid.cells import Footprint, distance
from rules.aegis.machines import frames
from rules.aegis.terms import Seat
from rules.terms import Pace

DISMOUNTS_WITHIN = 30
"""Passengers get out this many metres from an enemy, and the driver stops for them."""
ARRIVED_WITHIN = 12
RIDES_BEYOND = 45
CRUISE_AP = 2
WORTH_RAMMING = 0.5
BESIDE_ESCORT, SHUNS_ENEMIES = 6, 20
"""A convoy that can't leave yet keeps these metres from its escort and from enemies."""


def board_empty_frame(view: AegisView) -> Command | None:
    """Take a pilot who is on foot to an empty Frame."""
    unit = view.actor
    empty = [
        ally
        for ally in view.allies
        if ally.state.frame and ally.derelict and not frames.is_crippled(ally.state)
    ]
    if not empty or not unit.can_pilot:
        return None
    if unit.aboard:
        return first_legal(view, Dismount())
    return first_legal(view, *(Board(each.id) for each in empty)) or _approach(view, empty)


def _approach(view: AegisView, machines: list[AegisUnit]) -> Command | None:
    here = view.actor.footprint
    if any(distance(here, each.footprint) < 2 for each in machines):
        return None
    return shortest_useful_move(
        view, Pace.RUN, way_to(view, [cell for each in machines for cell in each.footprint.cells()])
    )


def catch_a_ride(view: AegisView) -> Command | None:
    """Take the wheel of a convoy's vehicle that has lost its driver, or any seat if there is far to go."""
    unit = view.actor
    if unit.aboard or not unit.state.character.person:
        return None
    vehicles = [ally for ally in view.allies if ally.state.character.vehicle]
    if not vehicles:
        return None
    driverless = [each for each in vehicles if each in convoy(view) and Seat.DRIVER in open_seats(each)]
    if driverless:
        return first_legal(view, *(Board(each.id) for each in driverless)) or _approach(view, driverless)
    far = _metres_to_go(view) > RIDES_BEYOND and not _is_enemy_near(view)
    return first_legal(view, *(Board(each.id) for each in vehicles if far and each not in convoy(view)))


def ride(view: AegisView, memory: Memory) -> Command | None:
    """Return a command for someone aboard a vehicle who has nothing to shoot at."""
    unit = view.actor
    assert unit.aboard is not None
    vehicle = view.units[unit.mover]
    if unit.aboard.seat is Seat.DRIVER:
        return _drive(view, vehicle, memory)
    if vehicle.state.frame:
        return None
    if wheel := first_legal(view, Board(vehicle.id, Seat.DRIVER)):
        return wheel
    may_dismount = unit.aboard.seat is not Seat.GUNNER and unit.shut_in and not convoy(view)
    if is_wanted(view, unit):
        should_dismount = _metres_to_go(view) > 0 and _is_stranded(view, vehicle)
    else:
        should_dismount = _is_enemy_near(view) or _has_arrived(view)
    return first_legal(view, Dismount()) if may_dismount and should_dismount else None


def _drive(view: AegisView, vehicle: AegisUnit, memory: Memory) -> Command | None:
    turn, hauling = view.actor.state.turn, vehicle in convoy(view)
    rams = [Ram(enemy.id) for enemy in view.enemies if vehicle.health > WORTH_RAMMING and not hauling]
    if fix := first_legal(
        view, Reboot(), RegainControl(), *(each for each in rams if _could_drop_target(view, each))
    ):
        return fix
    if not hauling and vehicle in waiting_convoy(view) and (escort := _middle_of_escort(view)):
        way = np.maximum(way_to(view, [escort.cell]), BESIDE_ESCORT) + closeness_cost(view, SHUNS_ENEMIES)
        return best_move(view, Pace.DRIVE, view.book.machinery.rulings.driving_ap - turn.driven, way)
    delivering = any(is_wanted(view, view.units[id]) for id, _ in vehicle.crew)
    if not (hauling or delivering or convoy(view)) and _is_enemy_near(view):
        return None
    way = way_to(view, destination(view) or enemy_cells(view) or [place_to_search(view, memory)])
    pace_ap = view.book.machinery.rulings.driving_ap if hauling or delivering else CRUISE_AP
    # Where there is no room to stop, such as among its own people, it takes a longer stretch at once.
    return shortest_useful_move(view, Pace.DRIVE, way, pace_ap - turn.driven)


def _middle_of_escort(view: AegisView) -> Footprint | None:
    """Return the place of the fighter who is nearest to all the others."""
    places = [ally.footprint for ally in view.allies if ally.threat and ally.acts and not ally.aboard]
    return min(places, key=lambda place: sum(distance(place, each) for each in places), default=None)


def _could_drop_target(view: AegisView, ram: Ram) -> bool:
    return not view.objection(ram) and view.preview(ram).odds[0][1].drop > 0


def _is_enemy_near(view: AegisView) -> bool:
    return any(distance(view.actor.footprint, enemy.footprint) <= DISMOUNTS_WITHIN for enemy in view.enemies)


def _metres_to_go(view: AegisView) -> float:
    here = view.actor.footprint
    return min((distance(here, Footprint(*cell)) for cell in destination(view)), default=0)


def _is_stranded(view: AegisView, vehicle: AegisUnit) -> bool:
    """Return whether a vehicle has no driver, or no way to go on by."""
    here = vehicle.footprint
    return Seat.DRIVER in open_seats(vehicle) or not np.isfinite(
        way_to(view, destination(view))[here.y, here.x]
    )


def _has_arrived(view: AegisView) -> bool:
    """Return whether the actor is near its destination, or can get no nearer on wheels."""
    here = view.actor.footprint
    return _metres_to_go(view) <= ARRIVED_WITHIN or not np.isfinite(
        way_to(view, destination(view))[here.y, here.x]
    )
