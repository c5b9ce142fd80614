"""SRD §13."""

import pytest
from msgspec.structs import replace

from rules.aegis.actions import weapon_handling
from rules.aegis.combat import blast
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.health import contamination
from rules.aegis.movement import movement
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Attribute, Location
from rules.aegis.units import encumbrance
from rules.dice import ScriptedDice
from rules.terms import Pace
from tests.support.units import BOOK, person, refused, sheet


@pytest.mark.parametrize(
    ("exo", "attributes", "torso", "leg", "charges", "kg", "tags"),
    [
        ("Light Work Exo", (4, 3, 3), 1, 0, 8, 64, ""),
        ("Tactical Exo", (4, 4, 3), 2, 0, 8, 60, ""),
        ("Heavy Lift Exo", (6, 3, 3), 2, 2, 6, 270, ""),
        ("Combat Exo", (5, 4, 3), 4, 4, 6, 75, "sealed"),
        ("Hazard Exo", (3, 3, 5), 2, 2, 5, 45, "haz-filter rad-resist sealed thermal"),
    ],
)
def test_each_exo(exo, attributes, torso, leg, charges, kg, tags):
    who = person(exo)
    assert tuple(who[Attribute(each)] for each in ("STR", "AGI", "FOR")) == attributes
    assert (who.body[Location.TORSO].dr, who.body[Location.LEFT_LEG].dr, who.loadout.power) == (
        torso,
        leg,
        charges,
    )
    assert (encumbrance.counted_kg(who.loadout), encumbrance.limit(who, BOOK.core.loads[0])) == (0, kg)
    assert sorted(contamination.protections(who)) == tags.split()
    assert (blast.burn(BOOK, who) is None) == ("thermal" in tags)


def test_its_dr_adds_to_armour_and_wears_with_it():
    blow = hit(
        BOOK, ScriptedDice([]), Damage(8, 0), person("Tactical Vest", "Combat Exo").body, Location.TORSO
    )
    assert (blow.net, [layer.integrity for layer in blow.wounds[0].part.layers]) == (1, [3, 4])
    with refused("too bulky to wear under"):
        person("Full Combat Armour", "Combat Exo")


def test_a_boost_to_agi_gives_no_ap():
    assert person("Combat Exo", AGI=4).turn.ap == person(AGI=4).turn.ap < person(AGI=5).turn.ap


def test_a_heavy_lift_exo_cant_sprint():
    with refused("No Sprint in a Heavy Lift Exo"):
        movement.gait(BOOK, person("Heavy Lift Exo"), Pace.SPRINT)


def test_without_power_it_is_dead_weight():
    flat, pulsed = (
        build_combatant(BOOK, replace(sheet("Combat Exo"), power=0)),
        blast.after_emp(person("Combat Exo")),
    )
    for who in (flat, pulsed):
        assert (who[Attribute.STR], encumbrance.load(BOOK, who).name) == (3, "Encumbered")
    assert weapon_handling.reboot(BOOK, pulsed)[Attribute.STR] == 5
