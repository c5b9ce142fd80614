"""Every key and button either does something or says why it doesn't."""

import pygame
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.engine.card_and_action_types import ActionGroup
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.match.match import Match
from game.ui.board.camera_controller import PAN_KEYS, ZOOMS
from game.ui.screens.battle.screen import BattleScreen
from game.ui.toolkit.input.key_bindings import ARROWS, CONTROLS
from tests.support.aegis_battle import setup
from tests.support.aetherfall_battle import duel_setup, profile
from tests.support.machines import card, ground, pilot
from tests.support.player import Player
from tests.support.soaks import some_soaking
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
SLOW = sheet(AGI=1, AWR=1)
FIELD = ground(30, 12, a=(2, 2), m=(24, 2))
GUNNER = sheet("Pistol", AGI=5, AWR=30)
HELD_OR_THE_WINDOWS = {*PAN_KEYS.keys() - ARROWS.keys(), pygame.K_F11}
STATES = {
    "a soldier's turn": lambda: MatchConfig.of(setup("a..#..m", a=GUNNER, m=SLOW), secrets=False, seed=0),
    "a Frame's turn": lambda: MatchConfig.of(
        setup(FIELD, a=card(AWR=30), m=SLOW, crews={"a": [pilot()]}), seed=0
    ),
    "a die to enter": lambda: replace(
        MatchConfig.of(setup(FIELD, a=GUNNER, m=SLOW), seed=0), table_dice=True
    ),
    "the enemy's turn": lambda: MatchConfig.of(
        setup("a..#..m", a=SLOW, m=GUNNER, sides={"red": {"controller": Controller.GREEDY}}), seed=0
    ),
    "deployment": lambda: replace(MatchConfig.of(load_scenario("ward-duel"), seed=0), deploying=True),
    "Aetherfall": lambda: MatchConfig.of(duel_setup("a......m", a="aldric", m=profile("Revolver")), seed=1),
}


def open_battle(player, config):
    player.window.show(BattleScreen(player.window, Match(config)))
    player.send(seconds=0)
    if not player.top_screen.match.bot_to_act:
        player.wait()
    if player.dialog:
        player.press("seated")
        player.wait()
    player.top_screen.viewport.clear_banner()
    player.send(seconds=0)


def state_of(player):
    """Return all that a key or a button might change."""
    screen = player.top_screen
    if not isinstance(screen, BattleScreen):
        return screen
    viewport, planner = screen.viewport, screen.orders.planner
    return (
        player.reads(),
        screen.placement and screen.placement.selected,
        screen.match.view,
        (planner.selected, planner.pace, planner.aim, planner.target),
        (viewport.cursor, screen.layer.focus, viewport.camera_controller.zoom, screen.runner.skipping),
    )


@pytest.mark.parametrize("state", some_soaking(STATES, quick=("a soldier's turn", "the enemy's turn")))
def test_every_key_does_something_or_says_why_not(state, monkeypatch):
    player, config, looked_at = Player((480, 270)), STATES[state](), []
    monkeypatch.setattr("game.ui.shared.battle_viewport.BattleViewport.draw_board", lambda *_: None)
    monkeypatch.setattr("game.ui.shared.battle_viewport.BattleViewport.look_at_unit", looked_at.append)
    if state == "the enemy's turn":
        monkeypatch.setattr("game.ui.shared.match_runner.MatchRunner.update", lambda *_: False)
    open_battle(player, config)
    silent = []
    for control in (each for each in CONTROLS if each.key not in HELD_OR_THE_WINDOWS):
        before = state_of(player), len(looked_at)
        player.key(control.key)
        if (state_of(player), len(looked_at)) == before:
            silent.append(control.id)
        if isinstance(player.top_screen, BattleScreen):
            player.top_screen.viewport.clear_banner()
            player.send(seconds=0)
        if state_of(player) != before[0]:
            open_battle(player, config)
    assert not silent
    player.leave()


@pytest.mark.parametrize("state", ["a soldier's turn", "a Frame's turn", "Aetherfall"])
def test_every_closed_button_says_why_when_it_is_pressed(state):
    player = Player((480, 270))
    open_battle(player, STATES[state]())
    screen = player.top_screen
    closed = [each for each in screen.player.actions if each.reason and not each.group]
    assert closed
    for action in (each for each in closed if each.menu_group is not ActionGroup.ATTACK):
        shelved = action.menu_group not in (ActionGroup.MAIN, ActionGroup.TIMELY)
        screen.orders.planner.menu_group = action.menu_group if shelved else None
        player.send()
        player.press(f"action:{action.id}")
        assert screen.viewport.notice == f"{action.label}: {action.reason}"
    player.leave()


def test_every_button_says_why_it_waits_while_an_order_plays_out(monkeypatch):
    player = Player((480, 270))
    open_battle(player, STATES["a soldier's turn"]())
    player.key(pygame.K_m)
    monkeypatch.setattr("game.ui.shared.match_runner.MatchRunner.update", lambda *_: False)
    player.key(pygame.K_p)
    buttons = {spot.id for spot, box in player.layer.hotspots() if box and spot.id.startswith("action:")}
    assert {"action:attack", "action:undo", "action:hide", "action:hint", "action:end-turn"} <= buttons
    for id in sorted(buttons - {"action:reasons"}):
        player.top_screen.viewport.clear_banner()
        player.press(id)
        assert player.top_screen.viewport.notice == "Wait for this to play out, or skip ahead", id
    player.leave()


def test_a_key_names_what_is_missing_and_a_spent_unit_says_that_it_cannot_attack(seat):
    player = seat("a..........m", a=GUNNER, m=SLOW, size=(480, 270))
    viewport = player.top_screen.viewport
    player.key(pygame.K_o)
    assert viewport.notice == "There is no door beside a"
    for _ in ZOOMS:
        player.key(pygame.K_EQUALS)
    assert viewport.notice == "The camera is as far in as it goes"
    for _ in range(4):
        player.key(pygame.K_p)
        player.wait()
    player.press("action:attack")
    assert viewport.notice == "Attack: Needs 2 AP"


def test_the_key_for_keeping_up_fire_says_why_not_in_aetherfall():
    player = Player((480, 270))
    open_battle(player, STATES["Aetherfall"]())
    player.key(pygame.K_BACKSLASH)
    assert player.top_screen.viewport.notice.endswith("can't keep firing now")
    player.leave()
