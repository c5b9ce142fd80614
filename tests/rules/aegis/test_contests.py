"""Opposed rolls, and the check that keeps a unit from being Pinned."""

from itertools import product

import pytest

from rules.aegis.actions.checks import Check, Contest
from rules.aegis.combat import suppressing_fire
from rules.aegis.health import drugs
from rules.aegis.terms import DrugPhase
from rules.dice import ScriptedDice
from rules.terms import Modifier
from tests.support.units import BOOK, person


def contest(ours, theirs):
    return Contest(*(Check("Grip", 10, (Modifier("STR", bonus),), ()) for bonus in (ours, theirs)))


def wins(opposed, ours, theirs):
    return opposed.roll(ScriptedDice(ours), ScriptedDice(theirs))[1].success


def test_a_defenders_double_10_holds_against_all_but_another():
    strong = contest(20, 0)
    assert [wins(strong, ours, (10, 10)) for ours in ((10, 9), (10, 10))] == [False, True]


def test_a_defenders_double_1_loses_to_all_but_another():
    weak = contest(0, 20)
    assert [wins(weak, ours, (1, 1)) for ours in ((1, 2), (1, 1))] == [True, False]


@pytest.mark.parametrize("edge", [-7, 0, 7])
def test_the_chance_counts_every_fall_of_the_four_dice(edge):
    opposed, falls = contest(edge, 0), list(product(range(1, 11), repeat=2))
    won = sum(wins(opposed, ours, theirs) for ours in falls for theirs in falls)
    assert opposed.chance == pytest.approx(won / 10_000)


def test_what_helps_awareness_helps_to_keep_ones_nerve():
    sober = person()
    awake = drugs.with_drug_phase(BOOK, sober, "Wake", DrugPhase.DOSED)
    assert (
        suppressing_fire.pinned_check(BOOK, awake).bonus
        == suppressing_fire.pinned_check(BOOK, sober).bonus + 2
    )
