"""This opens the window and runs the game in it."""

import os
from collections.abc import Callable

import pygame
from pygame import Surface
from pygame._sdl2 import controller

from game.files.reading import BadInput
from game.render import svg_art
from game.render.theme import HIGHLIGHT
from game.ui.game_window import GameWindow
from game.ui.sound import Speaker
from game.ui.toolkit.layer import DESIGN_SIZE
from game.ui.toolkit.window import Window
from rules.house_rules import HouseRules

NO_DISPLAY = (
    "there is no display to open a window on. "
    "These commands work without one: list, odds, measure, simulate, check, render and replay --text"
)
INVISIBLE_DRIVERS = ("offscreen", "dummy")
DESKTOP_SHARE = 0.9


def launch(start: Callable[[Window], None] = Window.go_home, rules: HouseRules = ()) -> None:
    """Run the game until its window is closed. `start` shows the first screen."""
    window = GameWindow(open_screen(), Speaker(), rules)
    run(window, start)


def run(window: Window, start: Callable[[Window], None]) -> None:
    try:
        window.load_settings()
        start(window)
        window.run()
    finally:
        window.close()
        pygame.display.quit()


def open_screen(full: bool = False) -> Surface:
    """Open the window, and return its surface. Raise BadInput if there is no display."""
    # Without this, Windows hides an input method's list of candidates.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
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
    pygame.display.set_icon(svg_art.icon("cover", HIGHLIGHT, 64))
    size = round(DESIGN_SIZE[0] * fit), round(DESIGN_SIZE[1] * fit)
    controller.init()
    return (
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        if full
        else pygame.display.set_mode(size, pygame.RESIZABLE)
    )
