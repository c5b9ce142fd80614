from datetime import date

import pygame
import pytest

from game.content.own_scenarios import own_scenarios
from game.contracts.terms import Contract, Kind
from game.engine.commands import Concede
from game.ui.screens.battle.screen import BattleScreen
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("unpainted")


def at_title():
    player = Player()
    player.window.go_home()
    player.send()
    return player


def test_a_quick_battle_is_two_presses_from_the_title_and_leads_to_another():
    player = at_title()
    player.key(pygame.K_b)
    first = player.top_screen.contract
    player.press("deploy")
    player.wait()
    screen = player.top_screen
    assert isinstance(screen, BattleScreen) and screen.match.config.setup.source == f"contract:{first.code}"
    screen.orders.submit(Concede("squad"))
    player.wait()
    player.press("another")
    assert player.top_screen.contract == first.following() != first
    player.leave()


def test_the_threat_and_the_kind_can_be_chosen():
    player = at_title()
    player.press("quick")
    first = player.top_screen.contract
    player.press("threat:4")
    assert player.top_screen.contract == Contract(first.seed, 4, first.kind)
    player.press("kind:rescue")
    player.press("another")
    assert (player.top_screen.contract.threat, player.top_screen.contract.kind) == (4, Kind.RESCUE)
    assert_tidy(player)


def test_todays_contract_can_be_saved_as_a_scenario():
    player = at_title()
    player.press("today")
    assert (
        player.top_screen.contract == Contract.of_day(date.today()) and "TODAY’S CONTRACT" in player.reads()
    )
    player.press("save")
    ((_, saved),) = own_scenarios()
    assert saved.scenario.sides == player.top_screen.config.setup.scenario.sides


def test_a_friends_code_is_offered_again_if_it_has_a_slip():
    player, contract = at_title(), Contract.of(4321, 3)
    player.press("code")
    player.type(contract.code[:-1] + ("2" if contract.code[-1] == "3" else "3"))
    player.key(pygame.K_RETURN)
    assert "has a slip in it" in player.reads()
    assert_tidy(player)
    player.key(pygame.K_BACKSPACE)
    player.type(contract.code[-1].lower())
    player.key(pygame.K_RETURN)
    assert player.top_screen.contract == contract
