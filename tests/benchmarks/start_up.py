"""Starts the game in a fresh process, as someone in a hurry would, and prints how long it took."""

import json
import resource
import sys
import time

import pygame

import game.cli  # noqa: F401  (the command imports it, so its cost counts)
from game.ui.board.rig import ZOOMS
from game.ui.launch import Title
from tests.player import Player

READING = 1.5
"""Seconds spent on the title, and again on the briefing."""


def linger(player, seconds):
    until = time.time() + seconds
    while time.time() < until:
        player.send()
        time.sleep(1 / 60)


def main(launched):
    player = Player((1920, 1080))
    player.window.show(Title(player.window))
    player.send()
    title = time.time() - launched
    linger(player, READING)
    player.key(pygame.K_RETURN)
    linger(player, READING)
    deployed = time.time()
    player.key(pygame.K_RETURN)
    while not (player.scene.player and player.scene.board.ground.ready(player.scene.rig.camera)):
        linger(player, 0.001)
    shown = time.time() - deployed
    for key in [pygame.K_MINUS] * len(ZOOMS) + [pygame.K_EQUALS] * len(ZOOMS):
        player.key(key)
        player.pixels()
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"title": title, "map": shown, "memory": memory}))


if __name__ == "__main__":
    main(float(sys.argv[1]))
