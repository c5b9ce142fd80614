import pygame
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.ui.board.thumbnails import Thumbnails
from game.ui.screens.title import screen
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

COUNT = 14


@pytest.fixture(params=[(1280, 720), (1440, 900), (3840, 2160)])
def player(request, monkeypatch):
    setup = load_scenario("first-contact")
    setups = [replace(setup, scenario=replace(setup.scenario, name=f"Field {n + 1}")) for n in range(COUNT)]
    monkeypatch.setattr(Thumbnails, "start", lambda _: None)
    player = Player(request.param)
    player.window.show(screen.TitleScreen(player.window, setups))
    player.send()
    yield player
    player.leave()


def test_the_wheel_reaches_every_scenario_and_nothing_is_clipped(player):
    assert "8 MORE BELOW" in player.reads()
    for number in range(1, COUNT + 1):
        assert f"· {number} OF {COUNT}" in player.reads() and f"FIELD {number} |" in player.reads()
        assert_tidy(player)
        player.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert "MORE BELOW" not in player.reads()


def test_keys_and_the_scroll_bar_jump_through_the_list(player):
    for key, number in ((pygame.K_END, 14), (pygame.K_PAGEUP, 9), (pygame.K_HOME, 1), (pygame.K_PAGEDOWN, 6)):
        player.key(key)
        assert f"· {number} OF" in player.reads()
    cards, corner = player.layer.placed[0]
    track, scale = cards.drag_areas[0].box.move(corner), player.layer.scale
    player.click((track.centerx * scale, (track.y + track.height * 11.5 / COUNT) * scale))
    player.key(pygame.K_RETURN)
    assert player.top_screen.config.setup.scenario.name == "Field 12"


def test_left_and_right_reach_the_menu_and_down_comes_back(player):
    for key in (pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN):
        player.key(key)
    assert player.reads().startswith("SETTINGS")
    for key in (pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_RETURN):
        player.key(key)
    assert player.top_screen.config.setup.scenario.name == "Field 1"
