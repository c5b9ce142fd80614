"""The terrain on screen."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from pygame import Rect, Surface

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.render.projection import MARGIN
from game.render.surfaces import opaque_surface
from game.render.terrain.flat_plan import site_plan
from game.render.terrain.image_maths import Mask, Pixels
from game.render.terrain.map_arrays import MapArrays, bounding, common
from game.render.terrain.painter import CHUNK, paint, squares
from game.render.terrain.palette import INK
from game.ui.board.camera import Camera
from game.ui.board.terrain.chunk_cache import ChunkCache
from game.ui.board.terrain.chunk_renderer import REDUCED, WORKERS, ChunkRenderer, scaled
from game.ui.board.terrain.fog import Fog
from game.ui.board.terrain.moving_parts import Fixtures
from game.ui.board.terrain.night import Lamps, Night
from game.ui.board.terrain.screen_chunks import ScreenChunk
from rules.caches import bounded_cache

LOOKAHEAD = 128
"""Pixels beyond the screen within which panes are readied before they are needed."""
LARGEST_PANE = 512
"""Pixels. Close up, a chunk is shown in quarters, so that little is held or graded off screen."""
FAR_PANE = 4 * CHUNK
"""Metres. Far out, chunks are shown sixteen together, so that a frame has few to see to."""
PACKED_INK = int(INK[1:], 16)
REFRESHED = 3
"""The most panes that one frame replaces with better ones."""


class TerrainView:
    """A map's terrain, baked in the background from the moment this is made."""

    def __init__(self, map: Map, darkness: float = 0, lamps: Lamps = ()) -> None:
        """`darkness` is 0 by day, a half at dusk and 1 at night. Lamps don't show by day."""
        self._night = Night(map, darkness, lamps)
        self._chunk_renderer = ChunkRenderer(map, self._night)
        self._extent = Area(0, 0, *map.size).grown(MARGIN)
        self._fog = Fog()
        self._plan: Pixels | None = None
        self._nearby: tuple[Area, ...] = ()
        self._panes: dict[Area, ScreenChunk] = {}
        self._stale: set[Area] = set()
        self._settled = False
        self._fixtures: Fixtures | None = None

    def prepare(self, camera: Camera) -> None:
        """Bakes what this camera sees before anything else."""
        seen, self._nearby = (self._under(camera, beyond) for beyond in (0, LOOKAHEAD))
        self._chunk_renderer.order(
            _parts(seen, self._extent), _parts(self._nearby, self._extent), camera.zoom
        )

    def ready(self, camera: Camera) -> bool:
        """Whether all that this camera sees is baked, at its zoom. Asking also prepares it."""
        self.prepare(camera)
        return self._chunk_renderer.filled()

    def wait(self, camera: Camera) -> None:
        """Blocks until ready, or closed."""
        self.prepare(camera)
        self._chunk_renderer.wait()
        self._settled = True

    def set_fog(self, visible: Mask | None, ease: bool = True) -> None:
        """Sets the cells, by [y, x], whose standing occupant would be seen. None lifts the fog.

        Obstacles beside seen cells are lit too. Easing starts at the next `draw`.
        """
        self._fog.set(visible, ease)

    def set_rubble(self, cells: frozenset[Cell]) -> None:
        """Sets all the cells that have been blown to rubble. The old picture shows until the new is baked."""
        self._chunk_renderer.set_rubble(cells)

    def draw(self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], seconds: float) -> None:
        """Fills the screen, without waiting for anything. `seconds` is the clock of the fires and the fog."""
        self.prepare(camera)
        site = self._chunk_renderer.site
        if site is None:
            screen.fill(INK)
            return
        light = self._fog.light(site, seconds)
        self._drop_outdated(camera.zoom)
        (left, top), zoom = camera.origin, camera.zoom
        seen = self._under(camera, 0)
        x, y, width, height = bounding(list(seen)) if seen else (0, 0, 0, 0)
        _fill_around(screen, Rect(left + x * zoom, top + y * zoom, width * zoom, height * zoom))
        for square in seen:
            pane = self._panes.get(square) or self._new_pane(site, square, zoom)
            screen.blit(pane.lit_by(site, light), (left + square.x * zoom, top + square.y * zoom))
        # One that is just off screen is readied, so that a pan never needs a whole row at once.
        if ahead := next((square for square in self._nearby if square not in self._panes), None):
            self._new_pane(site, ahead, zoom).lit_by(site, light)
        if not self._fixtures or self._fixtures.site is not site:
            self._fixtures = Fixtures(site, self._night)
        self._fixtures.draw(screen, camera, open_doors, light, seconds)

    def close(self) -> None:
        """Stops the background work."""
        self._chunk_renderer.close()

    def _under(self, camera: Camera, beyond: int) -> tuple[Area, ...]:
        """The squares of the panes that a camera sees, or nearly."""
        width, height = camera.viewport
        left, top = camera.to_map((-beyond, -beyond))
        right, bottom = camera.to_map((width + beyond, height + beyond))
        x, y, across, down = self._extent
        sides = max(left, x), max(top, y), min(right, x + across), min(bottom, y + down)
        return tuple(squares(_pane_side(camera.zoom), *sides))

    def _drop_outdated(self, zoom: int) -> None:
        side = _pane_side(zoom)
        self._panes = {
            square: pane for square in self._nearby if (pane := self._panes.get(square)) and pane.zoom == zoom
        }
        self._stale.update(
            Area(x - x % side, y - y % side, side, side) for x, y, _, _ in self._chunk_renderer.news()
        )
        self._stale.intersection_update(self._panes)
        # Someone who has waited is owed the finished picture.
        for square in sorted(self._stale)[: None if self._settled else REFRESHED]:
            self._stale.remove(square)
            del self._panes[square]
        self._settled = False

    def _new_pane(self, site: MapArrays, square: Area, zoom: int) -> ScreenChunk:
        parts = _parts((square,), self._extent)
        if parts == [square]:
            warm = self._best(site, square, zoom)
        else:
            packed = np.full((square.height * zoom, square.width * zoom), PACKED_INK, np.uint32)
            for part in parts:
                left, top, side = (part.x - square.x) * zoom, (part.y - square.y) * zoom, part.width * zoom
                pixels = self._best(site, part, zoom)
                packed[top : top + side, left : left + side] = pixels.view(np.uint32)[..., 0]
            warm = packed[..., None].view(np.uint8)
        self._panes[square] = ScreenChunk(square, warm, self._night.darkness)
        return self._panes[square]

    def _best(self, site: MapArrays, part: Area, zoom: int) -> Pixels:
        """Roughly scaled, or only a plan, until the bakery has made it."""
        pixels = self._chunk_renderer.best(part)
        if pixels is None:
            if self._plan is None:
                self._plan = self._night.under_sky(site_plan(site))
            pixels = site.cut(self._plan, part)
        return scaled(pixels, part.width * zoom, smooth=False)


