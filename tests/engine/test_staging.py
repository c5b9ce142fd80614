"""Deployment in zones, and an organiser's edits."""

import pytest

from game.api import Battle
from game.engine.bots.play_out import play_out
from game.engine.commands import Attack, EndTurn, IllegalCommand, Place, Ready
from game.engine.organiser_edits import CallTime, Enlist, Heal, Relocate, Withdraw
from game.engine.recorded_steps import states
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from game.rulesets import make_bot
from tests.support.aegis_battle import BOTH, AegisBattle, setup
from tests.support.machines import ground, pilot
from tests.support.units import sheet

ZONES = {"blue": {"zone": Area(0, 0, 3, 2)}, "red": {"zone": Area(9, 0, 3, 2)}}
YARD = "a#........m. d..........."


def test_sides_deploy_in_turn_unseen_and_then_the_battle_begins():
    told = []
    for cell in ((2, 0), (2, 1)):
        battle = Battle(setup(YARD, sides=ZONES), deploying=True)
        first, _ = battle.view("blue").units
        battle.apply(Place(first, cell))
        assert battle.view("blue").units[first].footprint.cell == cell
        battle.apply(Ready())
        assert (battle.to_act, [unit.name for unit in battle.view("red").units.values()]) == ("red", ["m"])
        told.append(battle.history("red"))
        battle.apply(Ready())
        assert battle.view("red").round == 1
        assert battle.view("red").units[first].footprint.cell == cell
    assert told[0] == told[1]


@pytest.mark.parametrize("cell", [(3, 0), (1, 0), (0, 1), (-1, 0), (10, 1)])
def test_a_unit_is_placed_only_on_free_ground_in_its_own_zone(cell):
    battle = Battle(setup(YARD, sides=ZONES), deploying=True)
    before = battle.snapshot()
    for command in (Place(min(battle.view("blue").units), cell), EndTurn(), Place(999, (2, 0))):
        with pytest.raises(IllegalCommand):
            battle.apply(command)
    assert battle.snapshot() == before


@pytest.mark.parametrize("bot", ["greedy", "random", "chimera"])
def test_bots_deploy_and_play_on(bot):
    battle = Battle(setup(YARD, sides=ZONES, rounds=3), deploying=True)
    list(play_out(battle, {side: make_bot(bot, side, 0) for side in BOTH}))
    assert battle.outcome


def test_an_organiser_moves_adds_heals_and_removes():
    field = AegisBattle(
        "a....m..z... d.........n.", a=sheet("Battle Rifle", AGI=20, AWR=20), m=sheet(FOR=30)
    ).turn_of("a")
    whole = field["m"].state.body
    field.play(Attack(field["m"].id))
    assert field["m"].state.body != whole
    field.edit(Heal(field["m"].id))
    assert field["m"].state.body == whole
    field.edit(Relocate(field["m"].id, field.marks["z"]))
    assert field["m"].footprint.cell == field.marks["z"]
    field.edit(Enlist("red", "pack-hunter", (5, 1)))
    field.edit(Withdraw(field["n"].id))
    assert sorted(unit.name for unit in field.view("red").allies) == ["Pack Hunter 3", "m"]
    assert sorted(unit.name for unit in field.view("blue").enemies) == ["Pack Hunter", "m"]
    assert field.turn_of("Pack Hunter 3").to_act == "red"
    assert list(states(field.steps))[-1] == field.snapshot().state.entities


def test_an_enemy_that_is_removed_counts_as_dropped_unless_it_was_added():
    field = AegisBattle("a....m.n..").turn_of("a")
    field.edit(Enlist("red", "pack-hunter", (9, 0)))
    counts = []
    for name in ("m", "Pack Hunter 3", "n"):
        field.edit(Withdraw(field[name].id))
        counts.append(field.view("blue").objectives[0].have)
    assert counts == [1, 1, 2]
    assert field.outcome.reason.startswith("Objective met")


def test_removing_the_active_unit_passes_the_turn_and_a_machine_takes_its_pilot():
    field = AegisBattle(ground(20, 6, a=(0, 0), d=(6, 0), m=(18, 0)), a="line-rig", crews={"a": [pilot()]})
    field.turn_of("a").edit(Withdraw(field["a"].id))
    assert sorted(unit.name for unit in field.view(None).units.values()) == ["d", "m"]
    assert field.view(field.to_act).my_turn


@pytest.mark.parametrize(
    "edit",
    [
        Relocate(999, (2, 0)),
        Enlist("red", "line-rig", (3, 0)),
        Enlist("red", "dragon", (2, 0)),
        Enlist("red", "trooper", (0, 0)),
    ],
)
def test_an_impossible_edit_changes_nothing(edit):
    field = AegisBattle(YARD)
    before = field.snapshot()
    with pytest.raises(IllegalCommand):
        field.edit(edit)
    assert field.snapshot() == before


def test_time_is_called_for_the_side_that_is_further_on():
    level, ahead = (
        AegisBattle("a..m..n d......"),
        AegisBattle("a..m..n d......", sides={"red": {"objectives": (Objective(Goal.SURVIVE, rounds=9),)}}),
    )
    level.edit(CallTime())
    ahead.until_round(3).edit(CallTime())
    assert (level.outcome.winner, ahead.outcome.winner) == (None, "red")
