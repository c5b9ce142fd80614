"""A worker thread waits while the window draws. Sharing the interpreter would double the frame's time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_PAUSE = 0.05

_may_work = threading.Event()
_may_work.set()


@contextmanager
def workers_paused() -> Iterator[None]:
    """Have each other thread wait at its next `pause_point`, until the block ends."""
    _may_work.clear()
    try:
        yield
    finally:
        _may_work.set()


def pause_point() -> None:
    if not _may_work.is_set() and threading.current_thread() is not threading.main_thread():
        _may_work.wait(LONGEST_PAUSE)
