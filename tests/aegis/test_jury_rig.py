"""Jury Rig works on weapons as well as armour (SRD §9)."""

import pytest

from game.aegis.bots.healing_and_rearming import give_aid
from game.aegis.commands import Apply
from game.engine.commands import Attack
from game.engine.events import Acted
from rules.aegis.actions.weapon_handling import jury_rigged, pushable, why_unusable, with_fault
from rules.aegis.progression.inventory import after_battle
from rules.aegis.terms import Remedy
from rules.aegis.units.loadout import Fault
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.units import BOOK, person, refused, sheet

PASS, FAIL = (9, 9), (1, 2)


def bench(owner, fault, index=0):
    engineer = sheet("Pistol", "Shotgun", talents=("Jury Rig",), AGI=12, AWR=20)
    field = AegisBattle("ad........m", a=engineer, d=sheet("SMG"), typing_dice=BOTH).turn_of("a")
    field.become(owner, lambda who: with_fault(who, index, fault))
    return field, Apply(Remedy.JURY_RIG, field[owner].id)


def test_a_broken_weapon_is_patched_for_one_use():
    field, patch = bench("a", Fault.BROKEN)
    shot = Attack(field["m"].id)
    assert (field.preview(patch).ap, field.preview(patch).check.modifiers[0].value) == (1, 14)
    field.play(patch, *FAIL)
    with refused("Broken"):
        field.preview(shot)
    assert "has the Pistol patched for one more use by Jury Rig" in str(of(Acted, field.play(patch, *PASS)))
    assert "Weapon patched" in field.conditions("a")
    field.play(shot, *FAIL)
    with refused("Broken"):
        field.preview(shot)


def test_a_friends_jam_has_a_button_and_is_cleared_for_good():
    field, patch = bench("d", Fault.JAMMED)
    assert [each.label for each in field.view("blue").actions if patch in each.commands] == [
        "Jury Rig: d SMG"
    ]
    field.play(patch, *PASS)
    assert field["d"].state.loadout.in_hand.fault is None
    with refused("No weapon is jammed or broken"):
        field.preview(patch)


def test_a_patched_weapon_is_still_broken_after_the_battle():
    patched = jury_rigged(with_fault(person("Pistol"), 0, Fault.BROKEN))
    assert after_battle(BOOK, sheet("Pistol"), patched)[0].broken == ("Pistol",)


def test_a_patch_does_not_bring_back_power_or_let_the_weapon_be_pushed():
    who = jury_rigged(with_fault(person("Powered Blade"), 0, Fault.BROKEN)).with_loadout(offline=True)
    assert (why_unusable(who.loadout, who.loadout.in_hand), pushable(who)) == ("Offline", None)


@pytest.mark.parametrize(
    ("owner", "fault", "index", "wanted"),
    [
        ("a", Fault.BROKEN, 0, True),
        ("d", Fault.JAMMED, 0, True),
        ("a", Fault.JAMMED, 0, False),
        ("a", Fault.BROKEN, 1, False),
    ],
)
def test_a_bot_patches_a_weapon_in_hand_unless_it_can_simply_clear_it(owner, fault, index, wanted):
    field, patch = bench(owner, fault, index)
    assert field.view("blue").objection(patch) is None
    assert give_aid(field.view("blue")) == (patch if wanted else None)
