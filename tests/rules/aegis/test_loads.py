"""Weight, bulk, Unwieldy weapons and packs (SRD §12b)."""

import pytest

from rules.aegis.actions import initiative_and_ap, item_use, weapon_handling
from rules.aegis.actions.checks import check
from rules.aegis.health import injury, medicine
from rules.aegis.movement import movement
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Attribute
from rules.aegis.units import encumbrance
from rules.terms import Pace
from tests.support.units import BOOK, person, refused


def carrying(kg):
    return initiative_and_ap.start_turn(BOOK, person(AGI=6, FOR=5).with_loadout(armour_kg=kg))


def kg(*gear, **details):
    return encumbrance.counted_kg(person(*gear, **details).loadout)


@pytest.mark.parametrize(
    ("weight", "ap", "charges", "tn"),
    [(45, 4, 5, 0), (46, 3, 2, 0), (90, 3, 2, 0), (91, 2, 0, 1), (135, 2, 0, 1), (136, 2, 0, 1)],
)
def test_carry_thresholds_at_str_3(weight, ap, charges, tn):
    who = carrying(weight)
    assert (who.turn.ap, movement.sprint_charges(BOOK, who)) == (ap, charges)
    hindered = {attribute: check(BOOK, who, "Test", attribute, 0).tn for attribute in Attribute}
    assert hindered == dict.fromkeys(Attribute, 0) | {Attribute.AGI: tn, Attribute.FOR: tn}
    assert injury.critical_check(BOOK, who).tn == 12 + tn


def test_the_overloaded_cannot_sprint_and_beyond_that_nobody_moves():
    with refused("No Sprint while Overloaded"):
        movement.move(BOOK, carrying(135), Pace.SPRINT, 1)
    with refused("too much to move"):
        movement.move(BOOK, carrying(136), Pace.WALK, 1)


def test_everything_counts_and_powered_assist_halves_its_piece():
    assert kg("LMG", "Pistol", "Tactical Vest") == 15
    assert kg("Heavy Assault Armour") == 13


@pytest.mark.parametrize("outer", ["Padded Work Clothing", "Reinforced Vest", "Full Combat Armour"])
def test_a_light_piece_goes_under_any_other(outer):
    assert len(person("Tactical Vest", outer).body.parts[1].layers) == 2


@pytest.mark.parametrize(
    "pieces",
    [
        ("Reinforced Vest", "Partial Combat Armour"),
        ("Reinforced Vest", "Full Combat Armour"),
        ("Full Combat Armour", "Heavy Assault Armour"),
        ("Padded Work Clothing", "Tactical Vest", "Reinforced Vest"),
    ],
)
def test_nothing_else_stacks(pieces):
    with refused("too bulky"):
        person(*pieces)


@pytest.mark.parametrize(
    ("pack", "own", "relief", "ap"),
    [("Sling Pack", 0.5, 0, 1), ("Field Pack", 1.5, 5, 1), ("Rucksack", 3, 10, 2)],
)
def test_packs(pack, own, relief, ap):
    assert kg(pack, packed=("Marksman Rifle",)) == own + max(0, 6 - relief)
    who = person(pack, AGI=6, packed=("Pistol", "Trauma Kit"))
    assert weapon_handling.draw(BOOK, who, 1).turn.ap == 4 - ap
    assert medicine.treat(BOOK, who, injury.fall(person()))[0].turn.ap == 4 - 2 - ap


def test_a_pack_holds_only_so_much():
    assert kg("Rucksack", packed=("LMG", "Anti-Material")) == 3 + 25 - 10
    with refused("holds 20"):
        person("Field Pack", packed=("LMG", "Anti-Material"))
    with refused("no pack"):
        person(packed=("Pistol",))


def test_a_second_unwieldy_weapon_is_stowed_and_takes_two_ap_to_swap_in():
    with refused("Unwieldy"):
        person("LMG", "Anti-Material")
    after = weapon_handling.draw(BOOK, person("LMG", "Field Pack", packed=("Anti-Material",)), 2)
    assert after.turn.ap == 1
    assert [each.weapon.name for each in after.loadout.weapons if each.packed] == ["LMG"]


@pytest.mark.parametrize("id", BOOK.units)
def test_every_ready_made_unit_musters_unencumbered(id):
    assert encumbrance.load(BOOK, build_combatant(BOOK, BOOK.units[id])).name == "Normal"


def test_a_pack_that_is_packed_is_dropped_by_itself():
    who, fallen = item_use.drop_item(person("Field Pack", packed=("Sling Pack", "Knife")), "Sling Pack")
    assert ([each.name for each in fallen], item_use.count(who, "Knife"), who.loadout.pack.holds) == (
        ["Sling Pack"],
        1,
        20,
    )
