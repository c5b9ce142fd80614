"""SRD §18."""

import pytest

from game.aegis.bots.navigation import prey
from game.aegis.commands import Board, Dismount, Ram
from game.aegis.events import Blasted, Checked, Wounded
from game.api import commands
from game.engine.card_and_action_types import ActionGroup
from game.engine.commands import Attack, EndTurn, Move
from game.engine.match_config import Opposition
from game.engine.scenario import Controller, Goal, Objective
from game.grid.cells import Area
from rules.aegis.health import contamination
from rules.aegis.machines import vehicles
from rules.aegis.movement import stealth
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Cover, Location, Seat, Stability
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.machines import card, ground, pilot, with_pool
from tests.support.units import BOOK, refused, sheet

APC, HOVER, JEEP = "armoured-personnel-carrier", "hover-apc", "wheeled-4x4"
DRIVER = sheet("Pistol", AGI=9, skills={"Piloting": 2})


def road(vehicle, *crew, things=(), m="rifleman", at=(69, 0), **details):
    """The vehicle is a, at 20, 20, and its crew a1 onward."""
    drawing = ground(90, 44, a=(20, 20), m=at, things=things)
    return AegisBattle(drawing, a=vehicle, m=m, crews={"a": crew or [DRIVER]}, typing_dice=BOTH, **details)


def integrity(field):
    return field["a"].state.body[Location.TORSO].first


def shoot(field, damage_die, *faces):
    """With a rifle, for 4 + the die."""
    return field.turn_of("m").play(Attack(field["a"].id), 9, 9, damage_die, *faces)


@pytest.mark.parametrize(
    ("id", "dr", "points", "metres", "seats", "mounts"),
    [
        ("hoverbike", 0, 2, 20, 1, 0),
        ("hovercar-2-seat", 2, 3, 20, 2, 0),
        ("hovercar-4-seat", 2, 3, 15, 4, 0),
        ("wheeled-runner", 1, 3, 15, 2, 0),
        (JEEP, 2, 4, 15, 4, 0),
        ("hover-cargo-skimmer", 3, 4, 10, 2, 0),
        ("hover-personnel-carrier", 3, 4, 15, 9, 0),
        ("heavy-hauler", 4, 5, 10, 3, 0),
        (APC, 10, 6, 15, 9, 1),
        (HOVER, 8, 5, 20, 7, 1),
        ("armoured-command-vehicle", 12, 6, 15, 5, 2),
        ("heavy-gun-platform", 14, 7, 10, 4, 1),
    ],
)
def test_all_twelve(id, dr, points, metres, seats, mounts):
    vehicle = build_combatant(BOOK, BOOK.units[id])
    row, hull = vehicle.character.vehicle, vehicle.body.parts[0]
    assert (hull.dr, hull.first, len(row.seats), row.seats.count(Seat.GUNNER)) == (dr, points, seats, mounts)
    assert (BOOK.machinery.rulings.speeds[vehicles.speed(BOOK, vehicle)], row.hover) == (
        metres,
        "hover" in id,
    )


@pytest.mark.parametrize(
    ("id", "left", "speed", "tn"),
    [
        (HOVER, 3, "fast", 0),
        (HOVER, 2, "med", 0),
        (HOVER, 1, "slow", 0),
        (JEEP, 3, "med", 0),
        (JEEP, 2, "med", 1),
        (JEEP, 1, "slow", 2),
    ],
)
def test_integrity_thresholds(id, left, speed, tn):
    vehicle = vehicles.driven_by(
        BOOK, with_pool(build_combatant(BOOK, BOOK.units[id]), left), build_combatant(BOOK, DRIVER)
    )
    assert (vehicles.speed(BOOK, vehicle), vehicles.handling_check(BOOK, vehicle, "", 0).tn) == (speed, tn)


@pytest.mark.parametrize(("die", "left"), [(1, 3), (3, 2), (8, 1)])
def test_net_damage_costs_one_to_three_integrity(die, left):
    field = road(JEEP)
    shoot(field, die)
    assert (integrity(field), field["a"].state.body[Location.TORSO].dr) == (left, 2)


