"""Pads, keys and fingers."""

from types import SimpleNamespace

import pygame
import pytest
from pygame import Event, Vector2

from game.content.settings import read_settings
from game.engine.card_and_action_types import ActionGroup
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.ui.game_window import GameWindow
from game.ui.toolkit.input import gamepads
from game.ui.toolkit.input.devices import REPEAT_AFTER, REPEAT_EVERY
from game.ui.toolkit.input.gamepads import PUSHED, RELEASED
from game.ui.toolkit.input.key_bindings import CONTROLS
from game.ui.toolkit.input.key_labels import InputDevice
from rules.aegis.terms import Location
from tests.support.aegis_battle import of, setup
from tests.support.input_devices import FULL, SMALL, Finger, Keyboard, Mouse, Pad
from tests.support.machines import card, ground, pilot
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", skills={"Firearms: Rifles": 4}, AGI=5, AWR=20)
SLOW = sheet("Helmet", AGI=1, AWR=1, FOR=30)
START, ENEMY = (40, 20), (52, 20)
FIELD = ground(90, 44, a=START, m=ENEMY)
ASLEEP = {"m": {"dormant": True}}
ACROSS = pygame.CONTROLLER_AXIS_LEFTX
SHELF_BUTTONS = {
    ActionGroup.MORE: ["more"],
    ActionGroup.GEAR: ["gear"],
    ActionGroup.MACHINE: ["frame"],
    ActionGroup.DROP: ["gear", "drop"],
}


@pytest.fixture
def take():
    players = []

    def sit(hands, seed=0, **details):
        details = {"a": QUICK, "m": SLOW, "sides": {"red": {"controller": Controller.GREEDY}}} | details
        players.append(hands.seated(MatchConfig.of(setup(FIELD, **details), seed=seed), SMALL))
        return players[-1]

    yield sit
    for player in players:
        player.leave()


def steps(player):
    return player.top_screen.viewport.cursor[0] - START[0] if player.top_screen.viewport.cursor else 0


def test_a_pad_pulled_out_lets_go_of_its_sticks(take, monkeypatch):
    player, pad = take(Pad), SimpleNamespace(attached=lambda: True)
    monkeypatch.setattr(gamepads.controller, "Controller", lambda index: pad)
    player.send(Event(pygame.CONTROLLERDEVICEADDED, device_index=0))
    assert "RB | Next target" in player.reads()
    player.send(player.lean(ACROSS, FULL), player.lean(pygame.CONTROLLER_AXIS_RIGHTY, FULL))
    player.send(Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=1), seconds=REPEAT_AFTER + 0.01)
    assert (steps(player), player.top_screen.viewport.camera_controller.panning) == (2, True)
    assert "Y | End turn" in player.reads()
    pad.attached = lambda: False
    player.send(Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=0))
    player.send(seconds=1)
    assert (steps(player), player.top_screen.viewport.camera_controller.panning) == (2, False)
    assert player.window.devices.device is not InputDevice.PAD


def test_a_stick_near_its_threshold_does_not_chatter(take):
    player = take(Pad)
    player.send(player.lean(ACROSS, PUSHED - 1))
    assert (steps(player), player.window.devices.device) == (0, InputDevice.MOUSE)
    player.send(*(player.lean(ACROSS, value) for value in (PUSHED + 1, RELEASED + 1) * 3))
    assert steps(player) == 1
    player.send(player.lean(ACROSS, RELEASED - 1), player.lean(ACROSS, PUSHED + 1))
    assert steps(player) == 2
    player.send(player.lean(ACROSS, -FULL))
    assert steps(player) == 1


@pytest.mark.parametrize("end", [Event(pygame.KEYUP, key=pygame.K_RIGHT), Event(pygame.WINDOWFOCUSLOST)])
def test_a_held_arrow_repeats_after_a_pause(take, end):
    player, counts = take(Keyboard), []
    player.send(Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
    for seconds in (REPEAT_AFTER - 0.02, 0.03, REPEAT_EVERY / 2, REPEAT_EVERY):
        player.send(seconds=seconds)
        counts.append(steps(player))
    player.send(end, seconds=1)
    assert [*counts, steps(player)] == [1, 2, 2, 3, 3]


def test_a_first_tap_shows_a_move_and_a_second_makes_it(take):
    player = take(Finger)
    for cell in ((43, 20), (43, 22)):
        player.click(player.pixel_of(cell))
        assert "AP 4 › 1" in player.reads()
    player.click(player.pixel_of((43, 22)))
    player.wait()
    assert player.top_screen.player.actor.footprint.cell == (43, 22)


def test_a_tap_is_not_counted_again_as_the_mouse(take):
    player = take(Finger)
    player.click(pixel := player.pixel_of((43, 20)))
    player.send(Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1, touch=True))
    assert player.top_screen.match.view.actor.footprint.cell == START


