"""Bakes and scales chunks in the background, the ones on screen first."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from game.render.projection import MARGIN
from game.render.terrain import painter
from game.render.terrain.image_maths import Pixels
from game.render.terrain.map_arrays import MapArrays, bounding, common, overlap
from game.render.terrain.painter import CHUNK, squares
from game.render.terrain.patch import Patch
from game.render.terrain.ruins import disturbed
from game.ui.board.terrain import fire, fog
from game.ui.board.terrain.chunk_cache import ChunkCache
from game.ui.board.terrain.night import Night

PAINTER = "terrain"
"""The name of each thread that paints."""
KEPT = 42
"""Baked chunks held in memory at full size: the whole of an 80×60 map."""
REDUCED = 8
"""Pixels a metre of the copy that is kept of every chunk, which serves any zoom up to this."""
BAKED_AHEAD = 324
"""The chunks of a 256×256 map, which the store has room for. A larger map is baked as it comes into view."""
WORKERS = 2


def scaled(pixels: Pixels, side: int, smooth: bool = True) -> Pixels:
    pixels = np.ascontiguousarray(pixels)
    if len(pixels) == side:
        return pixels
    result = np.empty((side, side, 4), np.uint8)
    source, target = (pygame.image.frombuffer(p.data, (len(p), len(p)), "BGRA") for p in (pixels, result))
    (pygame.transform.smoothscale if smooth else pygame.transform.scale)(source, (side, side), target)
    return result


def _chunk_of(square: Area) -> Area:
    return Area(square.x - square.x % CHUNK, square.y - square.y % CHUNK, CHUNK, CHUNK)


def _cropped(baked: Pixels, square: Area) -> Pixels:
    density = len(baked) // CHUNK
    left, top, side = square.x % CHUNK * density, square.y % CHUNK * density, square.width * density
    return baked[top : top + side, left : left + side]


Damage = frozenset[Cell]
"""The blasted cells that bear on a chunk."""
UNTOUCHED: Damage = frozenset()


class _Batch(NamedTuple):
    pixels: Pixels
    damage: Damage


class ChunkRenderer:
    """Takes orders for squares, each a chunk or a part of one.

    Its threads end whenever there is nothing left to do, so an idle bakery that is dropped is collected.
    """

    def __init__(self, map: Map, night: Night) -> None:
        self._map = map
        self._night = night
        self.site: MapArrays | None = None
        """With its rubble. None for the first moments, while the map is being read."""
        self._rubble: frozenset[Cell] = frozenset()
        self._assessed: frozenset[Cell] | None = None
        self._disturbed: dict[Cell, Area] = {}
        self._damage: dict[Area, Damage] = {}
        self._news: set[Area] = set()
        width, height = map.size
        chunks = squares(CHUNK, -MARGIN, -MARGIN, width + MARGIN, height + MARGIN)
        self._changed = threading.Condition()
        self._store: ChunkCache | None = None
        self._surveying = threading.Lock()
        self._baked: OrderedDict[Area, _Batch] = OrderedDict()
        self._reduced: dict[Area, _Batch] = {}
        self._scaled: dict[Area, _Batch] = {}
        self._zoom = 0
        self._seen: list[Area] = []
        self._nearby: list[Area] = []
        self._backlog = sorted(chunks, key=lambda chunk: min(chunk) < 0) * (len(chunks) <= BAKED_AHEAD)
        self._busy: set[Area] = set()
        self._workers = 0
        self._failure: Exception | None = None
        self._closed = False
        with self._changed:
            self._hire(1)

    def set_rubble(self, cells: frozenset[Cell]) -> None:
        """What is already made stays on offer until it has been made again."""
        if cells is self._rubble:
            return
        with self._changed:
            self._rubble = cells
            if cells != self._assessed:
                self._hire(1)

    def news(self) -> set[Area]:
        """The squares made since this was last asked."""
        with self._changed:
            news, self._news = self._news, set()
            return news

    def order(self, seen: list[Area], nearby: list[Area], zoom: int) -> None:
        """Replaces the last order. Raises whatever stopped a worker."""
        with self._changed:
            if self._failure:
                raise self._failure
            if (seen, nearby, zoom) == (self._seen, self._nearby, self._zoom):
                return
            self._seen, self._nearby, self._zoom = seen, nearby, zoom
            self._scaled = {
                square: self._scaled[square] for square in seen + nearby if square in self._scaled
            }
            self._hire(WORKERS if any(self._lacking(seen)) else 1)

    def filled(self) -> bool:
        """Whether every square seen is at the zoom ordered."""
        with self._changed:
            return self._assessed == self._rubble and not any(self._lacking(self._seen))

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.filled() or self._closed or self._failure)
            if self._failure:
                raise self._failure

    def best(self, square: Area) -> Pixels | None:
        """The square at the zoom ordered if that is done, or else at whatever size there is."""
        with self._changed:
            made, chunk = self._scaled.get(square), _chunk_of(square)
            if made and len(made.pixels) == square.width * self._zoom:
                return made.pixels
            baked = (self._zoom > REDUCED and self._baked.get(chunk)) or self._reduced.get(chunk)
            return None if baked is None else _cropped(baked.pixels, square)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _assess(self, intact: MapArrays) -> None:
        """Works out which chunks the rubble bears on. It takes too long to do under the lock."""
        rubble = self._rubble
        if rubble == self._assessed:
            return
        on_map = Area(0, 0, intact.width, intact.height)
        cells = frozenset(cell for cell in rubble if overlap(Area(*cell, 1, 1), on_map))
        damage = defaultdict(list)
        for cell in cells:
            if cell not in self._disturbed:
                self._disturbed[cell] = disturbed(intact, cell)
            x, y, width, height = self._disturbed[cell]
            for chunk in squares(CHUNK, x, y, x + width, y + height):
                damage[chunk].append(cell)
        site = intact.ruined(cells) if cells else intact
        with self._changed:
            self._damage = {chunk: frozenset(blasted) for chunk, blasted in damage.items()}
            self.site, self._assessed = site, rubble

    def _current(self, batch: _Batch | None, square: Area) -> bool:
        return batch is not None and batch.damage == self._damage.get(_chunk_of(square), UNTOUCHED)

    def _lacking(self, order: list[Area]) -> Iterator[Area]:
        return (
            square
            for square in order
            if not self._current(self._scaled.get(square), square)
            or len(self._scaled[square].pixels) != square.width * self._zoom
        )

    def _hire(self, count: int) -> None:
        while self._workers < count and not self._closed:
            self._workers += 1
            threading.Thread(target=self._work, name=PAINTER, daemon=True).start()

    def _work(self) -> None:
        try:
            while True:
                with self._surveying:
                    store = self._store or self._survey()
                    self._assess(store.site)
                with self._changed:
                    if self._assessed != self._rubble and not self._closed:
                        continue
                    square = self._claim()
                if square is None:
                    break
                self._make(store, square)
            if not self._closed:
                painter.warm_up()
        except Exception as failure:
            with self._changed:
                self._failure = failure
                self._changed.notify_all()

    def _survey(self) -> ChunkCache:
        # Once glibc has freed a block this large, it keeps the painter's scratch arrays rather than
        # handing them back to be faulted in again, which would take a quarter of the baking time.
        np.empty(24 * 2**20, np.uint8)
        fog.warm_up()
        fire.warm_up()
        self._store = ChunkCache(MapArrays(self._map))
        return self._store

    def _claim(self) -> Area | None:
        """The next square to make, or None once this worker has been dismissed."""
        self._changed.notify_all()
        square = next((square for square in self._queue() if _chunk_of(square) not in self._busy), None)
        if square is None or self._closed:
            self._workers -= 1
            return None
        self._busy.add(_chunk_of(square))
        return square

    def _queue(self) -> Iterator[Area]:
        yield from self._lacking(self._seen)
        # What is off screen is left to one worker, so that a core stays free for drawing.
        if self._workers == 1:
            yield from self._lacking(self._nearby)
            yield from (c for c in self._backlog if not self._current(self._reduced.get(c), c))

    def _make(self, store: ChunkCache, square: Area) -> None:
        chunk = _chunk_of(square)
        with self._changed:
            zoom = self._zoom if square in self._seen or square in self._nearby else 0
            source = self._reduced.get(chunk)
            enough = zoom <= REDUCED and self._current(source, chunk)
        if not source or not enough:
            source = self._bake(store, chunk, keep=bool(zoom))
            source = source if zoom > REDUCED else self._reduced[chunk]
        pixels = scaled(_cropped(source.pixels, square), square.width * zoom) if zoom else None
        with self._changed:
            if pixels is not None:
                self._scaled[square] = _Batch(pixels, source.damage)
                self._news.add(square)
            self._busy.remove(chunk)

    def _bake(self, store: ChunkCache, chunk: Area, keep: bool) -> _Batch:
        """Without `keep`, it displaces nothing that has been looked at."""
        # The store only ever holds the map intact and by day.
        baked = self._baked.get(chunk) or _Batch(self._night.over(store.fetch(chunk), chunk), UNTOUCHED)
        baked, reduced = self._updated(baked, chunk), self._reduced.get(chunk)
        if not reduced or reduced.damage != baked.damage:
            reduced = _Batch(scaled(baked.pixels, CHUNK * REDUCED), baked.damage)
        with self._changed:
            self._baked[chunk], self._reduced[chunk] = baked, reduced
            self._baked.move_to_end(chunk, last=keep)
            if len(self._baked) > KEPT:
                self._baked.popitem(last=False)
        return baked

    def _updated(self, baked: _Batch, chunk: Area) -> _Batch:
        """Paints again only the part of a chunk where the rubble has changed."""
        with self._changed:
            site, damage = self.site, self._damage.get(chunk, UNTOUCHED)
            areas = [self._disturbed[cell] for cell in damage ^ baked.damage]
        if not site or not areas:
            return baked
        area, pixels = common(bounding(areas), chunk), baked.pixels.copy()
        pixels[Patch(site, chunk).window(area)] = self._night.over(painter.paint(site, area), area)
        return _Batch(pixels, damage)
