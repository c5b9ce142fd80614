"""A test player has only the mouse and the keys, and reads only what is drawn."""

import pygame
from pygame import Event

from game.match.match import Match
from game.match.precompile import compile_in_background
from game.ui.board.unit_sprites import map_position
from game.ui.game_window import GameWindow
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.loading.screen import LoadingScreen

FRAME = 1 / 30


class Player:
    def __init__(self, size=(1280, 720), window=GameWindow):
        pygame.display.init()
        self.window = window(pygame.display.set_mode(size))

    @classmethod
    def seated(cls, config, size=(1280, 720)):
        player = cls(size)
        player.window.show(BattleScreen(player.window, Match(config)))
        player.wait()
        return player

    @property
    def top_screen(self):
        return self.window.top_screen

    @property
    def dialog(self):
        return self.top_screen.dialogs.showing if isinstance(self.top_screen, BattleScreen) else None

    @property
    def layer(self):
        return self.top_screen.dialogs.layer if self.dialog else self.top_screen.layer

    def send(self, *events, seconds=FRAME):
        self.window.frame(list(events), seconds)

    def key(self, key):
        self.send(Event(pygame.KEYDOWN, key=key), Event(pygame.KEYUP, key=key))

    def type(self, text):
        self.send()
        self.send(*(Event(pygame.TEXTINPUT, text=letter) for letter in text))

    def point(self, pixel):
        self.send(Event(pygame.MOUSEMOTION, pos=tuple(pixel), rel=(0, 0), buttons=(0, 0, 0)))

    def click(self, pixel, button=1):
        self.point(pixel)
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=tuple(pixel), button=button))

    def drag(self, dx, dy):
        self.send(Event(pygame.MOUSEMOTION, pos=(640, 360), rel=(dx, dy), buttons=(0, 0, 1)))

    def place_of(self, id):
        box = next(box for hotspot, box in self.layer.hotspots() if hotspot.id == id and box.width)
        return box.centerx * self.layer.scale, box.centery * self.layer.scale

    def press(self, id):
        self.click(self.place_of(id))

    def settle(self):
        """Let the camera come to rest, as a person does before they aim."""
        if self.top_screen.viewport.camera_controller.gliding:
            self.top_screen.viewport.camera_controller.finish()
            self.send(seconds=0)

    def pixel_of(self, cell):
        self.settle()
        return self.top_screen.viewport.camera.to_screen(*map_position(self.top_screen.view.terrain, cell))

    def find(self, cell):
        """Drag the map until a cell is clear of the panels, and return its pixel."""
        x, y = self.pixel_of(cell)
        width, height = self.window.surface.size
        self.drag(width / 2 - x, height / 2 - y)
        return self.pixel_of(cell)

    def wait(self):
        """Skip ahead until the screen wants something."""
        for _ in range(2000):
            self.send()
            if isinstance(self.top_screen, LoadingScreen):
                compile_in_background().join()
                continue
            if not isinstance(self.top_screen, BattleScreen):
                return
            if self.top_screen.player:
                self.top_screen.viewport.follow(0)
                self.settle()
                return
            if self.top_screen.dialogs.showing:
                self.send(seconds=1)
                return
            if self.top_screen.placement and not self.top_screen.viewport.animator.busy:
                return
            if any(spot.id.startswith("answer") for spot, _ in self.layer.hotspots()):
                return
            if self.top_screen.match.bot_to_act:
                self.top_screen.match.think().ready(60)
            self.key(pygame.K_SPACE)
        raise AssertionError("the screen never came back to the player")

    def end_turn(self):
        self.key(pygame.K_e)
        if self.top_screen.dialogs.showing and self.top_screen.dialogs.showing.options[0].id == "end-turn":
            self.key(pygame.K_RETURN)
        self.wait()

    def reads(self):
        placed = [*self.layer.placed, *self.window.overlay.placed]
        return " | ".join(text for canvas, _ in placed for text, _ in canvas.words)

    def pixels(self):
        """Return the screen once the terrain is painted and the clock set back, so that fires burn alike."""
        if isinstance(self.top_screen, BattleScreen):
            self.top_screen.viewport.board.ground.wait(self.top_screen.viewport.camera)
        for _ in range(4):
            self.send(seconds=1)
        self.window.seconds = 1000
        self.send(seconds=0)
        return pygame.image.tobytes(self.window.surface, "RGB")

    def leave(self):
        self.window.show(None)
