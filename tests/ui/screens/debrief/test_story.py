"""The debrief tells the battle's story, and shows its turning points in the replay."""

import pygame
import pytest

from game.aegis.service.records import ServiceRecord
from game.content.aegis.soldier_records import (
    Soldier,
    SoldierRecords,
    read_soldier_records,
    update_soldier_records,
)
from game.content.kiosk_scores import read_scores
from game.content.scenarios import load_scenario
from game.engine.match_config import MatchConfig
from game.match.campaign_save_file import CampaignSaveFile
from game.ui import routes
from game.ui.board.camera import Camera
from game.ui.screens.replay.screen import ReplayScreen
from rules.aegis.terms import Location
from tests.support.campaign import company
from tests.support.fought_battles import FRAIL, KILLER, fought, match_of, shipped, shoot
from tests.support.input_devices import Keyboard, Pad
from tests.support.kiosk import booth
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")


def costly_win():
    """d is shot in round 1, far from where the replay would begin, and dies. Then a drops the shooter."""
    drawing = ground(90, 5, e=(0, 0), a=(80, 1), d=(82, 2), m=(86, 2), n=(0, 4), things=[("#", 0, 3, 70, 1)])
    field = shipped(drawing, a=KILLER, d=FRAIL, m=sheet("Battle Rifle", AGI=20, FOR=1))
    return match_of(shoot(shoot(field, "m", "d").until_round(3), "a", "m"), table_dice=True)


def debriefed(player, match):
    routes.debrief(player.window, match, Camera(player.window.surface.size, 0, 0, 20))
    player.send()
    return player


def enrol(*soldiers):
    update_soldier_records(lambda _: SoldierRecords(serving=soldiers))


def test_it_says_who_did_what_who_earned_a_callsign_and_who_died():
    enrol(
        Soldier("shipped:a", "a", record=ServiceRecord(kills=99)),
        Soldier("shipped:d", "d", record=ServiceRecord(6)),
    )
    words = debriefed(Player(), costly_win()).reads()
    callsign = next(each.callsign for each in read_soldier_records().serving if each.name == "a")
    for expected in (
        f"a “{callsign}” | 1 | 0 | 0 | Unhurt | Earns the callsign “{callsign}”.",
        "d | 0 | 0 | 1 | Dead",
        "IN MEMORY | d died in round 2, after 7 missions.",
        "THE ENEMY | 1 of 2 dropped",
        "ROUND 1 | d falls to m’s Battle Rifle",
        "Service records are updated.",
    ):
        assert expected in words
    assert "already in the service records" in debriefed(Player(), costly_win()).reads()


def test_a_turning_point_opens_just_before_it_plays_it_pauses_and_comes_back():
    player = debriefed(Player(), costly_win())
    debrief = player.top_screen
    player.press("moment:1")
    replay = player.top_screen

    def victim():
        return next(unit for unit in replay.view.units.values() if unit.name == "d")

    assert isinstance(replay, ReplayScreen) and victim().able
    assert replay.viewport.camera_controller.clear_ground.collidepoint(victim().footprint.centre)
    assert "TURNING POINT · ROUND 1 | d falls" in player.reads()
    for _ in range(40):
        player.send(seconds=0.5)
    assert replay.playback.paused and not victim().able and replay.view.round == 1
    assert replay.viewport.camera_controller.clear_ground.collidepoint(victim().footprint.centre)
    player.press("moment")
    assert victim().able and not replay.playback.paused
    player.key(pygame.K_ESCAPE)
    assert player.window.screens == [debrief]


def test_play_goes_on_from_a_turning_point_to_the_end():
    player = debriefed(Player(), costly_win())
    player.press("moment:1")
    playback = player.top_screen.playback
    for _ in range(200):
        player.send(seconds=0.5)
        if playback.paused:
            player.press("pause")
        if playback.finished:
            return
    raise AssertionError("the replay never reached its end")


@pytest.mark.parametrize(
    ("device", "tab", "enter", "back"), [(Keyboard, "Tab", "Enter", "Esc"), (Pad, "RB", "A", "B")]
)
def test_keys_and_a_pad_reach_the_tabs_and_the_turning_points(device, tab, enter, back):
    player = debriefed(device(), costly_win())
    debrief = player.top_screen
    player.hit(tab)
    assert "where the odds gave" in player.reads() and "TURNING POINTS" not in player.reads()
    player.hit(tab, "Up")
    player.hit(*player.routes()["moment:2"], enter)
    assert isinstance(player.top_screen, ReplayScreen)
    player.hit(back)
    assert player.top_screen is debrief


def test_a_kiosk_keeps_no_records_and_scores_once_however_often_the_replay_is_watched(home):
    match = match_of(shoot(shipped("a...m", a=KILLER, m=FRAIL), "a", "m"))
    player = booth([match.config.setup])
    player.window.go_home()
    debriefed(player, match)
    for id in ("back", "replay", "back"):
        player.press(id)
    assert "TURNING POINTS" in player.reads() and len(read_scores()) == 1
    assert not (home / "soldiers.toml").exists()
    player.leave()


def test_a_campaigns_mission_keeps_no_records_here(home):
    match = costly_win()
    match.save_file = CampaignSaveFile(company(sheet()))
    words = debriefed(Player(), match).reads()
    assert "IN MEMORY" in words and "GO ON" in words and not (home / "soldiers.toml").exists()


def test_aetherfall_has_a_story_too(home):
    player = debriefed(Player(), fought(MatchConfig.of(load_scenario("alley-ambush"), seed=1)))
    assert "Killed " in player.reads() and not (home / "soldiers.toml").exists()
    player.press("moment:3")
    assert "TURNING POINT" in player.reads()


def test_a_battle_from_the_briefing_has_the_marks_except_in_a_kiosk():
    enrol(Soldier("shipped:Vega", "Vega", "Owl", scars=(Location.HEAD,)))
    setup, found = load_scenario("first-contact"), []
    for open_window in (Player, lambda: booth([setup])):
        player = open_window()
        player.window.go_home()
        routes.briefing(player.window, MatchConfig.of(setup, seed=1))
        player.send()
        player.press("deploy")
        player.wait()
        played = player.top_screen.match.config.setup
        vega = played.sheets[played.scenario.sides[0].units[0].unit]
        found.append((vega.callsign, vega.scars))
        player.leave()
    assert found == [("Owl", (Location.HEAD,)), ("", ())]


def test_a_damaged_file_stops_neither_a_battle_nor_its_debrief(home):
    (home / "soldiers.toml").write_text("serving = [")
    player = debriefed(Player(), costly_win())
    assert "VICTORY" in player.reads() and "soldiers.toml" in player.reads()
    player = Player()
    routes.briefing(player.window, MatchConfig.of(load_scenario("first-contact"), seed=1))
    player.send()
    player.press("deploy")
    assert "soldiers.toml" in player.reads()
    player.wait()
    assert routes.battle.leads_to(player.top_screen)
    player.leave()
