"""Numba's compiler, with the types of what it compiles kept."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Compiles on first use and caches on disk.

    The cache misses edits to a callee in another file, so a kernel calls only kernels of its own file.
    """
    return cast(F, njit(cache=True, nogil=True)(function))
