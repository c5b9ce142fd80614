"""This module finds room on the board for one frame's labels."""

from collections.abc import Iterable

from pygame import SRCALPHA, Rect, Surface

from game.ui.board.label_chips import centred
from game.ui.toolkit.canvas import Point


class Labels:
    """It keeps labels off figures, panels and each other. The first to ask for a place has it."""

    def __init__(self, screen: Surface, taken: Iterable[Rect] = ()) -> None:
        self.screen = screen
        self._taken = list(taken)

    def avoid(self, box: Rect) -> None:
        self._taken.append(box)

    def offer(self, label: Surface, *places: Point) -> None:
        """Draw a label at the first of some places that is free, or not at all."""
        for place in places:
            if not self._overlap(label, place):
                self.draw_anyway(label, place)
                return

    def draw_anyway(self, label: Surface, *places: Point) -> Rect:
        """Draw a label at the first of some places that is free, or else where it hides least."""
        free = (each for each in places if not self._overlap(label, each))
        place = next(free, None) or min(places, key=lambda each: self._overlap(label, each))
        self._taken.append(box := label.get_rect(center=place))
        centred(self.screen, label, *place)
        return box

    def _overlap(self, label: Surface, place: Point) -> int:
        """Return how many pixels a label would share, or lose over the screen's edge."""
        box = label.get_rect(center=place)
        shown = box.clip(self.screen.get_rect())
        shared = [box.clip(self._taken[index]) for index in box.collidelistall(self._taken)]
        return box.w * box.h - shown.w * shown.h + sum(each.w * each.h for each in shared)


def beside(box: Rect, label: Surface, gap: float, below: bool = False) -> list[Point]:
    """Return places round a box: above and below it, then to each side, and then the same farther off."""
    across, down = (box.w + label.width) / 2 + gap, ((box.h + label.height) / 2 + gap) * (1 if below else -1)
    ways = [(0, down), (0, -down), (across, 0), (-across, 0), (across, down), (-across, down)]
    return [(box.centerx + x * far, box.centery + y * far) for far in (1, 1.7) for x, y in ways]


def column(labels: list[Surface], gap: int) -> Surface:
    """Join several labels into one, so that they stay together."""
    size = max(each.width for each in labels), sum(each.height + gap for each in labels) - gap
    stack, y = Surface(size, SRCALPHA), 0
    for each in labels:
        stack.blit(each, ((stack.width - each.width) // 2, y))
        y += each.height + gap
    return stack
