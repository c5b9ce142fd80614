"""Giving back what the last battle used, so that a day of them takes no more memory than one."""

import ctypes
import gc
import platform
import sys
import threading

from game.ui.board.area_effects.picture_cache import SHELF
from game.ui.board.terrain.chunk_renderer import PAINTER

PATIENCE = 1.0
M_MMAP_THRESHOLD = -3
LARGE = 2**20
"""Bytes from which a block gets pages of its own. Left in the heap, pictures riddle it with holes."""


def sweep() -> None:
    """A cache with a limit holds a battle's working set. One without holds fonts, tables and the like."""
    # A painter that has been told to stop holds its map until it finishes the chunk in hand.
    for painter in (each for each in threading.enumerate() if each.name == PAINTER):
        painter.join(PATIENCE)
    for name, module in list(sys.modules.items()):
        for each in list(vars(module).values()) if name.startswith(("game.", "rules.")) else ():
            if hasattr(each, "cache_clear") and each.cache_info().maxsize:
                each.cache_clear()
    SHELF.clear()
    gc.collect()
    # glibc keeps what the painting threads have freed, unless it is asked for it.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE)
        libc.malloc_trim(0)
