"""This module renders and scales chunks on background threads, the ones on screen first."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import numpy as np
import pygame

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from game.render.projection import SCENERY_MARGIN
from game.render.terrain import painter
from game.render.terrain.image_maths import Pixels
from game.render.terrain.map_arrays import MapArrays, bounding_area, intersection, overlaps
from game.render.terrain.painter import CHUNK_METRES, covering_squares
from game.render.terrain.patch import Patch
from game.render.terrain.repainting import areas_to_repaint
from game.render.terrain.ruins import area_to_repaint
from game.ui.board.terrain import fire, fog
from game.ui.board.terrain.chunk_cache import ChunkCache
from game.ui.board.terrain.night import Night
from rules.caches import instance_cache

WORKER_THREAD_NAME = "terrain"
MAX_FULL_SIZE_CHUNKS = 42
"""This many chunks are held in memory at full size: the whole of an 80×60 map."""
REDUCED_ZOOM = 8
"""A copy of every chunk is kept at this many pixels a metre, and serves any zoom up to it."""
MAX_PRERENDERED_CHUNKS = 324
"""A 256×256 map has this many chunks, which fit the disk cache. A larger one is rendered as it is seen."""
WORKERS = 2
MOST_CELLS_AT_ONCE = 900
"""An edit that repaints no more than this is painted in one piece, which is quicker than chunk by chunk."""

_launcher = ThreadPoolExecutor(1, "launcher")
"""Starting a thread waits until it runs, which on busy cores is too long for a frame."""


def join_workers(timeout: float | None = None) -> None:
    """Wait up to `timeout` seconds for each thread of every renderer to end."""
    for thread in _launcher.submit(threading.enumerate).result():
        if thread.name == WORKER_THREAD_NAME:
            thread.join(timeout)


def scaled(pixels: Pixels, side: int, smooth: bool = True) -> Pixels:
    pixels = np.ascontiguousarray(pixels)
    if len(pixels) == side:
        return pixels
    result = np.empty((side, side, 4), np.uint8)
    source, target = (pygame.image.frombuffer(p.data, (len(p), len(p)), "BGRA") for p in (pixels, result))
    (pygame.transform.smoothscale if smooth else pygame.transform.scale)(source, (side, side), target)
    return result


def _chunk_of(square: Area) -> Area:
    return Area(
        square.x - square.x % CHUNK_METRES, square.y - square.y % CHUNK_METRES, CHUNK_METRES, CHUNK_METRES
    )


def _cropped(rendered: Pixels, square: Area) -> Pixels:
    density = len(rendered) // CHUNK_METRES
    left, top, side = (
        square.x % CHUNK_METRES * density,
        square.y % CHUNK_METRES * density,
        square.width * density,
    )
    return rendered[top : top + side, left : left + side]


class _Change(NamedTuple):
    cause: Cell | int
    """This is a blasted cell, or the number of an edit."""
    area: Area


Damage = frozenset[_Change]
"""These are the changes to the map as it was first given that bear on a chunk."""
NO_DAMAGE: Damage = frozenset()


def _by_chunk(changes: Iterable[_Change], earlier: dict[Area, Damage]) -> dict[Area, Damage]:
    added = defaultdict(list)
    for change in changes:
        x, y, width, height = change.area
        for chunk in covering_squares(CHUNK_METRES, x, y, x + width, y + height):
            added[chunk].append(change)
    return earlier | {chunk: earlier.get(chunk, NO_DAMAGE).union(each) for chunk, each in added.items()}


class _Rendered(NamedTuple):
    pixels: Pixels
    damage: Damage


class ChunkRenderer:
    """This takes requests for squares, each a chunk or a part of one.

    Its threads end whenever there is nothing left to do, so an idle renderer that is dropped is collected.
    """

    def __init__(self, map: Map, night: Night) -> None:
        self._first_map = self._map = self._processed_map = map
        self._intact: MapArrays | None = None
        self._edits: dict[Area, Damage] = {}
        self._edit_numbers = count()
        self._last_edit: Area | None = None
        self._paint_last_edit, self._edit_lock = instance_cache(1)(painter.paint_area), threading.Lock()
        self._night = night
        self.arrays: MapArrays | None = None
        """These include the rubble. They are None for the first moments, while the map is being read."""
        self._rubble: frozenset[Cell] = frozenset()
        self._processed_rubble: frozenset[Cell] | None = None
        self._repaint_areas: dict[Cell, Area] = {}
        self._damage: dict[Area, Damage] = {}
        self._finished: set[Area] = set()
        width, height = map.size
        chunks = covering_squares(
            CHUNK_METRES, -SCENERY_MARGIN, -SCENERY_MARGIN, width + SCENERY_MARGIN, height + SCENERY_MARGIN
        )
        self._changed = threading.Condition()
        self._disk_cache: ChunkCache | None = None
        self._map_lock = threading.Lock()
        self._full_size: OrderedDict[Area, _Rendered] = OrderedDict()
        self._reduced: dict[Area, _Rendered] = {}
        self._scaled: dict[Area, _Rendered] = {}
        self._zoom = 0
        self._visible: list[Area] = []
        self._nearby: list[Area] = []
        self._backlog: list[Area] = []
        if len(chunks) <= MAX_PRERENDERED_CHUNKS:
            self._backlog = sorted(chunks, key=lambda chunk: min(chunk) < 0)
        self._busy: set[Area] = set()
        self._workers = 0
        self._failure: Exception | None = None
        self._closed = False
        with self._changed:
            self._start_workers(1)

    def set_rubble(self, cells: frozenset[Cell]) -> None:
        """Set the blasted cells. The old pixels are still served until the new are rendered."""
        if cells is self._rubble:
            return
        with self._changed:
            self._rubble = cells
            if cells != self._processed_rubble:
                self._start_workers(1)

    def set_map(self, map: Map) -> None:
        """Show an edit of the map, which has the same size, name, theme and picture."""
        with self._changed:
            if map is not self._map:
                self._map = map
                self._start_workers(WORKERS)

    @property
    def _is_behind(self) -> bool:
        return self._processed_rubble != self._rubble or self._processed_map is not self._map

    def take_finished(self) -> set[Area]:
        """Return the squares finished since the last call."""
        with self._changed:
            finished, self._finished = self._finished, set()
            return finished

    def request(self, visible: list[Area], nearby: list[Area], kept: list[Area], zoom: int) -> None:
        """Replace the last request, and forget all but the `kept` squares.

        Raise any exception that stopped a worker.
        """
        with self._changed:
            if self._failure:
                raise self._failure
            if (visible, nearby, zoom) == (self._visible, self._nearby, self._zoom):
                return
            self._visible, self._nearby, self._zoom = visible, nearby, zoom
            self._scaled = {square: self._scaled[square] for square in kept if square in self._scaled}
            self._start_workers(WORKERS if any(self._unfinished(visible)) else 1)

    def is_complete(self) -> bool:
        """Return whether every visible square is rendered at the zoom requested."""
        with self._changed:
            return not self._is_behind and not any(self._unfinished(self._visible))

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.is_complete() or self._closed or self._failure)
            if self._failure:
                raise self._failure

    def best_pixels(self, square: Area) -> Pixels | None:
        """Return a square at the zoom requested if that is done, or else at any size there is, or None."""
        with self._changed:
            made, chunk = self._scaled.get(square), _chunk_of(square)
            if made and len(made.pixels) == square.width * self._zoom:
                return made.pixels
            rendered = (self._zoom > REDUCED_ZOOM and self._full_size.get(chunk)) or self._reduced.get(chunk)
            return None if rendered is None else _cropped(rendered.pixels, square)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _update_damage(self, first: MapArrays) -> None:
        """Work out which chunks the edits and the rubble affect. It takes too long to do under the lock."""
        if not self._is_behind:
            return
        map, rubble, intact = self._map, self._rubble, self._intact or first
        if map is not self._processed_map:
            before, intact, number = intact, MapArrays(map, intact), next(self._edit_numbers)
            areas = areas_to_repaint(before, intact)
            changes = (_Change(number, area) for area in areas)
            on_map_or_margin = Area(0, 0, intact.width, intact.height).grown(SCENERY_MARGIN)
            self._last_edit = intersection(bounding_area(areas), on_map_or_margin) if areas else None
            self._intact, self._edits, self._repaint_areas = intact, _by_chunk(changes, self._edits), {}
        on_map = Area(0, 0, intact.width, intact.height)
        cells = frozenset(cell for cell in rubble if overlaps(Area(*cell, 1, 1), on_map))
        for cell in cells - self._repaint_areas.keys():
            self._repaint_areas[cell] = area_to_repaint(intact, cell)
        damage = _by_chunk((_Change(cell, self._repaint_areas[cell]) for cell in cells), self._edits)
        arrays = intact.with_rubble(cells) if cells else intact
        with self._changed:
            self._damage, self.arrays = damage, arrays
            self._processed_map, self._processed_rubble = map, rubble

    def _is_current(self, rendered: _Rendered | None, square: Area) -> bool:
        return rendered is not None and rendered.damage == self._damage.get(_chunk_of(square), NO_DAMAGE)

    def _unfinished(self, requested: list[Area]) -> Iterator[Area]:
        return (
            square
            for square in requested
            if not self._is_current(self._scaled.get(square), square)
            or len(self._scaled[square].pixels) != square.width * self._zoom
        )

    def _start_workers(self, wanted: int) -> None:
        while self._workers < wanted and not self._closed:
            self._workers += 1
            _launcher.submit(threading.Thread(target=self._work, name=WORKER_THREAD_NAME, daemon=True).start)

    def _work(self) -> None:
        try:
            while True:
                with self._map_lock:
                    disk_cache = self._disk_cache or self._load_map()
                    self._update_damage(disk_cache.arrays)
                with self._changed:
                    if self._is_behind and not self._closed:
                        continue
                    square = self._claim_square()
                if square is None:
                    break
                self._render_square(disk_cache, square)
            if not self._closed:
                painter.warm_up()
        except Exception as failure:
            with self._changed:
                self._failure = failure
                self._changed.notify_all()

    def _load_map(self) -> ChunkCache:
        # Once glibc has freed a block this large, it keeps the painter's scratch arrays rather than
        # handing them back to be faulted in again, which would take a quarter of the painting time.
        np.empty(24 * 2**20, np.uint8)
        fog.warm_up()
        fire.warm_up()
        self._disk_cache = ChunkCache(MapArrays(self._first_map))
        return self._disk_cache

    def _claim_square(self) -> Area | None:
        """Return the next square to render, or None if this worker is to stop."""
        self._changed.notify_all()
        square = next((square for square in self._queue() if _chunk_of(square) not in self._busy), None)
        if square is None or self._closed:
            self._workers -= 1
            return None
        self._busy.add(_chunk_of(square))
        return square

    def _queue(self) -> Iterator[Area]:
        yield from self._unfinished(self._visible)
        # What is off screen is left to one worker, so that a core stays free for drawing.
        if self._workers == 1:
            yield from self._unfinished(self._nearby)
            yield from (c for c in self._backlog if not self._is_current(self._reduced.get(c), c))

    def _render_square(self, disk_cache: ChunkCache, square: Area) -> None:
        chunk = _chunk_of(square)
        with self._changed:
            zoom = self._zoom if square in self._visible or square in self._nearby else 0
            source = self._reduced.get(chunk)
            enough = zoom <= REDUCED_ZOOM and self._is_current(source, chunk)
        if not source or not enough:
            source = self._render_chunk(disk_cache, chunk, keep=bool(zoom))
            source = source if zoom > REDUCED_ZOOM else self._reduced[chunk]
        pixels = scaled(_cropped(source.pixels, square), square.width * zoom) if zoom else None
        with self._changed:
            if pixels is not None:
                self._scaled[square] = _Rendered(pixels, source.damage)
                self._finished.add(square)
            self._busy.remove(chunk)

    def _render_chunk(self, disk_cache: ChunkCache, chunk: Area, keep: bool) -> _Rendered:
        """Return an up-to-date chunk at full size. Without `keep`, it evicts no chunk that was viewed."""
        # The disk cache only ever holds the map intact and by day.
        rendered = self._full_size.get(chunk) or _Rendered(
            self._night.apply(disk_cache.fetch(chunk), chunk), NO_DAMAGE
        )
        rendered, reduced = self._repaint_damage(rendered, chunk), self._reduced.get(chunk)
        if not reduced or reduced.damage != rendered.damage:
            reduced = _Rendered(scaled(rendered.pixels, CHUNK_METRES * REDUCED_ZOOM), rendered.damage)
        with self._changed:
            self._full_size[chunk], self._reduced[chunk] = rendered, reduced
            self._full_size.move_to_end(chunk, last=keep)
            if len(self._full_size) > MAX_FULL_SIZE_CHUNKS:
                self._full_size.popitem(last=False)
        return rendered

    def _repaint_damage(self, rendered: _Rendered, chunk: Area) -> _Rendered:
        """Repaint only the part of a chunk where the map or its rubble has changed."""
        with self._changed:
            arrays, damage = self.arrays, self._damage.get(chunk, NO_DAMAGE)
            areas = [each.area for each in damage ^ rendered.damage]
        if not arrays or not areas:
            return rendered
        area, pixels = intersection(bounding_area(areas), chunk), rendered.pixels.copy()
        pixels[Patch(arrays, chunk).window(area)] = self._night.apply(self._paint(arrays, area), area)
        return _Rendered(pixels, damage)

    def _paint(self, arrays: MapArrays, area: Area) -> Pixels:
        edit = self._last_edit
        if not edit or edit.width * edit.height > MOST_CELLS_AT_ONCE or bounding_area([edit, area]) != edit:
            return painter.paint_area(arrays, area)
        with self._edit_lock:
            return self._paint_last_edit(arrays, edit)[Patch(arrays, edit).window(area)].copy()
