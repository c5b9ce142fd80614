"""Each talent and trait of SRD §9 that acts on foot does so, and by name."""

import pytest

from game.aegis.events import Checked, Credited
from game.api import commands as do
from game.engine.commands import Attack, EndTurn, Move
from game.engine.events import Attacked, TurnBegan
from game.engine.scenario import Hazard
from game.ui.aegis.log_lines import AegisLog
from rules.aegis.combat import disarming, suppressing_fire
from rules.aegis.health import injury
from rules.aegis.movement import stealth
from rules.aegis.terms import Location, Track
from rules.aegis.units.body import Life
from rules.terms import Pace
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.units import BOOK, depleted, person, refused, sheet

HEAD, TORSO, LEFT_ARM, _, LEFT_LEG, *_ = Location
KIT = ("Assault Rifle", "Pistol", "Professional Medkit", "Breaching Charge")
YARD = """
    a.,.=.......m.n......=.....
    d..........................
    +##########################
    ..........................p
"""
HIT, MISS, FUMBLE = (9, 4, 1), (1, 2), (1, 1)


def given(*talents, **details):
    hero = sheet(*KIT, talents=talents, skills={"Medicine: Trauma": 4}, AGI=9, AWR=20, FOR=4)
    units = {"a": hero, "m": sheet("Pistol", FOR=20), "n": sheet(FOR=20), "p": "pack-hunter"}
    return AegisBattle(YARD, typing_dice=BOTH, **units | details).turn_of("a")


def log(field):
    return " | ".join(
        " ".join((entry.text, entry.detail, *entry.working))
        for entry in AegisLog(field.history("blue")).entries
    )


def shoot(field, mark="m", faces=HIT, **details):
    return field.play(Attack(field[mark].id, **details), *faces)


def hide(field):
    return field.become("a", lambda who: who.with_stance(hidden=True))


def winded(field, sprints=1):
    return field.become("a", lambda who: who.with_body(sprints=sprints))


def ailing(field, *locations):
    return field.become("d", lambda who: depleted(who, TORSO, *locations))


SHOWN_WHEN = {
    "Athlete": lambda field: winded(field).play(do.Recover()),
    "Conditioning": lambda field: winded(field).play(do.Recover()),
    "Iron Lungs": lambda field: winded(field, 4).play(Move((1, 1), Pace.SPRINT)),
    "Explosive Start": lambda field: field.play(Move((1, 1), Pace.SPRINT)),
    "Sure Footed": lambda field: field.play(Move((1, 1), Pace.RUN)) + shoot(field),
    "Terrain Reader": lambda field: field.play(Move((2, 0))),
    "Ghost Step": lambda field: hide(field).play(Move((1, 1), Pace.RUN)),
    "Shadow": lambda field: hide(field).play(Move((1, 1), Pace.SPRINT)),
    "Quick Draw": lambda field: field.play(do.Draw(1)),
    "Called Shot": lambda field: shoot(field, aim=LEFT_LEG),
    "Combat Reload": lambda field: shoot(field) + field.play(do.Reload()),
    "Field Medic": lambda field: field.become("d", injury.fall).play(do.Treat(field["d"].id)),
    "Combat Veteran": lambda field: None,
    "Slow Starter": lambda field: None,
    "Badlands Reader": lambda field: None,
    "Dead Ground": lambda field: field.play(do.TakeCover()),
    "Triage Instinct": lambda field: field.become("d", injury.fall).until_round(2).turn_of("a"),
    "Glass Jaw": lambda field: shoot(field.turn_of("m"), "a", (9, 9, 1), aim=HEAD),
    "Chronic Injury: Left Leg": lambda field: shoot(field.turn_of("m"), "a", (9, 9, 1), aim=LEFT_LEG),
    "Suppression Instinct": lambda field: shoot(field, faces=MISS),
    "Hair Trigger": lambda field: shoot(field, faces=FUMBLE),
    "Double Tap": lambda field: shoot(field) + shoot(field),
    "Overwatch": lambda field: field.play(do.Overwatch()),
    "Voice of Command": lambda field: field.play(do.Urge(field["d"].id)),
    "Chimera-Touched": shoot,
    "Heavy Handed": lambda field: ailing(field).play(do.Treat(field["d"].id)),
    "One Track Mind": lambda field: ailing(field).play(do.Treat(field["d"].id)),
    "Trauma Surgeon": lambda field: ailing(field, LEFT_ARM).play(do.Treat(field["d"].id), 9, 9),
    "Demolitions Trained": lambda field: field.play(Move((1, 1))) + field.play(do.Plant((1, 2))),
}


