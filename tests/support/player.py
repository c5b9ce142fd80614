"""A test player has only the mouse and the keys, and reads only what is drawn."""

import pygame
from pygame import Event

from game.match.match import Match
from game.match.precompile import compile_in_background
from game.ui.board.unit_sprites import spot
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
    def scene(self):
        return self.window.scene

    @property
    def dialog(self):
        return self.scene.dialogs.showing if isinstance(self.scene, BattleScreen) else None

    @property
    def layer(self):
        return self.scene.dialogs.layer if self.dialog else self.scene.layer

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

    def pixel_of(self, cell):
        return self.scene.viewport.camera.to_screen(*spot(self.scene.view.terrain, cell))

    def find(self, cell):
        """Drag the map until a cell is clear of the panels, and return its pixel."""
        x, y = self.pixel_of(cell)
        width, height = self.window.screen.size
        self.drag(width / 2 - x, height / 2 - y)
        return self.pixel_of(cell)

    def wait(self):
        """Skip ahead until the screen wants something."""
        for _ in range(2000):
            self.send()
            if isinstance(self.scene, LoadingScreen):
                compile_in_background().join()
                continue
            if not isinstance(self.scene, BattleScreen) or self.scene.player:
                return
            if self.scene.dialogs.showing:
                self.send(seconds=1)
                return
            if self.scene.placement and not self.scene.viewport.animator.busy:
                return
            if any(spot.id.startswith("answer") for spot, _ in self.layer.hotspots()):
                return
            if self.scene.match.bot_to_act:
                self.scene.match.think().ready(60)
            self.key(pygame.K_SPACE)
        raise AssertionError("the screen never came back to the player")

    def end_turn(self):
        self.key(pygame.K_e)
        if self.scene.dialogs.showing and self.scene.dialogs.showing.options[0].id == "end-turn":
            self.key(pygame.K_RETURN)
        self.wait()

    def reads(self):
        placed = [*self.layer.placed, *self.window.overlay.placed]
        return " | ".join(text for canvas, _ in placed for text, _ in canvas.words)

    def pixels(self):
        """Return the screen once the terrain is painted and the clock set back, so that fires burn alike."""
        if isinstance(self.scene, BattleScreen):
            self.scene.viewport.board.ground.wait(self.scene.viewport.camera)
        for _ in range(4):
            self.send(seconds=1)
        self.window.seconds = 1000
        self.send(seconds=0)
        return pygame.image.tobytes(self.window.screen, "RGB")

    def leave(self):
        self.window.show(None)
