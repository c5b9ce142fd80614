"""The veteran in the window: its hint, its reasons, its personalities, and thinking beside the frames."""

import threading

import pygame
import pytest
from msgspec.structs import replace

from game.aegis.bots.veteran.bot import VeteranBot
from game.content.scenarios import load_scenario
from game.content.settings import ForecastDetail
from game.engine.commands import Attack, EndTurn, Move
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.match.match import Match
from game.render.theme import ENEMY
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.toolkit.input.key_bindings import HINT, REASONS
from tests.support.aegis_battle import setup
from tests.support.layout_checks import assert_tidy
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.soaks import some_soaking
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=30)
AGAINST_A_VETERAN = {"red": {"controller": Controller.VETERAN}}
YARD = ground(24, 7, a=(1, 3), m=(20, 3), things=[("=", 4, 2, 1, 3)])


def test_a_hint_changes_nothing_until_it_is_asked_for_again(seat):
    player = seat("a........m", a=QUICK)
    battle = player.top_screen.match.battle
    before = battle.snapshot()
    player.key(HINT)
    assert battle.snapshot() == before
    advised = player.top_screen.orders.planner.preview(player.top_screen.player, None, None).focus.command
    assert isinstance(advised, Attack) and "DO IT" in player.reads().upper()
    twin = type(battle).resume(before, ruleset=battle.ruleset)
    player.key(HINT)
    assert battle.steps[-1].events == tuple(twin.apply(advised))
    assert "DO IT" not in player.reads().upper()


def test_the_hints_button_holds_still(seat):
    player = seat("a........m", a=QUICK)
    player.top_screen.viewport.notify("Saved")
    player.key(HINT)
    place = player.place_of("advice")
    player.send(seconds=10)
    assert player.place_of("advice") == place


def test_a_hinted_move_is_previewed_and_enter_makes_it(seat):
    player = seat(ground(40, 5, a=(0, 2), m=(39, 2)), a=sheet("Sword", AWR=30))
    player.press("action:more")
    player.press("action:hint")
    cell, id = player.top_screen.viewport.cursor, player.top_screen.view.active
    assert not player.top_screen.player.objection(Move(cell)) and cell[0] > 5
    player.key(pygame.K_RETURN)
    player.wait()
    assert player.top_screen.view.units[id].footprint.cell == cell


@pytest.mark.parametrize(
    "name",
    some_soaking(["pearl-harvest", "kestrel-relay", "alley-ambush"], quick=("alley-ambush",)),
)
def test_hints_alone_play_two_rounds(name, unpainted):
    player = Player.seated(MatchConfig.of(load_scenario(name), seed=1), (1280, 720))
    player.key(REASONS)
    while (view := player.top_screen.runner.waiting_on_person).round < 3:
        if view.decision:
            player.key(pygame.K_x if view.decision.offer else pygame.K_RETURN)
        else:
            player.key(HINT)
            assert_tidy(player)
            player.press("advice")
        assert player.top_screen.match.view is not view
        player.wait()
    player.leave()


def test_reasons_list_the_turns_that_were_weighed_and_mark_the_ground(seat):
    player = seat(YARD, a=QUICK)
    player.window.change_settings(forecast=ForecastDetail.NONE)  # Its hatching has the colour of the crosses.
    player.key(HINT)
    player.pixels()
    player.send(seconds=5)
    screen = player.window.surface
    marks = pygame.mask.from_threshold(screen, ENEMY, (1, 1, 1)).count()
    player.key(REASONS)
    best = player.top_screen.match.reasoning.options[0]
    assert "a weighed" in player.reads() and str(round(best.dealt)) in player.reads()
    assert pygame.mask.from_threshold(screen, ENEMY, (1, 1, 1)).count() > marks + 20
    player.end_turn()
    assert "weighed" not in player.reads()


def test_a_hint_uses_the_words_on_the_button(seat):
    player = seat(
        ground(20, 5, a=(3, 1), d=(0, 0), m=(19, 4)), a="rig-pilot", d="line-rig", m=sheet(AWR=1), seed=1
    )
    while player.top_screen.player.actor.name != "a":
        player.end_turn()
    player.key(REASONS)
    player.key(HINT)
    assert player.reads().count("Mount d") == 2 and "fixed rule" in player.reads()


@pytest.mark.parametrize(("blue", "shown"), [(Controller.PERSON, False), (Controller.RANDOM, True)])
def test_a_veterans_reasons_are_kept_from_someone_who_plays_against_it(blue, shown):
    match = Match(MatchConfig.of(setup(YARD, sides=AGAINST_A_VETERAN), seed=0).with_controller("blue", blue))
    while match.view.round < 2 and not match.battle.outcome:
        match.play_bot() if match.bot_to_act else match.play(EndTurn())
    assert (match.reasoning is not None) == shown


def test_the_window_draws_and_saves_while_a_bot_thinks(seat, monkeypatch):
    player, thinking, go_on = (
        seat(YARD, a=QUICK, sides=AGAINST_A_VETERAN),
        threading.Event(),
        threading.Event(),
    )
    match, act = player.top_screen.match, VeteranBot.act

    def slowly(bot, view):
        command = act(bot, view)
        thinking.set()
        go_on.wait(30)
        return command

    monkeypatch.setattr(VeteranBot, "act", slowly)
    player.top_screen.viewport.animator.play(match.play(EndTurn()))
    before = match.save()
    try:
        while not thinking.is_set():
            player.send(seconds=1)
        player.send(seconds=1)
        assert match.bot_to_act and match.save() == before
    finally:
        go_on.set()
    player.wait()
    assert match.save().memories != before.memories


def test_pressing_veteran_again_gives_the_next_personality():
    player = Player()
    player.window.show(BriefingScreen(player.window, MatchConfig.of(load_scenario("ward-duel"))))
    player.send()
    for _ in range(2):
        player.press("player:1:veteran")
    assert "BOLD" in player.reads().upper()
    match = Match(replace(player.top_screen.config, seed=1).with_controller("kestrel", Controller.RANDOM))
    while match.battle.to_act != "jackal":
        match.play_bot()
    assert match.think().bot.personality.summary.startswith("Closes fast")
    player.leave()
