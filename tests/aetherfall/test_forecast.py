import pytest

from game.api import forecast
from game.engine.commands import Attack
from tests.support.aetherfall_battle import AetherfallBattle


def test_an_enemys_threat_is_its_best_attack_or_the_one_that_it_has_declared():
    duel = AetherfallBattle("a.....#d. ......#.. m.....#..")
    (threat,) = forecast(duel.view("blue"))
    assert (threat.enemy, threat.victim, threat.scripted) == (duel.id("m"), duel.id("a"), False)
    assert (0, 0) in threat.cells
    assert (7, 0) not in threat.cells
    assert threat.drop == pytest.approx(duel.turn_of("m").preview(Attack(duel.id("a"))).odds.drop)
    duel = AetherfallBattle("a...m.........d")
    for mark in "da":
        field = AetherfallBattle.resume(duel.snapshot()).turn_of("m")
        field.apply(Attack(duel.id(mark)))
        assert forecast(field.view("blue"))[0].victim == duel.id(mark)
