"""Opening the window."""

import os

import pygame

from game.files.reading import BadInput
from game.ui import art
from game.ui.layer import DESIGN_SIZE
from game.ui.scenes.title import Title
from game.ui.seating import Seating
from game.ui.theme import CHOICE
from game.ui.window import Window

NO_DISPLAY = (
    "there is no display to open a window on. "
    "These commands work without one: list, odds, measure, simulate, check and render"
)
INVISIBLE_DRIVERS = ("offscreen", "dummy")
DESKTOP_SHARE = 0.9


def launch(seating: Seating | None = None) -> None:
    """Runs the game until its window is closed: from the title, or straight into a battle."""
    window = open_window()
    if seating is None:
        window.show(Title(window))
    else:
        # Not at the top: it brings in numba, which the title screen shouldn't wait for.
        from game.ui.scenes.deploying import Deploying

        window.show(Deploying(window, seating))
    try:
        window.run()
    finally:
        window.show(None)
        pygame.display.quit()


def open_window() -> Window:
    """Raises BadInput if there is no display."""
    try:
        pygame.display.init()
    except pygame.error:
        raise BadInput("", "", NO_DISPLAY) from None
    # With no display SDL falls back on a driver that shows nothing. That is fine only if it was asked for.
    if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput("", "", NO_DISPLAY)
    desktop = pygame.display.get_desktop_sizes()[0]
    fit = min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1])
    # A screen no larger than the design is filled; on a larger one the game is a window among others.
    fit *= 1 if fit <= 1 else DESKTOP_SHARE
    pygame.display.set_caption("Ash & Aegis: Skirmish")
    pygame.display.set_icon(art.icon("cover", CHOICE, 64))
    size = round(DESIGN_SIZE[0] * fit), round(DESIGN_SIZE[1] * fit)
    return Window(pygame.display.set_mode(size, pygame.RESIZABLE))
