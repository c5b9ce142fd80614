"""Starts the game in a fresh process, as someone in a hurry would, and prints how long it took."""

import json
import sys
import time

import pygame

import game.cli
import game.ui.launch  # noqa: F401
from game.ui.game_window import GameWindow
from game.ui.screens.title.screen import TitleScreen
from tests.benchmarks.memory import peak_megabytes

READING = 1.5
"""Seconds spent on the title, and again on the briefing."""


def linger(window, seconds, key=None):
    until = time.time() + seconds
    window.frame([pygame.Event(pygame.KEYDOWN, key=key)] if key else [], 1 / 60)
    while time.time() < until:
        window.frame([], 1 / 60)
        time.sleep(1 / 100)


def painted(scene):
    return getattr(scene, "player", None) and scene.viewport.board.ground.ready(scene.viewport.camera)


def main(launched):
    pygame.display.init()
    window = GameWindow(pygame.display.set_mode((1920, 1080)))
    window.show(TitleScreen(window))
    window.frame([], 0)
    title = time.time() - launched
    linger(window, READING, pygame.K_DOWN)
    linger(window, READING, pygame.K_RETURN)
    deployed = time.time()
    linger(window, 0, pygame.K_RETURN)
    while not painted(window.top_screen):
        linger(window, 0.01)
    shown = time.time() - deployed
    for key in [pygame.K_MINUS] * 5 + [pygame.K_EQUALS] * 9:
        linger(window, 0.4, key)
    memory = peak_megabytes()
    print(json.dumps({"title": title, "map": shown, "memory": memory}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