@pytest.mark.parametrize("talent", SHOWN_WHEN)
def test_a_talent_is_named_in_the_log_when_it_applies(talent):
    field = given(talent, **{"m": "pack-hunter"} if talent == "Chimera-Touched" else {})
    SHOWN_WHEN[talent](field)
    assert talent in log(field)


def test_a_talent_that_has_made_no_difference_is_not_named():
    field = given("Quick Draw", "Iron Lungs", "Terrain Reader", "Hair Trigger", "Glass Jaw")
    field.play(Move((1, 1), Pace.SPRINT))
    assert not of(Credited, field.history())


def test_double_tap_follows_a_hit_on_the_same_target_once_a_turn():
    field = given("Double Tap")

    def costs():
        return [field.preview(Attack(field[mark].id)).ap for mark in "mn"]

    shoot(field)
    assert costs() == [1, 2]
    shoot(field)
    assert costs() == [2, 2]
    field.play(EndTurn())
    shoot(field.turn_of("a"), faces=MISS)
    assert costs() == [2, 2]


@pytest.mark.parametrize(("talents", "ap"), [((), 2), (("Executioner",), 1)])
def test_an_executioner_turns_the_second_shot_on_a_neighbour(talents, ap):
    field = given("Double Tap", *talents, m=sheet(FOR=1))
    shoot(field, faces=(9, 4, 8))
    assert (field.preview(Attack(field["n"].id)).ap, "Executioner" in log(field)) == (ap, bool(talents))


def test_suppression_instinct_taxes_the_next_attack_of_the_round():
    field = given("Suppression Instinct")
    shoot(field, faces=MISS)
    assert parts(field.turn_of("m").preview(Attack(field["a"].id)).attack.check)["Suppression Instinct"] == 1
    assert "Rattled" not in field.until_round(2).conditions("m")


def test_hair_trigger_jams_and_overclock_hardware_gets_one_more_shot():
    field = given("Hair Trigger", "Overclock Hardware")
    shoot(field, faces=FUMBLE)
    with refused("Jammed"):
        shoot(field)
    assert field.preview(do.ClearJam()).ap == 1
    field.play(do.PushHardware())
    shoot(field)
    with refused("Broken"):
        shoot(field)
    assert "Overclock Hardware" in log(field)


def test_voice_of_command_lends_an_ally_one_ap_once_and_the_turn_comes_back():
    field = given("Voice of Command")
    events = field.play(do.Urge(field["d"].id))
    assert (field.view("blue").actor.name, field["d"].state.turn.ap) == ("d", 1)
    events += field.play(Move((4, 1))) + field.play(EndTurn())
    assert (field.view("blue").actor.name, field["a"].state.turn.ap, of(TurnBegan, events)) == ("a", 5, [])
    with refused("Once a battle"):
        field.preview(do.Urge(field["d"].id))


@pytest.mark.parametrize(("form", "spared"), [("pack-hunter", True), ("elite-warden", False)])
def test_lesser_chimera_spare_the_touched_until_provoked(form, spared):
    field = AegisBattle("am. ...", a=sheet("Pistol", talents=("Chimera-Touched",), FOR=20), m=form).turn_of(
        "m"
    )
    assert (field.view("red").objection(Attack(field["a"].id)) == "Chimera-Touched: unprovoked") == spared
    field.turn_of("a").play(Attack(field["m"].id))
    assert of(Attacked, field.turn_of("m").play(Attack(field["a"].id)))


