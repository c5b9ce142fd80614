"""Units that have no room to arrive wait for it, and still count."""

import subprocess
import sys

import pytest

from game.aegis.ruleset import AEGIS
from game.api import Battle
from game.engine.commands import Concede, Place, Ready
from game.engine.events import Announced
from game.engine.organiser_edits import Relocate, Withdraw
from game.engine.scenario import Crew, Force, Goal, Objective, Wave
from game.grid.cells import Area
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.objective_panel import objective_panel
from game.ui.toolkit.layout import render
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.body import Life
from tests.support.aegis_battle import AegisBattle, of, setup
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.snapshots import through_json

YARD = """
    a.#.m
    ..#.#
    .##.#
"""
"""The only place for something 2 m across is where a stands."""
LARGE = Force("m", (0, 0), "Large", size=2)
SMALL = Force("m", (3, 0), "Small", count=2)


def reinforced(game, *forces, warning="", **red):
    return game(YARD, sides={"red": {"waves": (Wave(forces, round=1, warning=warning),), **red}})


def names(battle):
    return sorted(unit.identity.group for unit in battle.view(None).units.values())


def announced(battle, side):
    return [event.text for event in of(Announced, battle.history(side))]


@pytest.mark.parametrize("game", [AegisBattle, AetherfallBattle])
def test_those_with_room_arrive_and_the_rest_follow_once_there_is_room(game):
    battle = reinforced(game, LARGE, SMALL)
    assert names(battle.until_round(2)) == ["Small", "Small", "a", "m"]
    stored = through_json(battle.snapshot())
    battle = game.resume(stored)
    battle.edit(Relocate(battle["a"].id, (0, 2)))
    assert battle.until_round(3)["Large"].footprint.cell == (0, 0)
    assert (names(battle.until_round(4)).count("Large"), battle.view(None).queues) == (1, ())


@pytest.mark.parametrize("game", [AegisBattle, AetherfallBattle])
def test_a_side_whose_units_wait_is_not_beaten_and_they_count_for_its_enemy(game):
    battle = reinforced(game, LARGE)
    battle.edit(Withdraw(battle["m"].id))
    row = battle.until_round(3).view(None).objectives[0]
    assert (battle.outcome, row.have, row.need) == (None, 1, 2)


def test_waiting_units_may_yet_get_out():
    way_out = (Objective(Goal.EXTRACT, area=Area(3, 0, 1, 1), count=2),)
    assert reinforced(AegisBattle, LARGE, objectives=way_out).until_round(2).outcome is None


@pytest.mark.parametrize(
    ("warning", "heard"), [("", []), ("Hark", ["Hark", "Red has units waiting for room."])]
)
def test_a_side_is_told_who_waits_and_its_enemy_only_if_it_was_warned(warning, heard):
    battle = reinforced(AegisBattle, LARGE, warning=warning)
    assert announced(battle, "red")[-1] == announced(battle, None)[-1]
    assert announced(battle, "red")[-1] == "Red has units waiting for room: Large."
    assert announced(battle, "blue") == heard
    tips = {}
    for side in ("red", "blue"):
        panel = render(
            1, objective_panel(battle.view(side), side, {"red": "#FF0000", "blue": "#0000FF"}, HudHandlers())
        )
        tips[side] = [spot.tip[0] for spot in panel.hotspots if spot.id == "queue"]
    assert tips == {"red": ["Waiting for room: Large"], "blue": ["Waiting for room: Red"] if warning else []}


def with_runners(drawing, force):
    start = setup(drawing, sides={"red": {"waves": (Wave((force,), round=1),)}})
    start.sheets["runner"] = Sheet("Runner", vehicle="Wheeled Runner")
    return AegisBattle.resume(Battle(start).snapshot())


def test_a_machine_waits_with_its_crew():
    battle = with_runners("a..#m ...## ...## .####", Force("runner", (0, 0), crew=(Crew("driver"),)))
    assert names(battle) == ["a", "m"]
    battle.edit(Relocate(battle["a"].id, (0, 3)))
    arrived = [unit for unit in battle.until_round(2).view("red").allies if unit.identity.wave]
    assert [unit.aboard and unit.aboard.carrier for unit in arrived] == [None, arrived[0].id]


def test_wheels_are_not_moved_into_water_for_want_of_room():
    battle = with_runners("...~~~#a ...~~~## ...~~~#m", Force("runner", (0, 0), count=2))
    assert [unit.footprint.x for unit in battle.view(None).units.values() if unit.machine] == [0]


def test_the_dead_keep_nobody_waiting():
    battle = AegisBattle(
        "a.m#n", sides={"red": {"waves": (Wave((Force("m", (2, 0), "Late", 2),), round=2),)}}
    )
    battle.become("m", lambda state: state.with_body(life=Life.DEAD))
    assert names(battle.until_round(2)).count("Late") == 2


def test_a_side_that_concedes_sends_nobody_on():
    battle = AegisBattle(YARD.replace(".##.#", ".##u#"), sides={"red": {"waves": (Wave((LARGE,), round=1),)}})
    battle.apply(Concede("red"))
    battle.edit(Relocate(battle["a"].id, (0, 2)))
    assert names(battle.until_round(3)) == ["a", "u"]


def crowded(**blue):
    return setup(YARD, sides={"blue": blue, "red": {"units": (LARGE, SMALL, Force("m", (4, 0), count=9))}})


def test_a_start_without_room_is_found_before_the_battle_just_as_the_battle_finds_it():
    from game.engine.room_for_units import unplaced_forces

    loader = AEGIS.unit_loader(())
    assert unplaced_forces(crowded(), loader) == [(1, 0, 1), (1, 2, 7)]
    assert unplaced_forces(crowded(), loader, beyond_walls=True) == [(1, 0, 1), (1, 2, 3)]
    assert [queue.forces for queue in Battle(crowded()).view(None).queues] == [("Large", "Rifleman ×7")]
    assert unplaced_forces(setup(YARD, sides={"red": {"units": (SMALL,)}}), loader) == []


def test_a_starting_unit_takes_room_that_deployment_has_made_and_acts_in_the_first_round():
    start = setup(YARD, sides={"blue": {"zone": Area(0, 0, 2, 3)}, "red": {"units": (LARGE,)}})
    battle = Battle(start, deploying=True)
    battle.apply(Place(battle.view("blue").allies[0].id, (0, 2)))
    battle.apply(Ready())
    view = battle.view(None)
    assert sorted(view.units[id].name for id in (view.active, *view.waiting)) == ["Large", "a"]


def test_the_shipped_starts_are_checked_without_numba():
    code = (
        "import sys; from game.content.scenarios import shipped_setups; "
        "from game.engine.room_for_units import unplaced_forces; "
        "from game.rulesets import ruleset_for; "
        "unplaced = [unplaced_forces(each, ruleset_for(each).unit_loader(())) for each in shipped_setups()]; "
        "sys.exit(any(unplaced) or 'numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("barrier", "arrived"), [("#", 0), ("=", 2), ("+", 2)])
def test_a_wave_waits_rather_than_arrive_beyond_a_solid_wall(barrier, arrived):
    wave = Wave((Force("m", (1, 0), "Late", count=2),), round=1)
    battle = AegisBattle(f"am{barrier}...", sides={"red": {"waves": (wave,)}})
    assert names(battle).count("Late") == arrived
