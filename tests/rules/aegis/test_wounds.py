"""Armour, pools, wound conditions, dying and treatment (SRD §2, §10, §23, §24)."""

import pytest

from rules.aegis.actions import initiative_and_ap
from rules.aegis.actions.checks import check
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.health import injury, medicine
from rules.aegis.movement import stealth
from rules.aegis.terms import BIPED, Attribute
from rules.aegis.units.body import Life
from rules.aegis.units.conditions import wound_conditions
from rules.dice import ScriptedDice
from tests.support.units import BOOK, book_with, depleted, person, refused

HEAD, TORSO, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG = BIPED


def blow(who, raw, location=TORSO, book=BOOK, **details):
    return hit(book, ScriptedDice([]), Damage(raw, 0, **details), who.body, location)


def hurt(who, raw, location=TORSO, book=BOOK):
    return injury.apply_hit(book, who, blow(who, raw, location, book))


def pools(who, location=TORSO):
    return who.body[location].first, who.body[location].second


def medic(*gear, **details):
    skills = {"Medicine: Field Care": 2, "Medicine: Trauma": 1}
    return person(*(gear or ["Trauma Kit"]), INT=4, skills=skills, **details)


@pytest.mark.parametrize(
    ("name", "drs", "integrity", "bulk", "kg"),
    [
        ("Padded Work Clothing", (0, 1, 0, 0), 3, "light", 1),
        ("Tactical Vest", (0, 3, 0, 0), 4, "light", 3),
        ("Reinforced Vest", (0, 4, 0, 0), 4, "medium", 5),
        ("Partial Combat Armour", (0, 4, 4, 0), 4, "medium", 8),
        ("Full Combat Armour", (0, 5, 5, 5), 5, "heavy", 14),
        ("Combat Armour + Helmet", (3, 5, 5, 5), 5, "heavy", 16),
        ("Sealed Enviro-Suit", (2, 2, 2, 2), 4, "medium", 6),
        ("Heavy Assault Armour", (6, 6, 6, 6), 6, "heavy", 26),
        ("Helmet", (3, 0, 0, 0), 5, "light", 2),
    ],
)
def test_each_armour_as_printed(name, drs, integrity, bulk, kg):
    head, torso, arms, legs = drs
    parts = person(name).body.parts
    assert [part.dr for part in parts] == [head, torso, arms, arms, legs, legs]
    assert {layer.integrity for part in parts for layer in part.layers} == {integrity}
    assert (BOOK.gear[name].bulk, BOOK.gear[name].kg) == (bulk, kg)


def test_pools_come_from_for_and_round_up():
    assert [pools(person(FOR=5), location) for location in BIPED] == [(5, 3), (15, 8), *[(10, 5)] * 4]


def test_layers_add_and_wear_only_where_and_when_a_hit_gets_through():
    who = person("Tactical Vest", "Full Combat Armour", FOR=6)
    assert hurt(who, 8) == who
    for _ in range(4):
        who = hurt(who, 9)
    assert (pools(who), [layer.integrity for layer in who.body[TORSO].layers]) == ((14, 9), [0, 1])
    assert (who.body[TORSO].dr, hurt(who, 6).body[TORSO].dr) == (5, 0)
    assert who.body[LEFT_ARM].layers[0].integrity == 5


def test_armour_worn_out_by_one_bullet_does_not_stop_the_next():
    who = hurt(hurt(person("Padded Work Clothing"), 2), 2)
    burst = hit(BOOK, ScriptedDice([2]), Damage(3, 0, (1, 3)), who.body, TORSO)
    assert [wound.net for wound in burst.wounds] == [2, 3]


def test_natural_dr_never_wears():
    who = person(form="Stalker")
    for _ in range(8):
        who = hurt(who, 3)
    assert (pools(who), who.body[TORSO].dr) == ((16, 12), 2)


def test_ignored_dr_never_adds_damage():
    assert blow(person("Reinforced Vest"), 6, ignores_dr=3).net == 5
    assert blow(person("Padded Work Clothing"), 6, ignores_dr=3).net == 6


def test_the_spill_option():
    assert pools(hurt(person(), 8, LEFT_ARM), LEFT_ARM) == (0, 1)
    book = book_with("spill=off")
    once = hurt(person(), 8, LEFT_ARM, book)
    assert (pools(once, LEFT_ARM), pools(hurt(once, 2, LEFT_ARM, book), LEFT_ARM)) == ((0, 3), (0, 1))


def test_net_ten_makes_a_location_at_least_one_state_worse():
    who = person(FOR=8)
    assert pools(hurt(who, 9)) == (15, 12)
    assert pools(hurt(who, 10)) == (0, 12)
    assert pools(hurt(hurt(who, 10), 10)) == (0, 0)
    assert pools(hurt(person(), 11)) == (0, 3)


