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
from game.ui.board.terrain.night import Lamps, Night
from game.ui.board.terrain.painter import CHUNK, squares
from game.ui.board.terrain.palette import INK, PALETTES
from game.ui.board.terrain.site import Site, overlap, widened
from game.ui.board.terrain.store import Store

LOOKAHEAD = 128
"""Pixels beyond the screen within which panes are readied before they are needed."""
LARGEST_PANE = 512
"""Pixels. Close up, a chunk is shown in quarters, so that little is held or graded off screen."""
XRGB = (0xFF0000, 0xFF00, 0xFF, 0)


class Ground:
    """A map's terrain, baked in the background from the moment this is made."""

    def __init__(self, map: Map, darkness: float = 0, lamps: Lamps = ()) -> None:
        """`darkness` is 0 by day, a half at dusk and 1 at night. Lamps don't show by day."""
        self._night = Night(map, darkness, lamps)
        self._bakery = Bakery(map, self._night)
        self._extent = widened(Area(0, 0, *map.size), MARGIN)
        self._stand_in = Color(PALETTES[map.theme].soil).lerp(INK, 0.6 + 0.25 * self._night.darkness)
        self._fog = Fog()
        self._nearby: list[Area] = []
        self._panes: dict[Area, _Pane] = {}
        self._fixtures: _Fixtures | None = None

    def prepare(self, camera: Camera) -> None:
        """Bakes what this camera sees before anything else."""
        self._nearby = self._in_view(camera, LOOKAHEAD)
        self._bakery.order(self._in_view(camera), self._nearby, camera.zoom)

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

    def set_rubble(self, cells: frozenset[Cell]) -> None:
        """Sets all the cells that have been blown to rubble. The old picture shows until the new is baked."""
        self._bakery.set_rubble(cells)

    def draw(self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], seconds: float) -> None:
        """Fills the screen, without waiting for anything. `seconds` is the clock of the fires and the fog."""
        self.prepare(camera)
        site = self._bakery.site
        if site is None:
            screen.fill(INK)
            return
        light = self._fog.light(site, seconds)
        for square in self._bakery.news():
            self._panes.pop(square, None)
        self._panes = {square: pane for square in self._nearby if (pane := self._panes.get(square))}
        left, top = camera.origin
        for square in _under(camera):
            side = square.width * camera.zoom
            place = Rect(left + square.x * camera.zoom, top + square.y * camera.zoom, side, side)
            if pane := self._pane(square, camera.zoom):
                screen.blit(pane.lit_by(site, light), place)
            else:
                colour = self._stand_in if overlap(square, self._extent) else INK
                screen.fill(colour, place.clip(screen.get_rect()))
        self._look_ahead(site, light, camera.zoom)
        if not self._fixtures or self._fixtures.site is not site:
            self._fixtures = _Fixtures(site, self._night)
        self._fixtures.draw(screen, camera, open_doors, light, seconds)

    def close(self) -> None:
        """Stops the background work."""
        self._bakery.close()

    def _in_view(self, camera: Camera, beyond: int = 0) -> list[Area]:
        return [square for square in _under(camera, beyond) if overlap(square, self._extent)]

    def _look_ahead(self, site: Site, light: Field, zoom: int) -> None:
        """Readies one pane that is just off screen, so that a pan never needs a whole row at once."""
        for square in self._nearby:
            if square not in self._panes and (pane := self._pane(square, zoom)):
                pane.lit_by(site, light)
                return

    def _pane(self, square: Area, zoom: int) -> "_Pane | None":
        pane = self._panes.get(square)
        if pane and pane.zoom == zoom and pane.smooth:
            return pane
        pixels = self._bakery.best(square)
        if pixels is None:
            return None
        if not pane or pane.zoom != zoom or len(pixels) == square.width * zoom:
            pane = self._panes[square] = _Pane(square, pixels, zoom, self._night.darkness)
        return pane


def picture(map: Map, zoom: int, darkness: float = 0, lamps: Lamps = ()) -> Surface:
    """The whole map at `zoom` pixels a metre, without fog or margin. It blocks, and needs no display."""
    site = Site(map)
    store, night = Store(site), Night(map, darkness, lamps)
    surface = Surface((site.width * zoom, site.height * zoom), 0, 32, XRGB)
    light = Fog().light(site, 0)

    def render(chunk: Area) -> Surface:
        pixels = scaled(night.over(store.fetch(chunk), chunk), CHUNK * zoom)
        return _Pane(chunk, pixels, zoom, night.darkness).lit_by(site, light)

    chunks = squares(CHUNK, 0, 0, site.width, site.height)
    with ThreadPoolExecutor(WORKERS) as pool:
        for chunk, rendered in zip(chunks, pool.map(render, chunks), strict=True):
            surface.blit(rendered, (chunk.x * zoom, chunk.y * zoom))
    camera = Camera(surface.size, site.width / 2, site.height / 2, zoom)
    _Fixtures(site, night).draw(surface, camera, frozenset(site.cells(site.mask(Kind.OPEN_DOOR))), light, 0)
    return surface


def _under(camera: Camera, beyond: int = 0) -> list[Area]:
    width, height = camera.viewport
    side = CHUNK if CHUNK * camera.zoom <= LARGEST_PANE else CHUNK // 2
    return squares(
        side, *camera.to_map((-beyond, -beyond)), *camera.to_map((width + beyond, height + beyond))
    )


class _Pane:
    """A square of terrain as it is on screen: opaque, scaled and graded."""

    def __init__(self, square: Area, source: Pixels, zoom: int, darkness: float) -> None:
        side = square.width * zoom
        self.zoom = zoom
        self._darkness = darkness
        self.smooth = len(source) == side
        """False just after a zoom, while a rough scaling stands in for the one that the bakery is making."""
        self._warm = scaled(source, side, smooth=False)
        self._surface = Surface((side, side), 0, 32, XRGB)
        lifted = math.ceil(int(self._warm.view(np.uint32).max() >> 24) / LIFT_STEPS)
        self._ground = widened(square._replace(height=square.height + lifted), 1)
        self._site_light: Field | None = None
        self._light: Field = np.full((self._ground.height, self._ground.width), -1, np.float32)

    def lit_by(self, site: Site, light: Field) -> Surface:
        if light is not self._site_light:
            before, self._light, self._site_light = self._light, site.cut(light, self._ground), light
            grade(self._surface, self._warm, self._light, before, self.zoom, self._darkness)
        return self._surface


class _Fixtures:
    """The parts of the terrain that move."""

    def __init__(self, site: Site, night: Night) -> None:
        self.site = site
        self._darkness = night.darkness
        self._doors = find_doors(site, night)
        self._fires = find_fires(site)

    def draw(
        self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], light: Field, seconds: float
    ) -> None:
        near = screen.get_rect().inflate(4 * camera.zoom, 8 * camera.zoom)
        for door in self._doors:
            x, y = door.cell
            if near.collidepoint(camera.to_screen(x, y, door.base)):
                seen = float(light[y + MARGIN, x + MARGIN])
                draw_door(screen, camera, door, door.cell in open_doors, seen, self._darkness)
        for fire in self._fires:
            draw_fire(screen, camera, fire, seconds)
