"""Where a rule begins and ends, which way it rounds, and which of several things it takes."""

import pytest
from msgspec.structs import replace

from rules.aegis.actions import weapon_handling
from rules.aegis.book import with_miniature
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import throwing
from rules.aegis.health import drugs, medicine, remedies
from rules.aegis.machines import frames, vehicles
from rules.aegis.movement import movement, rams_and_treads, stealth
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import downtime, inventory
from rules.aegis.progression.creation import violations
from rules.aegis.terms import BIPED, Location, Protection, Remedy, Seat
from rules.aegis.units.combatant import Ride
from rules.aegis.units.conditions import shelter
from rules.house_rules import merged
from rules.terms import Pace
from tests.support.machines import card, damaged, rig
from tests.support.units import BOOK, depleted, person, refused, sheet


def vehicle(id):
    return build_combatant(BOOK, BOOK.units[id])


def aboard(who, seat, carrier):
    return replace(who, ride=Ride(seat, carrier))


def test_metres_left_over_from_the_last_ap_can_still_be_walked():
    who = movement.move(BOOK, person().with_turn(ap=1), Pace.WALK, 2)
    assert (who.turn.ap, movement.gait(BOOK, who, Pace.WALK).reach(0)) == (0, pytest.approx(3, abs=0.01))


def test_a_bare_skill_is_met_and_rolled_with_its_best_specialty():
    skills = {"Firearms: Pistols": 1, "Firearms: Rifles": 3, "Firearms: Shotguns": 2}
    assert violations(BOOK, sheet(talents=["Called Shot"], skills=skills)) == []
    assert downtime.task_check(BOOK, person(skills=skills), "Shoot", "Firearms", 12).bonus == 3 + 3


def test_work_between_battles_takes_the_better_of_two_kits():
    who = person("Basic Medkit", "Professional Medkit", skills={"Medicine: Field Care": 1})
    assert downtime.task_check(BOOK, who, "Treat", "Medicine: Field Care", 12).bonus == 3 + 1 + 2


@pytest.mark.parametrize(("name", "uses"), [("Stim Pack", 1), ("Slab", 3)])
def test_what_cant_be_refilled_goes_with_its_last_use(name, uses):
    unit = sheet(name)
    for _ in range(uses):
        assert unit.gear == (name,)
        unit = inventory.use_one(BOOK, unit, name)
    assert (unit.gear, unit.spent) == ((), {})


def test_only_a_drug_can_be_taken_as_one():
    with refused("Basic Medkit is not a drug"):
        drugs.dose(BOOK, person("Basic Medkit"), "Basic Medkit")


def test_a_trauma_seal_holds_for_for_rounds_and_a_second_adds_none():
    sealed = remedies.applied(BOOK, Remedy.TRAUMA_SEAL, depleted(person(FOR=5), Location.TORSO))
    assert sealed.body.sealed == 5
    with refused("sealed already"):
        remedies.applied(BOOK, Remedy.TRAUMA_SEAL, sealed)


def test_a_trauma_surgeon_clears_a_condition_that_is_still_active():
    surgeon = person("Trauma Kit", talents=["Trauma Surgeon"], skills={"Medicine: Trauma": 4})
    patient = depleted(person(), Location.TORSO, Location.HEAD, Location.LEFT_ARM)
    patient = remedies.applied(BOOK, Remedy.STIM_INJECTOR, patient, Location.HEAD)
    _, check = medicine.treat(BOOK, surgeon, patient)
    assert medicine.location_cleared_by_surgeon(surgeon, patient, check) is Location.LEFT_ARM


def test_only_a_launcher_that_is_carried_can_be_fired():
    who = person("Grenade Launcher")
    with refused("No launcher"):
        throwing.launch(BOOK, who, len(who.loadout.weapons))


def test_an_exo_frame_holds_up_to_its_printed_charges():
    assert build_combatant(BOOK, replace(sheet("Combat Exo"), power=6)).loadout.power == 6
    with refused("0 to 6 charges"):
        build_combatant(BOOK, replace(sheet("Combat Exo"), power=7))


def test_a_frames_second_pools_round_up():
    body = rig(card(FOR=11)).body
    assert [body[location].full for location in BIPED] == [(11, 6), (33, 17), *[(22, 11)] * 4]


def test_jump_jets_hold_up_to_five_charges():
    assert rig(card(jumps=5)).frame.jumps == 5
    with refused("up to 5 charges"):
        rig(card(jumps=6))


def test_only_charged_jump_jets_are_put_at_risk_by_a_failed_torso_check():
    assert [frames.with_cells_at_risk(rig(card(jumps=jumps))).frame.cells_shaken for jumps in (0, 1)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("condition", "sealed"), [(0, True), (1, True), (2, False), (3, False)])
def test_a_capsule_is_sealed_until_life_support_is_offline(condition, sealed):
    who = aboard(person(), Seat.PILOT, damaged(rig(), life_support=condition))
    assert (Protection.SEALED in shelter(who)) is sealed


def test_a_machine_dodges_a_ram_on_agi_against_14_if_someone_is_at_its_controls():
    def dodge(target):
        return rams_and_treads.impact(BOOK, vehicle("wheeled-4x4"), BOOK.weapons["Ram"], target).dodge

    runner = vehicle("wheeled-runner")
    driven = vehicles.driven_by(BOOK, runner, person(AGI=5, skills={"Piloting": 2}))
    assert [(each.bonus, each.tn) for each in map(dodge, (rig(card(AGI=9)), driven))] == [(9, 14), (7, 14)]
    assert dodge(build_combatant(BOOK, card())) is dodge(runner) is None


def test_only_its_driver_can_reboot_a_vehicle():
    stalled = vehicle("wheeled-4x4").with_loadout(offline=True)
    assert weapon_handling.reboot(BOOK, aboard(person(), Seat.DRIVER, stalled)).turn.ap == 3 - 1
    with refused("Nothing is Offline"):
        weapon_handling.reboot(BOOK, aboard(person(), Seat.PASSENGER, stalled))


def test_a_co_pilot_keeps_a_sensor_suites_2_in_a_vehicle_that_adds_less():
    who = aboard(person("Sensor Suite"), Seat.CO_PILOT, vehicle("wheeled-4x4"))
    assert stealth.sensor(who).value == 2


def test_caustic_spray_reaches_the_edge_of_short_range():
    corroder = person(form="Corroder")
    assert form_abilities.spray(BOOK, corroder, 50).turn.sprayed
    with refused("reaches 50 m"):
        form_abilities.spray(BOOK, corroder, 50.1)


def test_ground_pull_takes_1_ap_but_never_the_last():
    assert [
        form_abilities.after_ground_pull(BOOK, person().with_turn(ap=ap)).turn.ap for ap in (4, 2, 1)
    ] == [3, 1, 1]


def test_a_form_that_is_not_in_the_book_lends_no_miniature():
    assert with_miniature(BOOK, sheet(form="Wyvern")).miniature is None


def test_house_tables_merge_key_by_key_and_may_add_a_row():
    ours = {"Pistol": {"base": 3, "bands": [0, 0, 2, 6]}}
    assert merged(ours, {"Pistol": {"bands": [0, 1]}, "Musket": {"base": 6}}) == {
        "Pistol": {"base": 3, "bands": [0, 1]},
        "Musket": {"base": 6},
    }
