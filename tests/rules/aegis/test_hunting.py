"""Hiding, and what Pack Hunters and Stalkers do (SRD §19)."""

import pytest

from rules.aegis.chimera import form_abilities
from rules.aegis.combat import attack, attack_costs
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.health import injury, medicine
from rules.aegis.movement import movement, stealth
from rules.aegis.terms import ARMS, BIPED, Attribute, Location
from rules.dice import ScriptedDice
from rules.terms import FireMode, Pace
from tests.support.units import BOOK, depleted, person, refused

HUNTER, STALKER = person(form="Pack Hunter"), person(form="Stalker")


def strike(who, **facts):
    return attack.declare(BOOK, who, person(), who.loadout.in_hand.weapon, Situation(1, **facts))


def test_hiding_costs_an_ap_and_needs_concealment():
    after = stealth.hide(BOOK, person(), in_plain_view=False)
    assert (after.stance.hidden, after.turn.ap) == (True, 2)
    with refused("plain view"):
        stealth.hide(BOOK, person(), in_plain_view=True)


def test_detection_is_awr_and_recon_against_12_agi_and_stealth():
    seeker, hider = person(AWR=4, skills={"Recon": 2}), person(AGI=5, skills={"Stealth": 3})
    spot = stealth.detection_check(BOOK, seeker, hider)
    assert (spot.bonus, spot.tn) == (6, 20)
    assert [stealth.always_found(BOOK, seeker, metres) for metres in (3, 3.1)] == [True, False]


@pytest.mark.parametrize(
    ("talents", "pace", "hidden"),
    [
        ([], Pace.WALK, True),
        ([], Pace.RUN, False),
        (["Ghost Step"], Pace.RUN, True),
        (["Ghost Step"], Pace.SPRINT, False),
    ],
)
def test_running_reveals(talents, pace, hidden):
    who = person(talents=talents).with_stance(hidden=True)
    assert movement.move(BOOK, who, pace, 5).stance.hidden is hidden


def test_attacking_reveals():
    lurker = STALKER.with_stance(hidden=True)
    assert not attack_costs.pay_for_attack(BOOK, lurker, 0, FireMode.SINGLE, False).stance.hidden
    assert not form_abilities.rend(BOOK, lurker, person())[0].stance.hidden


@pytest.mark.parametrize(
    ("who", "attributes", "dr", "damage"),
    [(HUNTER, [6, 10, 6, 4, 10], 1, (6, 4)), (STALKER, [8, 10, 8, 4, 12], 2, (12, 8))],
)
def test_a_common_chimera_takes_the_low_end_of_its_card(who, attributes, dr, damage):
    assert [who.character[each] for each in Attribute if each is not Attribute.CHA] == attributes
    assert {part.dr for part in who.body.parts} == {dr}
    blow = strike(who)
    assert ((blow.damage.base, blow.damage.die), blow.check.bonus, blow.check.tn) == (
        damage,
        attributes[0],
        14,
    )


def test_mob_strike_needs_a_second_pack_hunter():
    victim = form_abilities.mob(1, HUNTER, form_abilities.mob(1, HUNTER, person()))
    assert (form_abilities.joins_mob(1, victim), form_abilities.joins_mob(2, victim)) == (False, True)
    assert not form_abilities.joins_mob(2, form_abilities.mob(1, STALKER, person()))
    assert (strike(HUNTER, mob=True).check.bonus, strike(STALKER, mob=True).check.bonus) == (7, 8)


@pytest.mark.parametrize(("hunters", "added"), [((1,), 0), ((1, 2), 1), ((1, 2, 3), 2)])
def test_each_further_hunter_adds_to_the_victims_checks(hunters, added):
    who = person("Trauma Kit", skills={"Medicine: Field Care": 1}).with_stance(mobbed_by=hunters)
    assert injury.stagger_check(BOOK, who).tn == 14 + added
    assert medicine.treat(BOOK, who, injury.fall(person()))[1].tn == 12 + added
    assert stealth.detection_check(BOOK, who, person()).tn == 15 + added
    assert form_abilities.break_free(BOOK, who, STALKER)[1].challenger.tn == added
    assert (injury.critical_check(BOOK, who).tn, strike(who).check.tn) == (12, 16)


def test_any_depleted_location_draws_fixation():
    assert not form_abilities.draws_fixation(person())
    assert all(form_abilities.draws_fixation(depleted(person(), location)) for location in BIPED)


@pytest.mark.parametrize(
    ("who", "faces", "lunge"),
    [
        (STALKER, (10, 10), True),
        (STALKER, (10, 9), False),
        (STALKER, (1, 1), False),
        (HUNTER, (10, 10), False),
    ],
)
def test_only_a_stalkers_double_ten_is_a_critical_lunge(who, faces, lunge):
    blow = strike(who)
    assert form_abilities.is_critical_lunge(blow, blow.check.roll(ScriptedDice(faces))) is lunge


def test_rend_is_opposed_agi_and_deals_str_less_dr_to_the_torso():
    victim = person("Tactical Vest", AGI=5)
    after, contest = form_abilities.rend(BOOK, STALKER, victim)
    assert (STALKER.turn.ap - after.turn.ap, contest.challenger.bonus, contest.defender.bonus) == (2, 10, 5)
    hit = form_abilities.rend_hit(BOOK, ScriptedDice([]), STALKER, victim)
    assert (hit.location, hit.net) == (Location.TORSO, 5)
    assert form_abilities.break_free(BOOK, victim, STALKER)[0].turn.ap == victim.turn.ap - 1


def test_rend_takes_a_stalker_with_an_arm():
    with refused("Only a Stalker"):
        form_abilities.rend(BOOK, HUNTER, person())
    with refused("Both arms"):
        form_abilities.rend(BOOK, depleted(STALKER, *ARMS), person())
