"""Contamination (SRD §28), light and sensors."""

import pytest
from msgspec.structs import replace

from game.aegis.bots.healing_and_rearming import give_aid
from game.aegis.commands import Apply, Spray, Throw
from game.aegis.events import Checked, Wounded
from game.api import Battle
from game.engine.commands import Attack, EndTurn, Move, Treat
from game.engine.scenario import Hazard, Lamp
from game.grid.cells import Footprint
from game.grid.maps import Prop, PropKind
from rules.aegis.actions.checks import check
from rules.aegis.health import contamination, injury
from rules.aegis.terms import Attribute, Location, Remedy, Track
from rules.terms import Light
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts, setup
from tests.support.units import BOOK, person, refused, sheet

SOURCES = FAD, FIELD, HOT, IODINE, ACID, TOXIN = list(BOOK.contaminants)
SUIT, MASK = "Sealed Enviro-Suit", "Sealed Enviro-Mask"
FAIL = (1, 2)


def zone(source, *gear, **details):
    who = sheet(*gear, **{"AGI": 9, "AWR": 20, "FOR": 6} | details)
    return AegisBattle(
        "a.......#m", a=who, hazards=(Hazard(source, (0, 0), 2),), typing_dice=["blue"]
    ).turn_of("a")


def endure(field, *faces):
    events = field.play(EndTurn(), *faces)
    field.turn_of("a")
    return events


def stages(field):
    return tuple(field["a"].state.body.stage(track) for track in Track)


@pytest.mark.parametrize(
    ("source", "tn", "after_two_rounds"),
    [
        (FAD, 12, (1, 0)),
        (FIELD, 11, (1, 0)),
        (HOT, 13, (0, 2)),
        (IODINE, 14, (0, 1)),
        (ACID, 13, (2, 0)),
        (TOXIN, 12, (2, 0)),
    ],
)
def test_each_source_has_its_track_its_tn_and_its_frequency(source, tn, after_two_rounds):
    field = zone(source)
    assert of(Checked, endure(field, *FAIL))[0].roll.tn == tn
    endure(field, *FAIL * (sum(after_two_rounds) - 1))
    assert stages(field) == after_two_rounds


@pytest.mark.parametrize(
    ("source", "gear", "needs"),
    [
        (FAD, MASK, 4),
        (FAD, SUIT, None),
        (FIELD, SUIT, -1),
        (HOT, SUIT, 2),
        (HOT, MASK, 7),
        (IODINE, SUIT, None),
        (ACID, SUIT, None),
        (ACID, MASK, 7),
        (TOXIN, SUIT, 6),
    ],
)
def test_protective_tags(source, gear, needs):
    rolls = [each.roll.tn - each.roll.bonus for each in of(Checked, endure(zone(source, gear)))]
    assert rolls == ([] if needs is None else [needs])


def test_leaving_a_zone_before_the_turn_ends_spares_the_check():
    field = zone(HOT)
    field.play(Move((3, 0)))
    assert not of(Checked, endure(field))


@pytest.mark.parametrize(
    ("track", "stage", "losses", "concussed"),
    [
        ("soft", 1, {}, False),
        ("soft", 2, {"FOR": 1}, False),
        ("soft", 3, {"FOR": 1, "STR": 1}, False),
        ("soft", 4, {"FOR": 2, "STR": 1, "AGI": 1}, False),
        ("hard", 1, {"FOR": 1}, False),
        ("hard", 2, {"FOR": 1, "AWR": 1}, True),
        ("hard", 3, {"FOR": 2, "AWR": 1, "STR": 1}, True),
        ("hard", 4, {"FOR": 2, "AWR": 1, "STR": 1}, True),
    ],
)
def test_each_stage_changes_checks_and_not_pools(track, stage, losses, concussed):
    who = contamination.at_stage(BOOK, person(), Track(track), stage)
    shown = {each: parts(check(BOOK, who, "", each, 12)) for each in Attribute}
    assert {name: -part["Contamination"] for name, part in shown.items() if "Contamination" in part} == losses
    assert ("Nausea" in shown["INT"], "Nausea" in shown["STR"]) == (track == "soft" and stage > 1, False)
    assert ("Concussed" in shown["AWR"], "Critical" in shown["STR"]) == (
        concussed,
        (track, stage) == ("hard", 4),
    )
    assert who.body[Location.TORSO].full == (9, 5)


