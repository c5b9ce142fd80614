import pytest

from game.engine.commands import Attack, EndTurn
from game.match.repeated_attack import RepeatedAttack
from tests.support.aegis_battle import AegisBattle
from tests.support.units import sheet

SHOOTER = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=20)


def fire_at_m(drawing, target):
    battle = AegisBattle(drawing, a=SHOOTER, m=target, typing_dice=["blue"]).turn_of("a")
    order, played = RepeatedAttack(Attack(battle["m"].id), battle.view("blue").turn), []
    while command := order.next_command(battle.view("blue")):
        battle.play(command, *([10, 1, 8] if isinstance(command, Attack) else []))
        played.append(type(command))
    return played


@pytest.mark.parametrize(
    ("drawing", "target", "played"),
    [
        ("a...m.n", sheet(FOR=30), [Attack, Attack, EndTurn]),
        ("a...m.n", sheet(FOR=1), [Attack]),
        ("a...m#n", sheet(FOR=1), [Attack, EndTurn]),
    ],
)
def test_it_fires_while_the_target_stands_and_leaves_a_choice_of_another_to_the_player(
    drawing, target, played
):
    assert fire_at_m(drawing, target) == played
