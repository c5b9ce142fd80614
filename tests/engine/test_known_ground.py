"""A side learns of a change to the ground, and of a score, when it sees it."""

import random
from itertools import product
from types import SimpleNamespace

import pytest

from game.aegis.commands import Throw
from game.content.maps import load_map
from game.engine.bots.play_out import play_out
from game.engine.commands import Attack, Concede, Move
from game.engine.events import CloudFormed, Demolished, GroundNoticed, Progressed
from game.engine.organiser_edits import Withdraw
from game.engine.scenario import Controller, Force, Goal, Objective, Wave
from game.engine.systems.ground_sight import misjudged_lines
from game.grid.cells import PERSON_HEIGHT, Area, Footprint
from game.grid.line_of_sight import line
from game.grid.terrain import Terrain
from game.rulesets import make_bot
from rules.aegis.health import injury
from tests.support import secret_pairs
from tests.support.aegis_battle import AegisBattle, of
from tests.support.machines import GREEN, card
from tests.support.units import sheet

LANE = """
    a...............
    ...........m..=.
    ..............=.
    ..............=.
"""


def crushed():
    field = AegisBattle(LANE, m=card(), crews={"m": [GREEN]}, sight=6)
    return secret_pairs.doing(field, "m", Move((13, 1))).turn_of("a")


def test_rubble_is_known_to_its_maker_at_once_and_to_others_when_they_see_it():
    field = crushed()
    rubble = {(14, 1), (14, 2), (14, 3)}
    assert [field.view(side).terrain.rubble for side in (None, "red", "blue")] == [rubble, rubble, set()]
    assert [bool(of(Demolished, field.history(side))) for side in ("red", "blue")] == [True, False]
    while field["a"].footprint.cell != (10, 2):
        field.turn_of("a").play(Move((min(10, field["a"].footprint.x + 5), 2)))
        field.until_round(field.view(None).round + 1)
    assert field.view("blue").terrain.rubble == rubble


def test_smoke_is_learnt_of_on_sight_without_its_maker_and_the_move_cannot_be_undone():
    field = AegisBattle(
        "a" + "." * 24 + "m", m=sheet("Pistol", "Smoke Grenade"), sight=4, typing_dice=["red"]
    )
    secret_pairs.doing(field, "m", Throw("Smoke Grenade", (16, 0)), faces=(10, 9)).turn_of("a")
    assert (field.view("blue").clouds, field.view("blue").terrain.smoke) == ((), set())
    field.apply(Move((7, 0)))
    view = field.view("blue")
    assert ([cloud.by for cloud in view.clouds], view.can_undo) == ([0], False)
    assert view.terrain.smoke == field.view(None).terrain.smoke != set()
    assert [len(of(CloudFormed, field.history(side))) for side in (None, "red", "blue")] == [1, 1, 1]
    assert field.until_round(6).view("blue").clouds == ()


@pytest.mark.parametrize("bot", [Controller.GREEDY, Controller.VETERAN])
def test_a_bot_finds_its_way_round_a_wreck_that_it_did_not_know_of(bot):
    drawing = "a........m......#n " + "................## " * 3
    there = {"objectives": (Objective(Goal.REACH, area=Area(15, 0, 1, 1)),)}
    field = AegisBattle(drawing, m=card(), crews={"m": [GREEN]}, sight=2, sides={"blue": there}, rounds=5)
    field.become("m", injury.wreck).until_round(2).edit(Withdraw(field["m1"].id))
    assert field.view(None).terrain.wrecks and not field.view("blue").terrain.wrecks
    bots = {"blue": make_bot(bot, "blue", 0), "red": make_bot(Controller.GREEDY, "red", 0)}
    assert of(GroundNoticed, [event for events in play_out(field, bots) for event in events])
    assert field.outcome.winner == "blue"


def test_the_enemies_to_drop_are_counted_as_they_are_met_and_truly_once_it_is_over():
    waves = (Wave((Force("rifleman", (7, 0), count=2),), round=9),)
    field = AegisBattle("a..m.n#p..", sides={"red": {"waves": waves}}, typing_dice=["blue"])

    def score(side):
        row = field.view(side).objectives[0]
        return row.have, row.need, row.met

    assert [score(side) for side in ("blue", "red", None)] == [(0, 2, False), (0, 5, False), (0, 5, False)]
    for mark in "mn":
        field.turn_of("a").play(Attack(field[mark].id), 10, 10)
    assert score("blue") == (2, 3, False)
    told = [
        [(each.have, each.need) for each in of(Progressed, field.history(side))] for side in ("blue", None)
    ]
    assert told == [[(1, 2), (2, 3)], [(1, 5), (2, 5)]]
    field.apply(Concede("blue"))
    assert score("blue") == (2, 5, False)


def test_lines_that_are_skipped_as_far_from_a_change_are_the_same_on_both_terrains():
    terrain = Terrain.of(load_map("dry-wells"), smoke_range=2)
    chance, misjudged = random.Random(1), 0
    walls = [cell for cell in Area(4, 4, 70, 50).cells() if terrain.tile(cell).height > PERSON_HEIGHT]
    for wall in chance.sample(walls, 10):
        changed = terrain.changed(terrain.changes._replace(rubble=frozenset([wall])))
        near = [cell for cell in Area(*wall, 1, 1).grown(4).cells() if terrain.standable[cell[::-1]]]
        pairs = list(product([SimpleNamespace(footprint=Footprint(*cell)) for cell in near], repeat=2))
        ends = [(a.footprint, b.footprint) for a, b in pairs]
        different = [(a, b) for a, b in ends if line(terrain, a, b) != line(changed, a, b)]
        assert misjudged_lines(terrain, changed, pairs) == different
        misjudged += len(different)
    assert misjudged
