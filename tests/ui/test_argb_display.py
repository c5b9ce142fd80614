"""The window draws the same on a display that has an alpha channel, as macOS gives it."""

import ast
import ctypes
from pathlib import Path

import numpy as np
import pygame
import pytest

import game.ui
from game.engine.match_config import MatchConfig
from game.match.match import Match
from game.ui.board.thumbnails import Thumbnails
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.kiosk.free_memory import free_memory
from tests.support.aegis_battle import setup
from tests.support.player import Player
from tests.support.sdl import SDL
from tests.support.units import sheet

SIZE = (640, 360)
ARGB8888, BLEND = 0x16362004, 1
ROUNDING = 6
"""SDL's blitters for the two formats round differently, by one for each layer."""


class SdlSurface(ctypes.Structure):
    _fields_ = [("flags", ctypes.c_uint32), ("format", ctypes.c_void_p)]


def give_the_display_alpha():
    SDL.SDL_GetWindowFromID.restype = SDL.SDL_AllocFormat.restype = ctypes.c_void_p
    SDL.SDL_GetWindowSurface.restype = ctypes.POINTER(SdlSurface)
    window = next(filter(None, map(SDL.SDL_GetWindowFromID, range(1, 10_000))))
    surface = SDL.SDL_GetWindowSurface(ctypes.c_void_p(window))
    surface.contents.format = SDL.SDL_AllocFormat(ARGB8888)
    SDL.SDL_SetSurfaceBlendMode(surface, BLEND)
    assert pygame.Surface((1, 1)).get_masks()[3]


def menus(player):
    player.window.go_home()
    yield "title"
    player.press("settings")
    yield "settings"
    player.press("back")
    player.press("characters")
    yield "characters"


def battles(player):
    drawing = "\n".join(["a..#.......m", *["." * 12] * 2, "..d.........", *["." * 12] * 4])
    thrower = sheet("Pistol", "Frag Grenade", AWR=30)
    field = setup(drawing, a=thrower, d="wheeled-4x4", crews={"d": ["outrider"]})
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field, seed=0))))
    player.wait()
    yield "battle"
    player.press("action:throw")
    player.point(player.pixel_of((6, 1)))
    yield "throw"
    player.key(pygame.K_F1)
    yield "controls"


def screens(walk, alpha):
    free_memory()
    player = Player(SIZE)
    try:
        if alpha:
            give_the_display_alpha()
        return {name: np.frombuffer(player.pixels(), np.uint8).astype(int) for name in walk(player)}
    finally:
        player.leave()
        pygame.display.quit()
        free_memory()


@pytest.mark.parametrize("walk", [menus, battles])
def test_whole_screens_are_the_same_on_a_display_with_alpha(walk, monkeypatch):
    # They are made on a thread, and would arrive in one run before the other.
    monkeypatch.setattr(Thumbnails, "start", lambda _: None)
    usual, with_alpha = screens(walk, alpha=False), screens(walk, alpha=True)
    differences = {name: abs(usual[name] - with_alpha[name]).max() for name in usual}
    assert max(differences.values()) <= ROUNDING, differences


def test_no_surface_takes_its_format_from_the_display():
    bare = [
        f"{path.name}:{call.lineno}"
        for path in Path(game.ui.__file__).parent.rglob("*.py")
        if "Surface(" in (source := path.read_text(encoding="utf-8"))
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in ("Surface", "pygame.Surface")
        and not any(flag in ast.unparse(call) for flag in ("SRCALPHA", "XRGB"))
    ]
    assert bare == []
