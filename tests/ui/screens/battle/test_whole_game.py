"""From the title to the debrief, by mouse and keys alone."""

import random

import pygame
import pytest
from msgspec.structs import replace

from game.aegis.commands import Board
from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.bots.play_out import play_out
from game.engine.card_and_action_types import ActionGroup
from game.engine.commands import Answer, EndTurn, Move, Pointed, Targeted
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.match.attack_choice import AttackChoice
from game.rulesets import make_bot
from game.ui.hud.action_bar import GROUP_TOGGLES
from game.ui.hud.handlers import attack_row_id
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.battle.standing_order_entry import LATE_END_TURN_SECONDS
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.title.screen import TitleScreen
from rules.terms import Pace
from tests.support.aegis_battle import setup
from tests.support.machines import motor_pool
from tests.support.player import Player
from tests.support.soaks import some_soaking


def carry_out(player, command):
    view, planner = player.top_screen.player, player.top_screen.orders.planner
    if isinstance(command, Answer):
        player.press(f"answer:{command.choice}")
        return
    if isinstance(command, EndTurn):
        player.send(seconds=LATE_END_TURN_SECONDS)
    if isinstance(command, Move):
        if command.pace is Pace.JUMP and planner.pace is not Pace.JUMP:
            player.press("action:jump")
        while (planner.selected, planner.pace) != ("move", command.pace):
            player.key(pygame.K_1)
        middle = (view.units[view.actor.mover].footprint.size - 1) // 2
        player.click(player.find((command.to[0] + middle, command.to[1] + middle)))
        return
    if isinstance(command, Pointed):
        action = next(
            each for each in view.actions if each.pointed and replace(each.pointed, at=command.at) == command
        )
    else:
        if isinstance(command, Board) and not command.seat:
            command = replace(command, seat=view.preview(command).aboard.seat)
        action = next(action for action in view.actions if command in action.commands)
    if action.menu_group is ActionGroup.ATTACK:
        player.point(player.find(view.units[command.target].footprint.cell))
        player.send(seconds=0.2)
        if aim := getattr(command, "aim", None):
            player.press(f"part:{aim}")
        player.press(attack_row_id(AttackChoice(action.id, aim)))
        return
    for _ in view.actions if action.group else ():
        if planner.selected != action.id:
            player.press(f"action:{action.group}")
    if not any(
        spot.id == f"action:{action.group or action.id}" and box.width
        for spot, box in player.layer.hotspots()
    ):
        if action.menu_group is ActionGroup.DROP:
            player.press("action:gear")
        player.press(f"action:{GROUP_TOGGLES[action.menu_group].id}")
    if not action.group:
        player.press(f"action:{action.id}")
    if isinstance(command, Pointed):
        player.click(player.find(command.at))
    elif isinstance(command, Targeted):
        player.click(player.find(view.units[command.target].footprint.cell))
    elif player.top_screen.dialogs.showing:
        player.key(pygame.K_RETURN)
    planner.menu_group = None


@pytest.mark.soak
def test_first_contact_played_through_the_window_is_the_battle_that_was_meant(unpainted):
    player = Player()
    player.window.show(TitleScreen(player.window))
    player.key(pygame.K_DOWN)
    player.press("deploy")
    assert "FIRST CONTACT" in player.reads()
    player.top_screen.config = replace(player.top_screen.config, seed=4)
    player.key(pygame.K_RETURN)
    while not isinstance(player.top_screen, BattleScreen):
        player.send()
    battle, adviser = player.top_screen.match.battle, make_bot("greedy", "squad", 4)
    player.wait()
    while isinstance(player.top_screen, BattleScreen):
        view = player.top_screen.player
        carry_out(player, command := adviser.decide(view))
        assert battle.view("squad") is not view, (command, player.reads())
        player.wait()
    player.send()

    twin = Battle(battle.setup, 4)
    list(
        play_out(
            twin, {"squad": make_bot("greedy", "squad", 4), "chimera": make_bot("chimera", "chimera", 4)}
        )
    )
    assert battle.history() == twin.history()
    assert isinstance(player.top_screen, DebriefScreen)
    assert ("VICTORY" if twin.outcome.winner == "squad" else "DEFEAT") in player.reads()
    player.leave()


