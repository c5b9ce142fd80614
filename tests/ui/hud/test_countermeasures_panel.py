"""The panel of what the actor can do, by each device."""

import threading

import pygame
import pytest
from msgspec.structs import replace

from game.aegis.commands import Suppress
from game.content.settings import ForecastDetail
from game.engine.card_and_action_types import LEAST_PERCENT
from game.engine.commands import Attack, Move
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig, Opposition
from game.engine.scenario import Controller
from game.match import workers
from game.match.aegis.hints import describe_command
from game.match.click_planner import Planning
from game.match.countermeasures import find_countermeasures
from game.match.following_step import FollowingStep
from game.ui.board.forecast_layer import ShownForecast
from game.ui.hud.countermeasures_panel import countermeasures_panel
from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.input.devices import InputDevice
from game.ui.toolkit.layout import render
from rules.aegis.terms import Location
from tests.support.aegis_battle import AegisBattle, of, setup
from tests.support.input_devices import Finger, Mouse, Pad
from tests.support.layout_checks import assert_tidy
from tests.support.legibility import positions
from tests.support.machines import ground
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
RIFLEMAN = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=30)
SLOW = sheet(AGI=1, AWR=1)
FIELD = ground(24, 14, a=(0, 6), d=(14, 6), m=(19, 6), n=(19, 7))


def seated(hands=Mouse, drawing=FIELD, a=RIFLEMAN, d=SLOW):
    pack = {"m": "pack-hunter", "n": "pack-hunter", "sides": {"red": {"controller": Controller.CHIMERA}}}
    player = hands.seated(MatchConfig.of(setup(drawing, a=a, d=d, **pack), seed=0), (960, 540))
    player.send()
    return player


def shot_row(player):
    screen = player.top_screen
    options = screen.viewport.forecast_source.countermeasures(screen.player).options
    place = next(place for place, each in enumerate(options) if isinstance(each.steps[0], Attack))
    return f"countermeasure:{place}", options[place].steps[0]


def test_it_names_the_friend_and_pointing_at_a_row_previews_it():
    player = seated()
    assert "What a can do for d" in player.reads() and "Suppress at " in player.reads()
    assert_tidy(player)
    row, attack = shot_row(player)
    player.point(player.place_of(row))
    assert player.top_screen.orders.preview(player.top_screen.player).command == attack
    assert "D DOWN" in player.reads()


@pytest.mark.parametrize(("hands", "presses"), [(Mouse, 1), (Finger, 2), (Pad, 1)])
def test_a_row_is_played_by_each_device(hands, presses):
    player = seated(hands)
    (row, attack), battle = shot_row(player), player.top_screen.match.battle
    for _ in range(presses):
        assert not of(Attacked, battle.history("blue"))
        player.press(row)
    assert of(Attacked, battle.history("blue"))[0].target == attack.target


def test_it_says_when_the_actor_cannot_help():
    player = seated(drawing=ground(44, 5, a=(0, 2), d=(40, 2), m=(41, 2), n=(41, 3)), a=sheet(AWR=30))
    assert "a has no attack to make from here" in player.reads()


def test_it_and_the_plates_give_way_while_suppress_is_aimed():
    player = seated()
    layer = player.top_screen.viewport.board.forecast
    assert layer.plates
    player.key(pygame.K_6)
    assert "can do" not in player.reads() and not layer.plates


def test_it_goes_with_the_rest_of_the_forecast():
    player = seated()
    player.window.apply_settings(replace(player.window.settings, forecast=ForecastDetail.REACH))
    player.send()
    assert "can do" not in player.reads()


def test_tab_frames_the_target_s_victim_too():
    player = seated(drawing=ground(24, 70, a=(12, 20), m=(12, 30), n=(13, 30), d=(12, 36)))
    viewport = player.top_screen.viewport
    viewport.camera_controller.jump_to(pygame.Vector2(12, 26))
    player.key(pygame.K_TAB)
    player.settle()
    assert viewport.camera_controller.clear.collidepoint(player.pixel_of((12, 36)))


def test_a_critical_soldier_is_said_to_need_treatment():
    field = AegisBattle(ground(70, 5, a=(0, 2), d=(3, 2), m=(69, 2)), a=RIFLEMAN, m="pack-hunter")
    view = field.become("d", lambda state: state.with_part(Location.TORSO, first=0)).turn_of("a").view("blue")
    found = find_countermeasures(view, view.forecast(Opposition()))
    words = [
        text for text, _ in render(1, countermeasures_panel(found, describe_command, HudHandlers())).words
    ]
    assert "d is Critical, and may collapse each round until treated." in " ".join(words)