def test_a_held_finger_shows_a_card_and_fires_nothing(take):
    player = take(Finger)
    for _ in range(2):
        player.hold(player.pixel_of(ENEMY))
    assert "FOR 30" in player.reads()
    assert not of(Attacked, player.top_screen.match.battle.history())


def test_a_drag_carries_the_ground_with_it_and_orders_nothing(take):
    player = take(Finger)
    start = Vector2(player.pixel_of((43, 20)))
    player.click(start)
    player.send(player.touch(pygame.FINGERDOWN, start))
    player.send(player.touch(pygame.FINGERMOTION, end := start + Vector2(-80, 30)))
    player.send(player.touch(pygame.FINGERUP, end))
    assert end.distance_to(player.pixel_of((43, 20))) < 2
    assert player.top_screen.match.view.actor.footprint.cell == START


def test_a_pinch_zooms_in_and_out(take):
    player = take(Finger)
    zooms = [player.top_screen.viewport.camera.zoom]
    player.send(player.touch(pygame.FINGERDOWN, (400, 270)), player.touch(pygame.FINGERDOWN, (500, 270), 1))
    for x in (505, 530, 500):
        player.send(player.touch(pygame.FINGERMOTION, (x, 270), 1))
        zooms.append(player.top_screen.viewport.camera.zoom)
    player.send(player.touch(pygame.FINGERUP, (400, 270)), player.touch(pygame.FINGERUP, (500, 270), 1))
    assert zooms == [13, 13, 16, 13]
    assert player.top_screen.match.view.actor.footprint.cell == START


def test_a_key_that_is_taken_is_swapped_kept_and_shown(take, home):
    player = take(Mouse)
    assert "E | End turn" in player.reads()
    player.key(pygame.K_F1)
    player.press(f"bind:{[control.id for control in CONTROLS].index('end-turn')}")
    player.key(pygame.K_m)
    player.key(pygame.K_ESCAPE)
    assert read_settings().keys == {"end-turn": "M", "more": "E"}
    assert 'end-turn = "M"' in (home / "settings.toml").read_text()
    assert "M | End turn" in player.reads() and "E | More" in player.reads()
    player.key(pygame.K_e)
    assert "action:hide" in player.buttons()
    player.key(pygame.K_m)
    assert "END TURN?" in player.reads()

    later = GameWindow(player.window.surface)
    later.load_settings()
    assert later.devices.keymap.meaning(pygame.K_m) == pygame.K_e


@pytest.mark.parametrize(
    "unit",
    [
        {"a": "sapper"},
        {"a": "sergeant"},
        {
            "a": card(gear=("Light Autocannon", "Heavy Ordnance", "Point Defence"), jumps=3),
            "crews": {"a": [pilot()]},
        },
        {"a": "wheeled-4x4", "crews": {"a": ["outrider"]}},
    ],
    ids=["sapper", "sergeant", "frame", "vehicle"],
)
def test_a_pad_gets_to_every_action(take, unit):
    player = take(Pad, **unit)
    actions, reached = player.top_screen.player.actions, set()
    shelves = [
        SHELF_BUTTONS[menu_group]
        for menu_group in SHELF_BUTTONS
        if any(each.menu_group is menu_group for each in actions)
    ]
    groups = [[group] for group in sorted({action.group for action in actions if action.group})]
    for opening in [*shelves, *groups, ["attack"]]:
        for id in opening:
            player.press(f"action:{id}")
        if not player.layer.focus:
            player.hit("X")
        reached |= set(player.routes())
        player.hit("B", "B")
        if player.top_screen.dialogs.showing:
            player.hit("B")
    alone = {each.id: each.group for each in actions if sum(x.group == each.group for x in actions) == 1}
    rows = {action.id for action in actions if action.menu_group is ActionGroup.ATTACK}
    assert rows <= {id.split(":")[1] for id in reached if id.startswith("attack:")}
    assert {f"action:{alone.get(each.id) or each.id}" for each in actions if each.id not in rows} <= reached


def test_a_pad_aims_at_a_leg(take):
    player = take(Pad)
    player.hit("RB")
    player.press("part:left-leg")
    player.hit("A")
    [shot] = of(Attacked, player.top_screen.match.battle.history())
    assert shot.location is Location.LEFT_LEG


def test_a_pad_drives(take):
    player = take(Pad, a="wheeled-4x4", crews={"a": ["outrider"]})
    player.steer((41, 28))
    player.hit("A")
    player.wait()
    assert player.top_screen.player.actor.footprint.cell == (40, 27)


@pytest.mark.parametrize(("presses", "bleed"), [(["A"], 1), (["Right", "A"], 0)])
def test_a_pad_answers_the_offer_of_a_reroll(take, presses, bleed):
    crews = {"a": [pilot()]}
    player = take(Pad, a=card(AWR=30, AGI=1), m="elite-warden", crews=crews, light="dark", forces_of=ASLEEP)
    player.hit("RB", "A")
    player.wait()
    assert "to pass this time" in player.reads()
    player.hit(*presses)
    assert player.top_screen.match.player.actor.state.mind.body.bleed == bleed
