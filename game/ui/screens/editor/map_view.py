"""The map view shows the ground as it is in play, and shows an edit at once, before that has been painted."""

import math

from pygame import FRect, Surface, Vector2

from game.editor.document import Document
from game.grid.cells import Cell
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.ui.board.board_renderer import cell_under
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOMS, CameraController
from game.ui.board.clouds_hazards_and_items import lighting
from game.ui.board.terrain import TerrainView
from game.ui.screens.editor.overlays import Wash, is_traced, traced_colours
from game.ui.screens.editor.unpainted_edits import open_doors, unpainted_wash
from game.ui.toolkit.canvas import Point

CLOSEST_START = 90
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
        self._tint: Wash | None = None
        self._open_doors = self.terrain.open_doors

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
        stale = map is not self._shown
        if self._ground is None or key != self._ground_key:
            self.close()
            self._ground, self._ground_key = TerrainView(map, darkness, lamps), key
            self._painted, stale = map, True
        if not drawing:
            self._ground.set_map(map)
            if self._painted is not map and self._ground.ready(self.camera):
                self._painted, stale = map, True
        if stale and drawing:
            self._ground.put_off_work()
        if stale:
            self._shown, self._open_doors, self._tint = map, open_doors(map), self._tint_of(map)

    def _tint_of(self, map: Map) -> Wash | None:
        """Tint what is yet to be painted, or on a picture all that is drawn, as its marks are too thin."""
        if is_traced(map):
            return Wash(self.terrain, traced_colours(map))
        return unpainted_wash(self.terrain, self._painted, map)

    def draw(self, screen: Surface, seconds: float) -> None:
        if self._ground:
            self._ground.draw(screen, self.camera, self._open_doors, seconds)
        if self._tint:
            self._tint.draw(screen, self.camera)
