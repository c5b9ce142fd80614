"""A scenario's dilemma and bonuses are shown from the briefing to the debrief, and its best grade is kept."""

import pygame
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.content.won_scenarios import read_victories
from game.engine.commands import Concede
from game.engine.match_config import Difficulty, MatchConfig
from game.engine.scenario import Bonus, BonusKind, Controller
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import Match
from game.match.victory_keeping import Keeping, keep_victory
from game.ui import routes
from game.ui.screens.campaign.stop_screen import StopScreen
from tests.support.campaign import Fight, company, with_bonuses
from tests.support.examples import lay_out
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player
from tests.support.units import sheet

DILEMMA = "Hold the hut, or go for the gate?"
BONUSES = '[{ kind = "quick", rounds = 1 }, { kind = "unharmed", label = "Nobody falls" }]'


@pytest.fixture
def raid(home):
    (folder := home / "scenarios").mkdir(parents=True, exist_ok=True)
    lay_out(folder)
    text = (path := folder / "raid.toml").read_text()
    path.write_text(f'dilemma = "{DILEMMA}"\n' + text.replace('"squad"', f'"squad"\nbonuses = {BONUSES}'))
    return path


@pytest.fixture
def player(unpainted):
    yield (player := Player())
    player.leave()


def reads(player):
    assert_tidy(player)
    return player.reads()


def finished(config, loser="pack"):
    match = Match(config)
    match.battle.apply(Concede(loser))
    return match


def test_from_the_briefing_to_the_title(player, raid):
    setup = load_scenario(str(raid))
    routes.briefing(player.window, MatchConfig.of(setup, seed=1, difficulty=Difficulty.HARD))
    for words in (DILEMMA, "Win by the end of round 1", "Nobody falls"):
        assert words in reads(player)
    player.press("deploy")
    player.wait()
    assert "So far | GOLD | Win by the end of round 1 | Last round | Nobody falls" in reads(player)
    while player.top_screen.view.round < 2:
        player.end_turn()
    assert "So far | SILVER | Win by the end of round 1 | Failed" in reads(player)
    log = [each.text for each in player.top_screen.viewport.animator.log.entries]
    assert "Bonus lost: Win by the end of round 1" in log
    player.top_screen.match.battle.apply(Concede("pack"))
    player.top_screen._show_debrief()
    for words in ("SILVER", "New best", "Failed | Nobody falls | Met"):
        assert words in reads(player)
    assert read_victories().grades(setup) == {"hard": "silver"}
    routes.title(player.window, showing=raid)
    assert "SILVER · HARD" in reads(player)
    player.key(pygame.K_UP)
    assert "SILVER · HARD" in reads(player)


def test_a_grade_is_kept_only_if_it_is_a_persons_best_on_the_scenarios_own_terms(raid):
    config = MatchConfig.of(setup := load_scenario(str(raid)))
    assert keep_victory(finished(config, loser="squad")) is None
    assert keep_victory(finished(MatchConfig.of(setup, hot_seat=True))) is None
    assert keep_victory(finished(config.with_controller("squad", Controller.GREEDY))) is None
    assert not read_victories().has_won(setup)
    easier = MatchConfig.of(load_scenario(str(raid), {"aimed-head": "2"}))
    for changed in (config.with_controller("pack", Controller.RANDOM), easier):
        assert keep_victory(finished(changed)) is Keeping.TERMS_CHANGED
    assert (read_victories().has_won(setup), read_victories().grades(setup)) == (True, {})
    assert [keep_victory(finished(config)) for _ in range(2)] == [Keeping.NEW_BEST, Keeping.NO_BETTER]
    assert keep_victory(finished(replace(config, difficulty=Difficulty.EASY))) is Keeping.NEW_BEST
    assert list(read_victories().grades(setup).items()) == [("easy", "gold"), ("normal", "gold")]


def test_the_longest_dilemma_and_labels_fit_and_leave_the_story_whole(player, raid):
    setup, long = load_scenario(str(raid)), ("Wide words " * 19)[:200]
    ours, theirs = setup.scenario.sides
    ours = replace(ours, bonuses=(Bonus(BonusKind.UNHARMED, long),) * 2)
    story = "Go on. " * 70 + "Finis"
    setup = replace(
        setup, scenario=replace(setup.scenario, sides=(ours, theirs), dilemma=long, briefing=story)
    )
    routes.briefing(player.window, MatchConfig.of(setup, seed=1))
    assert "Finis" in reads(player)
    player.press("deploy")
    player.wait()
    assert "GOLD" in reads(player)


def test_a_campaign_shows_the_dilemma_and_bonuses_and_then_the_grades(player):
    bonuses = Bonus(BonusKind.UNHARMED), Bonus(BonusKind.ELIMINATE)
    run = with_bonuses(company(sheet("Pistol")), *bonuses, dilemma=DILEMMA)

    def stop():
        player.window.show(StopScreen(player.window, CampaignSaveFile(run)))
        return reads(player)

    assert DILEMMA in stop() and "Drop 1 enemy (+5 scrip)" in stop()
    player.press("mission:out")
    assert DILEMMA in reads(player) and "Keep everyone standing" in reads(player)
    Fight(run).end()
    assert "| Silver |" in stop()
    Fight(run).end()
    assert stop().count("TEST: SILVER") == 2
