"""The minimap shows the whole field, as one side knows it."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pygame
from pygame import Event, FRect, Surface, Vector2

from game.engine.view import View
from game.grid.maps import Map
from game.grid.tiles import TileKind
from game.render.terrain.flat_plan import plan_pixels
from game.render.terrain.image_maths import neighbours
from game.render.terrain.map_arrays import KINDS, read_tiles
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, MARGIN, PADDING, SECONDARY, WHITE
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred
from game.ui.board.token_shapes import token
from game.ui.hud.parts import SIDE_WIDTH, BareButton, keyed_label
from game.ui.toolkit.canvas import CENTRE, Canvas, Handler, Point
from game.ui.toolkit.layer import PanelLayer
from game.ui.toolkit.layout import Column, Padding, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import LABEL
from game.ui.toolkit.text import Text

HEADER_HEIGHT, BORDER, NARROWEST_PANEL = 36, 10, 150
TALLEST_PICTURE, SHORTEST_PICTURE = 316, 40
LARGE_MAP = 100
"""A map with more cells a side than this has its minimap shown from the start."""
FOG_TINT = (np.outer((0.15, 0.55, 0.3, 0), (0.56, 0.39, 0.29, 0)) + np.eye(4) * 0.14).astype(np.float32)
"""This matrix turns a pixel to the cold grey of the fog."""
TOKEN_RADIUS, SMALLEST_OBJECTIVE = 4.5, 12


class _MapArrays:
    def __init__(self, map: Map) -> None:
        self.kinds, self.heights = read_tiles(map)
        self.elevation = np.array(map.elevations(), np.float32)


class Minimap:
    def __init__(self, map: Map) -> None:
        self.shown = max(map.size) > LARGE_MAP
        self.box: FRect | None = None
        """Where its picture is on the screen, in pixels."""
        self.dragging = False
        self._extent = Vector2(map.size)
        self._arrays = _MapArrays(map)

    def lay_out(
        self,
        layer: PanelLayer,
        top: float,
        bottom: float,
        view: View,
        colours: Mapping[str, str],
        camera: Camera,
        on_hide: Handler,
    ) -> None:
        """Place the minimap against the left margin, as large as fits between two heights."""
        self.box, room = None, min(TALLEST_PICTURE, bottom - top - HEADER_HEIGHT - BORDER)
        if not self.shown or room < SHORTEST_PICTURE:
            return
        metre = min((SIDE_WIDTH - 2 * BORDER) / self._extent.x, room / self._extent.y)
        panel = layer.build(_minimap_panel, view, self._arrays, colours, metre, on_hide)
        layer.place_at(panel, (MARGIN, top))
        width, height = self._extent * metre
        picture = FRect(MARGIN + (panel.width - width) / 2, top + HEADER_HEIGHT, width, height)
        self.box = FRect([side * layer.scale for side in picture])
        corner, span = Vector2(camera.to_map((0, 0))), Vector2(camera.viewport) / camera.zoom
        on_screen = FRect(corner * metre + picture.topleft, span * metre).clip(picture)
        on_screen.size = round(on_screen.width), round(on_screen.height)
        layer.fill(on_screen, Drawing, _draw_camera_frame)

    def toggle(self) -> None:
        self.shown = not self.shown

    def covers(self, pixel: Point) -> bool:
        return self.box is not None and self.box.collidepoint(pixel)

    def drag(self, event: Event) -> bool:
        """Follow the mouse's button, and return whether an event is a click or a drag on the picture."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.dragging = self.covers(event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self.dragging &= bool(event.buttons[0]) and self.box is not None
        else:
            self.dragging &= event.type != pygame.MOUSEBUTTONUP
            return False
        return self.dragging

    def point_at(self, pixel: Point) -> Vector2:
        """Return the place on the map that a pixel stands for, in metres."""
        assert self.box is not None
        return (Vector2(pixel) - self.box.topleft) * self._extent.x / self.box.width


def _minimap_panel(
    view: View, arrays: _MapArrays, colours: Mapping[str, str], metre: float, on_hide: Handler
) -> Widget:
    """Return the panel, with a picture in which one metre has the length `metre`."""
    width, height = view.terrain.width * metre, view.terrain.height * metre
    hide = BareButton(keyed_label("Hide", pygame.K_n), on_hide, id="minimap")
    panel_width = max(NARROWEST_PANEL, width + 2 * BORDER)
    header = Padding(
        Row([Text("Map", LABEL, grow=1), hide]),
        (PADDING, 7, PADDING, 5),
        width=panel_width,
        height=HEADER_HEIGHT,
    )
    picture = Drawing(partial(_draw_map, view, arrays, colours, metre), width=width, height=height)
    return Panel(Column([header, picture], gap=0, align=CENTRE), (0, 0, 0, BORDER))


def _draw_map(
    view: View, arrays: _MapArrays, colours: Mapping[str, str], metre: float, canvas: Canvas, box: FRect
) -> None:
    scale = canvas.scale
    canvas.fill((box.x - 1, box.y - 1, box.width + 2, box.height + 2), DIVIDER_COLOUR)
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    canvas.picture(pygame.transform.smoothscale(_terrain_picture(view, arrays), size), box.x, box.y)

    def mark(sprite: Surface, at: Point) -> None:
        centred(canvas.surface, sprite, *(Vector2(at) * metre + box.topleft) * scale)

    for row in sorted(view.objectives, key=lambda row: row.open):
        if (area := row.objective.area) and view.side in (None, row.side) and not row.met:
            place = FRect([side * metre for side in area]).move(box.topleft)
            place.inflate_ip([max(0, SMALLEST_OBJECTIVE - side) for side in place.size])
            canvas.fill((place.x - 1, place.y - 1, place.width + 2, place.height + 2), INK, outline=4)
            canvas.fill((place.x, place.y, *place.size), HIGHLIGHT if row.open else SECONDARY, outline=2)
    for sighting in view.last_known:
        if sighting.able and sighting.unit not in view.units:
            hollow = token(scale, colours[sighting.identity.side], TOKEN_RADIUS, hollow=True)
            mark(hollow, sighting.footprint.centre)
    for unit in sorted(view.units.values(), key=lambda unit: unit.id == view.active):
        if unit.able:
            radius = TOKEN_RADIUS + min(unit.footprint.size - 1, 4) * 0.75
            sprite = token(scale, colours[unit.side], radius, active=unit.id == view.active)
            mark(sprite, unit.footprint.centre)


def _draw_camera_frame(canvas: Canvas, box: FRect) -> None:
    for colour, thickness in ((INK + "90", 3), (WHITE, 1.5)):
        canvas.fill((*box.topleft, *box.size), colour, outline=thickness)


def _terrain_picture(view: View, arrays: _MapArrays) -> Surface:
    kinds, heights = arrays.kinds.copy(), arrays.heights.copy()
    for x, y in view.terrain.rubble:
        kinds[y, x], heights[y, x] = KINDS.index(TileKind.RUBBLE), 0
    pixels = plan_pixels(view.terrain.map.theme, kinds, arrays.elevation + heights)
    if view.visible is not None:
        # Nobody stands in a wall, so it is seen when the ground beside it is.
        seen = view.visible | (np.any(neighbours(view.visible), 0) & ~view.terrain.standable)
        pixels = np.where(seen[..., None], pixels, (pixels @ FOG_TINT).astype(np.uint8))
    pixels[..., 3] = 255
    return pygame.image.frombytes(pixels.tobytes(), kinds.shape[::-1], "BGRA")
