"""A kiosk, and its visitors."""

from functools import partial

import pygame

from game.content.playlists import Playlist
from game.ui.screens.kiosk.kiosk import Kiosk
from tests.support.player import Player

CHORD = pygame.Event(
    pygame.KEYDOWN, key=pygame.K_k, mod=pygame.KMOD_LCTRL | pygame.KMOD_RSHIFT | pygame.KMOD_NUM
)


def booth(setups, size=(960, 540), **playlist):
    """Showing its attract loop."""
    player = Player(size, partial(Kiosk, playlist=Playlist(**playlist), setups=setups))
    player.window.attract()
    player.wait()
    return player


def sit_down(player):
    """From the attract loop to the first turn."""
    for _ in range(3):
        player.key(pygame.K_RETURN)
    player.wait()
    return player
