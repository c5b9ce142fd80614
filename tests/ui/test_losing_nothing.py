"""The window never loses a player's work, whatever else writes to their folder."""

import errno
import os
import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest

from game.aegis.character_files import read_draft
from game.campaign import orders
from game.campaign.saves import read_campaign_save
from game.content.kiosk_scores import Score, read_scores
from game.content.save_format import read_label
from game.content.settings import read_settings, settings_path
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.files.player_folder import CAMPAIGN_SAVE, REPLAY, REPLAYS, SAVE, SAVES, newest_first
from game.match.campaign_save_file import CampaignSaveFile
from game.match.precompile import compile_in_background
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.screens.kiosk.scoreboard import DayScores
from game.ui.screens.skirmish.screen import SkirmishScreen
from game.ui.screens.title.screen import TitleScreen
from tests.support.aegis_battle import setup
from tests.support.campaign import company
from tests.support.examples import FORMAT_1, lay_out
from tests.support.player import Player
from tests.support.units import BOOK, sheet
from tests.ui.screens.builder.test_builder import do, open_list

pytestmark = pytest.mark.usefixtures("unpainted")
QUIT = pygame.Event(pygame.QUIT)
TYPED = '# Mine\nName = "Vega" # for now\n\n[skills]\n# Sgt Oro\nathletics = 2 # climbing\n\n# Notes\n'


def said(player):
    player.send()
    return player.reads().replace(" | ", " ")


@pytest.fixture
def vega(home):
    (home / "characters").mkdir()
    (path := home / "characters/vega.toml").write_text(TYPED)
    return path


def test_the_builder_changes_only_what_was_changed(vega):
    player = open_list("edit:vega.toml", "save")
    assert vega.read_text() == TYPED
    do(player, "tab:skills", "skill:Athletics:1", "save")
    assert vega.read_text() == TYPED.replace("= 2", "= 3")


def test_what_is_typed_into_a_file_while_the_builder_has_it_open_is_kept(vega):
    player = open_list("edit:vega.toml", "tab:skills", "skill:Athletics:1")
    vega.write_text(
        typed := TYPED.replace("\n\n[skills]", "\nwounds = { torso = 2 } # ouch\n[skills]\nstealth = 1")
    )
    do(player, "save")
    assert vega.read_text() == typed.replace("athletics = 2", "athletics = 3")
    assert player.top_screen.draft.sheet == read_draft(BOOK, vega)


@pytest.mark.parametrize("typed", [TYPED.replace("= 2", "= 1"), TYPED + "half a line"])
def test_a_change_that_clashes_is_asked_about_and_both_are_kept(vega, typed):
    player = open_list("edit:vega.toml", "tab:skills", "skill:Athletics:1")
    vega.write_text(typed)
    assert "CHANGED ELSEWHERE" in do(player, "save").reads()
    do(player, "copy")
    assert (vega.read_text(), read_draft(BOOK, vega.with_stem("vega-2")).skills) == (typed, {"Athletics": 3})


def test_an_example_that_is_saved_is_not_hidden_by_its_shipped_id(home):
    open_list("example:hardcase", "save")
    assert [each.stem for each in (home / "characters").iterdir()] == ["hardcase-2"]


def test_deleting_a_character_names_all_that_need_it(vega, home, tmp_path):
    lay_out(tmp_path)
    for name, folder in (("raid.toml", "scenarios"), ("yard.toml", "maps"), ("trek.toml", "campaigns")):
        (home / folder).mkdir()
        shutil.copy(tmp_path / name, home / folder)
    (home / "saturday.toml").write_text('scenarios = ["raid"]')
    (home / "sunday.toml").write_text('scenarios = ["boot-camp"]')
    text = said(open_list("delete:vega.toml"))
    assert "without it: campaigns/trek.toml, scenarios/raid.toml, saturday.toml." in text


