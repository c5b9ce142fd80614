"""The controller moves the camera, by the player's hand and after the action."""

import pygame
from pygame import Event, FRect, Vector2

from game.ui.board.camera import CLOSEST_ZOOM, USUAL_ZOOM, Camera
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.layer import scale_for

ZOOMS = (2, 3, 4, 5, 7, 10, 13, 16, 20, 26, 32, 40, 50, 60, 80, 100, 120)
CLOSEST_START = 50
SHARE_BETWEEN_PANELS = 0.65, 0.62
"""The share of the screen between the panels. A map that fits there starts as large as will fit."""
EASING_SECONDS = 0.09
"""Seconds to close most of the way: the glide is over in about three times this."""
NEAR_ENOUGH = 0.03
"""A change of zoom ends when no more than this share of it is left."""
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
OVERHANG = Vector2(0.28, 0.3)
"""The most of the screen that may lie beyond the map's edge."""
SURROUNDINGS = 8
"""These metres round a point are brought into sight with it."""
LEANING = 0.7
"""The share of its spare room that a frame gives up to show less of what lies beyond the map."""
SLACK = 0.15
"""Far out, the share of the screen by which even a map that fits can be slid from under the panels."""


def nearest_zoom(zoom: float) -> int:
    return min(ZOOMS, key=lambda each: abs(each - zoom))


def zooms_between(least: float, most: float) -> list[int]:
    return [each for each in ZOOMS if least <= each <= most]


class CameraController:
    """A change of zoom is shown by magnifying the wider picture, as painting at each zoom between is slow."""

    def __init__(self, extent: tuple[int, int], viewport: tuple[int, int], scale: float, at: Vector2) -> None:
        whole = min(
            pixels * share / metres
            for pixels, share, metres in zip(viewport, SHARE_BETWEEN_PANELS, extent, strict=True)
        )
        usual = nearest_zoom(USUAL_ZOOM * scale)
        fitting = zooms_between(usual, min(whole, CLOSEST_START * scale))
        at = Vector2(extent) / 2 if fitting else at
        self.usual_zoom = max(fitting, default=usual)
        self.camera = Camera(viewport, at.x, at.y, self.usual_zoom)
        self.clear = FRect((0, 0), viewport)
        """The pixels that the panels leave clear."""
        self.magnification = 1.0
        self._goal_zoom: int | None = None
        self._extent = Vector2(extent)
        self._goal: Vector2 | None = None
        self._held: set[int] = set()
        self.dragging = False
        self.reduced_motion = False
        """Whether it cuts where it would glide."""
        self.scale = scale
        self.jump_to(self._within_map(at, self.usual_zoom))

    @property
    def _middle(self) -> Vector2:
        return Vector2(self.camera.x, self.camera.y)

    @property
    def _span(self) -> Vector2:
        return Vector2(self.camera.viewport) / self.zoom

    @property
    def _far(self) -> bool:
        return self.camera.is_far(self.scale)

    @property
    def zoom(self) -> int:
        """Return the zoom that the camera has, or is on its way to."""
        return self._goal_zoom or self.camera.zoom

    @property
    def window_scale(self) -> float:
        return scale_for(self.camera.viewport)

    @property
    def gliding(self) -> bool:
        return self._goal is not None

    @property
    def clear_ground(self) -> FRect:
        """Return the metres that are clear of the panels, once the camera has come to rest."""
        corner = (self._middle if self._goal is None else self._goal) - self._span / 2
        return FRect(corner + Vector2(self.clear.topleft) / self.zoom, Vector2(self.clear.size) / self.zoom)

    def unmagnified(self, pixel: Point) -> Point:
        """Return the camera's own pixel that is shown at a pixel of the screen."""
        middle = Vector2(self.camera.viewport) / 2
        x, y = middle + (pixel - middle) / self.magnification
        return x, y

    def jump_to(self, point: Vector2) -> None:
        self.camera.zoom = self.zoom
        self._goal, self._goal_zoom, self.magnification = None, None, 1
        self.camera.x, self.camera.y = self._bounded(point)

    def finish(self) -> None:
        """End any glide at once."""
        if self._goal is not None:
            self.jump_to(self._goal)

    def glide_to(self, point: Vector2, zoom: int | None = None) -> None:
        if zoom and zoom != self.zoom:
            wider = min(zoom, self.camera.zoom)
            self.magnification *= self.camera.zoom / wider
            self._goal_zoom, self.camera.zoom = zoom, wider
        self._goal = self._bounded(point)

    def show(self, ground: FRect, zoom: int | None = None) -> None:
        """Glide so that some ground is in the middle of the clear area, or off it near the map's edge."""
        zoom = zoom or self.zoom
        half = Vector2(self.camera.viewport) / 2
        centred = ground.center + (half - self.clear.center) / zoom
        spare = Vector2(self.clear.size) / zoom - ground.size
        slack = Vector2(max(0, spare.x), max(0, spare.y)) / 2 * LEANING
        self.glide_to(_clamped(self._within_map(centred, zoom), centred - slack, centred + slack), zoom)

    def _within_map(self, point: Vector2, zoom: int) -> Vector2:
        """Return the nearest middle to a point from which as little as possible beyond the map is seen."""
        inset = _clamped(Vector2(self.camera.viewport) / 2 / zoom, Vector2(), self._extent / 2)
        return _clamped(point, inset, self._extent - inset)

    def keep_in_sight(self, point: Vector2) -> None:
        if not self.clear_ground.inflate(-0.9, -0.9).collidepoint(point):
            self.show(FRect(point, (0, 0)).inflate(SURROUNDINGS, SURROUNDINGS))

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
            share = 1 if self.reduced_motion else min(1, seconds / EASING_SECONDS)
            self.camera.x, self.camera.y = self._middle.lerp(self._goal, share)
            wanted = self.zoom / self.camera.zoom
            self.magnification += (wanted - self.magnification) * share
            if abs(self.magnification / wanted - 1) < NEAR_ENOUGH:
                self.camera.zoom, self._goal_zoom, self.magnification = self.zoom, None, 1
                if self._middle.distance_to(self._goal) * self.zoom < 1:
                    self.finish()

    def _zoom(self, steps: int, pointer: Point | None) -> None:
        """Zoom in or out, keeping the ground under the pointer where it is."""
        self.finish()
        camera = self.camera
        pivot = pointer or (camera.viewport[0] / 2, camera.viewport[1] / 2)
        before = Vector2(camera.to_map(pivot))
        if steps < 0 and all(
            span > 1.25 * extent for span, extent in zip(self._span, self._extent, strict=True)
        ):
            return
        closest = ZOOMS.index(nearest_zoom(CLOSEST_ZOOM * max(1, self.window_scale)))
        camera.zoom = ZOOMS[min(max(ZOOMS.index(camera.zoom) + steps, 0), closest)]
        middle = self._middle + before - camera.to_map(pivot)
        for axis in (0, 1):
            if steps < 0 and self._far and self._span[axis] >= self._extent[axis]:
                middle[axis] = self._extent[axis] / 2
        self.jump_to(middle)

    def _bounded(self, point: Vector2) -> Vector2:
        inset = self._span / 2 - self._span.elementwise() * OVERHANG
        centred = self._extent / 2 - self._span * (SLACK if self._far else 0)
        low = Vector2(min(inset.x, centred.x), min(inset.y, centred.y))
        return _clamped(point, low, self._extent - low)


def _clamped(point: Vector2, low: Vector2, high: Vector2) -> Vector2:
    return Vector2(min(max(point.x, low.x), high.x), min(max(point.y, low.y), high.y))