def picture(
    map: Map, zoom: int, darkness: float = 0, lamps: Lamps = (), now: Terrain | None = None
) -> Surface:
    """The whole map at `zoom` pixels a metre, without fog or margin. It blocks, and needs no display."""
    site = MapArrays(map)
    store, night = ChunkCache(site), Night(map, darkness, lamps)
    surface = opaque_surface((site.width * zoom, site.height * zoom))
    light = Fog().light(site, 0)
    ruins = site.ruined(now.rubble) if now and now.rubble else None
    open_doors = now.open_doors if now else frozenset(site.cells(site.mask(TileKind.OPEN_DOOR)))

    def render(chunk: Area) -> Surface:
        pixels = scaled(night.over(paint(ruins, chunk) if ruins else store.fetch(chunk), chunk), CHUNK * zoom)
        return ScreenChunk(chunk, pixels, night.darkness).lit_by(site, light)

    chunks = squares(CHUNK, 0, 0, site.width, site.height)
    with ThreadPoolExecutor(WORKERS) as pool:
        for chunk, rendered in zip(chunks, pool.map(render, chunks), strict=True):
            surface.blit(rendered, (chunk.x * zoom, chunk.y * zoom))
    camera = Camera(surface.size, site.width / 2, site.height / 2, zoom)
    Fixtures(ruins or site, night).draw(surface, camera, open_doors, light, 0)
    return surface


def _pane_side(zoom: int) -> int:
    return FAR_PANE if zoom <= REDUCED else CHUNK if CHUNK * zoom <= LARGEST_PANE else CHUNK // 2


@bounded_cache(64)
def _parts(panes: tuple[Area, ...], extent: Area) -> list[Area]:
    """The squares that the bakery makes for some panes, the middle ones first."""
    if not panes:
        return []
    whole = common(bounding(list(panes)), extent)
    x, y, width, height = whole
    parts = squares(min(panes[0].width, CHUNK), x, y, x + width, y + height)
    return sorted(parts, key=lambda part: math.dist(part.middle, whole.middle))


def _fill_around(screen: Surface, hole: Rect) -> None:
    width, height = screen.size
    hole = hole.clip(screen.get_rect())
    screen.fill(INK, (0, 0, width, hole.top))
    screen.fill(INK, (0, hole.bottom, width, height))
    screen.fill(INK, (0, hole.top, hole.left, hole.height))
    screen.fill(INK, (hole.right, hole.top, width, hole.height))