def test_units_that_the_builder_does_not_edit_are_listed(vega):
    shutil.copy(FORMAT_1 / "ida.toml", vega.parent)
    vega.write_text('name = "Fang"\nform = "Stalker"')
    text = said(open_list())
    assert ("Aetherfall · Character" in text, "FANG" in text, "can't be read" in text) == (True, True, False)


def test_a_battle_map_among_the_players_maps_is_offered_for_import(home):
    (home / "maps").mkdir()
    size = '"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 20, "y": 14}, "pixels_per_grid": 10'
    (crypt := home / "maps/crypt.dd2vtt").write_text(f'{{"resolution": {{{size}}}, "line_of_sight": []}}')
    player = Player()
    player.window.show(SkirmishScreen(player.window))
    compile_in_background().join()
    for _ in range(2):
        player.send()
        player.press("maps")
        assert "crypt.dd2vtt Yours · Press to import" in said(player)
        player.press(f"map:{crypt}")
    assert [player.top_screen.draft.skirmish.map] == [str(each) for each in (home / "maps").glob("*.toml")]
    player.leave()


def test_a_setting_changes_its_own_line_of_the_file_as_it_now_is():
    settings_path().write_text(typed := "# Mine\nVolume = 60 # the baby sleeps\n")
    window = Player().window
    window.load_settings()
    settings_path().write_text(typed := typed + 'animation = "Fast" # typed since\n')
    window.change_settings(volume=40)
    assert settings_path().read_text() == typed.replace("60", "40")
    assert read_settings().animation == "fast"


def test_a_settings_file_that_is_half_typed_is_left_until_it_is_mended():
    player = Player()
    player.window.load_settings()
    player.window.go_home()
    settings_path().write_text("ambience =")
    player.window.change_settings(volume=40)
    assert (settings_path().read_text(), "not valid TOML" in said(player)) == ("ambience =", True)
    settings_path().write_text("ambience = 5\n")
    player.window.change_settings(effects=30)
    assert settings_path().read_text() == "ambience = 5\nvolume = 40\neffects = 30\n"


def test_two_kiosks_keep_each_others_scores():
    first, second = (DayScores(Player().window) for _ in range(2))
    ada, ben = (Score(date.today(), name, "Raid", 100) for name in ("Ada", "Ben"))
    first.enter(ada)
    second.enter(ben)
    assert read_scores() == (ada, ben)
    first.strike(ada)
    assert read_scores() == (ben,)


def continued():
    player = Player()
    player.window.go_home()
    player.send()
    player.press("continue")
    player.wait()
    return player


def issue(player, piece):
    player.press("tab:Gear")
    player.press(repr(orders.Issue(0, piece)))


def gear_in(path):
    return read_campaign_save(path).state.members[0].sheet.gear


@pytest.fixture
def campaign():
    CampaignSaveFile(company(sheet(), stores=("Helmet", "Pistol"))).write()
    return newest_first(SAVES, CAMPAIGN_SAVE)[0]


def test_the_second_copy_of_a_campaign_is_told_and_can_open_the_first(campaign):
    first, second = continued(), continued()
    issue(first, 0)
    assert "SAVED ELSEWHERE" in said(second)
    second.press("other")
    assert second.top_screen.save_file.campaign_run.state == first.top_screen.save_file.campaign_run.state
    issue(second, 0)
    assert (gear_in(campaign), len(newest_first(SAVES, CAMPAIGN_SAVE))) == (("Helmet", "Pistol"), 1)


def test_the_second_copy_of_a_campaign_can_go_its_own_way(campaign):
    first, second = continued(), continued()
    issue(first, 0)
    second.send()
    second.key(pygame.K_ESCAPE)
    issue(second, 1)
    assert gear_in(campaign) == ("Helmet",)
    second.press("both")
    assert sorted(map(gear_in, newest_first(SAVES, CAMPAIGN_SAVE))) == [("Helmet",), ("Pistol",)]
    assert "not being saved" not in said(second)


