"""Worker threads share the interpreter with the window, and give way to it."""

import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

SWITCH_INTERVAL = 0.0003
"""Seconds that a frame may wait each time that it needs the interpreter back. The usual 5 ms adds up."""
LONGEST_PAUSE = 0.05

_may_work = threading.Event()
_may_work.set()


def worker_thread(name: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, name, sys.setswitchinterval, (SWITCH_INTERVAL,))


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
