"""These decorators compile a function with numba, and keep its type annotations."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Compile a function on first use, and cache it on disk.

    The cache misses edits to a callee in another file, so a kernel calls only kernels of its own file.
    """
    return cast(F, njit(cache=True, nogil=True)(function))


def bare_kernel(function: F) -> F:
    """Compile a kernel that can't allocate, and so counts no references.

    Counting them would cost more than a short ray does.
    """
    return cast(F, njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))