@pytest.fixture
def battle():
    drawn = setup(
        "a" + "." * 10 + "#m",
        a=sheet(AGI=7, AWR=14),
        m=sheet(AGI=1),
        sides={"red": {"controller": Controller.GREEDY}},
    )
    player = Player.seated(MatchConfig.of(drawn, seed=0))
    yield player
    player.leave()


def rounds_saved():
    return sorted(read_label(each).round for each in newest_first(SAVES, SAVE))


def test_closing_an_idle_copy_leaves_the_autosave_of_the_one_that_played_on(battle):
    battle.send(QUIT)
    idle, busy = continued(), continued()
    busy.end_turn()
    busy.send(QUIT)
    idle.send(QUIT)
    assert (idle.top_screen, rounds_saved()) == (None, [2])


def test_a_battle_can_go_back_to_its_own_autosave(battle):
    battle.window.autosave.flush()
    battle.key(pygame.K_p)
    battle.wait()
    assert battle.top_screen.view.actor.prone
    for id in ("menu", "load", "open:0"):
        battle.press(id)
    battle.wait()
    assert not battle.top_screen.view.actor.prone
    battle.end_turn()
    battle.send(QUIT)
    assert (battle.top_screen, rounds_saved()) == (None, [2])


def test_a_battle_with_fog_has_no_replay_until_it_is_over(battle):
    battle.send(QUIT)
    assert newest_first(REPLAYS, REPLAY) == []
    player = continued()
    for id in ("menu", "ask:concede", "concede"):
        player.press(id)
    player.wait()
    assert len(newest_first(REPLAYS, REPLAY)) == 1
    player.leave()


def fill_the_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)


def test_a_campaign_on_a_full_disk_says_so_and_asks_before_leaving(campaign, monkeypatch):
    player = continued()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        issue(player, 0)
        player.send(seconds=60)
        player.press("tab:Road")
        assert ("No space left" in said(player), "saved at once" in said(player)) == (True, False)
        player.send(QUIT)
        player.press("resume")
        assert isinstance(player.top_screen, StopScreen)
        player.press("leave")
        player.press("retry")
        assert "NOT SAVED" in said(player)
    player.press("retry")
    assert (type(player.top_screen), gear_in(campaign)) == (TitleScreen, ("Helmet",))
    player.leave()


def test_a_battle_on_a_full_disk_is_left_only_by_choice(battle, monkeypatch):
    fill_the_disk(monkeypatch)
    battle.end_turn()
    for id in ("menu", "ask:quit"):
        battle.press(id)
    assert ("NOT SAVED" in said(battle), "Continue will" in said(battle)) == (True, False)
    battle.press("resume")
    assert isinstance(battle.top_screen, BattleScreen)
    battle.send(QUIT)
    battle.press("discard")
    assert battle.top_screen is None


def test_what_a_killed_game_left_is_cleared_at_the_next_launch(home):
    for name in (
        "saves/.a.auto.save.123.partial",
        "saves/.b.save.partial",
        ".settings.toml.partial",
        "saves/.keep",
    ):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("half")
    Player().window.load_settings()
    assert [each.name for each in home.rglob(".*") if each.stat().st_size] == [".keep"]


def test_a_folder_that_cannot_be_read_is_reported_and_the_game_goes_on(home, monkeypatch):
    def denied(real):
        def call(path, *rest, **more):
            if isinstance(path, str | Path) and Path(path).is_relative_to(home):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return real(path, *rest, **more)

        return call

    with monkeypatch.context() as patch:
        for name in ("stat", "listdir", "scandir", "open", "mkdir"):
            patch.setattr(os, name, denied(getattr(os, name)))
        player = Player()
        player.window.load_settings()
        for screen in ("characters", "campaign", "skirmish", "load", "replays"):
            player.window.go_home()
            player.send()
            player.press(screen)
            assert "Permission denied" in said(player)
        player.leave()