@pytest.mark.parametrize(
    ("track", "stage", "tn", "harm"),
    [("soft", 4, 12, "torso"), ("hard", 3, 13, "head"), ("hard", 4, 14, None)],
)
def test_the_worst_stages_are_checked_as_the_battle_starts(track, stage, tn, harm):
    sick = replace(sheet(FOR=6, AWR=20), contamination={Track(track): stage})
    field = AegisBattle("ad#m", a=sick, d="medic", typing_dice=["blue"])
    events = field.answer(5, 1, *FAIL)
    assert of(Checked, events)[0].roll.tn == tn
    assert [each.location for each in of(Wounded, events)] == [harm] * bool(harm)
    if not harm:
        with refused("Too contaminated"):
            field.turn_of("d").preview(Treat(field["a"].id))


@pytest.mark.parametrize(
    ("plain", "filtered"),
    [
        ("Padded Work Clothing", "Haz-Filter Work Clothing"),
        ("Combat Armour + Helmet", "Haz-Filter Combat Armour"),
    ],
)
def test_haz_filter_armour_is_the_printed_piece_with_a_filter(plain, filtered):
    tns = [of(Checked, endure(zone(FAD, each), *FAIL))[0].roll.tn for each in (plain, filtered)]
    assert tns == [12, 10]
    assert person(filtered).body == person(plain).body
    assert BOOK.gear[filtered].tier is BOOK.gear[plain].tier


def dose(field, remedy, *faces):
    field.play(Apply(remedy, field["a"].id), *faces)
    return field


@pytest.mark.parametrize(
    ("source", "item", "remedy", "result"),
    [
        (FAD, "Hazwalk", Remedy.HAZWALK, (0, 0)),
        (HOT, "Hazwalk", Remedy.HAZWALK, (0, 1)),
        (IODINE, "KI Tablets", Remedy.KI_TABLETS, (0, 0)),
        (HOT, "KI Tablets", Remedy.KI_TABLETS, (0, 1)),
    ],
)
def test_a_preventive_guards_against_its_own_sources_only(source, item, remedy, result):
    field = dose(zone(source, item), remedy)
    endure(field, *FAIL)
    assert stages(field) == result


@pytest.mark.parametrize(
    ("source", "before", "after"), [(IODINE, 0, 0), (IODINE, 1, 1), (IODINE, 2, 3), (HOT, 0, 1)]
)
def test_ki_tablets_after_exposure_undo_only_what_they_would_have_prevented(source, before, after):
    field = zone(source, "KI Tablets")
    field.become("a", lambda who: contamination.at_stage(BOOK, who, Track.HARD, before))
    endure(field, *FAIL)
    in_time = after == before
    assert stages(field) == (0, before + 1)
    assert ("Fresh I-131" in field.conditions("a")) == in_time
    assert (give_aid(field.view("blue")) == Apply(Remedy.KI_TABLETS, field["a"].id)) == in_time
    assert stages(dose(field, Remedy.KI_TABLETS)) == (0, after)
    assert "Fresh I-131" not in field.conditions("a")


def test_rad_flush_takes_a_soft_stage_and_field_medicine_only_halts_a_hard_one():
    field = zone(FIELD, "Rad-Flush Injector")
    endure(field, *FAIL)
    assert stages(dose(field, Remedy.RAD_FLUSH)) == (0, 0)
    field = zone(HOT, "Trauma Kit")
    endure(field, *FAIL)
    endure(dose(field, Remedy.HALT_HARD, 9, 9), *FAIL)
    assert stages(field) == (0, 1)


def sprayed(*gear):
    who = sheet("Tactical Vest", *gear, AGI=9, FOR=6)
    field = AegisBattle(
        "ad.e.f........m. ................", a=who, d=sheet(SUIT), m="corroder", typing_dice=BOTH
    ).turn_of("m")
    return field, field.play(Spray((0, 0)), *FAIL, 3, 9, 9)


def test_a_spray_checks_the_unsealed_within_three_metres_once_a_turn():
    field, events = sprayed(MASK)
    assert [each.unit for each in of(Checked, events)] == [field["a"].id, field["e"].id]
    assert field.conditions("a") == ("Acid on torso", "Soft 1: Trace", "Fouled filter")
    with refused("Once a turn"):
        field.preview(Spray((0, 0)))


