"""This module synthesises every sound in the background, once a process."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from game.ui.sound.cues import Cue
from game.ui.sound.recipes import RECIPES, Samples, synthesise, synthesise_wind


class SoundCache(NamedTuple):
    wind: Future[Samples]
    variants: dict[Cue, Future[list[Samples]]]


@cache
def load_sounds() -> SoundCache:
    """Start synthesising, and return at once. The first sounds ready are those of the title screen."""
    worker = ThreadPoolExecutor(1, "sound")
    variants = {Cue.PRESS: worker.submit(_synthesise_variants, Cue.PRESS)}
    wind = worker.submit(synthesise_wind)
    variants |= {cue: worker.submit(_synthesise_variants, cue) for cue in Cue if cue not in variants}
    worker.shutdown(wait=False)
    return SoundCache(wind, variants)


def _synthesise_variants(cue: Cue) -> list[Samples]:
    return [synthesise(cue, variant) for variant in range(RECIPES[cue].variants)]
