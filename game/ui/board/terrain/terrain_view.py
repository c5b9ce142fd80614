"""This module draws a map's terrain on screen, or whole as one picture."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

import numpy as np
import pygame
from pygame import Rect, Surface

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.render.projection import SCENERY_MARGIN
from game.render.surfaces import opaque_surface
from game.render.terrain.flat_plan import plan_with_margin
from game.render.terrain.image_maths import Field, Mask, Pixels
from game.render.terrain.map_arrays import MapArrays, bounding_area, intersection
from game.render.terrain.painter import CHUNK_METRES, covering_squares, paint_area
from game.render.terrain.palette import INK
from game.ui.board.camera import Camera
from game.ui.board.terrain.chunk_cache import ChunkCache
from game.ui.board.terrain.chunk_renderer import REDUCED_ZOOM, WORKERS, ChunkRenderer, scaled
from game.ui.board.terrain.fog import Fog
from game.ui.board.terrain.moving_parts import MovingParts
from game.ui.board.terrain.night import Lamps, Night
from game.ui.board.terrain.screen_chunks import Overlay, ScreenChunk
from rules.caches import bounded_cache

LOOKAHEAD = 128
"""Screen chunks within this many pixels of the screen are readied before they are needed."""
KEPT_WITHIN = 512
"""They are kept until they are this many pixels off, as a player often pans back."""
MAX_SCREEN_CHUNK_PIXELS = 512
"""A chunk wider than this many pixels is shown in quarters, so that little is held or fogged off screen."""
FAR_SCREEN_CHUNK_METRES = 4 * CHUNK_METRES
"""Far out, sixteen chunks are shown as one square this many metres wide, so that a frame has few to draw."""
PACKED_INK = int(INK[1:], 16)
PIXELS_PER_FRAME = 200_000
"""A frame stops making and fogging screen chunks once it has done this many pixels. The rest wait."""
ROUGHNESS = 4
"""A square with no screen chunk of any zoom is shown at a zoom this many times smaller, enlarged."""


class TerrainView:
    """This shows a map's terrain, which is rendered in the background from the moment the view is made."""

    def __init__(
        self, map: Map, darkness: float = 0, lamps: Lamps = (), overlays: Sequence[Overlay] = ()
    ) -> None:
        """Start rendering. `darkness` is 0 by day, a half at dusk and 1 at night. Lamps don't show by day."""
        self._night = Night(map, darkness, lamps)
        self._overlays = overlays
        self._chunk_renderer = ChunkRenderer(map, self._night)
        self._extent = Area(0, 0, *map.size).grown(SCENERY_MARGIN)
        self._fog = Fog()
        self._plan: Pixels | None = None
        self._nearby: tuple[Area, ...] = ()
        self._kept: tuple[Area, ...] = ()
        self._screen_chunks: dict[Area, ScreenChunk] = {}
        self._stand_ins: dict[Area, ScreenChunk] = {}
        """Each is rough or of another zoom, and is shown until its square has a screen chunk."""
        self._stale: set[Area] = set()
        self._pixels_allowed: float = PIXELS_PER_FRAME
        """The next frame makes and fogs screen chunks until it has done so many pixels."""
        self._moving_parts: MovingParts | None = None

    def prepare(self, camera: Camera) -> None:
        """Render what this camera sees before anything else."""
        margins = 0, LOOKAHEAD, KEPT_WITHIN
        seen, self._nearby, self._kept = (self._squares_in_view(camera, beyond) for beyond in margins)
        self._chunk_renderer.request(
            _squares_to_render(seen, self._extent),
            _squares_to_render(self._nearby, self._extent),
            _squares_to_render(self._kept, self._extent),
            camera.zoom,
        )

    def ready(self, camera: Camera) -> bool:
        """Return whether all that this camera sees is rendered, at its zoom. Asking also prepares it."""
        self.prepare(camera)
        return self._chunk_renderer.is_complete()

    def wait(self, camera: Camera) -> None:
        """Block until the view is ready or closed."""
        self.prepare(camera)
        self._chunk_renderer.wait()
        # The next frame must show the finished picture.
        self._pixels_allowed = math.inf

    def put_off_work(self) -> None:
        """Leave the next frame's share of the screen chunks for a later one, as it is busy enough."""
        if self._pixels_allowed == PIXELS_PER_FRAME:
            self._pixels_allowed = 0

    def set_fog(self, visible: Mask | None, ease: bool = True) -> None:
        """Set the cells, by [y, x], whose standing occupant would be seen. None lifts the fog.

        Obstacles beside seen cells are lit too. Easing starts at the next `draw`.
        """
        self._fog.set(visible, ease)
        # Without easing it may be another player's fog, which must not show for even a frame.
        for screen_chunk in () if ease else self._screen_chunks.values():
            screen_chunk.may_lag = False

    def set_rubble(self, cells: frozenset[Cell]) -> None:
        """Set all the cells that have been blown to rubble. The old picture shows until the new is ready."""
        self._chunk_renderer.set_rubble(cells)

    def set_map(self, map: Map) -> None:
        """Show an edit of the map, which has the same size, name, theme and picture.

        Only what the edit touches is painted again, and the old picture shows until the new is ready.
        """
        self._chunk_renderer.set_map(map)

    def draw(self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], seconds: float) -> None:
        """Fill the screen, without waiting for anything. `seconds` is the clock of the fires and the fog."""
        self.prepare(camera)
        arrays = self._chunk_renderer.arrays
        if arrays is None:
            screen.fill(INK)
            return
        light = self._fog.light(arrays, seconds)
        self._drop_outdated(camera.zoom)
        (left, top), zoom = camera.origin, camera.zoom
        seen = self._squares_in_view(camera, 0)
        x, y, width, height = bounding_area(list(seen)) if seen else (0, 0, 0, 0)
        _fill_around(screen, Rect(left + x * zoom, top + y * zoom, width * zoom, height * zoom))
        self._update_screen_chunks(arrays, light, seen, zoom, seconds)
        stand_ins = {}
        for square in seen:
            place = Rect(left + square.x * zoom, top + square.y * zoom, *[square.width * zoom] * 2)
            if screen_chunk := self._screen_chunks.get(square):
                screen.blit(
                    screen_chunk.shown if screen_chunk.may_lag else screen_chunk.lit_by(arrays, light), place
                )
            elif place.colliderect(screen.get_clip()):
                stand_ins[square] = self._stand_in(arrays, square, zoom)
                screen.blit(
                    pygame.transform.scale(stand_ins[square].lit_by(arrays, light), place.size), place
                )
        self._stand_ins = stand_ins
        if not self._moving_parts or self._moving_parts.arrays is not arrays:
            self._moving_parts = MovingParts(arrays, self._night)
        self._moving_parts.draw(screen, camera, open_doors, light, seconds)

    def close(self) -> None:
        """Stop the background work."""
        self._chunk_renderer.close()

    def _squares_in_view(self, camera: Camera, beyond: int) -> tuple[Area, ...]:
        """Return the squares of the screen chunks within `beyond` pixels of what a camera sees."""
        width, height = camera.viewport
        left, top = camera.to_map((-beyond, -beyond))
        right, bottom = camera.to_map((width + beyond, height + beyond))
        x, y, across, down = self._extent
        sides = max(left, x), max(top, y), min(right, x + across), min(bottom, y + down)
        return tuple(covering_squares(_screen_chunk_side(camera.zoom), *sides))

    def _drop_outdated(self, zoom: int) -> None:
        side = _screen_chunk_side(zoom)
        self._stand_ins |= {square: each for square, each in self._screen_chunks.items() if each.zoom != zoom}
        self._screen_chunks = {
            square: screen_chunk
            for square in self._kept
            if (screen_chunk := self._screen_chunks.get(square)) and screen_chunk.zoom == zoom
        }
        self._stale.update(
            Area(x - x % side, y - y % side, side, side)
            for x, y, _, _ in self._chunk_renderer.take_finished()
        )
        self._stale.intersection_update(self._screen_chunks)

    def _update_screen_chunks(
        self, arrays: MapArrays, light: Field, seen: tuple[Area, ...], zoom: int, seconds: float
    ) -> None:
        """Do a frame's share of the work: the missing first, then the longest unlit, then those nearby."""
        chunks = self._screen_chunks
        pixels_left, self._pixels_allowed = self._pixels_allowed, PIXELS_PER_FRAME
        in_order = sorted(seen, key=lambda square: chunks[square].lit_at if square in chunks else -math.inf)
        # One that is just off screen is readied, so that a pan never needs a whole row at once.
        ahead = (each for each in self._nearby if each not in chunks or each in self._stale)
        for square in chain(in_order, islice(ahead, 1)):
            if pixels_left <= 0:
                return
            if square in self._stale or square not in chunks:
                self._stale.discard(square)
                clear = self._clear_pixels(arrays, square, zoom)
                chunks[square] = ScreenChunk(square, clear, self._night.darkness, self._overlays)
            if chunks[square].relight(arrays, light):
                chunks[square].lit_at = seconds
                pixels_left -= (square.width * zoom) ** 2

    def _stand_in(self, arrays: MapArrays, square: Area, zoom: int) -> ScreenChunk:
        return self._stand_ins.get(square) or ScreenChunk(
            square, self._clear_pixels(arrays, square, max(1, zoom // ROUGHNESS)), self._night.darkness, ()
        )

    def _clear_pixels(self, arrays: MapArrays, square: Area, zoom: int) -> Pixels:
        parts = _squares_to_render((square,), self._extent)
        if parts == [square]:
            return self._best_pixels(arrays, square, zoom)
        packed = np.full((square.height * zoom, square.width * zoom), PACKED_INK, np.uint32)
        for part in parts:
            left, top, side = (part.x - square.x) * zoom, (part.y - square.y) * zoom, part.width * zoom
            pixels = self._best_pixels(arrays, part, zoom)
            packed[top : top + side, left : left + side] = pixels.view(np.uint32)[..., 0]
        return packed[..., None].view(np.uint8)

    def _best_pixels(self, arrays: MapArrays, part: Area, zoom: int) -> Pixels:
        """Return a square's pixels, which are roughly scaled or only a plan until it is rendered."""
        pixels = self._chunk_renderer.best_pixels(part)
        if pixels is None:
            if self._plan is None:
                self._plan = self._night.apply_sky(plan_with_margin(arrays))
            pixels = arrays.cut(self._plan, part)
        return scaled(pixels, part.width * zoom, smooth=False)


def render_map(
    map: Map, zoom: int, darkness: float = 0, lamps: Lamps = (), now: Terrain | None = None
) -> Surface:
    """Render the whole map at `zoom` pixels a metre, without fog or margin.

    This blocks, and needs no display.
    """
    arrays = MapArrays(map)
    disk_cache, night = ChunkCache(arrays), Night(map, darkness, lamps)
    surface = opaque_surface((arrays.width * zoom, arrays.height * zoom))
    light = Fog().light(arrays, 0)
    ruins = arrays.with_rubble(now.rubble) if now and now.rubble else None
    open_doors = now.open_doors if now else frozenset(arrays.cells(arrays.mask(TileKind.OPEN_DOOR)))

    def render(chunk: Area) -> Surface:
        pixels = scaled(
            night.apply(paint_area(ruins, chunk) if ruins else disk_cache.fetch(chunk), chunk),
            CHUNK_METRES * zoom,
        )
        return ScreenChunk(chunk, pixels, night.darkness, ()).lit_by(arrays, light)

    chunks = covering_squares(CHUNK_METRES, 0, 0, arrays.width, arrays.height)
    with ThreadPoolExecutor(WORKERS) as pool:
        for chunk, rendered in zip(chunks, pool.map(render, chunks), strict=True):
            surface.blit(rendered, (chunk.x * zoom, chunk.y * zoom))
    camera = Camera(surface.size, arrays.width / 2, arrays.height / 2, zoom)
    MovingParts(ruins or arrays, night).draw(surface, camera, open_doors, light, 0)
    return surface


def _screen_chunk_side(zoom: int) -> int:
    return (
        FAR_SCREEN_CHUNK_METRES
        if zoom <= REDUCED_ZOOM
        else CHUNK_METRES
        if CHUNK_METRES * zoom <= MAX_SCREEN_CHUNK_PIXELS
        else CHUNK_METRES // 2
    )


@bounded_cache(64)
def _squares_to_render(screen_chunks: tuple[Area, ...], extent: Area) -> list[Area]:
    """Return the squares to render for some screen chunks, the middle ones first."""
    if not screen_chunks:
        return []
    whole = intersection(bounding_area(list(screen_chunks)), extent)
    x, y, width, height = whole
    parts = covering_squares(min(screen_chunks[0].width, CHUNK_METRES), x, y, x + width, y + height)
    return sorted(parts, key=lambda part: math.dist(part.middle, whole.middle))


def _fill_around(screen: Surface, hole: Rect) -> None:
    width, height = screen.size
    hole = hole.clip(screen.get_rect())
    screen.fill(INK, (0, 0, width, hole.top))
    screen.fill(INK, (0, hole.bottom, width, height))
    screen.fill(INK, (0, hole.top, hole.left, hole.height))
    screen.fill(INK, (hole.right, hole.top, width, hole.height))
