"""A Warden's own defence checks, against an opponent inside its territory and one outside (SRD §19)."""

import pytest

from game.aegis.commands import Overwatch, Ram, Rend, Suppress, Throw
from game.aegis.events import Checked
from game.engine.commands import Attack, Move
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.machines import ground
from tests.support.units import sheet

SOLDIER = sheet("Assault Rifle", "Frag Grenade", talents=["Overwatch"], STR=5, AGI=20)
INSIDE, OUTSIDE = 12, 22
EITHER_SIDE = pytest.mark.parametrize(("x", "bonus"), [(INSIDE, 2), (OUTSIDE, 0)], ids=["inside", "outside"])


def lair(x, a=SOLDIER, **details):
    return AegisBattle(ground(30, 12, m=(2, 5), a=(x, 5)), a=a, m="warden", typing_dice=BOTH, **details)


def wardens_check(field, events, purpose):
    (made,) = [each for each in of(Checked, events) if (each.unit, each.purpose) == (field["m"].id, purpose)]
    assert made.roll.bonus == made.check.bonus
    return made.check


def held(check):
    return parts(check).get("Hold Position", 0)


@EITHER_SIDE
def test_against_stagger(x, bonus):
    field = lair(x).turn_of("a")
    events = field.play(Attack(field["m"].id), 9, 4, 8)
    assert wardens_check(field, events, "Stagger").bonus == 12 + bonus


@EITHER_SIDE
def test_against_stagger_from_overwatch_in_its_own_turn(x, bonus):
    field = lair(x).turn_of("a")
    field.play(Overwatch())
    events = field.turn_of("m").play(Move((4, 5)), 9, 4, 8)
    assert held(wardens_check(field, events, "Stagger")) == bonus


@EITHER_SIDE
def test_against_suppression_as_previewed(x, bonus):
    field = lair(x).turn_of("a")
    ((_, shown),) = field.preview(Suppress((2, 5))).checks
    assert (wardens_check(field, field.play(Suppress((2, 5))), "Keep nerve"), held(shown)) == (shown, bonus)


@EITHER_SIDE
def test_to_dive_clear(x, bonus):
    field = lair(x).turn_of("a")
    events = field.play(Throw("Frag Grenade", (3, 0)), 9, 9)
    assert held(wardens_check(field, events, "Dive clear")) == bonus


def test_a_grenades_preview_allows_for_the_better_dive():
    plans = [lair(x).turn_of("a").preview(Throw("Frag Grenade", (2, 0))) for x in (INSIDE, OUTSIDE)]
    near, far = (next(risk.damage for risk in plan.risks if risk.unit.name == "m") for plan in plans)
    assert near < far


def test_against_rend():
    field = lair(4, "stalker").turn_of("a")
    assert held(wardens_check(field, field.play(Rend(field["m"].id)), "Resist Rend")) == 2


def test_to_dodge_a_ram():
    field = lair(9, "wheeled-4x4", crews={"a": ["driver"]}).turn_of("a1")
    field.play(Move((4, 5)))
    assert held(wardens_check(field, field.play(Ram(field["m"].id)), "Dodge")) == 2
