"""A file of each kind, as each format wrote it, opens whole. These fixtures are never rewritten."""

import json
import shutil
from datetime import date
from pathlib import Path

import msgspec
import pytest

from game.api import Battle
from game.campaign.campaign_run import CampaignRun
from game.campaign.finished_runs import read_finished_runs
from game.campaign.loading import load_campaign
from game.campaign.saves import encode_campaign, read_campaign_save
from game.cli.file_kinds import identify
from game.content.aegis.soldier_records import read_soldier_records
from game.content.house_rules_folder import read_house_rules
from game.content.kiosk_scores import Score, read_scores
from game.content.playlists import read_playlist
from game.content.replays import read_replay, write_replay
from game.content.save_format import read_save
from game.content.scenarios import load_scenario
from game.content.settings import AnimationSpeed, Settings, read_settings
from game.content.won_scenarios import read_victories
from game.engine.battle import ReplayViewer
from game.engine.bots.play_out import play_out
from game.engine.events import Attacked
from game.engine.recorded_steps import perceived_history, states
from game.files.reading import BadInput
from game.match.match import Match
from game.rulesets import make_bot, ruleset_for
from game.ui.screens.replay.transcript import transcript
from rules.aegis.book import open_book
from rules.aegis.terms import Location
from tests.support.examples import FORMAT_1, lay_out_fixtures
from tests.support.frontier import finish, past_events

FORMAT_2 = FORMAT_1.with_name("format-2")
LATER_KINDS = FORMAT_1.with_name("later-kinds")
"""These kinds of file were added after release 1.0.0."""
STORED = sorted(str(each.relative_to(FORMAT_1)) for each in FORMAT_1.rglob("*.*"))


@pytest.fixture(autouse=True)
def among_the_fixtures(among_the_examples, tmp_path):
    lay_out_fixtures(tmp_path)


