"""A menu screen lays its panels out over the title's backdrop."""

import pygame
from pygame import Event, FRect, Surface

from game.render.theme import MARGIN
from game.render.title_backdrop import Backdrop
from game.ui.toolkit.layer import DESIGN_SIZE
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen
from rules.caches import bounded_cache


@bounded_cache(1)
def backdrop(size: tuple[int, int]) -> Backdrop:
    """Return the backdrop, which is kept from one screen to the next."""
    return Backdrop(size)


class MenuScreen(Screen):
    needs = SMALLEST_LAYOUT

    def lay_out(self, area: FRect) -> None:
        """Place the panels within an area."""
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        """Let the wheel turn the page, unless it is over something that scrolls."""
        if event.type == pygame.MOUSEWHEEL and event.y:
            if self.layer.drag_or_scroll(event, self.pointer):
                return
            event = Event(pygame.KEYDOWN, key=pygame.K_PAGEDOWN if event.y < 0 else pygame.K_PAGEUP)
        super().handle(event)

    def draw(self, screen: Surface) -> None:
        backdrop(screen.size).draw(screen, self.window.ambient_seconds)
        self.begin(screen)
        whole, largest = self.layer.needed_area, FRect((0, 0), DESIGN_SIZE).inflate(-2 * MARGIN, -2 * MARGIN)
        area = FRect(0, 0, min(whole.width, largest.width), min(whole.height, largest.height))
        area.center = whole.center
        self.lay_out(area)
        self.layer.draw(screen, self.pointer)
