import pytest
from msgspec.structs import replace

from rules.aegis.progression.creation import price, violations, why_edit_is_refused
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Attribute
from tests.support.units import BOOK, sheet

RIG = BOOK.units["line-rig"]


def broken(unit):
    return [each.text for each in violations(BOOK, unit)]


@pytest.mark.parametrize(("level", "xp"), [(3, 0), (4, 40), (5, 90), (6, 150)])
def test_an_attribute_costs_ten_times_each_new_level(level, xp):
    assert price(BOOK, sheet(CHA=level)).xp == xp


@pytest.mark.parametrize(
    ("skill", "totals"), [("Stealth", [2, 6, 12, 20, 30, 42]), ("Melee: Blades", [3, 9, 18, 30, 45, 63])]
)
def test_ranks_follow_the_table(skill, totals):
    assert [price(BOOK, sheet(skills={skill: rank})).xp for rank in range(1, 7)] == totals


def test_gear_is_priced_by_tier_packed_or_not():
    assert price(BOOK, sheet("Rucksack", "SMG", "Powered Blade", packed=["LMG"])).gear == 10 + 25 + 50 + 50


def test_negatives_return_no_more_than_the_limit():
    unit = sheet(talents=["Undocumented", "Known Criminal", "Wanted"])
    assert (price(BOOK, unit).xp, broken(unit)) == (-100, ["Negatives return 120 XP, and the limit is 100"])


@pytest.mark.parametrize(
    ("unit", "reason"),
    [
        (sheet(STR=7), "STR is 7, and the cap at creation is 6"),
        (sheet(STR=2), "STR is 2, and all start at 3"),
        (sheet(skills={"Recon": 5}), "Recon is rank 5, and the cap at creation is 4"),
        (sheet(talents=["Ghost Step"]), "Ghost Step needs AGI 4 and Stealth 2"),
        (sheet(talents=["Conditioning"]), "Conditioning needs Iron Lungs or Athlete"),
        (
            sheet(talents=["Voice of Command"], skills={"Tactics: Command": 2}, CHA=4),
            "Voice of Command needs Command 2",
        ),
        (
            sheet(talents=["Lace Averse"], skills={"Lace Interface: Overclock": 2}),
            "Lace Averse keeps Lace Interface: Overclock to rank 1",
        ),
        (sheet(talents=["Chronic Injury: Head", "Chronic Injury"]), "A Chronic Injury is to one location"),
        (sheet("Helmet", "Helmet"), "A second Helmet is too bulky to wear over the first"),
        (sheet("Veil Pearls"), "Veil Pearls can't be bought with XP"),
        (sheet(packed=["Knife"]), "No pack is worn to hold what is packed"),
        (replace(RIG, quirks=()), "A Frame has 1 to 4 quirks"),
        (replace(RIG, attributes={Attribute.AGI: 11}), "AGI is 11, and this tier has 6 to 10"),
        (replace(RIG, redundancy=Coverage(legs=1)), "Legs redundancy is 1, and this tier has none"),
        (
            replace(RIG, dr=Coverage(12, 13, 14, 12)),
            "The torso has the highest DR, and the arms can't have more",
        ),
    ],
)
def test_each_broken_rule_is_named(unit, reason):
    assert broken(unit) == [reason]


def test_any_specialty_and_either_talent_meets_a_prerequisite():
    talents = ["Called Shot", "Iron Lungs", "Conditioning"]
    assert broken(sheet(talents=talents, skills={"Firearms: Shotguns": 3}, FOR=4)) == []


def test_every_frame_that_ships_keeps_to_its_tier():
    assert {id: broken(unit) for id, unit in BOOK.units.items() if unit.platform and broken(unit)} == {}


def test_an_edit_is_refused_only_if_it_makes_things_worse():
    over = sheet("Knife", STR=6, AGI=6, FOR=6, INT=5)
    assert why_edit_is_refused(BOOK, over, replace(over, gear=())) is None
    assert (
        why_edit_is_refused(BOOK, over, replace(over, gear=("SMG",))) == "565 XP is 65 over the budget of 500"
    )
    assert why_edit_is_refused(BOOK, RIG, replace(RIG, gear=("SMG",))) == "SMG is not a Frame's weapon"


@pytest.mark.parametrize(("jumps", "legal"), [(0, True), (1, False), (2, False), (3, True), (5, True)])
def test_jump_jets_hold_three_to_five_charges(jumps, legal):
    assert (not broken(replace(BOOK.units["line-rig"], jumps=jumps))) == legal
