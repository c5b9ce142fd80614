"""`greedy` uses each tool when it serves, and not otherwise."""

import pytest

from game.aegis.bots.greedy_attack_choice import blast_worth
from game.aegis.bots.objective_tasks import destination, pick_up
from game.aegis.commands import Launch, Throw
from game.aegis.events import Suppressed, Threw
from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.commands import Drag
from game.engine.events import Acted, Attacked, Demolished
from game.engine.scenario import Goal, Hazard, Lure, Objective
from game.grid.cells import Area
from game.rulesets import make_bot
from rules.aegis.health import injury
from rules.aegis.terms import Location
from tests.support.aegis_battle import AegisBattle, of
from tests.support.soaks import some_soaking
from tests.support.turns import take_turn
from tests.support.units import depleted, sheet

FRAG, SMOKE = "Frag Grenade", "Smoke Grenade"
PACK = dict.fromkeys("mnp", "pack-hunter")


def soldier(*gear, **details):
    return sheet(
        "Pistol",
        *gear,
        skills={"Athletics": 3, "Firearms: Pistols": 1},
        AGI=5,
        STR=4,
        INT=9,
        AWR=20,
        **details,
    )


def turn(field, mark="a"):
    return take_turn(field, mark, make_bot("greedy", "blue", 0))


def deeds(events):
    return " | ".join(each.deed for each in of(Acted, events))


@pytest.mark.parametrize(("lane", "throws"), [("a..............mnp", True), ("a.............dmnp", False)])
def test_it_throws_at_a_crowd_but_not_with_a_friend_in_it(lane, throws):
    assert bool(of(Threw, turn(AegisBattle(lane, a=soldier(FRAG), **PACK)))) == throws


@pytest.mark.parametrize(
    "name", some_soaking(["ward-duel", "pearl-harvest", "undercut"], quick=("ward-duel",))
)
@pytest.mark.parametrize("bot", ["greedy", "veteran"])
def test_no_throw_is_worth_less_than_nothing_to_its_side(name, bot):
    battle, throws = Battle(load_scenario(name), 1), 0
    sides = battle.setup.scenario.sides
    bots = {side.id: make_bot("chimera" if side.id == "chimera" else bot, side.id, 1) for side in sides}
    while side := battle.to_act:
        view = battle.view(side)
        command = bots[side].decide(view)
        if isinstance(command, Throw | Launch) and (plan := view.preview(command)).blast.die:
            ours, theirs = (
                sum(risk.damage for risk in plan.risks if (risk.unit.side == side) == own)
                for own in (True, False)
            )
            assert theirs > ours
            assert blast_worth(view, plan) > 0
            throws += 1
        battle.apply(command)
    assert throws


@pytest.mark.parametrize(("enemy", "smokes"), [("rifleman", True), ("pack-hunter", False)])
def test_it_screens_the_dying_from_guns(enemy, smokes):
    field = AegisBattle("a.......d...................m", a=soldier(SMOKE), m=enemy).become("d", injury.fall)
    assert [each.item for each in of(Threw, turn(field))] == [SMOKE] * smokes


def test_it_suppresses_a_line_of_enemies_that_it_could_do_little_against():
    armoured = sheet("Heavy Assault Armour", FOR=12, STR=9)
    assert of(
        Suppressed,
        turn(AegisBattle("a" + "." * 20 + "mnp", a=sheet("SMG", AGI=5), **dict.fromkeys("mnp", armoured))),
    )


def test_it_goes_on_overwatch_with_its_last_ap():
    assert "Overwatch" in deeds(
        turn(AegisBattle("a" + "." * 30 + "#m", a=soldier(talents=("Overwatch",)), sides=heading_for(30)))
    )


def heading_for(x, y=0):
    return {"blue": {"objectives": (Objective(Goal.HOLD, area=Area(x, y, 1, 1), rounds=9),)}}


def test_it_breaches_a_wall_that_is_a_long_way_round_and_stands_clear():
    rows = ["a.....#.....", *["......#....."] * 14, "............", "############", "m..........."]
    field = AegisBattle(" ".join(rows), a=soldier("Breaching Charge"), sides=heading_for(9))
    events = turn(field) + turn(field)
    assert of(Demolished, events)
    assert field["a"].health == 1


def test_it_steps_out_of_a_fire_before_it_shoots():
    field = AegisBattle(
        "....a.............m", a=soldier(FOR=20), m=soldier("Incendiary Grenade"), typing_dice=["red"]
    ).turn_of("m")
    field.play(Throw("Incendiary Grenade", (6, 0)), 9, 9)
    events = turn(field)
    assert of(Attacked, events)
    assert not field.view(None).clouds[0].touches(field["a"].footprint)


def test_it_splints_doses_and_destroys_a_lure():
    field = AegisBattle(
        "ad......#m", a=soldier("Combat Splint", "Hazwalk"), hazards=(Hazard("FAD Particulate", (5, 0), 1),)
    )
    field.become("d", lambda who: depleted(who, Location.LEFT_LEG))
    assert deeds(turn(field)) == "has the left leg splinted | takes Hazwalk"
    field = AegisBattle("az......#m", a=soldier(), sides={"red": {"lures": (Lure((1, 0)),)}})
    turn(field)
    assert field.view(None).things == ()


@pytest.mark.parametrize(("rounds", "drags"), [(30, False), (8, True)])
def test_it_fights_before_it_drags_if_there_is_time(rounds, drags):
    rescue = (Objective(Goal.RESCUE, area=Area(0, 0, 1, 1), target="d"),)
    field = AegisBattle(
        "." * 20 + "ad" + "." * 18 + "m",
        a=soldier(),
        rounds=rounds,
        forces_of={"d": {"casualty": True}},
        sides={"blue": {"objectives": rescue}},
    )
    assert isinstance(pick_up(field.turn_of("a").view("blue")), Drag) is drags


def test_only_the_one_whom_a_hold_names_makes_for_it():
    hold = (Objective(Goal.HOLD, area=Area(0, 0, 1, 1), target="d"),)
    field = AegisBattle("....ad#m", sides={"blue": {"objectives": hold}})
    assert [destination(field.turn_of(mark).view("blue")) for mark in "ad"] == [[], [(0, 0)]]


def test_it_drags_a_casualty_to_the_way_out():
    rescue = (Objective(Goal.RESCUE, area=Area(0, 0, 1, 2), target="d"),)
    field = AegisBattle(
        "a........d#m ..........#.",
        a=soldier(),
        forces_of={"d": {"casualty": True}},
        sides={"blue": {"objectives": rescue}},
    )
    while not field.outcome:
        turn(field)
    assert (field.outcome.winner, field.outcome.rounds) == ("blue", 2)
