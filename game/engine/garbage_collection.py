"""A battle makes many objects and few cycles, so Python's usual collections only make it pause."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLD = 50_000
"""This many new objects are made between collections."""


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
