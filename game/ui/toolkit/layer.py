"""A layer holds the panels on a screen, repaints those that change, and finds what is pressed."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

import pygame
from pygame import FRect, Rect, Surface

from game.render.theme import MARGIN
from game.ui.toolkit.canvas import Canvas, Hotspot, Point
from game.ui.toolkit.hover import RING_MARGIN, focus_ring, highlight, tooltip_panel
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.layout import Size, Widget, render
from game.ui.toolkit.style import LARGE, SMALL
from game.ui.toolkit.unchanged import unchanged

P = ParamSpec("P")

DESIGN_SIZE = (1920, 1080)
TOP_LEFT, TOP, TOP_RIGHT = (0, 0), (0.5, 0), (1, 0)
BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT = (0, 1), (0.5, 1), (1, 1)
MIDDLE, MIDDLE_LEFT = (0.5, 0.5), (0, 0.5)
WHEEL_STEP = 60
SIDEWAYS_WEIGHT, OUT_OF_LINE_COST = 4, 200
"""These make the focus prefer a hotspot that is straight ahead to a nearer one off to the side."""


def scale_for(size: tuple[int, int]) -> float:
    return max(0.2, min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]))


class PanelLayer:
    def __init__(self, paintings_kept: int = 1) -> None:
        """Keep this many recent paintings of each panel, so that a return to one of them paints nothing."""
        self._paintings_kept = paintings_kept
        self.scale = 1.0
        self.width, self.height = map(float, DESIGN_SIZE)
        self.placed: list[tuple[Canvas, Point]] = []
        self.focus: tuple[str, Point] | None = None
        """The hotspot that the arrows have reached, and where it was."""
        self._painted: dict[object, list[tuple[object, Canvas]]] = {}
        self._uses: dict[object, int] = {}
        """How many panels each function has built in this frame."""
        self._last_placed: list[Canvas] = []
        self.repainted = 0
        """So many of the panels that were on screen have been painted again in this frame."""
        self._most_repaints = math.inf
        self._dragging: str | None = None
        self._needs = DESIGN_SIZE

    def begin(self, size: tuple[int, int], wanted: float = 1, needs: tuple[int, int] = DESIGN_SIZE) -> None:
        """Start a frame at the `wanted` UI scale, or at the largest that leaves the room that it `needs`."""
        scale = max(0.2, min(scale_for(size) * wanted, size[0] / needs[0], size[1] / needs[1]))
        self._last_placed = [canvas for canvas, _ in self.placed if scale == self.scale]
        self.scale = scale
        self.width, self.height = size[0] / self.scale, size[1] / self.scale
        self.placed, self._needs, self.repainted = [], needs, 0
        self._uses.clear()

    @property
    def area(self) -> FRect:
        """Return the screen within its margins."""
        return FRect(MARGIN, MARGIN, self.width - 2 * MARGIN, self.height - 2 * MARGIN)

    @property
    def needed_area(self) -> FRect:
        """Return `area`, enlarged if the window is too small for the least scale. It then shows a corner."""
        return self.area.union(FRect((0, 0), self._needs).inflate(-2 * MARGIN, -2 * MARGIN))

    def build(self, builder: Callable[P, Widget], *args: P.args, **kwargs: P.kwargs) -> Canvas:
        """Paint `builder(*args)`, or return its last painting if the arguments are unchanged."""
        return self._build(builder, None, args, kwargs)

    def fill(self, box: FRect, builder: Callable[P, Widget], *args: P.args, **kwargs: P.kwargs) -> None:
        """Build a panel as `build` does, at the size of a box, and place it there."""
        self.place_at(self._build(builder, box.size, args, kwargs), box.topleft)

    @contextmanager
    def repainting_at_most(self, panels: float) -> Iterator[None]:
        """Repaint only so many of the panels that are on screen. The rest stay as they are for this frame."""
        self._most_repaints = panels
        try:
            yield
        finally:
            self._most_repaints = math.inf

    def forget_paintings(self) -> None:
        self._painted.clear()

    def _build(
        self,
        builder: Callable[..., Widget],
        size: Size | None,
        args: tuple[object, ...],
        kwargs: dict[str, object],
    ) -> Canvas:
        self._uses[builder] = use = self._uses.get(builder, 0) + 1
        shown = (self.scale, key_labels.current, size, kwargs, *args)
        recent = self._painted.setdefault((builder, use), [])
        for age, (was_shown, canvas) in enumerate(recent):
            if unchanged(was_shown, shown):
                recent.insert(0, recent.pop(age))
                return canvas
        if recent and recent[0][1] in self._last_placed:
            if self.repainted >= self._most_repaints:
                return recent[0][1]
            self.repainted += 1
        canvas = render(self.scale, builder(*args, **kwargs), size)
        recent[:] = [(shown, canvas), *recent[: self._paintings_kept - 1]]
        return canvas

    def place(self, canvas: Canvas, anchor: Point, dx: float = 0, dy: float = 0) -> None:
        """Place a panel against the margins, at a corner, an edge's middle or the centre."""
        x = MARGIN + (self.width - 2 * MARGIN - canvas.width) * anchor[0] + dx
        y = MARGIN + (self.height - 2 * MARGIN - canvas.height) * anchor[1] + dy
        self.place_at(canvas, (x, y))

    def place_at(self, canvas: Canvas, corner: Point) -> None:
        self.placed.append((canvas, corner))

    def hotspots(self) -> list[tuple[Hotspot, FRect]]:
        """Return each hotspot with its place on the screen, the topmost first."""
        return [(spot, spot.box.move(at)) for canvas, at in reversed(self.placed) for spot in canvas.hotspots]

    def at(self, pixel: Point) -> tuple[Hotspot, FRect] | None:
        x, y = pixel[0] / self.scale, pixel[1] / self.scale
        for canvas, (left, top) in reversed(self.placed):
            for spot in canvas.hotspots:
                if spot.box.collidepoint(x - left, y - top):
                    return spot, spot.box.move(left, top)
        return None

    def hovered(self, pointer: Point | None) -> tuple[Hotspot, FRect] | None:
        """Return what has the focus, or else what is under the pointer."""
        if self.focus is None:
            return self.at(pointer) if pointer else None
        id, point = self.focus
        return min(
            self._stops(), key=lambda stop: (stop[0].id != id, math.dist(stop[1].center, point)), default=None
        )

    def _stops(self) -> list[tuple[Hotspot, FRect]]:
        return [(spot, box) for spot, box in self.hotspots() if box.width and (spot.pressable or spot.tip)]

    def focus_on(self, *ids: str) -> None:
        """Focus the first of these that is on screen, or else what Enter presses, or the first button."""
        stops = sorted(
            self._stops(), key=lambda stop: (not stop[0].pressable, pygame.K_RETURN not in stop[0].keys)
        )
        for spot, box in [stop for id in ids for stop in stops if stop[0].id == id][:1] or stops[:1]:
            self.focus = spot.id, box.center

    def step(self, way: tuple[int, int]) -> None:
        """Move the focus to the nearest hotspot that lies that way."""
        if self.focus is None:
            self.focus_on()
            # The lit button was as good as focused already.
            if (first := self.hovered(None)) is None or pygame.K_RETURN not in first[0].keys:
                return
        if (here := self.hovered(None)) is None:
            return
        ahead = [
            (cost, spot.id, box.center)
            for spot, box in self._stops()
            if (cost := _step_cost(here[1], box, way))
        ]
        self.focus = min(ahead)[1:] if ahead else (here[0].id, here[1].center)

    def solids(self) -> list[Rect]:
        """Return the pixels that the panels hide."""
        boxes = (box.move(at) for canvas, at in self.placed for box in canvas.solid)
        scale = self.scale
        return [Rect(x * scale, y * scale, width * scale, height * scale) for x, y, width, height in boxes]

    def banners(self) -> list[Rect]:
        """Return the pixels of the panels that the pointer passes through."""
        boxes = (FRect(at, (canvas.width, canvas.height)) for canvas, at in self.placed if not canvas.solid)
        return [Rect([side * self.scale for side in box]) for box in boxes]

    def covers(self, pixel: Point) -> bool:
        x, y = pixel[0] / self.scale, pixel[1] / self.scale
        return any(
            box.collidepoint(x - at[0], y - at[1]) for canvas, at in self.placed for box in canvas.solid
        )

    def pressed_hotspot(self, event: pygame.Event) -> Hotspot | None:
        """Return what a click or a key has pressed. Using the mouse clears the focus."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.focus = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            found = self.at(event.pos)
            return found[0] if found and found[0].pressable else None
        if event.type == pygame.KEYDOWN:
            key = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
            if key == pygame.K_RETURN and (found := self.hovered(None)):
                return found[0] if found[0].pressable else None
            return next((spot for spot, _ in self.hotspots() if key in spot.keys), None)
        return None

    def drag_or_scroll(self, event: pygame.Event, pointer: Point | None) -> bool:
        """Pass an event to the slider, text field or scrolling area it is for, and return whether any is."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = None
            return self._drag(event.pos)
        if event.type == pygame.MOUSEWHEEL and pointer:
            return self._scroll(pointer, -event.y * WHEEL_STEP)
        if event.type == pygame.MOUSEMOTION:
            left, _, right = event.buttons
            if left and self._dragging is not None:
                return self._drag(event.pos)
            # A finger's drag arrives as a drag with the right button.
            return bool(right) and self._scroll(event.pos, -event.rel[1] / self.scale)
        return False

    def _drag(self, pixel: Point) -> bool:
        starting = self._dragging is None
        for canvas, at in reversed(self.placed):
            x, y = pixel[0] / self.scale - at[0], pixel[1] / self.scale - at[1]
            for area in canvas.drag_areas:
                if area.box.collidepoint(x, y) if starting else area.id == self._dragging:
                    self._dragging, self.focus = area.id, None
                    area.on_drag((x - area.box.x, y - area.box.y), starting)
                    return True
        return False

    def _scroll(self, pixel: Point, distance: float) -> bool:
        for canvas, at in reversed(self.placed):
            for area in canvas.scroll_areas:
                if area.box.move(at).collidepoint(pixel[0] / self.scale, pixel[1] / self.scale):
                    area.scroll_by(distance)
                    return True
        return False

    def caret(self) -> Rect | None:
        """Return the pixels of a text field's cursor, if there is one."""
        carets = (canvas.caret.move(at) for canvas, at in self.placed if canvas.caret)
        return next((Rect([side * self.scale for side in box]) for box in carets), None)

    def draw(self, screen: Surface, pointer: Point | None) -> None:
        extras: list[tuple[Canvas, Point]] = []
        if found := self.hovered(pointer):
            spot, box = found
            if self.focus:
                extras.append((self.build(focus_ring, *box.size), (box.x - RING_MARGIN, box.y - RING_MARGIN)))
            elif spot.pressable:
                extras.append((self.build(highlight, *box.size), box.topleft))
            if spot.tip:
                tooltip = self.build(tooltip_panel, spot.tip)
                extras.append((tooltip, self._tooltip_corner(tooltip, box)))
        for canvas, (x, y) in [*self.placed, *extras]:
            screen.blit(canvas.surface, (round(x * self.scale), round(y * self.scale)))

    def _tooltip_corner(self, tooltip: Canvas, box: FRect) -> Point:
        """Return a place for a tooltip above or below a box, or beside the panels at the right-hand edge."""
        right, bottom = self.area.bottomright
        x = min(max(MARGIN, box.centerx - tooltip.width / 2), right - tooltip.width)
        y = box.top - tooltip.height - SMALL if box.centery > self.height / 2 else box.bottom + SMALL
        if box.left > right - tooltip.width:
            x, y = right - 2 * tooltip.width - SMALL, box.top - LARGE
        return x, max(0, min(y, bottom - tooltip.height))


def _step_cost(here: FRect, there: FRect, way: tuple[int, int]) -> float | None:
    """Return how far the focus would have to go from one box to another, or None if it isn't that way."""
    along, across = (0, 1) if way[0] else (1, 0)
    onward = (there.center[along] - here.center[along]) * sum(way)
    if onward < (here.size[along] + there.size[along]) / 4:
        return None
    offset = abs(there.center[across] - here.center[across])
    aside = max(0, offset - (here.size[across] + there.size[across]) / 2 + 1)
    detour = SIDEWAYS_WEIGHT * aside + OUT_OF_LINE_COST if aside else 0
    return max(1, onward - there.size[along] / 2) + detour + offset / 100
