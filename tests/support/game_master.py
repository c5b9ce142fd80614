"""A test player who works in the editor."""

import pygame
from pygame import Event

from game.ui.board.unit_sprites import map_position
from tests.support.player import Player


class GameMaster(Player):
    @property
    def document(self):
        return self.top_screen.draft.document

    def press_each(self, *ids):
        for id in ids:
            self.send()
            self.press(id)
        self.send()

    def pixel_of(self, cell):
        view = self.top_screen.view
        return view.camera.to_screen(*map_position(view.terrain, cell))

    def drag_between(self, *pixels):
        self.click(pixels[0])
        for pixel in pixels[1:]:
            self.point(pixel)
        self.send(Event(pygame.MOUSEBUTTONUP, pos=tuple(pixels[-1]), button=1))

    def stroke(self, *cells):
        self.send()
        self.drag_between(*map(self.pixel_of, cells))
