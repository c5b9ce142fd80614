"""The terrain on screen."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from pygame import Color, Rect, Surface

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from game.grid.tiles import Kind
from game.ui.board.camera import MARGIN, Camera
from game.ui.board.terrain.bakery import WORKERS, Bakery, scaled
from game.ui.board.terrain.doors import draw_door, find_doors
from game.ui.board.terrain.fields import LIFT_STEPS, Field, Mask, Pixels
from game.ui.board.terrain.fire import draw_fire, find_fires
from game.ui.board.terrain.fog import Fog, grade
from game.ui.board.terrain.painter import CHUNK, Chunk, chunks_between
from game.ui.board.terrain.palette import INK, PALETTES
from game.ui.board.terrain.site import Site
from game.ui.board.terrain.store import Store

LOOKAHEAD = 192
"""Pixels beyond the screen within which chunks are scaled before they are needed."""
XRGB = (0xFF0000, 0xFF00, 0xFF, 0)


class Ground:
    """A map's terrain, baked in the background from the moment this is made."""

    def __init__(self, map: Map) -> None:
        self._bakery = Bakery(map)
        self._stand_in = Color(PALETTES[map.theme].soil).lerp(INK, 0.6)
        self._fog = Fog()
        self._panes: dict[Chunk, _Pane] = {}
        self._fixtures: _Fixtures | None = None

    def prepare(self, camera: Camera) -> None:
        """Bakes what this camera sees before anything else."""
        self._bakery.order(self._in_view(camera), self._in_view(camera, LOOKAHEAD), camera.zoom)

    def ready(self, camera: Camera) -> bool:
        """Whether all that this camera sees is baked, at its zoom. Asking also prepares it."""
        self.prepare(camera)
        return self._bakery.filled()

    def wait(self, camera: Camera) -> None:
        """Blocks until ready, or closed."""
        self.prepare(camera)
        self._bakery.wait()

    def set_fog(self, visible: Mask | None, ease: bool = True) -> None:
        """Sets the cells, by [y, x], whose standing occupant would be seen. None lifts the fog.

        Obstacles beside seen cells are lit too. Easing starts at the next `draw`.
        """
        self._fog.set(visible, ease)

    def draw(self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], seconds: float) -> None:
        """Fills the screen, without waiting for anything. `seconds` is the clock of the fires and the fog."""
        self.prepare(camera)
        site = self._bakery.site
        if site is None:
            screen.fill(INK)
            return
        light = self._fog.light(site, seconds)
        side = CHUNK * camera.zoom
        left, top = camera.origin
        panes = {}
        for chunk in _under(camera):
            place = Rect(left + chunk[0] * side, top + chunk[1] * side, side, side)
            pixels = self._bakery.best(chunk)
            if pixels is None:
                colour = self._stand_in if chunk in self._bakery.chunks else INK
                screen.fill(colour, place.clip(screen.get_rect()))
                continue
            pane = self._panes.get(chunk)
            if pane is None or not pane.shows(pixels, camera.zoom):
                pane = _Pane(chunk, pixels, camera.zoom)
            panes[chunk] = pane
            screen.blit(pane.lit_by(site, light), place)
        self._panes = panes
        self._fixtures = self._fixtures or _Fixtures(site)
        self._fixtures.draw(screen, camera, open_doors, light, seconds)

    def close(self) -> None:
        """Stops the background work."""
        self._bakery.close()

    def _in_view(self, camera: Camera, beyond: int = 0) -> list[Chunk]:
        return [chunk for chunk in _under(camera, beyond) if chunk in self._bakery.chunks]


def picture(map: Map, zoom: int) -> Surface:
    """The whole map at `zoom` pixels a metre, without fog or margin. It blocks, and needs no display."""
    site = Site(map)
    store = Store(site)
    surface = Surface((site.width * zoom, site.height * zoom), 0, 32, XRGB)
    light = Fog().light(site, 0)

    def render(chunk: Chunk) -> Surface:
        return _Pane(chunk, scaled(store.fetch(chunk), zoom), zoom).lit_by(site, light)

    chunks = list(chunks_between(0, 0, site.width, site.height))
    with ThreadPoolExecutor(WORKERS) as pool:
        for (column, row), rendered in zip(chunks, pool.map(render, chunks), strict=True):
            surface.blit(rendered, (column * CHUNK * zoom, row * CHUNK * zoom))
    camera = Camera(surface.size, site.width / 2, site.height / 2, zoom)
    _Fixtures(site).draw(surface, camera, frozenset(site.cells(site.mask(Kind.OPEN_DOOR))), light, 0)
    return surface


def _under(camera: Camera, beyond: int = 0) -> list[Chunk]:
    width, height = camera.viewport
    return list(
        chunks_between(*camera.to_map((-beyond, -beyond)), *camera.to_map((width + beyond, height + beyond)))
    )


class _Pane:
    """A chunk as it is on screen: opaque, scaled and graded."""

    def __init__(self, chunk: Chunk, source: Pixels, zoom: int) -> None:
        self._source, self._zoom = source, zoom
        side = CHUNK * zoom
        # Just after a zoom, a rough scaling stands in while the bakery makes a smooth one.
        self._warm = source if len(source) == side else scaled(source, zoom, smooth=False)
        self._surface = Surface((side, side), 0, 32, XRGB)
        lifted = math.ceil(int(self._warm.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = Area(chunk[0] * CHUNK - 1, chunk[1] * CHUNK - 1, CHUNK + 2, CHUNK + 2 + lifted)
        self._site_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def shows(self, source: Pixels, zoom: int) -> bool:
        return source is self._source and zoom == self._zoom

    def lit_by(self, site: Site, light: Field) -> Surface:
        if light is not self._site_light:
            before, self._light, self._site_light = self._light, site.cut(light, self._ground), light
            grade(self._surface, self._warm, self._light, before, self._zoom)
        return self._surface


class _Fixtures:
    """The parts of the terrain that move."""

    def __init__(self, site: Site) -> None:
        self._doors = find_doors(site)
        self._fires = find_fires(site)

    def draw(
        self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], light: Field, seconds: float
    ) -> None:
        near = screen.get_rect().inflate(4 * camera.zoom, 8 * camera.zoom)
        for door in self._doors:
            x, y = door.cell
            if near.collidepoint(camera.to_screen(x, y, door.base)):
                draw_door(screen, camera, door, door.cell in open_doors, float(light[y + MARGIN, x + MARGIN]))
        for fire in self._fires:
            draw_fire(screen, camera, fire, seconds)