def test_acid_burns_each_round_until_foam_ends_it_and_clears_its_stage():
    field, _ = sprayed("Decon Foam")
    endure(field.turn_of("a"))
    endure(field)
    endure(dose(field, Remedy.DECON_FOAM))
    torso = field["a"].state.body[Location.TORSO]
    assert (torso.first, torso.layers[0].integrity, field.conditions("a")) == (16, 2, ())


def test_foam_leaves_a_stage_that_came_from_something_else():
    field, _ = sprayed("Decon Foam")
    field.turn_of("a").become("a", lambda who: contamination.at_stage(BOOK, who, Track.SOFT, 2))
    assert dose(field, Remedy.DECON_FOAM)["a"].state.body.stage(Track.SOFT) == 1


def test_foam_only_halts_the_late_stages():
    field, _ = sprayed("Decon Foam")
    field.become("a", lambda who: contamination.at_stage(BOOK, who, Track.SOFT, 3)).turn_of("a")
    dose(field, Remedy.DECON_FOAM).turn_of("m").play(Spray((0, 0)), *FAIL)
    assert stages(field) == (3, 0)


def test_toxin_follows_its_victim_until_the_antidote_and_a_vial_only_stops_the_damage():
    field = zone(TOXIN, "Anti-Chimera Toxin Vial", "Chimera Venom Antidote")
    endure(field, *FAIL)
    field.play(Move((5, 0)))
    assert len(of(Wounded, endure(field, *FAIL))) == 1
    assert not of(Wounded, endure(dose(field, Remedy.TOXIN_VIAL), *FAIL))
    assert not of(Checked, endure(dose(field, Remedy.ANTIDOTE)))
    assert stages(field) == (3, 0)


def test_the_antidote_is_no_use_after_three_rounds():
    field = zone(TOXIN, "Chimera Venom Antidote")
    for _ in range(4):
        endure(field, *FAIL)
    with refused("Too late"):
        dose(field, Remedy.ANTIDOTE)


def test_the_fallen_are_exposed_too():
    field = (
        AegisBattle("a..d#m", hazards=(Hazard(HOT, (0, 0), 1),))
        .become("a", injury.as_casualty)
        .until_round(3)
    )
    assert [each.purpose for each in of(Checked, field.history())] == [HOT, HOT]


@pytest.mark.parametrize(
    ("light", "lamps", "tn"),
    [
        ("day", (), 14),
        ("dim", (), 15),
        ("dark", (), 17),
        ("dark", (Lamp((14, 0), 2),), 14),
        ("dark", (Lamp((0, 0), 6),), 17),
    ],
)
def test_it_is_the_light_on_the_target_that_counts(light, lamps, tn):
    field = AegisBattle("a...........m..", light=light, lamps=lamps).turn_of("a")
    assert field.preview(Attack(field["m"].id)).attack.check.tn == tn


def test_a_fire_lights_the_dark():
    who = sheet("Pistol", "Incendiary Grenade", AGI=5, STR=4)
    field = AegisBattle("a.................m", a=who, light="dark", typing_dice=["blue"]).turn_of("a")
    field.play(Throw("Incendiary Grenade", (12, 0)), 10, 10)
    assert "Darkness" not in parts(field.preview(Attack(field["m"].id)).attack.check)


@pytest.mark.parametrize(("gear", "found"), [((), False), (("Sensor Suite",), True)])
def test_a_sensor_finds_the_hidden_nearby_and_tracks_burrowers_through_walls(gear, found):
    field = AegisBattle(
        "a........m#.n. ..........#...",
        a=sheet(*gear, AWR=1),
        m=sheet(AGI=30),
        n="burrower",
        hidden="m",
        forces_of={"n": {"burrowed": True}},
    ).turn_of("a")
    assert [field[mark].id in field.view("blue").units for mark in "mn"] == [found, found]
    with refused("Underground" if found else "No such target"):
        field.preview(Attack(field["n"].id))


@pytest.mark.parametrize(("kind", "x", "lit"), [("fire", 10, True), ("fire", 9, False), ("vent", 10, False)])
def test_a_fire_on_the_map_lights_the_ground_that_it_is_drawn_to(kind, x, lit):
    drawn = setup("a...........m..", light="dark")
    battle = Battle(replace(drawn, map=replace(drawn.map, props=(Prop(PropKind(kind), (x, 0)),))))
    assert (battle.view(None).light(Footprint(12, 0)) is Light.DAY) == lit
