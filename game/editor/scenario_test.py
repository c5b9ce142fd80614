"""Bots play a scenario in other processes, to show how hard it is and whether it asks for any thought."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.damage_record import Fall
from game.engine.garbage_collection import collecting_rarely
from game.engine.scenario import Controller, Setup, Side
from game.lab.intervals import Estimate, share
from game.lab.series import Game, Series
from game.lab.summary import Length, summarise
from game.lab.workers import cores, worker_pool
from game.rulesets import lazy_bots

GAMES, LAZY_GAMES = 40, 8
LAZY_SHARE = 0.5
"""A lazy tactic is too good if it wins more than this share of what the veteran does."""
LEAST_LAZY_GAMES = 4
"""A lazy tactic is not judged on fewer."""
THREAT_FLOORS = (0.85, 0.7, 0.55)
"""The veteran wins at least these shares at threats 1 to 3."""
LEAST_GAMES = 8
NICENESS = 10


class LazyResult(NamedTuple):
    bot: str
    wins: int
    games: int


class BotReport(NamedTuple):
    """This is what the games that have been played so far come to."""

    side: Side
    """The bots under test play this side, which is the first that a person would."""
    played: int
    planned: int
    games: int = 0
    """The veteran has played so many, and the next four are of those."""
    wins: Estimate | None = None
    draws: int = 0
    length: Length | None = None
    falls: tuple[Fall, ...] = ()
    best_lazy: LazyResult | None = None
    error: str = ""

    @property
    def finished(self) -> bool:
        return self.played == self.planned or bool(self.error)

    @property
    def threat(self) -> int | None:
        """Return the threat that suits the best tactic's wins, once enough games have been played."""
        if not self.wins or (self.games < LEAST_GAMES and not self.finished):
            return None
        lazy = self.best_lazy
        best = max(self.wins.value, lazy.wins / lazy.games if lazy else 0)
        return 1 + sum(best < each for each in THREAT_FLOORS)

    @property
    def lazy_wins(self) -> bool:
        lazy = self.best_lazy
        return bool(lazy and self.wins and lazy.wins / lazy.games > self.wins.value * LAZY_SHARE)


class ScenarioTest:
    def __init__(self, setup: Setup, games: int = GAMES, lazy_games: int = LAZY_GAMES) -> None:
        """Start the games. One core is left for the window."""
        sides = setup.scenario.sides
        side = next((each for each in sides if each.controller is Controller.PERSON), sides[0])
        plan = list(_interleaved(games, lazy_games))
        self.report = BotReport(side, 0, len(plan))
        self.sides = [each.id for each in sides]
        self._least_lazy_games = min(lazy_games, LEAST_LAZY_GAMES)
        self._games: dict[str, list[Game]] = {}
        self._pool = worker_pool(max(1, cores() - 1))
        bare = replace(setup, map=replace(setup.map, picture=""))
        for bot, seed in plan:
            self._pool.apply_async(_play, (bare, side.id, bot, seed), {}, self._add, self._fail)
        self._pool.close()

    def wait(self) -> None:
        self._pool.join()

    def close(self) -> None:
        self._pool.terminate()

    def _add(self, game: Game) -> None:
        side = self.report.side.id
        self._games.setdefault(game.bots[side], []).append(game)
        report = self.report._replace(played=self.report.played + 1)
        lazy = (
            LazyResult(bot, sum(each.outcome.winner == side for each in games), len(games))
            for bot, games in self._games.items()
            if bot != Controller.VETERAN and len(games) >= self._least_lazy_games
        )
        report = report._replace(best_lazy=max(lazy, key=lambda each: each.wins / each.games, default=None))
        if games := self._games.get(Controller.VETERAN):
            summary = summarise(games)
            report = report._replace(
                games=len(games),
                wins=share(summary.wins[side], len(games)),
                draws=summary.draws,
                length=summary.rounds,
                falls=tuple(fall for each in games for fall in each.damage_record.falls),
            )
        self.report = report

    def _fail(self, error: BaseException) -> None:
        self.report = self.report._replace(error=f"{type(error).__name__}: {error}")


def _interleaved(games: int, lazy_games: int) -> Iterator[tuple[str, int]]:
    """Yield each game's bot and seed, in an order that has every figure grow from the start."""
    veteran = [(Controller.VETERAN.value, seed) for seed in range(1, games + 1)]
    lazy = [(bot, seed) for seed in range(1, lazy_games + 1) for bot in lazy_bots()]
    return (each for pair in zip_longest(veteran, lazy) for each in pair if each)


def _play(setup: Setup, side: str, bot: str, seed: int) -> Game:
    with suppress(AttributeError, OSError):
        os.setpriority(os.PRIO_PROCESS, 0, NICENESS)
    with collecting_rarely():
        return next(Series.of(setup, {side: bot}).play(seed))
