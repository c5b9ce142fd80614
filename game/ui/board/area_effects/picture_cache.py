"""This module holds one bounded cache for every picture whose size depends on the zoom."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame
from pygame import Surface

from rules.caches import register_cache

MAX_BYTES = 32 * 2**20
"""The cache holds this many bytes. The least recently used pictures go first."""


class PictureCache:
    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[Hashable, Surface]] = OrderedDict()
        self.bytes = 0

    def fetch(self, key: Hashable, version: Hashable, make: Callable[[], Surface]) -> Surface:
        """Return a picture, made afresh unless this version is cached. A key keeps only its latest."""
        entry = self._entries.get(key)
        if entry and entry[0] == version:
            self._entries.move_to_end(key)
            return entry[1]
        if entry:
            self._drop(key)
        picture = make()
        self._entries[key] = version, picture
        self.bytes += picture.get_pitch() * picture.height
        while self.bytes > MAX_BYTES:
            self._drop(next(iter(self._entries)))
        return picture

    def clear(self) -> None:
        self._entries.clear()
        self.bytes = 0

    def _drop(self, key: Hashable) -> None:
        _, picture = self._entries.pop(key)
        self.bytes -= picture.get_pitch() * picture.height


PICTURE_CACHE = PictureCache()
register_cache(__name__, PICTURE_CACHE.clear)


def scaled(source: Surface, side: int) -> Surface:
    """Return a square picture at another size."""
    return PICTURE_CACHE.fetch(
        (source, side), None, lambda: pygame.transform.smoothscale(source, (side, side))
    )
