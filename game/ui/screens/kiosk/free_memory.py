"""This module frees what the last battle used, so that a day of battles takes no more memory than one."""

import ctypes
import gc
import platform

from game.ui.board.terrain.chunk_renderer import join_workers
from rules.caches import clear_caches

JOIN_TIMEOUT = 1.0
M_MMAP_THRESHOLD = -3
MMAP_THRESHOLD_BYTES = 2**20
"""A block of this many bytes or more gets its own pages. Left in the heap, pictures fragment it."""


def free_memory() -> None:
    """Empty the bounded caches, collect garbage, and hand freed memory back to the system."""
    # A worker that has been told to stop holds its map until it finishes its current chunk.
    join_workers(JOIN_TIMEOUT)
    clear_caches()
    gc.collect()
    # glibc keeps what the painting threads have freed, unless it is asked for it.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES)
        libc.malloc_trim(0)
