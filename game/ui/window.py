"""The window's loop, and what a screen must offer it."""

import pygame
from pygame import Event, Surface

from game.ui.canvas import Point
from game.ui.layer import Layer

FRAME_RATE = 60
LONGEST_FRAME = 0.1
"""Seconds. After a stall the animations carry on from where they were, rather than jump."""


class Scene:
    def __init__(self, window: "Window") -> None:
        self.window = window
        self.layer = Layer()

    def handle(self, event: Event) -> None:
        if pressed := self.layer.pressed(event):
            self.press(pressed)

    def press(self, id: str) -> None:
        """Answers a hotspot's click or key."""

    def update(self, seconds: float) -> None:
        """Moves on by the time since the last frame."""

    def draw(self, screen: Surface) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Lets go of anything that works in the background."""


class Window:
    def __init__(self, screen: Surface) -> None:
        self.screen = screen
        self.scene: Scene | None = None
        self.pointer: Point | None = None
        self.seconds = 0.0

    def show(self, scene: Scene | None) -> None:
        """With None, closes the window."""
        if self.scene:
            self.scene.close()
        self.scene = scene

    def frame(self, events: list[Event], seconds: float) -> None:
        self.seconds += seconds
        for event in events:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                self.pointer = event.pos
            elif event.type == pygame.WINDOWLEAVE:
                self.pointer = None
            if event.type == pygame.QUIT:
                self.show(None)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                pygame.display.toggle_fullscreen()
            elif self.scene:
                self.scene.handle(event)
        if self.scene:
            self.scene.update(seconds)
        if self.scene:
            self.scene.draw(self.screen)

    def run(self) -> None:
        clock = pygame.Clock()
        while self.scene:
            events = pygame.event.get()
            self.screen = pygame.display.get_surface() or self.screen
            self.frame(events, min(clock.get_time() / 1000, LONGEST_FRAME))
            pygame.display.flip()
            clock.tick(FRAME_RATE)
