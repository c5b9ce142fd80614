"""This module runs a series, or two on the same seeds."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from game.lab.series import Game, Series
from game.lab.summary import Difference, Summary, difference, summarise
from game.lab.workers import play_seeds


@dataclass(frozen=True)
class SeriesResult:
    series: Series
    games: list[Game]

    @cached_property
    def summary(self) -> Summary:
        """Return the summary of its games. Raises ValueError if no game finished."""
        if not self.games:
            raise ValueError("no game finished")
        return summarise(self.games)

    @property
    def label(self) -> str:
        return "=".join(self.series.setting or ())


@dataclass(frozen=True)
class Trial:
    results: tuple[SeriesResult, ...]
    """There is one for each series."""
    seeds: range
    """These are the seeds that were played right through."""
    interrupted: bool
    seconds: float

    @property
    def played(self) -> int:
        return sum(len(result.games) for result in self.results)

    @property
    def summary(self) -> Summary:
        """Return the summary of the first series."""
        return self.results[0].summary

    @cached_property
    def difference(self) -> Difference | None:
        """Return the second series less the first, if there are just those two."""
        compared = len(self.results) == 2 and self.seeds
        return difference(self.results[0].games, self.results[1].games) if compared else None


def run_trial(
    *series: Series, games: int = 100, seed: int = 1, jobs: int = 1, progress: Callable[[int], object] = int
) -> Trial:
    """Play `games` seeds of each series. Ctrl-C ends it early, with those that finished.

    `progress` is told how many more games have finished. `jobs` changes no result.
    """
    if not series or games < 1 or jobs < 1:
        raise ValueError("a trial needs at least one series, one game and one job")
    if len({(tuple(each.bots), each.swap) for each in series}) > 1:
        raise ValueError("series that are compared have the same sides, and all swap or none does")
    results, finished, started = tuple(SeriesResult(each, []) for each in series), 0, time.perf_counter()
    with closing(play_seeds(series, range(seed, seed + games), jobs)) as playing:
        for played in playing:
            for result, more in zip(results, played, strict=True):
                result.games.extend(more)
            finished += 1
            progress(sum(map(len, played)))
    return Trial(results, range(seed, seed + finished), finished < games, time.perf_counter() - started)
