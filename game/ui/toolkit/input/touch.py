"""Touch acts as the mouse: a tap clicks, a long press right-clicks, a drag pans and a pinch scrolls."""

import math
from collections.abc import Iterator

import pygame
from pygame import Event, Vector2

FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
TAP_TOLERANCE = 0.015
"""The share of the screen's height that a finger may stray and still have tapped."""
LONG_PRESS = 0.5
PINCH_STEP = 1.25


class TouchInput:
    def __init__(self) -> None:
        self._down: dict[int, Vector2] = {}
        self._tap: tuple[Vector2, float] | None = None
        """Where and when the one finger went down, while it may still be a tap."""
        self._spread = 1.0

    def translate(self, event: Event, size: tuple[int, int], now: float) -> Iterator[Event]:
        at, last = Vector2(event.x * size[0], event.y * size[1]), self._down.get(event.finger_id)
        if event.type == pygame.FINGERDOWN:
            self._down[event.finger_id] = at
            self._tap, self._spread = (at, now) if len(self._down) == 1 else None, self._gap()
        elif last is None:
            return
        elif event.type == pygame.FINGERUP:
            del self._down[event.finger_id]
            yield from self._click(pygame.BUTTON_LEFT)
            yield Event(pygame.MOUSEBUTTONUP, pos=tuple(at), button=pygame.BUTTON_LEFT)
        elif len(self._down) > 1:
            self._down[event.finger_id] = at
            if steps := int(math.log(self._gap() / self._spread, PINCH_STEP)):
                self._spread = self._gap()
                yield _motion(sum(self._down.values(), Vector2()) / len(self._down))
                yield Event(pygame.MOUSEWHEEL, x=0, y=steps)
        elif self._tap is None or at.distance_to(self._tap[0]) > TAP_TOLERANCE * size[1]:
            self._down[event.finger_id], self._tap = at, None
            yield _motion(at, at - last)

    def wait(self, now: float) -> Iterator[Event]:
        if self._tap and now - self._tap[1] > LONG_PRESS:
            yield from self._click(pygame.BUTTON_RIGHT)

    def _click(self, button: int) -> Iterator[Event]:
        if self._tap:
            at, self._tap = self._tap[0], None
            yield _motion(at)
            yield Event(pygame.MOUSEBUTTONDOWN, pos=tuple(at), button=button)

    def _gap(self) -> float:
        first, *others = self._down.values()
        return max(1, first.distance_to(others[0])) if others else 1


def _motion(at: Vector2, dragged: Vector2 | None = None) -> Event:
    buttons = (0, 0, int(dragged is not None))
    return Event(pygame.MOUSEMOTION, pos=tuple(at), rel=tuple(dragged or Vector2()), buttons=buttons)
