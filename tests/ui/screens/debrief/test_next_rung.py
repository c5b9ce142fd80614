import pygame
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario, shipped_setups
from game.engine.commands import Concede
from game.engine.match_config import Difficulty, MatchConfig
from game.ui.screens.title.screen import TitleScreen
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("unpainted")


def debriefed(setup, loser, scale=100):
    player = Player.seated(MatchConfig.of(setup, seed=1, difficulty=Difficulty.HARD))
    player.window.settings = replace(player.window.settings, ui_scale=scale)
    match = player.top_screen.match
    match.battle.apply(Concede(match.config.sides[loser]))
    player.top_screen._show_debrief()
    player.send()
    return player


@pytest.mark.parametrize(("rung", "scale"), [(0, 100), (1, 120)])
def test_a_win_offers_the_next_rung_at_the_same_difficulty(rung, scale):
    played, above = shipped_setups()[rung : rung + 2]
    player = debriefed(played, loser=1, scale=scale)
    assert above.scenario.name.upper() in player.reads()
    assert_tidy(player)
    player.key(pygame.K_RETURN)
    config = player.top_screen.config
    assert (config.setup.source, config.difficulty) == (above.source, Difficulty.HARD)
    player.leave()


def test_a_defeat_offers_the_same_battle():
    player = debriefed(load_scenario("first-contact"), loser=0)
    assert "UP NEXT" not in player.reads()
    player.key(pygame.K_RETURN)
    assert player.top_screen.config.setup.scenario.name == "First Contact"
    player.leave()


def test_the_title_words_each_threat():
    setup, player = load_scenario("first-contact"), Player()
    rungs = [replace(setup, scenario=replace(setup.scenario, threat=threat)) for threat in (1, 2, 3, 4)]
    player.window.show(TitleScreen(player.window, [load_scenario("boot-camp"), *rungs]))
    player.send()
    words = ["TRAINING", "LOW", "MEDIUM", "HIGH", "EXTREME"]
    assert [each for each in player.reads().split(" | ") if each in words] == words
    assert_tidy(player)
    player.leave()