def test_frames_go_on_while_the_search_does(monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(workers, "SEARCH_WAIT", 0)
    monkeypatch.setattr(
        workers, "find_countermeasures", lambda *args: may_end.wait(10) and find_countermeasures(*args)
    )
    player = seated()
    assert "can do" not in player.reads()
    may_end.set()
    monkeypatch.setattr(workers, "SEARCH_WAIT", None)
    player.send()
    assert "can do" in player.reads()


def test_it_says_what_a_friend_can_do_later():
    drawing = ground(70, 5, a=(0, 2), d=(44, 2), m=(62, 2), n=(62, 3))
    player = seated(drawing=drawing, a=sheet(AWR=30), d=sheet(AGI=5, AWR=18))
    assert "Later, what d can do" in player.reads() and "to 0%" in player.reads()
    assert_tidy(player)


def test_a_pilot_is_told_to_mount():
    view = next(positions("kestrel-relay", 1, every=1)).player
    found = find_countermeasures(view, view.forecast(Opposition()))
    words = render(1, countermeasures_panel(found, describe_command, HudHandlers())).words
    assert "Cass can mount Bulwark" in " ".join(text for text, _ in words)


def test_the_key_to_the_board_shows_only_with_the_forecast():
    player = seated()
    assert "In an enemy's reach" in player.reads()
    player.window.apply_settings(replace(player.window.settings, forecast=ForecastDetail.NONE))
    player.send()
    assert "In an enemy's reach" not in player.reads()


def test_a_victim_who_cannot_be_dropped_is_marked_off_screen_and_in_the_strip():
    armoured = sheet("Heavy Assault Armour", STR=6, FOR=20, AGI=1, AWR=1)
    player = seated(drawing=ground(140, 5, a=(0, 2), d=(130, 2), m=(135, 2), n=(135, 3)), d=armoured)
    screen = player.top_screen
    (victim,) = (each.id for each in screen.view.allies if each.name == "d")
    assert screen.viewport.forecast.dangers[victim] < LEAST_PERCENT
    assert victim in {each.unit for marker in screen.viewport.markers.shown for each in marker.members}
    (tip,) = (spot.tip for spot, _ in player.layer.hotspots() if spot.id == f"unit:{victim}")
    assert "d is a target, but can hardly be dropped." in tip


@pytest.mark.parametrize(("hands", "presses"), [(Mouse, 1), (Finger, 2)])
def test_a_row_that_moves_first_also_does_the_rest(hands, presses):
    player = seated(hands, d=sheet(AGI=1, AWR=18))
    screen, battle = player.top_screen, player.top_screen.match.battle
    steps = Move((2, 6)), Suppress((19, 6))
    assert screen.orders.planner.preview_steps(screen.player, steps).focus is None
    for _ in range(presses):
        player.window.devices.device = InputDevice.TOUCH if hands is Finger else InputDevice.MOUSE
        screen.orders.take_countermeasure(steps)
        player.wait()
    (actor,) = (each for each in battle.view("blue").allies if each.name == "a")
    assert actor.footprint.cell == (2, 6) and actor.cone


def test_the_rest_of_a_row_waits_if_the_move_finds_another_enemy():
    field = AegisBattle("a..#.... ...#..n. ........ m.......", a=RIFLEMAN, m="pack-hunter", n="pack-hunter")
    view = field.turn_of("a").view("blue")
    attack = Attack(field["m"].id)
    unseen, seen = (FollowingStep(attack, view.after(Move(to))) for to in ((1, 0), (2, 2)))
    field.play(Move((1, 0)))
    assert unseen.applies_to(field.view("blue")) and not seen.applies_to(field.view("blue"))
    field.play(Move((2, 2)))
    assert len(field.view("blue").enemies) == 2 and not field.view("blue").objection(attack)
    assert not seen.applies_to(field.view("blue"))


def test_the_first_of_two_steps_is_not_labelled_with_the_danger_that_the_second_would_end():
    screen = seated().top_screen
    view, layer, move = screen.player, screen.viewport.board.forecast, Move((1, 6))
    shown = ShownForecast(screen.viewport.forecast, view, whole=True)

    def titles(*steps):
        preview = screen.orders.planner.preview_steps(view, steps)
        layer.show(shown, Planning(view, screen.orders.planner, preview, None), 32, 1)
        return [plate.title for plate in layer.plates.values() if plate.title.startswith("Here")]

    assert titles(move) and not titles(move, Suppress((19, 6)))
