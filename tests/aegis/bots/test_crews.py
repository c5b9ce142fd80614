"""`greedy` in and around machines."""

import pytest

from game.engine.commands import Move
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from game.rulesets import make_bot
from rules.aegis.terms import Seat
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.machines import card, ground, pilot
from tests.support.turns import take_turn

BLUE = make_bot("greedy", "blue", 0)
APC = "armoured-personnel-carrier"


def bound_for(*area):
    return {"blue": {"objectives": (Objective(Goal.REACH, area=Area(*area)),)}}


def test_a_pilot_walks_to_an_empty_frame_and_mounts():
    field = AegisBattle(ground(40, 7, a=(1, 2), d=(8, 2), m=(38, 2)), a=pilot(AGI=7), d=card(), sight=10)
    take_turn(field, "a", BLUE)
    assert field["a"].aboard.seat is Seat.PILOT


def test_a_driver_makes_for_the_objective_with_everyone_aboard():
    drawing = ground(90, 7, a=(1, 2), m=(88, 6))
    field = AegisBattle(
        drawing, a=APC, crews={"a": ["driver", "trooper"]}, sight=10, sides=bound_for(70, 0, 5, 5)
    )
    take_turn(field, "a1", BLUE)
    assert field["a"].footprint.x > 15
    assert field["a2"].footprint.cell == field["a"].footprint.cell


def test_on_contact_a_passenger_gets_out_but_not_one_whom_the_enemy_wants():
    crews = {"a": ["driver", "support-gunner", "trooper", "trooper", "trooper"]}
    hunted = {"red": {"objectives": (Objective(Goal.ELIMINATE, target="a5"),)}}
    field = AegisBattle(
        ground(30, 7, a=(2, 2), m=(22, 2)), a=APC, m="elite-warden", crews=crews, sides=hunted
    )
    for mark in ("a4", "a5"):
        take_turn(field, mark, BLUE)
    assert (field["a4"].aboard, field["a5"].aboard.seat) == (None, Seat.PASSENGER)


@pytest.mark.parametrize("wanted", ["a1", "a2", "a3", "a4"])
def test_a_driver_carries_on_past_an_enemy_with_a_wanted_rider_in_any_seat(wanted):
    sides = bound_for(70, 0, 5, 5) | {"red": {"objectives": (Objective(Goal.ELIMINATE, target=wanted),)}}
    crews = {"a": ["driver", "support-gunner", "trooper", "trooper"]}
    field = AegisBattle(ground(90, 30, a=(1, 2), m=(2, 25)), a=APC, m="pack-hunter", crews=crews, sides=sides)
    take_turn(field, "a1", BLUE)
    assert field["a"].footprint.x > 15


def test_a_frame_jumps_what_it_would_take_long_to_walk_round():
    drawing = ground(40, 50, a=(6, 2), m=(38, 48), things=[("B", 10, 0, 3, 40)])
    field = AegisBattle(
        drawing, a=card(jumps=3), crews={"a": [pilot()]}, sight=10, sides=bound_for(30, 1, 5, 5)
    )
    field.turn_of("a")
    while not isinstance(command := BLUE.decide(field.view("blue")), Move):
        field.play(command)
    assert command.pace is Pace.JUMP


def test_a_frame_that_holds_a_place_goes_to_its_middle_to_find_any_rival():
    hold = {"blue": {"objectives": (Objective(Goal.HOLD, area=Area(0, 0, 20, 20), rounds=3),)}}
    field = AegisBattle(
        ground(60, 20, a=(0, 0), m=(58, 2)), a=card(), crews={"a": [pilot()]}, sight=10, sides=hold
    )
    take_turn(field, "a", BLUE)
    assert min(field["a"].footprint.cell) > 5
