"""The whole field in small, as one side knows it."""

from collections.abc import Mapping

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from game.engine.view import View
from game.grid.maps import Map
from game.grid.tiles import TileKind
from game.render.terrain.flat_plan import plan
from game.render.terrain.image_maths import neighbours
from game.render.terrain.map_arrays import KINDS, read_tiles
from game.render.theme import CHOICE, INK, MARGIN, PADDING, RULE, SECONDARY, WHITE
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, token
from game.ui.toolkit.canvas import RIGHT, Canvas, Point
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layer import TOP_LEFT, PanelLayer

WIDTH, HEAD, BORDER = 336, 36, 10
TALLEST, SHORTEST = 316, 40
"""Of the picture."""
NARROWEST = 150
LARGE_MAP = 100
"""Cells a side, beyond which it is shown without being asked for."""
UNSEEN = (np.outer((0.15, 0.55, 0.3, 0), (0.56, 0.39, 0.29, 0)) + np.eye(4) * 0.14).astype(np.float32)
"""Turns a pixel to the cold grey of the fog."""
MARK = 4.5


class _Cells:
    def __init__(self, map: Map) -> None:
        self.kinds, self.heights = read_tiles(map)
        self.elevation = np.array(map.elevations(), np.float32)


class Minimap:
    def __init__(self, map: Map) -> None:
        self.shown = max(map.size) > LARGE_MAP
        self.box: FRect | None = None
        """Where its picture is on the screen, in pixels."""
        self._extent = Vector2(map.size)
        self._cells = _Cells(map)

    def lay_out(
        self,
        layer: PanelLayer,
        top: float,
        bottom: float,
        view: View,
        colours: Mapping[str, str],
        camera: Camera,
    ) -> None:
        """Against the left margin, as large as fits between two heights."""
        self.box, room = None, min(TALLEST, bottom - top - HEAD - BORDER)
        if not self.shown or room < SHORTEST:
            return
        metre = min((WIDTH - 2 * BORDER) / self._extent.x, room / self._extent.y)
        panel = layer.paint(_paint, view, self._cells, colours, metre)
        picture = _picture_box(view, metre).move(MARGIN, top)
        self.box = FRect([side * layer.scale for side in picture])
        layer.place(panel, TOP_LEFT, dy=top - MARGIN)
        corner, span = Vector2(camera.to_map((0, 0))), Vector2(camera.viewport) / camera.zoom
        frame = FRect(corner * metre, span * metre).clip((0, 0), picture.size)
        outline = layer.paint(_paint_frame, round(frame.width), round(frame.height))
        layer.place(outline, TOP_LEFT, *(Vector2(picture.topleft) + frame.topleft - (MARGIN, MARGIN)))

    def point_at(self, pixel: Point) -> Vector2:
        """The place on the map that a pixel stands for, in metres."""
        assert self.box is not None
        return (Vector2(pixel) - self.box.topleft) * self._extent.x / self.box.width


def _picture_box(view: View, metre: float) -> FRect:
    width, height = view.terrain.width * metre, view.terrain.height * metre
    return FRect(max(BORDER, (NARROWEST - width) / 2), HEAD, width, height)


def _paint(scale: float, view: View, cells: _Cells, colours: Mapping[str, str], metre: float) -> Canvas:
    box = _picture_box(view, metre)
    canvas = Canvas(scale, box.width + 2 * box.x, box.bottom + BORDER)
    canvas.plate()
    canvas.label("Map", PADDING, 25)
    canvas.label("Hide", canvas.width - 48, 25, align=RIGHT)
    canvas.keycap(key_name(pygame.K_n), canvas.width - PADDING, 9, align=RIGHT)
    canvas.hotspot("minimap", (canvas.width - 92, 5, 82, 28))
    canvas.fill((box.x - 1, box.y - 1, box.width + 2, box.height + 2), RULE)
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    canvas.picture(pygame.transform.smoothscale(_terrain(view, cells), size), box.x, box.y)

    def mark(sprite: Surface, at: Point) -> None:
        centred(canvas.surface, sprite, *(Vector2(at) * metre + box.topleft) * scale)

    for row in sorted(view.objectives, key=lambda row: row.open):
        if (area := row.objective.area) and view.side in (None, row.side) and not row.met:
            place = FRect([side * metre for side in area]).move(box.topleft)
            place.inflate_ip(max(0, 12 - place.width), max(0, 12 - place.height))
            canvas.fill((place.x - 1, place.y - 1, place.width + 2, place.height + 2), INK, outline=4)
            canvas.fill((place.x, place.y, *place.size), CHOICE if row.open else SECONDARY, outline=2)
    for sighting in view.last_known:
        if sighting.able and sighting.unit not in view.units:
            mark(token(scale, colours[sighting.identity.side], MARK, hollow=True), sighting.footprint.centre)
    for unit in sorted(view.units.values(), key=lambda unit: unit.id == view.active):
        if unit.able:
            radius = MARK + min(unit.footprint.size - 1, 4) * 0.75
            mark(
                token(scale, colours[unit.side], radius, active=unit.id == view.active), unit.footprint.centre
            )
    return canvas


def _paint_frame(scale: float, width: int, height: int) -> Canvas:
    canvas = Canvas(scale, width, height)
    canvas.fill((0, 0, width, height), INK + "90", outline=3)
    canvas.fill((0, 0, width, height), WHITE, outline=1.5)
    return canvas


def _terrain(view: View, cells: _Cells) -> Surface:
    kinds, heights = cells.kinds.copy(), cells.heights.copy()
    for x, y in view.terrain.rubble:
        kinds[y, x], heights[y, x] = KINDS.index(TileKind.RUBBLE), 0
    pixels = plan(view.terrain.map.theme, kinds, cells.elevation + heights)
    if view.visible is not None:
        # Nobody stands in a wall, so it is seen when the ground beside it is.
        seen = view.visible | (np.any(neighbours(view.visible), 0) & ~view.terrain.standable)
        pixels = np.where(seen[..., None], pixels, (pixels @ UNSEEN).astype(np.uint8))
    pixels[..., 3] = 255
    return pygame.image.frombytes(pixels.tobytes(), kinds.shape[::-1], "BGRA")
