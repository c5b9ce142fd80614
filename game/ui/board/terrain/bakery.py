"""Bakes and scales chunks in the background, the ones on screen first."""

import threading
from collections import OrderedDict

import numpy as np
import pygame

from game.grid.cells import Area
from game.grid.maps import Map
from game.ui.board.camera import MARGIN
from game.ui.board.terrain import fog
from game.ui.board.terrain.fields import Pixels
from game.ui.board.terrain.noise import DENSITY
from game.ui.board.terrain.painter import CHUNK, squares
from game.ui.board.terrain.site import Site
from game.ui.board.terrain.store import Store

KEPT = 42
"""Baked chunks held in memory: the whole of an 80×60 map. A larger map is baked as it comes into view."""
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
    left, top, side = square.x % CHUNK * DENSITY, square.y % CHUNK * DENSITY, square.width * DENSITY
    return baked[top : top + side, left : left + side]


class Bakery:
    """Takes orders for squares, each a chunk or a part of one.

    Its threads end whenever there is nothing left to do, so an idle bakery that is dropped is collected.
    """

    def __init__(self, map: Map) -> None:
        self._map = map
        width, height = map.size
        chunks = squares(CHUNK, -MARGIN, -MARGIN, width + MARGIN, height + MARGIN)
        self._changed = threading.Condition()
        self._store: Store | None = None
        self._surveying = threading.Lock()
        self._baked: OrderedDict[Area, Pixels] = OrderedDict()
        self._scaled: dict[Area, Pixels] = {}
        self._zoom = 0
        self._seen: list[Area] = []
        self._nearby: list[Area] = []
        self._backlog = sorted(chunks, key=lambda chunk: min(chunk) < 0) if len(chunks) <= KEPT else []
        self._busy: set[Area] = set()
        self._workers = 0
        self._failure: Exception | None = None
        self._closed = False
        with self._changed:
            self._hire(1)

    @property
    def site(self) -> Site | None:
        """None for the first moments, while the map is being read."""
        return self._store.site if self._store else None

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
            self._hire(WORKERS if self._lacking(seen) else 1)

    def filled(self) -> bool:
        """Whether every square seen is at the zoom ordered."""
        with self._changed:
            return self._store is not None and not self._lacking(self._seen)

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.filled() or self._closed or self._failure)
            if self._failure:
                raise self._failure

    def best(self, square: Area) -> Pixels | None:
        """The square at the zoom ordered if that is done, or else at whatever size there is."""
        with self._changed:
            if square in self._scaled:
                return self._scaled[square]
            baked = self._baked.get(_chunk_of(square))
            return None if baked is None else _cropped(baked, square)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _lacking(self, order: list[Area]) -> list[Area]:
        return [square for square in order if len(self._scaled.get(square, ())) != square.width * self._zoom]

    def _hire(self, count: int) -> None:
        while self._workers < count and not self._closed:
            self._workers += 1
            threading.Thread(target=self._work, name="terrain", daemon=True).start()

    def _work(self) -> None:
        try:
            with self._surveying:
                self._store = store = self._store or self._survey()
            while square := self._claim():
                self._make(store, square)
        except Exception as failure:
            with self._changed:
                self._failure = failure
                self._changed.notify_all()

    def _survey(self) -> Store:
        # Once glibc has freed a block this large, it keeps the painter's scratch arrays rather than
        # handing them back to be faulted in again, which would take a quarter of the baking time.
        np.empty(24 * 2**20, np.uint8)
        fog.warm_up()
        return Store(Site(self._map))

    def _claim(self) -> Area | None:
        """The next square to make, or None once this worker has been dismissed."""
        with self._changed:
            self._changed.notify_all()
            queue = self._lacking(self._seen)
            # What is off screen is left to one worker, so that a core stays free for drawing.
            if self._workers == 1:
                queue += self._lacking(self._nearby) + [c for c in self._backlog if c not in self._baked]
            square = next((square for square in queue if _chunk_of(square) not in self._busy), None)
            if square is None or self._closed:
                self._workers -= 1
                return None
            self._busy.add(_chunk_of(square))
            return square

    def _make(self, store: Store, square: Area) -> None:
        chunk = _chunk_of(square)
        baked = self._baked.get(chunk)
        if baked is None:
            baked = store.fetch(chunk)
        with self._changed:
            self._baked[chunk] = baked
            self._baked.move_to_end(chunk)
            if len(self._baked) > KEPT:
                self._baked.popitem(last=False)
            zoom = self._zoom if square in self._seen or square in self._nearby else None
        pixels = scaled(_cropped(baked, square), square.width * zoom) if zoom else None
        with self._changed:
            if pixels is not None:
                self._scaled[square] = pixels
            self._busy.remove(chunk)
