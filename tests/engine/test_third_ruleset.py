"""A game that the engine has never heard of is played, saved and replayed."""

import json
from itertools import islice

import pytest

from game.content.replays import Replay, read_replay, write_replay
from game.content.save_format import Save, read_save, write_save
from game.engine.battle import Battle, ReplayViewer
from game.engine.bots.play_out import play_out
from game.engine.commands import IllegalCommand, Reload
from game.engine.match_config import MatchConfig
from game.engine.recorded_steps import states
from game.engine.scenario import Controller, Force, Scenario, Setup, Side
from game.files.reading import BadInput
from game.grid.maps import Map
from game.rulesets import RULESETS, make_bot
from game.skirmish.choices import CannotField
from game.skirmish.random_forces import forces_of
from tests.support.snowballs import Book, Child, Pelted, Snowballs

SNOWBALLS = Snowballs()
SIDES = (
    Side("north", controller=Controller.GREEDY, units=(Force("child", (0, 0), count=2),)),
    Side("south", controller=Controller.RANDOM, units=(Force("tall", (7, 1), count=2),)),
)
SETUP = Setup(
    Scenario("Yard", "yard", SIDES, ruleset=SNOWBALLS.name),
    Map("Yard", "........\n........"),
    {"child": Child("Child", 8), "tall": Child("Tall child", 10)},
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(RULESETS, SNOWBALLS.name, SNOWBALLS)


def played(battle, commands=None):
    bots = {side.id: make_bot(side.controller, side.id, 1) for side in SIDES}
    list(islice(play_out(battle, bots), commands))
    return battle


def begun():
    return Battle(SETUP, 1, ruleset=SNOWBALLS)


def saved(battle, path):
    write_save(path, Save(MatchConfig.of(SETUP), battle.snapshot(), battle.steps, {}, {}))
    return path


def test_bots_play_it_to_the_end():
    battle = played(begun())
    losers = [unit for unit in battle.view(None).units.values() if unit.side != battle.outcome.winner]
    assert len(losers) == 2 and not any(unit.able for unit in losers)
    assert any(isinstance(event, Pelted) for event in battle.history("south"))


def test_it_refuses_a_command_that_it_lacks():
    with pytest.raises(IllegalCommand, match="Not an action"):
        begun().apply(Reload())


def test_a_save_reloads_and_plays_on_as_the_battle_does(tmp_path):
    battle = played(begun(), 3)
    path = saved(battle, tmp_path / "yard.save")
    save = read_save(path)
    assert (save.snapshot, save.steps) == (battle.snapshot(), battle.steps)
    assert any(
        "heat" in each for each in json.loads(path.read_text())["game"]["snapshot"]["state"]["entities"]
    )
    reloaded = Battle.resume(save.snapshot, save.steps, ruleset=SNOWBALLS)
    assert played(reloaded).history() == played(battle).history()
    assert reloaded.outcome


def test_a_replay_reloads_and_shows_the_end(tmp_path):
    battle, path = played(begun()), tmp_path / "yard.jsonl"
    write_replay(path, Replay.of(SETUP, 1, battle.steps))
    replay = read_replay(path)
    *_, last = states(replay.steps)
    assert replay.steps == battle.steps
    assert ReplayViewer(replay.header.setup, SNOWBALLS).view(last, None).outcome == battle.outcome


def test_its_save_is_refused_where_it_is_not_registered(tmp_path, monkeypatch):
    path = saved(begun(), tmp_path / "yard.save")
    monkeypatch.delitem(RULESETS, SNOWBALLS.name)
    with pytest.raises(BadInput, match="Unknown ruleset 'snowballs'"):
        read_save(path)


def test_a_game_without_forces_has_no_skirmishes():
    with pytest.raises(CannotField, match="Snowballs has no skirmishes"):
        forces_of(Book())
