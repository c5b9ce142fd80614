from unittest.mock import Mock

import pytest

from game.match.precompile import compile_in_background
from game.ui.screens.loading.screen import LoadingScreen
from tests.support.aegis_battle import setup
from tests.support.player import Player


def loading(then):
    player, ground = Player(), Mock()
    compile_in_background().join()
    player.window.show(LoadingScreen(player.window, setup("a.m"), lambda _: then(player.window), ground))
    return player, ground


def test_the_terrain_is_left_open_for_the_screen_that_takes_it():
    player, ground = loading(lambda window: window.show(None))
    player.send()
    assert player.top_screen is None
    ground.close.assert_not_called()


def test_the_terrain_is_closed_if_the_next_screen_fails_to_open():
    player, ground = loading(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.send()
    player.leave()
    ground.close.assert_called_once()
