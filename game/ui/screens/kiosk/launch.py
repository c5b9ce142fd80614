"""The kiosk is launched with the screen, the keyboard and the pointer to itself."""

import os
from collections.abc import Sequence

import pygame

from game.content.playlists import Playlist
from game.engine.scenario import Setup
from game.ui.launch import open_screen, run
from game.ui.screens.kiosk.kiosk import Kiosk
from game.ui.sound import Speaker


def open_kiosk(playlist: Playlist, setups: Sequence[Setup], windowed: bool = False) -> None:
    # SDL would turn the system's request to stop into a click on Close, which a kiosk ignores.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
    os.environ["SDL_GRAB_KEYBOARD"] = "1"
    os.environ["SDL_ALLOW_ALT_TAB_WHILE_GRABBED"] = "0"
    kiosk = Kiosk(open_screen(full=not windowed), playlist, setups, Speaker())
    pygame.display.set_allow_screensaver(False)
    pygame.event.set_grab(not windowed)
    run(kiosk, lambda _: kiosk.attract())
