import errno
import os

import pygame
import pytest

from game.content.replays import read_replay
from game.content.save_format import read_label
from game.engine.scenario import Controller
from game.files.player_folder import AUTOSAVE, REPLAY, REPLAYS, SAVE, SAVES, newest_first
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.title.screen import TitleScreen
from tests.support.player import Player
from tests.support.units import sheet

SOLO = {"red": {"controller": Controller.GREEDY}}


@pytest.fixture
def player(seat):
    return seat("a..........m.", a=sheet("Pistol", AGI=7, AWR=14, FOR=12), m=sheet(FOR=20, AGI=1), sides=SOLO)


def shoot(player):
    """With the pointer off the board, where it has no say in the target."""
    player.send(pygame.Event(pygame.WINDOWLEAVE))
    player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    player.wait()
    return player.top_screen.match.battle.history()


def test_a_loaded_save_rolls_the_same_dice(player):
    player.key(pygame.K_F5)
    assert "Saved" in player.reads()
    first = shoot(player)
    for id in ("menu", "load"):
        player.press(id)
    manual = next(i for i, path in enumerate(newest_first(SAVES, SAVE)) if not path.name.endswith(AUTOSAVE))
    player.press(f"open:{manual}")
    player.wait()
    assert len(player.top_screen.match.battle.history()) < len(first)
    assert shoot(player) == first


def test_each_turn_is_autosaved_to_the_same_file(player):
    for round in (2, 3):
        player.end_turn()
        player.send()
        while player.window.autosave.unsaved:
            player.send()
        (path,) = newest_first(SAVES, SAVE)
        assert read_label(path).round == round


def test_continue_picks_up_a_battle_whose_window_was_closed_and_is_gone_once_it_is_over(player):
    history = shoot(player)
    player.send(pygame.Event(pygame.QUIT))
    player = Player()
    player.window.go_home()
    player.send()
    player.press("continue")
    player.wait()
    assert player.top_screen.match.battle.history() == history
    for id in ("menu", "ask:concede", "concede"):
        player.press(id)
    player.wait()
    player.press("title")
    assert "CONTINUE" not in player.reads()
    assert read_replay(newest_first(REPLAYS, REPLAY)[0]).steps[-1].events[-1].outcome.winner == "red"
    player.leave()


def test_a_damaged_save_is_explained_and_left_alone(player):
    player.window.go_home()
    (path,) = newest_first(SAVES, SAVE)
    path.write_bytes(half := path.read_bytes()[:500])
    player.send()
    player.press("continue")
    assert isinstance(player.top_screen, TitleScreen)
    assert "cut short" in player.reads().replace(" | ", " ")
    player.press("load")
    assert "Can't be read" in player.reads()
    assert path.read_bytes() == half
    player.press("delete:0")
    player.press("delete")
    assert not path.exists()


def test_a_full_disk_is_reported_and_play_goes_on(player, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    player.key(pygame.K_F5)
    assert "No space left" in player.reads().replace(" | ", " ")
    assert "Saved" not in player.reads()
    player.end_turn()
    assert isinstance(player.top_screen, BattleScreen)
    assert player.top_screen.view.round == 2
