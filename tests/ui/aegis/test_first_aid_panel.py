"""The panel for a Dying friend plays the help that it offers, or says who could give it."""

import pytest

from game.aegis.events import Checked
from game.engine.card_and_action_types import percent
from game.engine.match_config import MatchConfig
from game.match.match import Match
from rules.aegis.health.injury import fall
from tests.support.aegis_battle import AegisBattle, of, setup
from tests.support.layout_checks import assert_tidy
from tests.support.legibility import show
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
MEDIC = sheet("Pistol", "Trauma Kit", skills={"Medicine: Trauma": 4}, AGI=7, AWR=30)
RIFLEMAN = sheet("Assault Rifle", AGI=7, AWR=30)


def beside_a_casualty(actor, friend=RIFLEMAN, at=24):
    drawing = ground(70, 30, a=(20, 15), d=(at, 15), e=(at, 22), m=(68, 15))
    battle = AegisBattle(drawing, a=actor, d=sheet(FOR=3), e=friend).become("d", fall).turn_of("a")
    show(player := Player(), Match(MatchConfig.of(setup(drawing, a=actor)), battle))
    return player, battle


def test_one_press_goes_there_and_stabilises_with_the_chance_that_was_shown():
    player, battle = beside_a_casualty(MEDIC)
    offered = player.reads()
    assert "d is Dying | 3 rounds left | Move 3 m › Stabilise" in offered
    assert_tidy(player)
    player.press("first-aid")
    player.wait()
    check = of(Checked, battle.history("blue"))[-1]
    assert check.unit == battle["a"].id and f"{percent(check.check.chance)} to work" in offered


def test_a_medic_who_would_arrive_with_no_ap_is_offered_the_move():
    player, battle = beside_a_casualty(MEDIC, at=45)
    assert "to their side | next turn" in player.reads()
    player.press("first-aid")
    player.wait()
    assert battle["a"].footprint.x == 44 and not of(Checked, battle.history("blue"))


@pytest.mark.parametrize(
    ("friend", "advice"),
    [
        (MEDIC, "e has a Trauma Kit, and is 7 m from them"),
        (RIFLEMAN, "Nobody who is standing has a Trauma Kit"),
    ],
)
def test_an_actor_with_no_kit_is_told_who_has_one(friend, advice):
    assert advice in beside_a_casualty(RIFLEMAN, friend)[0].reads()
