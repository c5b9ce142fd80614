"""A Wheeled 4x4 can have a weapon rack (SRD §18)."""

import pytest
from msgspec.structs import replace

from game.aegis.skirmish_units import AegisForces
from game.engine.commands import Attack
from game.engine.events import Attacked
from game.rulesets import make_bot
from rules.aegis.health import injury
from rules.aegis.terms import Seat
from tests.support.aegis_battle import AegisBattle, of
from tests.support.machines import ground
from tests.support.turns import take_turn
from tests.support.units import BOOK, sheet

RACKED = "wheeled-4x4-weapon-rack"


def patrol():
    gunner = sheet("Knife", skills={"Firearms: Heavy Weapons": 3}, AGI=5, AWR=20)
    return AegisBattle(ground(30, 7, a=(1, 2), m=(24, 3)), a=RACKED, crews={"a": ["driver", gunner]})


def test_it_has_the_printed_figures_and_is_fielded_with_a_gunner():
    racked, plain = (BOOK.vehicles[BOOK.units[each].vehicle] for each in (RACKED, "wheeled-4x4"))
    assert replace(racked, name=plain.name, mounts=(), miniature=None) == plain
    assert [each.unit for each in AegisForces().crew_of(BOOK, RACKED)] == ["outrider", "gunner"]
    assert BOOK.costs[RACKED] > BOOK.costs["wheeled-4x4"]


@pytest.mark.parametrize("bot", ["greedy", "veteran"])
def test_a_bot_fires_the_rack(bot):
    field = patrol().turn_of("a2")
    assert field["a2"].aboard.seat is Seat.GUNNER
    assert {each.weapon for each in of(Attacked, take_turn(field, "a2", make_bot(bot, "blue", 0)))} == {"LMG"}


def test_the_gunner_can_be_shot_and_leaves_the_gun_on_the_rack():
    field = patrol().turn_of("m")
    assert field.view("red").objection(Attack(field["a2"].id)) is None
    field.become("a2", injury.fall).until_round(2)
    assert field["a2"].aboard is None
    assert [[each.name for each in field[mark].state.loadout.weapons] for mark in ("a", "a2")] == [
        ["LMG", "Ram"],
        ["Knife", "Unarmed"],
    ]
