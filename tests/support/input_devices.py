"""These test players each have one device, and send only its events."""

from collections import deque

import pygame
from pygame import Event

from game.ui.screens.battle.screen import BattleScreen
from game.ui.toolkit.input.gamepads import BUTTONS
from tests.support.player import Player

SMALL = (960, 540)
FULL = 32767
WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class DevicePlayer(Player):
    def __init__(self, size=SMALL):
        super().__init__(size)

    def wait(self):
        """Let time pass, with no input, until the screen wants something."""
        for _ in range(500):
            self.send(seconds=5)
            scene = self.top_screen
            if not isinstance(scene, BattleScreen) or scene.runner.waiting_on_person or scene.dialogs.showing:
                self.send(seconds=0.5)
                return
        raise AssertionError("the screen never came back to the player")

    def buttons(self):
        return {spot.id for spot, box in self.layer.hotspots() if box.width and spot.pressable}


class Mouse(DevicePlayer):
    def click(self, pixel, button=1):
        self.point(pixel)
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.send(*(Event(kind, pos=tuple(pixel), button=button) for kind in kinds))


class Finger(DevicePlayer):
    def touch(self, kind, pixel, finger=0):
        width, height = self.window.surface.size
        return Event(kind, x=pixel[0] / width, y=pixel[1] / height, finger_id=finger, touch_id=1)

    def click(self, pixel):
        self.send(self.touch(pygame.FINGERDOWN, pixel), self.touch(pygame.FINGERUP, pixel))

    def hold(self, pixel):
        self.send(self.touch(pygame.FINGERDOWN, pixel))
        self.send(seconds=0.6)
        self.send(self.touch(pygame.FINGERUP, pixel))


class Keyed(DevicePlayer):
    """Keys and buttons go by the names that the screen gives them."""

    def stroke(self, name):
        raise NotImplementedError

    def nudge(self, way):
        return self.stroke(way)

    def hit(self, *names):
        for name in names:
            self.send(*self.stroke(name))

    def steer(self, cell):
        """Move the cursor to a cell. The first step only brings it out."""
        self.send(*self.nudge("Right"))
        (x, y), (to_x, to_y) = self.top_screen.viewport.cursor, cell
        ways = ["Right"] * (to_x - x) + ["Left"] * (x - to_x) + ["Down"] * (to_y - y) + ["Up"] * (y - to_y)
        self.send(*(event for way in ways for event in self.nudge(way)))

    def routes(self):
        """Return the steps from the focus to each hotspot that it can get to."""
        layer, start = self.layer, self.layer.focus
        found, queue = {start: []}, deque([start])
        while queue:
            here = queue.popleft()
            for name, way in WAYS.items():
                layer.focus = here
                layer.step(way)
                if layer.focus not in found:
                    found[layer.focus] = [*found[here], name]
                    queue.append(layer.focus)
        layer.focus = start
        return {focus[0]: steps for focus, steps in reversed(found.items()) if focus}


class Keyboard(Keyed):
    def stroke(self, name):
        key = pygame.key.key_code({"Enter": "return", "Esc": "escape"}.get(name, name.lower()))
        return [Event(pygame.KEYDOWN, key=key), Event(pygame.KEYUP, key=key)]


class Pad(Keyed):
    def stroke(self, name):
        button = next(button for button, (_, label) in BUTTONS.items() if label == name)
        kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
        return [Event(kind, instance_id=0, button=button) for kind in kinds]

    def lean(self, axis, value, pad=0):
        return Event(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=value)

    def nudge(self, way):
        x, y = WAYS[way]
        axis = pygame.CONTROLLER_AXIS_LEFTX if x else pygame.CONTROLLER_AXIS_LEFTY
        return [self.lean(axis, FULL * (x + y)), self.lean(axis, 0)]

    def press(self, id):
        """Step onto the panels and over to a button, and press it."""
        if not self.layer.focus:
            self.hit("X")
        self.send(*(event for way in self.routes()[id] for event in self.stroke(way)))
        assert self.top_screen.viewport.hovered().id == id
        self.hit("A")