@pytest.mark.parametrize(
    "name",
    some_soaking(
        ["kestrel-relay", "pearl-harvest", "undercut", "wardens-ground", "long-road", "the-wall"],
        quick=(),
    ),
)
def test_all_that_the_bot_would_do_can_be_done_through_the_window(name, unpainted):
    player = Player.seated(MatchConfig.of(load_scenario(name), seed=1), (960, 540))
    battle, adviser = player.top_screen.match.battle, make_bot("greedy", "squad", 1)
    while isinstance(player.top_screen, BattleScreen) and (view := battle.view("squad")).round <= 6:
        twin = Battle.resume(battle.snapshot())
        events, told = twin.apply(command := adviser.decide(view)), len(battle.history())
        carry_out(player, command)
        assert battle.history()[told : told + len(events)] == events, command
        player.wait()
    player.leave()


def test_the_briefing_seats_a_person_as_the_chimera():
    player = Player()
    player.window.show(TitleScreen(player.window))
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN):
        player.key(key)
    player.press("difficulty:hard")
    player.press("player:1:person")
    player.press("table:secret")
    config = player.top_screen.config
    assert config.setup.scenario.name == "Stalker in the Stacks"
    assert (config.people, config.secrets, config.difficulty) == (["squad", "chimera"], True, "hard")
    player.leave()


KEYS = [*b"123456789ezhqrpxktobgclmivfyjun777 \t\r+-wd[]"]
BRAWL = """
    a..=....#....m..
    d..W..+.#..=...n
    e..#..#.....,,.p
    ...X..#..f..q...
"""


@pytest.mark.parametrize("seed", some_soaking(range(9), quick=(1,)))
def test_random_input_at_an_uneven_frame_rate_raises_nothing(seed):
    chance = random.Random(seed)
    brawl = setup(BRAWL, e="medic", d="gunner", m="stalker", n="pack-hunter", p="pack-hunter")
    if seed > 3:
        brawl = setup(
            BRAWL,
            a="sergeant",
            d="grenadier",
            e="sapper",
            f="corpsman",
            m="burrower",
            n="trooper",
            q="corroder",
        )
    if seed > 5:
        brawl = motor_pool(seed)
    config = MatchConfig.of(brawl, secrets=seed in (1, 5, 7), seed=seed)
    if seed in (2, 3):
        config = config.with_controller("red", (Controller.CHIMERA, Controller.RANDOM)[seed - 2])
    player = Player.seated(config, (960, 540))
    battle = player.top_screen.match.battle
    for _ in range(700):
        if not isinstance(player.top_screen, BattleScreen):
            break
        if player.top_screen.match.awaited and player.top_screen.dialogs.showing:
            player.send(seconds=1)
            player.key(pygame.K_RETURN)
        pixel = player.pixel_of(tuple(map(chance.randrange, brawl.map.size)))
        if chance.random() < 0.3:
            pixel = chance.uniform(0, 960), chance.uniform(0, 540)
        events = [
            pygame.Event(pygame.KEYDOWN, key=(key := chance.choice(KEYS))),
            pygame.Event(pygame.KEYUP, key=key),
            pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(1, 1), buttons=(0, 0, 0)),
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=chance.choice([1, 1, 3])),
            pygame.Event(
                pygame.KEYDOWN, key=pygame.K_ESCAPE if player.top_screen.dialogs.showing else pygame.K_TAB
            ),
        ]
        player.send(
            *chance.sample(events, chance.randrange(4)), seconds=chance.choice([0, 0.007, 0.016, 0.1])
        )
    assert len(battle.history()) > 40
    player.leave()


@pytest.mark.parametrize(
    ("name", "seed"), [("first-contact", 2), pytest.param("kestrel-relay", 0, marks=pytest.mark.soak)]
)
def test_a_battle_that_is_watched_frame_by_frame_reaches_its_end(name, seed, unpainted):
    """Nothing is skipped, so the panels are drawn with forecasts that the battle has left behind."""
    player = Player.seated(MatchConfig.of(load_scenario(name), seed=seed), (640, 360))
    screen, bot = player.top_screen, make_bot("greedy", "squad", seed)
    while player.top_screen is screen and not screen.match.battle.outcome:
        if view := screen.runner.waiting_on_person:
            assert screen.orders.submit(bot.decide(view))
        player.send(seconds=0.4)
    assert screen.match.battle.outcome
    player.leave()
