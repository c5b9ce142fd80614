import pygame
import pytest

from game.aegis.events import InitiativeRolled, Wounded
from game.engine.events import Attacked
from game.engine.scenario import Controller
from tests.support.aegis_battle import of
from tests.support.units import sheet

CAST = {
    "a": sheet("Pistol", AGI=7, AWR=14),
    "m": sheet(FOR=20),
    "sides": {"red": {"controller": Controller.GREEDY}},
}


@pytest.fixture
def player(seat):
    player = seat("a..........m.", **CAST, terms={"table_dice": True})
    player.press("answer:9")
    player.wait()
    player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    player.wait()
    return player


def last(player, kind):
    return of(kind, player.top_screen.match.battle.history())[-1]


def test_the_dice_that_are_entered_are_the_dice_that_count(player):
    assert 9 in [each.die for each in of(InitiativeRolled, player.top_screen.match.battle.history())]
    player.key(pygame.K_0)
    player.wait()
    assert "So far: 10" in player.reads()
    for key in (pygame.K_4, pygame.K_3):
        player.key(key)
        player.wait()
    assert (last(player, Attacked).dice, last(player, Wounded).wounds[0].die) == ((10, 4), 3)


def test_a_face_that_the_die_does_not_have_is_refused(player):
    for key in (pygame.K_0, pygame.K_4):
        player.key(key)
        player.wait()
    asked = player.top_screen.view.decision
    assert 9 not in asked.choices
    player.key(pygame.K_9)
    assert player.top_screen.match.view.decision == asked
    assert (
        player.top_screen.viewport.notice in player.reads()
        and str(max(asked.choices)) in player.top_screen.viewport.notice
    )


def test_one_die_or_all_the_rest_can_be_left_to_the_game(player):
    player.key(pygame.K_RETURN)
    player.wait()
    player.key(pygame.K_7)
    player.wait()
    player.press("roll-rest")
    while not player.top_screen.player:
        player.wait()
    assert last(player, Attacked).dice[1] == 7


def test_the_setting_takes_hold_in_the_middle_of_a_battle(seat):
    player = seat("a..........m.", **CAST)
    for id in ("menu", "settings", "table_dice:on", "back", "resume"):
        player.press(id)
    player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    player.wait()
    assert "ROLL IT FOR ME" in player.reads() and "Skip ahead" not in player.reads()


def test_a_digit_is_its_own_face_whatever_it_is_bound_to(player):
    player.window.change_settings(keys={"action-2": "7", "action-7": "f7"})
    for key in (pygame.K_7, pygame.K_2):
        player.key(key)
        player.wait()
    player.press("roll-rest")
    while not player.top_screen.player:
        player.wait()
    assert last(player, Attacked).dice == (7, 2)


def test_the_setting_shows_and_ends_table_dice_that_came_from_a_flag_or_a_save(player):
    assert player.window.settings.table_dice
    player.window.change_settings(table_dice=False)
    player.press("roll-rest")
    while not player.top_screen.player:
        player.wait()
    assert not player.top_screen.match.battle.snapshot().typing_dice
