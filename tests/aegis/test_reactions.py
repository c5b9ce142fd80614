"""Suppression, Overwatch, Snap Shot and Disarm."""

import pytest

from game.aegis.commands import Disarm, Drop, Overwatch, Suppress, Throw
from game.aegis.events import Checked, Pinned
from game.engine.commands import Attack, EndTurn, Move, Take
from game.engine.events import Attacked
from rules.aegis.terms import Location
from rules.terms import AttackKind, Pace
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.units import refused, sheet

RIFLE = sheet("Assault Rifle", AGI=5, AWR=20, FOR=20)
WATCHER = sheet("Assault Rifle", "Smoke Grenade", talents=("Overwatch",), AGI=5, AWR=20)
TARGET = sheet("Assault Rifle", AGI=7, FOR=20)


def test_pinned_costs_an_ap_and_aiming_through_the_victims_next_turn():
    field = AegisBattle("n.a.....m.p", a=RIFLE, m=TARGET, n=TARGET, p=TARGET, typing_dice=BOTH).turn_of("a")
    events = field.play(Suppress((5, 0)), 4, 4, 4, 5)
    assert [each.unit for each in of(Pinned, events)] == [field["m"].id]
    assert len(of(Checked, events)) == 2
    assert (field["a"].state.turn.ap, field["a"].state.loadout.in_hand.rounds) == (1, 20)
    assert field.turn_of("m")["m"].state.turn.ap == 4
    with refused("Pinned"):
        field.preview(Attack(field["a"].id, aim=Location.HEAD))
    field.play(EndTurn())
    assert field.turn_of("m")["m"].state.turn.ap == 5


@pytest.mark.parametrize(("gun", "covered"), [("Assault Rifle", 1), ("LMG", 2)])
def test_a_cone_reaches_fifty_metres_and_an_lmgs_farther(gun, covered):
    field = AegisBattle("a" + "." * 49 + "mn", a=sheet(gun, AGI=5)).turn_of("a")
    assert len(field.preview(Suppress((1, 0))).checks) == covered


@pytest.mark.parametrize(("toward", "mobbed"), [((9, 0), False), ((0, 0), True)])
def test_suppression_breaks_the_mob(toward, mobbed):
    gunner = sheet("LMG", AGI=5, AWR=30)
    field = AegisBattle(".a...mdn..", a=gunner, d=TARGET, m="pack-hunter", n="pack-hunter").turn_of("a")
    field.play(Suppress(toward))
    first, second = (field.view(None).units[id].name for id in field.view(None).order[1:3])
    field.turn_of(first).play(Attack(field["d"].id))
    check = field.turn_of(second).preview(Attack(field["d"].id)).attack.check
    assert ("Mob Strike" in parts(check)) == mobbed


CORNER = """
    a.........
    ######....
    ######....
    ....m.....
"""


def on_watch():
    field = AegisBattle(CORNER, a=WATCHER, m=TARGET, seed=3).turn_of("a")
    field.play(Overwatch())
    return field.turn_of("m")


def test_overwatch_fires_once_at_the_first_step_that_it_sees_and_halts_the_move():
    field = on_watch()
    field.play(Move((6, 3)))
    assert field["a"].state.turn.overwatch
    events = field.play(Move((7, 0)))
    events = events if of(Attacked, events) else field.play(Move((7, 0)))
    (shot,) = of(Attacked, events)
    assert (shot.unit, shot.manner, shot.fired) == (field["a"].id, AttackKind.OVERWATCH, 1)
    assert field["m"].footprint.cell != (7, 0)
    assert not field.view("red").can_undo
    assert not of(Attacked, field.play(Move((7, 0))))


def test_a_move_draws_the_same_shot_as_its_steps():
    whole, stepped = on_watch(), on_watch()
    path = whole.preview(Move((6, 0), Pace.WALK)).path
    shots = of(Attacked, whole.play(Move((6, 0), Pace.WALK)))
    for cell in path[1 : path.index(whole["m"].footprint.cell) + 1]:
        stepped.play(Move(cell, Pace.WALK))
    assert len(shots) == 1
    assert of(Attacked, stepped.history()) == shots


def test_overwatch_needs_the_talent_and_steady_and_lapses():
    with refused("Needs Overwatch"):
        AegisBattle("a..m", a=RIFLE).turn_of("a").preview(Overwatch())
    field = on_watch().turn_of("a")
    assert not field["a"].state.turn.overwatch
    field.play(Move((1, 0), Pace.RUN))
    with refused("Steady only"):
        field.preview(Overwatch())


def test_there_is_no_overwatch_through_smoke():
    field = AegisBattle("a......m.", a=WATCHER, m=TARGET, typing_dice=["blue"]).turn_of("a")
    field.play(Throw("Smoke Grenade", (4, 0)), 9, 9)
    field.play(Overwatch())
    assert not of(Attacked, field.turn_of("m").play(Move((3, 0))))


def test_a_snap_shot_is_one_ap_after_a_run_and_once_a_turn():
    field = AegisBattle(
        "a.........m", a=sheet("Pistol", talents=("Snap Shot Trained",), AGI=5), m=TARGET
    ).turn_of("a")
    snap = Attack(field["m"].id, snap=True)
    with refused("Moving only"):
        field.preview(snap)
    field.play(Move((2, 0), Pace.RUN))
    assert field.preview(snap).ap == 1
    field.play(snap)
    with refused("Once a turn"):
        field.preview(snap)


def test_a_disarmed_weapon_falls_in_the_cell_for_anyone_to_take():
    field = AegisBattle("am", a=sheet(AGI=5, AWR=20), m=TARGET, typing_dice=BOTH).turn_of("a")
    assert field.preview(Disarm(field["m"].id)).contest.chance == pytest.approx(0.466, abs=0.005)
    field.play(Disarm(field["m"].id), 2, 3, 9, 8)
    assert field["m"].state.loadout.in_hand.name == "Unarmed"
    field.play(Take("Assault Rifle"))
    assert (field["a"].state.loadout.in_hand.rounds, field["a"].state.turn.ap) == (30, 1)


def test_a_cone_ends_when_the_gun_is_dropped():
    field = AegisBattle("a..........m", a="gunner").turn_of("a")
    field.play(Suppress((11, 0)))
    assert field["a"].cone
    field.play(Drop("LMG"))
    assert not field["a"].cone