@pytest.mark.parametrize(
    ("net", "faces", "staggered"),
    [(4, [], False), (5, [4, 4], False), (5, [4, 3], True), (9, [4, 4], False), (10, [], True)],
)
def test_a_bypass_staggers_unless_a_for_check_at_14_is_passed(net, faces, staggered):
    who = person(FOR=6)
    after, rolls = injury.roll_stagger(BOOK, ScriptedDice(faces), who, blow(who, net))
    assert (after.body.staggered, len(rolls)) == (staggered, len(faces) // 2)


def test_stagger_never_stacks():
    who = person().with_body(staggered=True)
    assert injury.roll_stagger(BOOK, ScriptedDice([]), who, blow(who, 5)) == (who, [])


@pytest.mark.parametrize(
    ("location", "first", "both"),
    [
        (HEAD, "Concussed", "Dying"),
        (TORSO, "Critical", "Dying"),
        (LEFT_ARM, "Disabled left arm", "Mangled left arm"),
        (RIGHT_LEG, "Broken right leg", "Mangled right leg"),
    ],
)
def test_wound_conditions(location, first, both):
    who = person()
    one, two = pools(who, location)
    assert wound_conditions(BOOK, hurt(who, one - 1, location)) == []
    who = hurt(who, one, location)
    assert wound_conditions(BOOK, who) == [first]
    assert wound_conditions(BOOK, hurt(who, two, location)) == [both]


def test_concussed_costs_two_awr_and_an_ap_every_turn():
    who = initiative_and_ap.start_turn(BOOK, initiative_and_ap.start_turn(BOOK, depleted(person(), HEAD)))
    assert (who.turn.ap, stealth.detection_check(BOOK, who, person()).bonus) == (2, 1)
    assert injury.stagger_check(BOOK, who).bonus == 3


def test_two_broken_legs_floor_a_person():
    who = hurt(person(), 6, LEFT_LEG)
    assert (who.stance.prone, hurt(who, 6, RIGHT_LEG).stance.prone) == (False, True)


def test_critical_is_minus_two_to_all_rolls_but_its_own():
    who = depleted(person(FOR=5), TORSO)
    assert check(BOOK, who, "Test", Attribute.AGI, 12).bonus == 1
    holding_on = injury.critical_check(BOOK, who)
    assert (holding_on.bonus, holding_on.tn) == (5, 12)


def test_under_both_pools_an_emptied_torso_is_only_critical():
    book = book_with("critical=both-pools")
    assert wound_conditions(book, hurt(person(), 9, book=book)) == []
    assert wound_conditions(book, hurt(person(), 30, book=book)) == ["Critical"]
    assert hurt(person(), 30, HEAD, book).body.life is Life.DYING


def test_the_dying_have_for_rounds_and_a_chimera_has_none():
    who, lives = hurt(person(), 30), []
    for _ in range(3):
        who = injury.tick_death_clock(who)
        lives.append(who.body.life)
    assert lives == [Life.DYING, Life.DYING, Life.DEAD]
    assert hurt(person(form="Pack Hunter"), 40).body.life is Life.DEAD


def test_a_hit_to_head_or_torso_costs_the_dying_a_round_and_restarts_the_stabilised():
    dying = injury.tick_death_clock(hurt(person(FOR=4), 30))
    assert [hurt(dying, 1, location).body.clock for location in (HEAD, TORSO, LEFT_ARM)] == [2, 2, 3]
    stable = medicine.treated(dying)
    assert hurt(stable, 1, LEFT_ARM).body.life is Life.STABILISED
    assert (hurt(stable, 1).body.life, hurt(stable, 1).body.clock) == (Life.DYING, 4)


def test_stabilising_is_tn_12_or_16_after_two_torso_bypasses():
    after, attempt = medicine.treat(BOOK, medic(), hurt(person(), 30))
    assert (attempt.tn, attempt.bonus, after.turn.ap, medicine.trauma_supply(after)) == (12, 4 + 2 + 2, 1, 1)
    assert medicine.treat(BOOK, medic(), hurt(hurt(person(), 5), 30))[1].tn == 16


def test_treating_critical_is_trauma_at_16_and_lasts_until_the_next_torso_hit():
    patient = hurt(person(), 9)
    attempt = medicine.treat(BOOK, medic(), patient)[1]
    assert (attempt.tn, attempt.bonus) == (16, 4 + 1 + 2)
    better = medicine.treated(patient)
    assert (pools(better), wound_conditions(BOOK, better)) == ((0, 5), [])
    assert wound_conditions(BOOK, hurt(better, 1)) == ["Critical"]


def test_field_medic_hastens_only_field_care():
    who = medic(talents=["Field Medic"])
    assert [medicine.treat(BOOK, who, hurt(person(), raw))[0].turn.ap for raw in (30, 9)] == [2, 1]


def test_treatment_needs_a_patient_and_the_right_kit():
    with refused("Neither Dying nor Critical"):
        medicine.treat(BOOK, medic(), person())
    with refused("No Trauma Kit"):
        medicine.treat(BOOK, medic("Basic Medkit"), hurt(person(), 30))
    assert medicine.trauma_supply(medic("Professional Medkit")) == 5