def test_the_driver_spends_three_ap_at_most_and_everyone_goes_along():
    field = road(APC, DRIVER, "gunner", "scout", "rifleman").turn_of("a1")
    with refused("Out of reach"):
        field.preview(Move((66, 20)))
    field.play(Move((65, 20)))
    assert ({field[each].footprint.cell for each in ("a", "a1", "a4")}, field["a1"].state.turn.ap) == (
        {(65, 20)},
        3,
    )
    assert field.view("blue").actions[0].reason == "At top speed"
    with refused("Not at the wheel"):
        field.turn_of("a4").preview(Move((60, 20)))
    with refused("Shut inside"):
        field.preview(Attack(field["m"].id))
    assert field["a4"].state.turn.ap == 4


@pytest.mark.parametrize(
    ("metres", "gunner", "passenger", "against"), [(0, 0, 0, 0), (30, 1, 1, 1), (45, 4, 1, 2)]
)
def test_speed_spoils_everyones_aim(metres, gunner, passenger, against):
    def tn(vehicle, mark, target):
        field = road(vehicle, DRIVER, "gunner", at=(45, 0)).turn_of("a1")
        if metres:
            field.play(Move((20 + metres, 20)))
        return field.turn_of(mark).preview(Attack(field[target].id)).attack.check.tn - 14

    assert (tn(APC, "a2", "m"), tn(JEEP, "a2", "m"), tn(JEEP, "m", "a2")) == (gunner, passenger, against)


def test_nobody_both_fires_and_drives_at_full_speed():
    flat_out, firing = road(JEEP).turn_of("a1"), road(JEEP).turn_of("a1")
    flat_out.play(Move((65, 20)))
    firing.play(Attack(firing["m"].id), 1, 2)
    with refused("Not at full speed"):
        flat_out.preview(Attack(flat_out["m"].id))
    assert (firing.view("blue").objection(Move((50, 20))), firing.view("blue").objection(Move((51, 20)))) == (
        None,
        "Out of reach in one move",
    )


def test_the_gun_platform_fires_only_at_a_halt():
    field = road("heavy-gun-platform", DRIVER, "gunner").turn_of("a2")
    assert field.preview(Attack(field["m"].id)).attack.weapon.name == "Medium Cannon"
    field.turn_of("a1").play(Move((22, 20)))
    with refused("Not on the move"):
        field.turn_of("a2").preview(Attack(field["m"].id))


def test_a_mount_keeps_its_ammunition_between_gunners():
    field = road(APC, DRIVER, "gunner").turn_of("a2")
    field.play(Attack(field["m"].id), 1, 2)
    field.play(Dismount())
    assert [(each.name, each.rounds) for each in field["a2"].state.loadout.weapons][:2] == [
        ("LMG", 100),
        ("Pistol", 15),
    ]
    field.turn_of("a1").play(Board(field["a"].id, Seat.GUNNER))
    assert (field["a1"].state.loadout.in_hand.rounds, field["a1"].state.turn.ap) == (99, 5)


@pytest.mark.parametrize(
    ("symbol", "crossers"), [("~", [HOVER]), ("=", [HOVER]), ("#", []), (",", [HOVER, APC])]
)
def test_hover_crosses_water_and_low_obstacles(symbol, crossers):
    fields = {id: road(id, things=[(symbol, 26, 0, 1, 44)]).turn_of("a1") for id in (HOVER, APC)}
    assert [
        id for id, field in fields.items() if not field.view("blue").objection(Move((30, 20)))
    ] == crossers
    assert (fields[HOVER].view("blue").objection(Move((25, 20))) is None) == (symbol in "~,")


