"""One bounded cache for every picture whose size depends on the zoom."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

from rules.caches import register_cache

LIMIT = 32 * 2**20
"""Bytes. The least recently used go first."""


class PictureCache:
    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[Hashable, Surface]] = OrderedDict()
        self.bytes = 0

    def fetch(self, key: Hashable, version: Hashable, make: Callable[[], Surface]) -> Surface:
        """A picture, made afresh unless this version is kept. A key keeps only its latest version."""
        kept = self._kept.get(key)
        if kept and kept[0] == version:
            self._kept.move_to_end(key)
            return kept[1]
        if kept:
            self._drop(key)
        picture = make()
        self._kept[key] = version, picture
        self.bytes += picture.get_pitch() * picture.height
        while self.bytes > LIMIT:
            self._drop(next(iter(self._kept)))
        return picture

    def clear(self) -> None:
        self._kept.clear()
        self.bytes = 0

    def _drop(self, key: Hashable) -> None:
        _, picture = self._kept.pop(key)
        self.bytes -= picture.get_pitch() * picture.height


SHELF = PictureCache()
register_cache(__name__, SHELF.clear)


def scaled(master: Surface, side: int) -> Surface:
    """A square picture at another size."""
    return SHELF.fetch((master, side), None, lambda: pygame.transform.smoothscale(master, (side, side)))
