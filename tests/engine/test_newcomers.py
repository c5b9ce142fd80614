"""When a unit that arrives during a battle first acts."""

import pytest

from game.engine.commands import EndTurn
from game.engine.events import RoundBegan, TurnBegan
from game.engine.organiser_edits import Enlist
from game.engine.scenario import Force, Wave
from tests.support.aegis_battle import AegisBattle
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.machines import ground

YARD = ground(20, 6, a=(0, 0), m=(19, 0))


def rounds_acted(field, id):
    rounds, now = [], 0
    for event in field.history():
        if isinstance(event, RoundBegan):
            now = event.round
        elif isinstance(event, TurnBegan) and event.unit == id:
            rounds.append(now)
    return rounds


def stage(field, unit):
    before = set(field.view(None).units)
    field.edit(Enlist("red", unit, (9, 2)))
    return next(id for id in field.view(None).units if id not in before)


@pytest.mark.parametrize("unit", ["pack-hunter", "line-rig"])
@pytest.mark.parametrize(("round", "turn"), [(1, "a"), (1, "m"), (3, "a")])
def test_a_staged_unit_acts_once_a_round_from_the_next_round(unit, round, turn):
    field = AegisBattle(YARD).until_round(round).turn_of(turn)
    round, id = field.view(None).round, stage(field, unit)
    assert rounds_acted(field.until_round(round + 3), id) == [round + 1, round + 2]


def test_a_wave_acts_from_the_round_after_it_arrives():
    wave = Wave((Force("pack-hunter", (9, 2), "w"),), round=2)
    field = AegisBattle(YARD, sides={"red": {"waves": (wave,)}}).until_round(5)
    assert rounds_acted(field, field["w"].id) == [3, 4]


@pytest.mark.parametrize(("round", "waits"), [(1, 0), (1, 7), (3, 2)])
def test_a_unit_staged_in_aetherfall_declares_as_the_next_round_begins(round, waits):
    duel = AetherfallBattle(YARD, typing_dice=()).until_round(round)
    for _ in range(waits):
        duel.play(EndTurn())
    id = stage(duel, "a")
    while duel.view(None).active != id:
        duel.play(EndTurn())
    assert (duel.view(None).round, duel.view(None).count) == (round + 1, 6 * round)
