"""Two battles that differ only in a secret give the same output to the side that may not know it."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.api import forecast
from game.content.replays import write_replay
from game.content.save_format import write_save
from game.engine.commands import Attack, Concede, Move
from game.engine.match_config import MatchConfig, Opposition
from game.match.hints import HintFinder
from game.match.match import Match
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.replay.screen import ReplayScreen
from tests.support import secret_pairs
from tests.support.aegis_battle import AegisBattle
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.player import Player

NAMES = [f"{game.__name__}-{play.__name__}" for game, play in secret_pairs.PAIRS]


def match_of(battle, **terms):
    return Match(MatchConfig.of(battle.setup, **terms), battle)


def store(match):
    write_save(Path("battle.save"), match.save())
    write_replay(Path("battle.jsonl"), match.replay())


def made(run, line, file):
    assert run(f"{line} --force -o {file}").rows
    return re.sub(rb"/CreationDate \(.*?\)|/ID \[.*?\]", b"", Path(file).read_bytes())


def data(battle, side):
    """Every field of a side's view, and all that can be asked of it."""
    view = battle.view(side)
    found = {each.name: getattr(view, each.name) for each in fields(view)}
    found |= {"units": list(view.units.items()), "terrain": view.terrain.changes}
    found |= {"history": battle.history(side), "cards": [view.card(id) for id in view.units]}
    found["forecast"] = forecast(view), dict(view.forecast(Opposition()).dangers)
    if view.my_turn:
        cells = [(x, y) for x in range(0, view.terrain.width, 2) for y in range(view.terrain.height)]
        tries = [*map(Attack, view.units), *map(Move, cells)]
        unseen = {*range(30), *battle.view(None).units} - view.units.keys()
        found["guesses"] = {view.objection(Attack(id)) for id in unseen}
        found |= {"fog": view.visible.tobytes(), "actions": view.actions, "legal": view.legal_commands()}
        found["previews"] = [view.objection(each) or view.preview(each).price for each in tries]
        found["hint"] = HintFinder().find(view).steps
    return found


def words(run, battle):
    store(match_of(battle))
    return {"transcript": run("replay battle.jsonl --text").rows, **data(battle, "blue")}


def differing(one, other):
    return [name for name in one if one[name] != other[name]]


@pytest.mark.parametrize(("game", "play"), secret_pairs.PAIRS, ids=NAMES)
def test_a_secret_changes_nothing_in_a_sides_view_history_previews_hint_or_transcript(run, game, play):
    pair = [secret_pairs.played(game, play, secret) for secret in (False, True)]
    assert differing(*(data(battle, None) for battle in pair))
    assert differing(*(words(run, battle) for battle in pair)) == []


def screens(match):
    player, found = Player(), {}
    scenes = {
        "briefing": lambda: BriefingScreen(player.window, match.config),
        "battle": lambda: BattleScreen(player.window, match),
        "replay": lambda: ReplayScreen(player.window, match.replay()),
    }
    for name, scene in scenes.items():
        player.window.show(scene())
        if name != "briefing":
            player.top_screen.viewport.minimap.shown = True
        if name == "replay":
            player.top_screen.playback.seek_round(99)
        player.send()
        stage = None if name == "briefing" else player.top_screen.viewport.animator
        found[name] = (
            player.reads(),
            stage and (stage.rubble, stage.clouds, [each.identity for each in stage.sprites.values()]),
        )
        found[f"{name}'s panels"] = [canvas.surface.get_buffer().raw for canvas, _ in player.layer.placed]
    player.leave()
    return found


def pictures(run, battle):
    store(match := match_of(battle))
    picture = made(run, "render battle.save", "save.png")
    assert picture == made(run, "render battle.save --side blue", "side.png")
    pages = made(run, "render battle.save --grey --scale 5", "save.pdf")
    return {"picture": picture, "pages": pages, **screens(match)}


@pytest.mark.parametrize(
    ("game", "play"),
    [
        (AegisBattle, secret_pairs.whether_a_frame_crushed_a_wall),
        (AegisBattle, secret_pairs.how_many_came_before),
        (AetherfallBattle, secret_pairs.how_large_a_wave_was),
    ],
)
def test_a_secret_changes_nothing_on_the_screen_or_in_a_render(run, monkeypatch, game, play):
    monkeypatch.setattr("game.ui.board.terrain.TerrainView.draw", lambda *_: None)
    pair = [secret_pairs.played(game, play, secret) for secret in (False, True)]
    assert differing(*(pictures(run, battle) for battle in pair)) == []