def lost(stored, kept, place=""):
    """The places of whatever the one holds and the other doesn't. A later version may add keys."""
    if isinstance(stored, dict) and isinstance(kept, dict):
        return [each for key in stored for each in lost(stored[key], kept.get(key), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(kept, list) and len(stored) == len(kept):
        # A set of names is written in any order.
        if all(isinstance(each, str) for each in stored) and set(stored) == set(kept):
            return []
        return [each for pair in zip(stored, kept, strict=True) for each in lost(*pair, f"{place}[]")]
    return [] if stored == kept else [place]


def finished(battle):
    list(play_out(battle, {side.id: make_bot("greedy", side.id, 0) for side in battle.setup.scenario.sides}))
    return battle.outcome


@pytest.mark.parametrize("name", STORED)
def test_each_kind_has_a_format_number_and_a_newer_one_is_refused(name):
    text = Path(name).read_text("utf-8")
    now = 2 if name.endswith(".campaign") else 1
    newer = text.replace("format = 1", f"format = {now + 1}", 1).replace(
        '"format":1', f'"format":{now + 1}', 1
    )
    Path(name).write_text(newer, "utf-8")
    with pytest.raises(BadInput, match=f"reads format {now}, not {now + 1}; a newer version wrote it"):
        read_campaign_save(Path(name)) if name.endswith(".campaign") else identify(Path(name).parts[0])


def test_a_scenario_with_its_map_and_units():
    setup = load_scenario("raid.toml")
    view = Battle(setup).view(None)
    vega, ox = (
        next(each.state for each in view.units.values() if each.name == name) for name in ("Vega", "Ox")
    )
    assert (setup.map.size, setup.map.zones[1].x, view.terrain.level((10, 2))) == ((12, 6), 9, 5)
    assert (setup.scenario.light, setup.scenario.hazards[0].source) == ("dim", "Hot Zone")
    assert [each.kind for each in setup.scenario.sides[0].objectives] == ["hold", "extract"]
    assert (vega.body[Location.TORSO].first, vega.loadout.in_hand.spares) == (11, (30, 30, 20))
    assert (ox.body[Location.TORSO].dr, ox.frame.jumps, ox.pilot is not None) == (16, 3, True)


def test_a_scenario_of_aetherfall():
    view = Battle(load_scenario("duel.toml")).view(None)
    assert (view.balance, [each.state.character.spells for each in view.units.values()]) == (
        2,
        [("Force", "Shield")] * 2,
    )


def test_a_campaign_a_playlist_and_a_folder_of_rules():
    assert load_campaign("trek.toml").campaign.events["toll"].choices[0].tn == 15
    assert read_playlist(Path("saturday.toml")).scenarios == ("boot-camp", "first-contact", "raid.toml")
    assert "Quillback" in open_book(house_rules=read_house_rules("house")).forms


def test_settings_scores_and_victories(home):
    for name in ("settings.toml", "scores.toml", "victories.toml"):
        shutil.copy(name, home)
    assert read_settings() == Settings(
        volume=60,
        ui_scale=110,
        animation=AnimationSpeed.FAST,
        table_dice=True,
        keys={"end-turn": "backspace"},
    )
    assert read_scores() == (Score(date(2026, 12, 29), "Zoë", "Raid", 2475),)
    assert read_victories().won == ("Boot Camp", "First Contact")


@pytest.mark.parametrize(
    ("name", "read"),
    [("raid.save", read_save), ("duel.save", read_save), ("trek.campaign", read_campaign_save)],
)
def test_nothing_in_a_save_is_dropped(name, read):
    stored = json.loads(Path(name).read_text("utf-8"))["game"]
    assert lost(stored, json.loads(msgspec.json.encode(read(Path(name))))) == []


@pytest.mark.parametrize(("name", "purpose"), [("raid.save", "Assault Rifle"), ("duel.save", "To hit")])
def test_a_save_asks_for_the_die_that_it_stopped_at_and_plays_on(name, purpose):
    match = Match.resume(read_save(Path(name)))
    assert (match.config.name_of(0), match.player.decision.purpose) == ("Zoë", purpose)
    assert finished(match.battle).rounds >= 1


def test_a_campaigns_save_holds_the_same_in_either_format():
    assert read_campaign_save(FORMAT_2 / "trek.campaign") == read_campaign_save(FORMAT_1 / "trek.campaign")


def test_a_campaigns_save_plays_out_its_mission():
    save = read_campaign_save(Path("trek.campaign"))
    campaign_run, battle = CampaignRun(save.state), Match.resume(save.battle).battle
    assert (campaign_run.state.scrip, [each.name for each in campaign_run.state.members]) == (
        30,
        ["Vega", "Doc"],
    )
    finished(battle)
    campaign_run.conclude(battle)
    assert campaign_run.state.ending


@pytest.mark.parametrize(
    ("name", "rolls", "winner"),
    [("raid.jsonl", [((9, 2), 15), ((4, 8), 15)], "squad"), ("duel.jsonl", [((13,), 66), ((8,), 66)], None)],
)
def test_a_replay_plays_to_its_end_with_nothing_dropped(name, rolls, winner):
    replay = read_replay(Path(name))
    assert [
        (each.dice, each.tn) for each in perceived_history(replay.steps, None) if isinstance(each, Attacked)
    ][:2] == rolls
    assert (
        ReplayViewer(replay.header.setup, ruleset_for(replay.header.setup))
        .view(list(states(replay.steps))[-1], None)
        .outcome.winner
        == winner
    )
    assert "Round 2" in transcript(replay)
    write_replay(Path("again.jsonl"), replay)
    stored, kept = (
        list(map(json.loads, Path(each).read_text("utf-8").splitlines())) for each in (name, "again.jsonl")
    )
    assert set(lost(stored, kept)) <= {"[].checksum"}


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("soldiers.toml", read_soldier_records),
        ("finished-campaigns.toml", lambda: {"format": 1, "runs": read_finished_runs()}),
    ],
)
def test_nothing_in_the_records_of_soldiers_and_campaigns_is_dropped(name, read, home):
    shutil.copy(LATER_KINDS / name, home)
    stored = msgspec.toml.decode((LATER_KINDS / name).read_bytes())
    assert set(lost(stored, json.loads(msgspec.json.encode(read())))) <= {".format"}


def test_a_frontiers_save_is_whole_and_plays_on():
    path = LATER_KINDS / "frontier.campaign"
    save = read_campaign_save(path)
    assert lost(*(json.loads(each)["game"] for each in (path.read_bytes(), encode_campaign(save)))) == []
    campaign_run = past_events(CampaignRun(save.state))
    finish(campaign_run, campaign_run.state.missions[0])
    assert [each.won for each in campaign_run.state.results] == [True, True]