def test_a_hard_hit_on_a_hover_vehicle_skids_it_and_slows_it():
    gentle, field = road("hover-cargo-skimmer"), road(HOVER)
    assert not of(Checked, shoot(gentle, 1))
    east = 1
    shoot(field, 7, 1, 1, east, 2)
    assert (field["a"].footprint.cell, vehicles.speed(BOOK, field["a"].state)) == ((26, 20), "slow")
    field.turn_of("a1").play(commands.RegainControl(), 9, 9)
    assert vehicles.speed(BOOK, field["a"].state) == "fast"


@pytest.mark.parametrize(("wall", "x", "crashes"), [(40, 26, 0), (25, 22, 1)])
def test_a_skid_into_a_wall_is_a_crash(wall, x, crashes):
    field = road(HOVER, sheet(), things=[("#", wall, 18, 1, 8)], at=(20, 0))
    events = shoot(field, 7, 2, 3, 1, 2)
    assert (field["a"].footprint.x, [each.cause for each in of(Wounded, events)].count("Crash")) == (
        x,
        crashes,
    )


@pytest.mark.parametrize(("talents", "tn"), [((), 12), (("Wheelman",), 11)])
def test_wheelman(talents, tn):
    assert vehicles.stability_check(BOOK, road(HOVER, sheet(talents=talents))["a"].state).tn == tn


@pytest.mark.parametrize(
    ("talents", "to", "cover"),
    [((), 22, Cover.NONE), (("Evasive Driver",), 20, Cover.NONE), (("Evasive Driver",), 22, Cover.PARTIAL)],
)
def test_evasive_driver(talents, to, cover):
    field = road(JEEP, sheet(talents=talents), "rifleman").turn_of("a1")
    if to != 20:
        field.play(Move((to, 20)))
    assert field.turn_of("m").preview(Attack(field["a2"].id)).situation.cover is cover


def test_a_wreck_at_speed_throws_its_crew_out_hurt_and_may_breach():
    field = road("hovercar-2-seat", sheet(FOR=20)).turn_of("a1")
    field.play(Move((30, 20)))
    field.become("a", lambda who: with_pool(who, 1))
    events = shoot(field, 1, 1, 3, 2)
    assert [(each.cause, each.wounds[0].base) for each in of(Wounded, events)][1] == ("Crash", 1)
    assert (field["a1"].aboard, field["a1"].prone, field.conditions("a")) == (None, True, ("Wrecked",))
    assert [each.item for each in of(Blasted, events)] == ["Telluric Cell breach"]


@pytest.mark.parametrize(
    ("id", "moving", "dice"), [(JEEP, False, 0), (JEEP, True, 2), (HOVER, False, 1), (HOVER, True, 3)]
)
def test_a_crash_is_a_die_for_each_speed_step(id, moving, dice):
    driver = build_combatant(BOOK, DRIVER).with_turn(driven=moving)
    assert (
        vehicles.crash_dice(BOOK, vehicles.driven_by(BOOK, build_combatant(BOOK, BOOK.units[id]), driver))
        == dice
    )


def test_a_rider_who_is_shot_falls_off():
    field = road("hoverbike", sheet(FOR=1))
    field.turn_of("m").play(Attack(field["a1"].id), 5, 9, 8)
    assert (field["a1"].able, field["a1"].aboard, field["a"].derelict) == (False, None, True)


@pytest.mark.parametrize(("dodge", "net", "left"), [((9, 9), [], 6), ((2, 2, 3, 5), [8, 1], 5)])
def test_ramming(dodge, net, left):
    field = road(APC, at=(30, 21)).turn_of("a1")
    with refused("Drive at it first"):
        field.preview(Ram(field["m"].id))
    field.play(Move((27, 20)))
    events = field.play(Ram(field["m"].id), *dodge)
    assert ([each.wounds[0].net for each in of(Wounded, events)], integrity(field)) == (net, left)
    with refused("Stopped by the ram"):
        field.preview(Move((20, 20)))


