"""This module synthesises every sound in the background, once a process."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from game.ui.sound.cues import Cue, Mood
from game.ui.sound.recipes import RECIPES, Samples, synthesise, synthesise_piece, synthesise_wind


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


@cache
def load_piece(mood: Mood) -> Future[Samples]:
    """Start synthesising a piece of the score, and return at once. None is made until it is wanted."""
    worker = ThreadPoolExecutor(1, "score")
    piece = worker.submit(synthesise_piece, mood)
    worker.shutdown(wait=False)
    return piece


def _synthesise_variants(cue: Cue) -> list[Samples]:
    return [synthesise(cue, variant) for variant in range(RECIPES[cue].variants)]
