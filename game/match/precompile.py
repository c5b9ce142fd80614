"""This module loads numba and compiles the grid's kernels, out of the way of the window."""

import threading
from functools import cache

from game.grid.cells import Footprint
from game.grid.maps import Map
from game.grid.terrain import Terrain


@cache
def compile_in_background() -> threading.Thread:
    """Start compiling unless that has begun, and return the thread that does it."""
    thread = threading.Thread(target=_run_each_kernel, daemon=True)
    thread.start()
    return thread


def _run_each_kernel() -> None:
    # These load numba, which the title must not wait for.
    from game.grid.line_of_sight import line, viewshed
    from game.grid.pathfinding import Mobility, path_field

    terrain, someone = Terrain.of(Map("Two cells", "..")), Footprint(0, 0)
    line(terrain, someone, someone)
    viewshed(terrain, someone)
    path_field(terrain, someone.cell, Mobility())
