"""What the builder's two screens share."""

import pygame
from pygame import Event, FRect, Surface

from game.render.theme import MARGIN
from game.ui.shared.menu_screen import backdrop
from game.ui.toolkit.layer import DESIGN_SIZE
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen

GAP = 12


class MenuScreen(Screen):
    needs = SMALLEST_LAYOUT

    def handle(self, event: Event) -> None:
        """The wheel turns the page."""
        if event.type == pygame.MOUSEWHEEL and event.y:
            key = pygame.K_PAGEDOWN if event.y < 0 else pygame.K_PAGEUP
            event = Event(pygame.KEYDOWN, key=key)
        super().handle(event)

    def enter(self, screen: Surface) -> FRect:
        """Draws the backdrop, and returns the space for panels."""
        backdrop(screen.size).draw(screen, self.window.ambient_seconds)
        self.begin(screen)
        # A window too small for the least scale shows a corner of the layout.
        whole = FRect(0, 0, self.layer.width, self.layer.height).union((0, 0, *self.needs))
        room = FRect(0, 0, min(whole.width, DESIGN_SIZE[0]), min(whole.height, DESIGN_SIZE[1]))
        room.center = whole.center
        return room.inflate(-2 * MARGIN, -2 * MARGIN)
