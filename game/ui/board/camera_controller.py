"""The controller moves the camera, by the player's hand and after the action."""

import pygame
from pygame import Event, Vector2

from game.ui.board.camera import USUAL_ZOOM, Camera
from game.ui.toolkit.canvas import Point

ZOOMS = (2, 3, 4, 5, 7, 10, 13, 16, 20, 26, 32, 40, 50, 64)
CLOSEST_START = 50
SHARE_BETWEEN_PANELS = 0.65, 0.62
"""The share of the screen between the panels. A map that fits there starts as large as will fit."""
EASING_SECONDS = 0.09
"""Seconds to close most of the way: the glide is over in about three times this."""
PAN_SPEED = 1100
PAN_KEYS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_a: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_d: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_w: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_s: (0, 1),
}
ZOOM_KEYS = {
    pygame.K_EQUALS: 1,
    pygame.K_PLUS: 1,
    pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1,
    pygame.K_KP_MINUS: -1,
}
CLEAR_OF_PANELS = Vector2(0.25, 0.2)
"""How far from the middle, as a share of the screen, something is still in comfortable sight."""
OVERHANG = Vector2(0.14, 0.3)
"""The most of the screen that may lie beyond the map's edge."""
SLACK = 0.15
"""Far out, the share of the screen by which even a map that fits can be slid from under the panels."""


class CameraController:
    def __init__(self, extent: tuple[int, int], viewport: tuple[int, int], scale: float, at: Vector2) -> None:
        whole = min(
            pixels * share / metres
            for pixels, share, metres in zip(viewport, SHARE_BETWEEN_PANELS, extent, strict=True)
        )
        usual = min(ZOOMS, key=lambda each: abs(each - USUAL_ZOOM * scale))
        fitting = [each for each in ZOOMS if usual <= each <= min(whole, CLOSEST_START * scale)]
        at = Vector2(extent) / 2 if fitting else at
        self.camera = Camera(viewport, at.x, at.y, max(fitting, default=usual))
        self._extent = Vector2(extent)
        self._goal: Vector2 | None = None
        self._held: set[int] = set()
        self.dragging = False
        self.reduced_motion = False
        """Whether it cuts where it would glide."""
        self.scale = scale
        self.jump_to(at)

    @property
    def _middle(self) -> Vector2:
        return Vector2(self.camera.x, self.camera.y)

    @property
    def _span(self) -> Vector2:
        return Vector2(self.camera.viewport) / self.camera.zoom

    @property
    def _far(self) -> bool:
        return self.camera.is_far(self.scale)

    def jump_to(self, point: Vector2) -> None:
        self._goal = None
        self.camera.x, self.camera.y = self._bounded(point)

    def glide_to(self, point: Vector2) -> None:
        self._goal = self._bounded(point)

    def keep_in_sight(self, point: Vector2) -> None:
        slack, off = self._span.elementwise() * CLEAR_OF_PANELS, point - (self._goal or self._middle)
        if abs(off.x) > slack.x or abs(off.y) > slack.y:
            self.glide_to(point)

    def keep_both(self, point: Vector2, other: Vector2) -> None:
        """Keep a point in sight, and another as well if there is room."""
        slack, middle = self._span.elementwise() * CLEAR_OF_PANELS, self._goal or self._middle
        if any(abs((each - middle)[axis]) > slack[axis] for each in (point, other) for axis in (0, 1)):
            half = (other - point) / 2
            self.glide_to(
                point + Vector2([min(max(half[axis], -slack[axis]), slack[axis]) for axis in (0, 1)])
            )

    def handle(self, event: Event, pointer: Point | None) -> None:
        if event.type == pygame.KEYDOWN and event.key in PAN_KEYS:
            self._held.add(event.key)
        elif event.type == pygame.KEYDOWN and event.key in ZOOM_KEYS:
            self._zoom(ZOOM_KEYS[event.key], None)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._zoom(1 if event.y > 0 else -1, pointer)
        elif event.type == pygame.MOUSEMOTION:
            self.dragging = any(event.buttons[1:])
            if self.dragging:
                self.jump_to(self._middle - Vector2(event.rel) / self.camera.zoom)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.MOUSEBUTTONDOWN):
            self.dragging = False

    @property
    def panning(self) -> bool:
        return bool(self._held) or self.dragging

    def release_keys(self) -> None:
        self._held.clear()

    def update(self, seconds: float, viewport: tuple[int, int]) -> None:
        self.camera.viewport = viewport
        if self._held:
            heading = sum((Vector2(PAN_KEYS[key]) for key in self._held), Vector2())
            self.jump_to(self._middle + heading * PAN_SPEED * seconds / self.camera.zoom)
        elif self._goal is not None:
            self.camera.x, self.camera.y = self._middle.lerp(
                self._goal, 1 if self.reduced_motion else min(1, seconds / EASING_SECONDS)
            )
            if self._middle.distance_to(self._goal) * self.camera.zoom < 1:
                self.jump_to(self._goal)

    def _zoom(self, steps: int, pointer: Point | None) -> None:
        """Zoom in or out, keeping the ground under the pointer where it is."""
        camera = self.camera
        pivot = pointer or (camera.viewport[0] / 2, camera.viewport[1] / 2)
        before = Vector2(camera.to_map(pivot))
        if steps < 0 and all(
            span > 1.25 * extent for span, extent in zip(self._span, self._extent, strict=True)
        ):
            return
        camera.zoom = ZOOMS[min(max(ZOOMS.index(camera.zoom) + steps, 0), len(ZOOMS) - 1)]
        middle = self._middle + before - camera.to_map(pivot)
        for axis in (0, 1):
            if steps < 0 and self._far and self._span[axis] >= self._extent[axis]:
                middle[axis] = self._extent[axis] / 2
        self.jump_to(middle)

    def _bounded(self, point: Vector2) -> Vector2:
        inset = self._span / 2 - self._span.elementwise() * OVERHANG
        centred = self._extent / 2 - self._span * (SLACK if self._far else 0)
        low = Vector2(min(inset.x, centred.x), min(inset.y, centred.y))
        high = self._extent - low
        return Vector2(min(max(point.x, low.x), high.x), min(max(point.y, low.y), high.y))