def test_a_sealed_hull_shelters_its_crew_and_a_co_pilot_has_sensors():
    sealed, bare = (road(id, DRIVER, DRIVER, DRIVER, m="gunner") for id in (APC, JEEP))
    acid = BOOK.contaminants[contamination.ACID]
    assert [contamination.immunity(each["a1"].state, acid) for each in (sealed, bare)] == ["Sealed", None]
    assert [
        len(each.turn_of("m").preview(commands.Suppress((20, 20))).checks) for each in (sealed, bare)
    ] == [0, 3]
    assert [bool(stealth.sensor(sealed[each].state)) for each in ("a1", "a2", "a3")] == [False, False, True]


def test_emp_stalls_a_vehicle_until_its_driver_reboots():
    field = road(APC).become("a", lambda who: who.with_loadout(offline=True)).turn_of("a1")
    with refused("Offline"):
        field.preview(Move((25, 20)))
    field.play(commands.Reboot())
    assert field.preview(Move((25, 20)))


def test_a_convoy_counts_vehicles_and_is_lost_with_them():
    way_out = {"blue": {"objectives": (Objective(Goal.EXTRACT, area=Area(24, 20, 3, 3), target="a"),)}}
    through, wrecked = road(JEEP, sides=way_out).turn_of("a1"), road(JEEP, sides=way_out)
    through.play(Move((23, 20)))
    through.play(commands.Extract())
    shoot(wrecked.become("a", lambda who: with_pool(who, 1)), 1)
    assert (through.outcome.winner, wrecked.outcome.winner) == ("blue", "red")


@pytest.mark.parametrize("wanted", [True, False])
def test_chimera_go_for_an_empty_vehicle_only_if_it_must_be_got_out(wanted):
    way_out = (Objective(Goal.EXTRACT, area=Area(0, 0, 3, 3), target="a" if wanted else "d"),)
    sides = {"blue": {"objectives": way_out}, "red": {"controller": Controller.CHIMERA}}
    drawing = ground(90, 9, a=(60, 3), d=(2, 3), m=(68, 3))
    field = AegisBattle(drawing, a="heavy-hauler", d=sheet(AWR=30), m="elite-pack-hunter", sides=sides)
    threat = field.turn_of("d").view("blue").forecast(Opposition()).threat(field["m"].id)
    assert (threat.victim == field["a"].id) is wanted
    assert (field["a"] in prey(field.turn_of("m").view("red"))) is wanted


def test_a_second_driver_cannot_drive_it_again_in_the_same_round():
    crew = [sheet("Pistol", AGI=9, AWR=30), sheet("Pistol", AWR=15)]
    field = AegisBattle(ground(90, 9, a=(1, 3), m=(85, 3)), a="hover-apc", crews={"a": crew}).turn_of("a1")
    field.play(Move((61, 3)))
    field.play(Board(field["a"].id, Seat.PASSENGER))
    field.turn_of("a2")
    assert field["a"].state.turn.stability is Stability.SPRINTING
    assert field.view("blue").objection(Board(field["a"].id, Seat.DRIVER)) == "It has had its turn"
    field.play(EndTurn())
    field.turn_of("a2").play(Board(field["a"].id, Seat.DRIVER))
    assert field["a"].state.turn.stability is Stability.STEADY


def test_a_second_pilot_waits_for_the_next_round():
    drawing = ground(60, 12, a=(3, 3), d=(6, 4), m=(50, 3))
    field = AegisBattle(drawing, a=card(AWR=30), d=pilot(), crews={"a": [pilot()]}).turn_of("a")
    field.play(Dismount())
    field.turn_of("d")
    assert field.view("blue").objection(Board(field["a"].id)) == "It has had its turn"
    field.play(EndTurn())
    assert field.turn_of("d").view("blue").objection(Board(field["a"].id)) is None


@pytest.mark.parametrize(("x", "group"), [(19, ActionGroup.TIMELY), (17, ActionGroup.MORE)])
def test_a_spare_seat_is_in_plain_sight_only_within_reach(x, group):
    field = AegisBattle(ground(60, 44, a=(20, 20), d=(x, 20), m=(59, 0)), a=APC, crews={"a": [DRIVER]})
    seat = next(each for each in field.turn_of("d").view("blue").actions if each.family == "board")
    assert seat.menu_group is group
