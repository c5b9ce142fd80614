"""What changes initiative and AWR checks (SRD §6, §12, §17, §20, §23, §24)."""

import pytest
from msgspec.structs import replace

from game.aegis.commands import Suppress
from game.aegis.events import Checked, InitiativeRolled
from rules.aegis.actions import initiative_and_ap
from rules.aegis.combat import suppressing_fire
from rules.aegis.machines import lace
from rules.aegis.movement import stealth
from rules.aegis.progression import downtime
from rules.aegis.terms import Location
from rules.dice import ScriptedDice
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.machines import card, ground, pilot, rig
from tests.support.units import BOOK, depleted, person, sheet

SUITE = "Sensor Suite"


def initiative(who):
    return initiative_and_ap.roll_initiative(BOOK, ScriptedDice([5]), who).total


def test_someone_who_starts_concussed_loses_2_initiative_and_their_place():
    hurt = replace(sheet(AWR=6), wounds={Location.HEAD: 3})
    field = AegisBattle("a....m", a=hurt, m=sheet(AWR=5), typing_dice=BOTH)
    field.answer(5, 5)
    assert [each.total for each in of(InitiativeRolled, field.history())] == [6 - 2 + 5, 5 + 5]
    assert field.view(None).order == (field["m"].id, field["a"].id)


def test_what_is_taken_off_all_rolls_is_taken_off_initiative():
    who = person(AWR=6)
    states = who, depleted(who, Location.TORSO), who.with_body(bleed=3), person(talents=["Lace Dependent"])
    assert [initiative(each) for each in states] == [11, 9, 10, 7]


def test_a_concussed_pilot_slows_the_frame():
    frame = rig()
    dazed = frame.with_mind(depleted(frame.mind, Location.HEAD))
    assert initiative(dazed) == initiative(frame) - 2
    assert initiative_and_ap.start_turn(BOOK, dazed).turn.ap == frame.turn.ap - 1


def test_lace_affinity_adds_to_a_synced_frames_initiative():
    gains = [initiative(rig(card("lace-affinity"), link=at)) - initiative(rig(link=at)) for at in (1, 2)]
    assert gains == [0, 1]


def test_a_sensor_suite_helps_to_keep_nerve_under_fire():
    field = AegisBattle("a.......m", a="gunner", m=sheet(SUITE, AWR=4)).turn_of("a")
    order = Suppress(field.marks["m"])
    ((_, shown),) = field.preview(order).checks
    (rolled,) = of(Checked, field.play(order))
    assert (parts(shown).get(SUITE), rolled.roll.bonus) == (2, 4 + 2)


@pytest.mark.parametrize(
    ("skill", "gain"), [("Recon", 2), ("Insight", 2), ("Navigation", 2), ("Investigation", 0)]
)
@pytest.mark.parametrize("carried", [person(SUITE), person("Field Pack", packed=[SUITE])])
def test_a_sensor_suite_helps_every_awr_skill_between_battles(skill, gain, carried):
    with_it, without = (
        downtime.task_check(BOOK, who, "Test", skill, 12).bonus for who in (carried, person())
    )
    assert with_it - without == gain


def test_a_check_takes_only_its_best_equip_mod():
    who = person(SUITE, SUITE, "Navigation Kit", "Lace Calibration Kit")
    checks = (
        downtime.task_check(BOOK, who, "Test", "Navigation", 12),
        stealth.detection_check(BOOK, who, person()),
        lace.severance_check(BOOK, who),
    )
    assert [each.bonus for each in checks] == [3 + 2] * 3


def test_a_sensor_suite_does_nothing_packed_offline_for_a_frame_or_for_initiative():
    for who in (person("Field Pack", packed=[SUITE]), person(SUITE).with_loadout(offline=True)):
        assert suppressing_fire.pinned_check(BOOK, who).bonus == 3
    assert SUITE not in parts(stealth.detection_check(BOOK, rig(crew=pilot(gear=[SUITE])), person()))
    assert initiative(person(SUITE)) == initiative(person())


@pytest.mark.parametrize(("gap", "bonus"), [(40, None), (60, 1)])
def test_long_range_loadout_helps_to_spot_from_medium_range(gap, bonus):
    drawing, frame = ground(70, 3, a=(0, 0), m=(gap, 0)), card("long-range-loadout")
    field = AegisBattle(drawing, a=frame, crews={"a": [pilot()]}, m=sheet(AGI=20), hidden="m").turn_of("a")
    assert parts(of(Checked, field.history())[-1].check).get("Long Range Loadout") == bonus
