"""The notes that SRD §11 and §17 put beside the Marksman Rifle and the RIG Blade."""

import pytest

from game.aegis.commands import Smash
from game.aegis.events import Wounded
from game.engine.commands import Attack
from game.engine.events import Attacked
from game.engine.scenario import Lure
from game.ui.aegis.log_lines import _damage_sum
from rules.aegis.combat.attack import declare
from rules.aegis.combat.odds import odds
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.terms import Location
from rules.terms import AttackKind
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.machines import card, duel, rig
from tests.support.units import BOOK, person, sheet

RIFLE, BLADE = "Marksman Rifle", "RIG Blade"


def firing_range(gun, **details):
    shooter = sheet(gun, skills={"Firearms: Rifles": 1}, AGI=4, AWR=20)
    return AegisBattle(f"a{'.' * 60}m", a=shooter, typing_dice=BOTH, **details).turn_of("a")


@pytest.mark.parametrize(
    ("gun", "aim", "added"), [(RIFLE, None, 1), (RIFLE, Location.TORSO, 0), ("Battle Rifle", None, 0)]
)
def test_only_an_unaimed_marksman_rifle_has_a_higher_tn(gun, aim, added):
    field = firing_range(gun)
    shot = Attack(field["m"].id, aim=aim)
    assert parts(field.preview(shot).attack.check).get("Unaimed", 0) == added
    assert of(Attacked, field.play(shot, 1, 2))[0].tn == 14 + added


def test_overwatch_and_a_shot_at_a_lure_are_unaimed():
    watch = declare(
        BOOK, person(RIFLE), person(), BOOK.weapons[RIFLE], Situation(60), manner=AttackKind.OVERWATCH
    )
    field = firing_range(RIFLE, sides={"red": {"lures": (Lure((20, 0)),)}})
    assert parts(watch.check)["Unaimed"] == parts(field.preview(Smash((20, 0))).check)["Unaimed"] == 1


@pytest.mark.parametrize(
    ("dr", "faces", "sum"),
    [
        (24, (9, 4, 9), "18 + 9 − DR 24 = 3"),
        (24, (9, 4, 10), "18 + 10 − DR 21 (3 penetrated) = 7"),
        (24, (10, 10), "18 + 10 − DR 21 (3 penetrated) = 7"),
        (2, (9, 4, 10), "18 + 10 − DR 0 (2 penetrated) = 28"),
    ],
)
def test_a_rig_blade_penetrates_on_a_high_damage_die(dr, faces, sum):
    field = duel(card(gear=(BLADE,)), card(dr=dr), gap=1)
    wounded = of(Wounded, field.play(Attack(field["m"].id), *faces))[0]
    assert _damage_sum(wounded.wounds[0]) == sum


def test_the_odds_count_a_blow_that_only_penetration_gets_through():
    blow = declare(BOOK, rig(), target := rig(card(dr=28)), BOOK.weapons[BLADE], Situation(1))
    # Of 100 rolls, 98 are plain hits, which net 3 on a 10, and one is a double 10.
    assert odds(BOOK, blow, target).damage == pytest.approx(0.98 * 3 / 10 + 0.01 * 3)
