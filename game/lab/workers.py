"""This module plays seeds in order, here or in several processes, until Ctrl-C."""

import ctypes
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.pool import Pool
from typing import TypeVar

from game.engine.garbage_collection import collecting_rarely
from game.lab.series import Game, Series, Stopped

SEEDS_QUEUED = 16
"""This many seeds are queued for each worker, so that one long game keeps no other worker waiting."""
SeedGames = list[list[Game]]
"""These are the games of one seed, for each series."""

_worker_state: tuple[Sequence[Series], ctypes.c_bool]
"""A worker is sent this once, as it starts."""

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_seeds(settings: Sequence[Series], seeds: range, jobs: int) -> Generator[SeedGames, None, None]:
    """Yield the games of each seed in order.

    Ctrl-C ends it early. What it gave by then is the first of the seeds, so short games gain no weight.
    """
    workers, context = min(jobs, len(seeds)), multiprocessing.get_context("spawn")
    stop = context.RawValue(ctypes.c_bool) if workers > 1 else ctypes.c_bool()
    with _ctrl_c_sets(stop), suppress(Stopped):
        if workers <= 1:
            yield from (_play(settings, seed, stop) for seed in seeds)
            return
        pool, waiting = ProcessPoolExecutor(workers, context, _start_worker, (settings, stop)), iter(seeds)
        try:
            with _ctrl_c_held():
                queue = deque(
                    pool.submit(_play_in_worker, seed) for seed in islice(waiting, workers * SEEDS_QUEUED)
                )
            while queue:
                yield queue.popleft().result()
                with _ctrl_c_held():
                    queue.extend(pool.submit(_play_in_worker, seed) for seed in islice(waiting, 1))
        finally:
            stop.value = True
            pool.shutdown(cancel_futures=True)


def map_in_workers(work: Callable[[int], T], seeds: range, jobs: int) -> Iterator[T]:
    """Yield the result for each seed in order. The workers end with the caller, as on Ctrl-C."""
    if (workers := min(jobs, len(seeds))) <= 1:
        yield from map(work, seeds)
        return
    with worker_pool(workers) as pool:
        yield from pool.imap(work, seeds)


def worker_pool(workers: int) -> Pool:
    """Return processes that ignore Ctrl-C, and end when this one does."""
    with _ctrl_c_held():
        return multiprocessing.get_context("spawn").Pool(workers, _follow_parent)


def _play(settings: Sequence[Series], seed: int, stop: ctypes.c_bool) -> SeedGames:
    if stop.value:
        raise Stopped
    with collecting_rarely():
        return [list(series.play(seed, lambda: stop.value)) for series in settings]


def _start_worker(settings: Sequence[Series], stop: ctypes.c_bool) -> None:
    global _worker_state
    _worker_state = settings, stop
    _follow_parent()


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(seed: int) -> SeedGames:
    settings, stop = _worker_state
    return _play(settings, seed, stop)


@contextmanager
def _ctrl_c_sets(stop: ctypes.c_bool) -> Iterator[None]:
    """Make Ctrl-C set a flag.

    A flag is read between commands, where an exception could land in a compiler or a half-written file.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, lambda *_: setattr(stop, "value", True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Hold Ctrl-C back.

    A terminal sends Ctrl-C to the workers too. One that starts in here is deaf to it from the first.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