def test_frail_locations():
    assert person(talents=("Glass Jaw",), FOR=5).body[HEAD].full == (2, 1)
    assert person(talents=("Chronic Injury: Left Leg",), FOR=5).body[LEFT_LEG].full == (5, 5)


def test_talents_that_forbid_say_so_by_name():
    with refused("Night Terrors"):
        winded(given("Night Terrors")).preview(do.Recover())
    with refused("Weapon Retention"):
        disarming.disarm(BOOK, person(), person("Pistol", talents=("Weapon Retention",)))
    field = ailing(given("One Track Mind"))
    field.play(do.Treat(field["d"].id), *MISS)
    with refused("One Track Mind"):
        field.preview(do.Treat(field["d"].id))


def test_tunnel_vision_follows_an_attack_and_uncanny_calm_cancels_every_penalty_under_fire():
    shaken = depleted(person(talents=("Tunnel Vision", "Uncanny Calm")), HEAD)
    assert "Tunnel Vision" not in parts(stealth.detection_check(BOOK, shaken, person()))
    shaken = shaken.with_turn(attacks=1).with_stance(mobbed_by=(1, 2))
    assert parts(stealth.detection_check(BOOK, shaken, person()))["Tunnel Vision"] == -2
    nerve = suppressing_fire.pinned_check(BOOK, shaken)
    assert (nerve.bonus, nerve.tn, "Uncanny Calm" in parts(nerve)) == (3, 12, True)


def test_a_shadow_stays_hidden_at_a_sprint_but_is_easier_to_spot():
    field = hide(given("Shadow"))
    field.play(Move((1, 1), Pace.SPRINT))
    assert field["a"].hidden
    assert parts(stealth.detection_check(BOOK, person(), field["a"].state))["Shadow"] == -2


def test_steady_hands_cancel_the_dark_and_a_surgeon_clears_a_condition_too():
    field = ailing(given("Steady Hands", "Trauma Surgeon", light="dark"), HEAD)
    check = field.preview(do.Treat(field["d"].id)).check
    assert (check.tn, parts(check)["Steady Hands"]) == (16, -3)
    field.play(do.Treat(field["d"].id), 9, 9)
    assert (field.conditions("d"), field["d"].state.body.life) == (("Dressed head",), Life.CONSCIOUS)


def test_demolitions_training_needs_no_check_on_a_door_and_adds_two():
    field = AegisBattle("a+m ##.", a=sheet("Breaching Charge", talents=("Demolitions Trained",))).turn_of("a")
    door, wall = (field.preview(do.Plant(cell)) for cell in ((1, 0), (0, 1)))
    assert (door.check, wall.check.tn, door.blast.base) == (None, 14, 10)


def test_dead_ground_points_to_other_cover_and_tells_no_enemy():
    field = AegisBattle("a=......=....m", a=sheet(talents=("Dead Ground",))).turn_of("a")
    (hint,) = of(Credited, field.play(do.TakeCover()))
    assert (hint.cell, hint.seen_by) == ((6, 0), ("blue",))


@pytest.mark.parametrize(
    ("talent", "source", "value"),
    [
        ("Hardened Constitution", "Hot Zone", 2),
        ("Hard Living", "Hot Zone", -1),
        ("Hard Living", "Chimera Toxin", None),
        ("Chimera Sensitivity", "Chimera Toxin", 2),
        ("Chimera Sensitivity", "Hot Zone", None),
    ],
)
def test_talents_against_contamination(talent, source, value):
    field = given(talent, hazards=(Hazard(source, (0, 0), 1),))
    assert parts(of(Checked, field.play(EndTurn()))[0].check).get(talent) == value


@pytest.mark.parametrize(("faces", "stage"), [(MISS, 0), (FUMBLE, 1)])
def test_an_iron_stomach_gives_way_only_to_a_critical_failure(faces, stage):
    field = given("Iron Stomach", hazards=(Hazard("FAD Particulate", (0, 0), 1),))
    field.play(EndTurn(), *faces)
    assert (field["a"].state.body.stage(Track.SOFT), "Iron Stomach" in log(field)) == (stage, not stage)
