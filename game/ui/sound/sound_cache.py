"""Every sound, made once a process and in the background."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from game.ui.sound.cues import Cue
from game.ui.sound.recipes import RECIPES, Take, record, record_wind


class SoundCache(NamedTuple):
    wind: Future[Take]
    takes: dict[Cue, Future[list[Take]]]


@cache
def open_bank() -> SoundCache:
    """Returns at once. The first sounds ready are those of the title screen."""
    worker = ThreadPoolExecutor(1, "sound")
    takes = {Cue.PRESS: worker.submit(_variants, Cue.PRESS)}
    wind = worker.submit(record_wind)
    takes |= {cue: worker.submit(_variants, cue) for cue in Cue if cue not in takes}
    worker.shutdown(wait=False)
    return SoundCache(wind, takes)


def _variants(cue: Cue) -> list[Take]:
    return [record(cue, variant) for variant in range(RECIPES[cue].variants)]
