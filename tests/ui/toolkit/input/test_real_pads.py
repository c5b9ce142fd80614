"""Pads that SDL itself reports, with a mapping and without."""

import ctypes

import pygame
import pytest
from pygame._sdl2 import controller

from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.window import Screen
from tests.support.player import Player
from tests.support.sdl import SDL

MAPPED, UNMAPPED = 1, 3
"""SDL's types of joystick: a game controller, and an arcade stick."""
HAT_UP = 1


class Listener(Screen):
    def __init__(self, window):
        super().__init__(window)
        self.down, self.up = [], []

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            (self.down if event.type == pygame.KEYDOWN else self.up).append(event.key)

    def draw(self, screen):
        self.begin(screen)


class VirtualPad:
    def __init__(self, player, kind, buttons=15):
        self._player, self._index = player, SDL.SDL_JoystickAttachVirtual(kind, 6, buttons, 1)
        SDL.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._joystick = ctypes.c_void_p(SDL.SDL_JoystickOpen(self._index))
        player.send(*pygame.event.get())

    def set(self, part, index, value):
        getattr(SDL, f"SDL_JoystickSetVirtual{part}")(self._joystick, index, value)
        self._player.send(*pygame.event.get())

    def pull_out(self):
        SDL.SDL_JoystickDetachVirtual(self._index)
        self._player.send(*pygame.event.get())


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    player = Player((640, 360))
    controller.init()
    pygame.event.clear()
    player.window.show(Listener(player.window))
    yield player
    while SDL.SDL_JoystickDetachVirtual(SDL.SDL_NumJoysticks() - 1) == 0:
        pass
    pygame.event.clear()


@pytest.mark.parametrize("kind", [MAPPED, UNMAPPED])
def test_each_press_of_a_pad_counts_once(player, kind):
    pad = VirtualPad(player, kind)
    for part, index, value in (("Button", 0, 1), ("Button", 1, 1), ("Axis", 0, 32767)):
        pad.set(part, index, value)
        pad.set(part, index, 0)
    assert (
        player.top_screen.down == player.top_screen.up == [pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_RIGHT]
    )
    assert player.window.devices.device is InputDevice.PAD
    assert ("is not known" in player.reads().replace(" | ", " ")) == (kind == UNMAPPED)


def test_an_unmapped_pad_steers_with_its_hat_and_lets_go_when_pulled_out(player):
    pad = VirtualPad(player, UNMAPPED)
    pad.set("Hat", 0, HAT_UP)
    assert (player.top_screen.down, player.top_screen.up) == ([pygame.K_UP], [])
    pad.pull_out()
    assert player.top_screen.up == [pygame.K_UP]
    assert player.window.devices.device is InputDevice.KEYBOARD


def test_a_pedal_holds_no_key_down(player):
    pad = VirtualPad(player, UNMAPPED, buttons=0)
    for value in (0, -32768):
        pad.set("Axis", 1, value)
    assert player.top_screen.down == []


def test_the_screen_saver_waits_while_a_pad_is_played(player):
    pygame.display.set_allow_screensaver(True)
    pad = VirtualPad(player, MAPPED)
    pad.set("Button", 0, 1)
    player.send(seconds=300)
    assert not pygame.display.get_allow_screensaver()
    player.send(seconds=400)
    assert pygame.display.get_allow_screensaver()
