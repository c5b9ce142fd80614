"""This module keeps the list of bounded caches, so that one call can empty them all.

A bounded cache holds a battle's working set. What lasts as long as the process, such as fonts and rule
tables, uses `functools.cache` and is never cleared.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_caches: list[tuple[str, Callable[[], None]]] = []
"""Each entry is the name of a cache's module and the function that empties the cache."""


def bounded_cache(size: int) -> Callable[[Callable[..., T]], _lru_cache_wrapper[T]]:
    """Return a decorator that keeps a function's `size` most recently used results until `clear_caches`.

    The decorated function is `lru_cache`'s own wrapper, so a hit costs nothing extra. The cache is never
    freed, so use this only at the top level of a module or class.
    """

    def decorate(function: Callable[..., T]) -> _lru_cache_wrapper[T]:
        cached = lru_cache(size)(function)
        register_cache(function.__module__, cached.cache_clear)
        return cached

    return decorate


def instance_cache(size: int) -> Callable[[Callable[..., T]], _lru_cache_wrapper[T]]:
    """Return a decorator for a bounded cache that one object owns, and that is freed with the object.

    It is not registered, because that would keep the object alive.
    """
    return lru_cache(size)


def register_cache(module_name: str, clear: Callable[[], None]) -> None:
    """Have `clear_caches` call `clear`, which empties a cache of some other kind."""
    _caches.append((module_name, clear))


def clear_caches(*modules: ModuleType) -> None:
    """Empty the registered caches of these modules, or of every module if none is given."""
    names = {module.__name__ for module in modules}
    for module_name, clear in _caches:
        if not names or module_name in names:
            clear()
