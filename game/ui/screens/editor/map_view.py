"""The map view shows the ground as it is in play, and shows an edit at once, before that has been painted."""

import math

import numpy as np
from pygame import FRect, Surface, Vector2

from game.editor.document import Document
from game.editor.ground_edits import symbols_of
from game.grid.cells import Cell
from game.grid.map_cells import elevation_steps, ground_levels
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.render.terrain.flat_plan import plan_pixels
from game.render.terrain.map_arrays import is_kind, read_tiles
from game.ui.board.board_renderer import cell_under
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOMS, CameraController
from game.ui.board.clouds_hazards_and_items import lighting
from game.ui.board.terrain import TerrainView
from game.ui.screens.editor.overlays import Wash, is_traced, traced_colours
from game.ui.toolkit.canvas import Point
from rules.caches import instance_cache

CLOSEST_START = 90
UNPAINTED_OPACITY = 225
TOPMOST = 1000
"""Of two cells at one pixel, the one nearest to this level is meant, which is the one that is seen."""


class MapView:
    def __init__(self, map: Map) -> None:
        self.terrain = Terrain.of(map)
        """This has the map's size, but may be a few edits behind it."""
        self.controller = CameraController(map.size, (1, 1), 1, Vector2())
        self._framed = False
        self._ground: TerrainView | None = None
        self._ground_key: object = None
        self._painted = self._shown = map
        self._unpainted: Wash | None = None
        self._open_doors = self.terrain.open_doors
        self._traced_for = instance_cache(1)(self._traced)

    @property
    def camera(self) -> Camera:
        return self.controller.camera

    @property
    def is_painted(self) -> bool:
        return self._ground is not None and self._painted is self._shown and self._ground.ready(self.camera)

    def close(self) -> None:
        if self._ground:
            self._ground.close()
        self._ground = self._ground_key = None

    def cell_at(self, pixel: Point) -> Cell | None:
        return cell_under(self.terrain, self.camera, pixel, TOPMOST)

    def nearest_cell(self, pixel: Point) -> Cell:
        x, y = map(math.floor, self.camera.to_map(pixel))
        flat = min(max(x, 0), self.terrain.width - 1), min(max(y, 0), self.terrain.height - 1)
        return self.cell_at(pixel) or flat

    def frame(self, viewport: tuple[int, int], clear: FRect, scale: float) -> None:
        """Say which pixels the panels leave clear. The first time, show the whole map there."""
        self.camera.viewport, self.controller.clear, self.controller.scale = viewport, clear, scale
        if not self._framed:
            self._framed, size = True, (self.terrain.width, self.terrain.height)
            fitting = min(clear.width / size[0], clear.height / size[1], CLOSEST_START * scale)
            zoom = max((each for each in ZOOMS if each <= fitting), default=ZOOMS[0])
            self.controller.camera = Camera.fitting(viewport, size, clear, zoom, zoom)

    def show(self, document: Document, lit: bool, drawing: bool) -> None:
        """Keep up with a document. Unless it is `lit` as its scenario says, it is shown by day.

        While the player is `drawing`, nothing is painted, which leaves the cores to the frames.
        """
        map = document.map
        darkness, lamps = lighting(document.scenario) if document.scenario and lit else (0, ())
        if map is not self._shown and map.size != (self.terrain.width, self.terrain.height):
            self.terrain, self._framed = Terrain.of(map), False
            self.controller = CameraController(map.size, self.camera.viewport, 1, Vector2())
        lights = darkness and (darkness, lamps, [each for each in map.props if each.glow])
        key = self.terrain.width, self.terrain.height, map.name, map.theme, map.picture, map.painted, lights
        if self._ground is None or key != self._ground_key:
            self.close()
            self._ground, self._ground_key = TerrainView(map, darkness, lamps), key
            self._painted = map
        if map is not self._shown:
            self._note_edit(map)
        if not drawing:
            self._ground.set_map(map)
            if self._painted is not map and self._ground.ready(self.camera):
                self._painted, self._unpainted = map, None

    def _note_edit(self, map: Map) -> None:
        kinds, heights = read_tiles(map)
        rows, columns = np.nonzero(is_kind(kinds, TileKind.OPEN_DOOR))
        self._shown, self._open_doors = map, frozenset(zip(columns.tolist(), rows.tolist(), strict=True))
        changed = symbols_of(map) != symbols_of(self._painted)
        if map.elevation != self._painted.elevation:
            changed |= elevation_steps(map) != elevation_steps(self._painted)
        window = np.ix_(changed.any(axis=1), changed.any(axis=0))
        colours = np.zeros((*changed.shape, 4), np.uint8)
        if changed.any():
            tops = (ground_levels(map)[window] + heights[window]).astype(np.float32)
            colours[window] = plan_pixels(map.theme, kinds[window], tops)[..., [2, 1, 0, 3]]
        colours[changed, 3] = UNPAINTED_OPACITY
        self._unpainted = Wash(self.terrain, colours)

    def _traced(self, terrain: str, size: tuple[int, int]) -> Wash:
        """Tint all that has been drawn over the map's own picture, as its marks are too thin to trace by."""
        return Wash(self.terrain, traced_colours(self._shown))

    def draw(self, screen: Surface, seconds: float) -> None:
        if self._ground:
            self._ground.draw(screen, self.camera, self._open_doors, seconds)
        if is_traced(self._shown):
            self._traced_for(self._shown.terrain, self._shown.size).draw(screen, self.camera)
        elif self._unpainted:
            self._unpainted.draw(screen, self.camera)
