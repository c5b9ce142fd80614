"""The chance of standing up to several blows is checked against every fall of the dice."""

import pytest

from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.combat.repeated_blows import CriticalCheck, plain_blow, standing_chance, unrolled_blow
from rules.aegis.health import injury
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Location
from rules.aegis.units.conditions import is_critical
from rules.odds import distribution
from tests.support.units import BOOK

SOLDIER = build_combatant(BOOK, BOOK.units["rifleman"])
PLACES = (Location.HEAD, Location.TORSO, Location.TORSO, None)


def after(dice, blows):
    who = SOLDIER
    for damage in blows:
        if who.conscious and (location := PLACES[dice.roll(len(PLACES)) - 1]):
            who = injury.apply_hit(BOOK, who, hit(BOOK, dice, damage, who.body, location))
    return who.conscious, is_critical(BOOK, who.body)


@pytest.mark.parametrize(
    "damages",
    [[Damage(8, 4)] * 3, [Damage(13, 6), Damage(5, 4)], [Damage(6, 4, bullets=(1, 3)), Damage(9, 0)]],
)
def test_it_is_exact_for_blows_on_the_head_and_torso(damages):
    exact = distribution(lambda dice: after(dice, damages))
    sound, critical = exact.get((True, False), 0), exact.get((True, True), 0)
    blows = tuple(unrolled_blow(each, {Location.HEAD: 0.25, Location.TORSO: 0.5}) for each in damages)
    assert 0 < critical < sound + critical < 1
    assert standing_chance(BOOK, SOLDIER.body, blows) == pytest.approx(sound + critical, abs=1e-4)
    checked = standing_chance(BOOK, SOLDIER.body, (*blows, CriticalCheck(0.6), plain_blow(0.5)))
    assert checked == pytest.approx((sound + 0.6 * critical) * 0.5, abs=1e-4)
