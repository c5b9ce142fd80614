"""This screen lines the grid of metres up with a picture, from a length that is dragged over it."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from PIL import Image
from pygame import Event, FRect, Rect, Surface, Vector2

from game.content.importers.picture import Alignment, aligned_map
from game.files.reading import BadInput
from game.grid.maps import MAX_SIDE, Map
from game.render.own_pictures import as_surface
from game.render.theme import HIGHLIGHT, INK, TEXT
from game.ui import routes
from game.ui.screens.editor.number_entry import ask_for_number, number_stepper
from game.ui.screens.editor.overlays import draw_grid
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Spacer, Widget, split_columns
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LARGE, MUTED, NAME, TITLE, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Heading, Paragraph, Text
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

PANEL_WIDTH = 440
USUAL_METRES = 40
"""Until a length is dragged, the picture's longer side is taken to be this long."""
SQUARE = 1.5
UNITS = (
    Option(SQUARE, "Squares"),
    Option(1.0, "Metres"),
    Option(0.3048, "Feet"),
)
SHORTEST_DRAG, ZOOM_STEP, MOST_ZOOM = 8, 1.25, 12
HOW = "Drag along something whose length you know, such as a row of the picture's own squares."
SQUARES = (
    "A square counts as five feet, or a metre and a half. The lines should lie on the picture's own. "
    "The game then measures in cells of one metre. If a square is one metre, choose Metres."
)
PANNING = "The wheel zooms, and dragging with the right button pans."


class AlignmentScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self, window: Window, path: Path, image: Image.Image, on_done: Callable[[Map], None]
    ) -> None:
        super().__init__(window)
        self._path, self._image, self._on_done = path, image, on_done
        self._surface = as_surface(image)
        self._line: tuple[Point, Point] | None = None
        """These are its two ends, in the picture's pixels."""
        self._pressed_at: Point | None = None
        self._length, self._unit = 5.0, UNITS[0].value
        self._frame, self._zoom, self._pan = FRect(0, 0, 1, 1), 1.0, Vector2()
        self._scaled: tuple[object, Surface] | None = None

    @property
    def alignment(self) -> Alignment:
        if self._line is None:
            return Alignment(max(self._image.size) / USUAL_METRES)
        dragged = Alignment(math.dist(*self._line) / (self._length * self._unit), self._line[0])
        if self._unit != SQUARE:
            return dragged
        # Metres start with the picture's first square, so that a picture of whole squares gains no border.
        squares = dragged._replace(pixels_a_metre=dragged.pixels_a_metre * SQUARE)
        return dragged._replace(corner=squares.extent(self._image.size)[0])

    @property
    def _shown(self) -> FRect:
        """Return where the whole picture is on the screen."""
        return FRect((0, 0), self._image.size).fit(self._frame).scale_by(self._zoom).move(self._pan)

    @property
    def _magnification(self) -> float:
        return max(self._shown.width, 1) / self._image.width

    def _in_picture(self, pixel: Point) -> Point:
        x, y = (Vector2(pixel) - self._shown.topleft) / self._magnification
        return x, y

    def on_screen(self, point: Point) -> Vector2:
        return Vector2(point) * self._magnification + self._shown.topleft

    def handle(self, event: Event) -> None:
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and not self.layer.covers(event.pos)
        ):
            self._pressed_at = event.pos
        elif event.type == pygame.MOUSEBUTTONUP:
            self._pressed_at = None
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            if math.dist(self._pressed_at, event.pos) >= SHORTEST_DRAG:
                self._line = self._in_picture(self._pressed_at), self._in_picture(event.pos)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            self._pan += event.rel
        elif event.type == pygame.MOUSEWHEEL and self.pointer and not self._pressed_at:
            pivot = self._in_picture(self.pointer)
            self._zoom = min(max(self._zoom * ZOOM_STEP**event.y, 1), MOST_ZOOM)
            self._pan = self._pan + self.pointer - self.on_screen(pivot) if self._zoom > 1 else Vector2()
        else:
            super().handle(event)

    def _set_length(self, length: float | None) -> None:
        self._length = min(max(length or self._length, 0.1), 10_000)

    def _set_unit(self, metres: float) -> None:
        self._unit = metres

    def _finish(self) -> None:
        try:
            self._on_done(aligned_map(self._path, self._image, self.alignment))
        except BadInput as error:
            self.window.show_error(error)

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)
        self.begin(screen)
        side, rest = split_columns(self.layer.needed_area, PANEL_WIDTH, None, gap=WIDE)
        self._frame = FRect([each * self.layer.scale for each in rest])
        self._draw_picture(screen)
        size = self.alignment.extent(self._image.size)[1]
        if max(size) <= MAX_SIDE:
            step = self.alignment.pixels_a_metre * (SQUARE if self._unit == SQUARE else 1)
            corner, squares = self.alignment._replace(pixels_a_metre=step).extent(self._image.size)
            draw_grid(screen, self.on_screen(corner), step * self._magnification, squares)
        for colour, width in ((INK, 9), (HIGHLIGHT, 4)) if self._line else ():
            ends = [self.on_screen(each) for each in self._line or ()]
            pygame.draw.line(screen, colour, ends[0], ends[1], max(1, round(width * self.layer.scale)))
            for end in ends:
                pygame.draw.circle(screen, colour, end, (width + 3) * self.layer.scale)
        self.layer.fill(side, self._panel, self._line is not None, self._length, self._unit, size)
        self.layer.draw(screen, self.pointer)

    def _draw_picture(self, screen: Surface) -> None:
        seen = FRect(self._in_picture((0, 0)), Vector2(screen.size) / self._magnification)
        part = Rect(seen.inflate(2, 2)).clip(self._surface.get_rect())
        if self._scaled is None or self._scaled[0] != (part, self._magnification):
            scaled = (
                pygame.transform.smoothscale(
                    self._surface.subsurface(part), Vector2(part.size) * self._magnification
                )
                if part
                else Surface((0, 0), pygame.SRCALPHA)
            )
            self._scaled = (part, self._magnification), scaled
        screen.blit(self._scaled[1], self.on_screen(part.topleft))

    def _panel(self, dragged: bool, length: float, unit: float, size: tuple[int, int]) -> Widget:
        fits = max(size) <= MAX_SIDE
        type_it = partial(ask_for_number, self.window, "Length", length, self._set_length)
        parts = [
            Text("Line up the grid", TITLE),
            Heading("1. Drag over a known length"),
            Paragraph(f"{HOW} {PANNING}", colour=TEXT),
            Heading("2. Say how long that is"),
            number_stepper(
                f"{length:g}", lambda way: self._set_length(max(1, round(length) + way)), type_it, "length"
            ),
            Choices(UNITS, unit, self._set_unit, "unit"),
            Paragraph(SQUARES, MUTED) if unit == SQUARE else None,
            Heading("The map"),
            Text("{} × {} metres".format(*size), NAME, None if fits else WARNING_TEXT),
            None if fits else Paragraph(f"That is more than the limit of {MAX_SIDE}.", colour=WARNING_TEXT),
            None if dragged else Paragraph("This is a guess, until you drag a length.", MUTED),
            Spacer(),
            Button(
                "Use this grid", self._finish, id="done", key=pygame.K_RETURN, primary=True, dimmed=not fits
            ),
            Button("Cancel", partial(routes.editor_start, self.window), id="back", key=pygame.K_ESCAPE),
        ]
        return Panel(Column(parts, LARGE), WIDE, accent=HIGHLIGHT)
