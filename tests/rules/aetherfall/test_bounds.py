"""Where Aetherfall's rules begin and end."""

import pytest

from rules.aetherfall import timing
from rules.aetherfall.conditions import conditions
from rules.aetherfall.spell_text import describe_effect
from tests.support.aetherfall_battle import AETHER, figure
from tests.support.units import refused


@pytest.mark.parametrize(
    ("lost", "wound", "weariness"),
    [
        (0, [], []),
        (7, [], []),
        (8, ["Harmed"], ["Wearied"]),
        (15, ["Maimed"], ["Drained"]),
        (22, ["Incapacitated"], ["Overwhelmed"]),
    ],
)
def test_each_tier_past_the_first_is_a_condition(lost, wound, weariness):
    assert conditions(AETHER, figure(wounds=lost)) == wound
    assert conditions(AETHER, figure(exhaustion=lost)) == weariness


def test_a_unit_may_start_at_0_hp_but_not_below():
    assert figure(wounds=4 * 7).up
    with refused("out of the fight"):
        figure(wounds=4 * 7 + 1)


def test_only_a_weapon_that_is_carried_can_be_drawn():
    who = figure("Revolver", "Knife")
    assert timing.draw(AETHER, who, 1)[1].loadout.in_hand.name == "Knife"
    with refused("No such weapon"):
        timing.draw(AETHER, who, 2)


def test_a_span_of_rounds_shows_a_multiplier_only_if_it_has_one():
    weak, standard, *_ = map(describe_effect, AETHER.spells["Sever"].tiers)
    assert "1d4 rounds" in weak and "1d4×10 rounds" in standard