SCENARIO = """
name = "Test"
map = "yards.toml"
ruleset = "{ruleset}"
[[sides]]
id = "blue"
units = [{{ unit = "{unit}", at = [0, 0] }}]
[[sides]]
id = "red"
controller = "greedy"
units = [{{ unit = "{unit}", at = [3, 3] }}, {{ unit = "{unit}", name = "Unseen", at = [{x}, 0] }}]
"""
WAVE = 'waves = [{{ round = 3, units = [{{ unit = "{unit}", at = [17, 4], count = 3 }}] }}]'


@pytest.mark.parametrize(("ruleset", "unit"), [("aegis", "rifleman"), ("aetherfall", "hexer")])
def test_a_secret_changes_nothing_in_a_sides_handout_or_its_picture_of_a_scenario(run, ruleset, unit):
    rows = "\n".join(secret_pairs.YARDS.split()).translate(str.maketrans("amnpz", "....."))
    Path("yards.toml").write_text(f'name = "Yards"\nterrain = """\n{rows}\n"""', "utf-8")
    outputs = []
    for text, x in ((SCENARIO, 8), (SCENARIO + WAVE, 16)):
        Path("test.toml").write_text(text.format(ruleset=ruleset, unit=unit, x=x), "utf-8")
        lines = {"sheet.pdf": "sheet test.toml --side blue", "side.png": "render test.toml --side blue"}
        lines["all.png"] = "render test.toml"
        outputs.append({file: made(run, line, file) for file, line in lines.items()})
    assert differing(*outputs) == ["all.png"]


def test_people_who_keep_secrets_from_each_other_must_say_whose_save_to_render(run):
    battle = secret_pairs.yards(AegisBattle)
    store(match_of(battle, hot_seat=True, secrets=True))
    refusal = run("render battle.save -o out.png")
    assert (refusal.code, "--side blue or --side red" in refusal.err) == (2, True)
    assert not Path("out.png").exists()
    blue = made(run, "render battle.save --side blue", "out.png")
    store(match_of(battle, hot_seat=True))
    everything = made(run, "render battle.save", "out.png")
    battle.apply(Concede("red"))
    store(match_of(battle, hot_seat=True, secrets=True))
    assert made(run, "render battle.save", "out.png") == everything != blue


def test_an_unfinished_replay_has_only_its_players_view_and_a_finished_one_has_all(run):
    battle = secret_pairs.played(AegisBattle, secret_pairs.where_an_unseen_unit_stands, secret=True)
    move = "p · Walk from 11, 3 to 11, 1"
    store(match_of(battle))
    assert move not in run("replay battle.jsonl --text").rows
    assert "unfinished" in run("replay battle.jsonl --text --side red").err
    store(match_of(battle, hot_seat=True, secrets=True))
    assert move not in run("replay battle.jsonl --text").rows
    assert move in run("replay battle.jsonl --text --side red").rows
    battle.apply(Concede("blue"))
    store(match_of(battle))
    assert move in run("replay battle.jsonl --text").rows


def test_an_unfinished_replay_of_an_open_table_has_everything(run):
    store(match_of(AegisBattle(secret_pairs.YARDS, hidden="p", open_table=["blue", "red"]), hot_seat=True))
    assert [row for row in run("replay battle.jsonl --text").rows if row.startswith("p · Initiative")]


def test_the_viewer_of_an_unfinished_replay_offers_only_its_players_sides(monkeypatch):
    monkeypatch.setattr("game.ui.board.terrain.TerrainView.draw", lambda *_: None)
    player, replay = Player(), match_of(secret_pairs.yards(AegisBattle)).replay()
    player.window.show(ReplayScreen(player.window, replay))
    player.send()
    for side in (None, "red"):
        player.top_screen.playback.view_as(side)
    assert (player.top_screen.view.side, "Everything" in player.reads()) == ("blue", False)
    shared = replace(replay, header=replace(replay.header, people=("blue", "red")))
    player.window.show(ReplayScreen(player.window, shared))
    player.send()
    assert [spot.id for spot, _ in player.layer.hotspots()] == ["side:blue", "side:red", "back"]
    player.press("side:red")
    player.send()
    assert (player.top_screen.view.side, "Round 1 of 1" in player.reads()) == ("red", True)
    player.leave()
