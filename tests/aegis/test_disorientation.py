"""Severe Bleed calls for a check each round (SRD §6)."""

import pytest

from game.aegis.bots.forecast.imagined_units import at_start_of_turn
from game.aegis.events import Checked
from game.engine.commands import Answer, Attack, EndTurn
from game.engine.events import TurnBegan
from tests.support.aegis_battle import AegisBattle, of, parts
from tests.support.machines import GREEN, card, duel, pilot
from tests.support.units import BOOK, sheet

PASS, FAIL = (10, 9), (1, 2)


def bleeding(field, bleed):
    return field.become("a", lambda who: who.with_mind(who.mind.with_body(bleed=bleed)))


def in_a_frame(bleed):
    """The enemy acts first, so a new round begins as this Frame's turn ends."""
    return bleeding(duel(m=card(AWR=30)), bleed)


def on_foot(bleed):
    field = AegisBattle("a...#m", a=pilot(AGI=8), m=sheet(AWR=30), typing_dice=["blue"])
    return bleeding(field.turn_of("a"), bleed)


@pytest.mark.parametrize("place", [in_a_frame, on_foot])
@pytest.mark.parametrize(("bleed", "faces", "lost"), [(6, (), 0), (7, PASS, 0), (7, FAIL, 1), (9, FAIL, 1)])
def test_failing_the_check_at_severe_bleed_costs_an_ap(place, bleed, faces, lost):
    field = place(bleed)
    checks = of(Checked, field.play(EndTurn(), *faces))
    assert [(each.check.purpose, each.check.tn) for each in checks] == [("Disorientation", 14)] * bool(faces)
    assert ("Disoriented" in field.conditions("a")) == bool(lost)
    foreseen = at_start_of_turn(BOOK, field["a"]).state.turn.ap
    (began,) = of(TurnBegan, field.play(EndTurn()))
    assert began.ap == foreseen == 5 - lost
    assert "Disoriented" not in field.conditions("a")


def test_the_check_is_the_pilots_own_and_bleed_hinders_it():
    (rolled,) = of(Checked, in_a_frame(7).play(EndTurn(), *PASS))
    assert parts(rolled.check) == {"AWR": 3, "Lace Interface": 2, "Bleed": -3, "Base": 14}


@pytest.mark.parametrize(("bleed", "severe"), [(5, False), (6, True)])
def test_an_overclock_that_would_reach_severe_bleed_says_so(bleed, severe):
    field = bleeding(duel(pilots=(pilot(), GREEN)), bleed)
    field.apply(Attack(field["m"].id))
    for face in FAIL:
        field.apply(Answer(face))
    assert field.view("blue").decision.offer.severe == severe
