"""`ashaegis simulate`."""

import multiprocessing
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from game.battle.components import Outcome
from game.battle.scenario import Controller, Setup
from game.battle.seating import Difficulty
from game.cli.flags import AsJson, DifficultyName, RuleOptions, choice, pairs, rule_options
from game.cli.output import print_json, print_table
from game.files.reading import blame
from rules.names import match, slug

MAX_GAMES = 1_000_000
MAX_JOBS = 256


@dataclass(frozen=True)
class Series:
    setup: Setup
    bots: dict[str, Controller]
    difficulty: Difficulty
    replays: Path | None

    def play(self, seed: int) -> Outcome:
        from game.battle.battle import Battle
        from game.bots.roster import play_out, recruit
        from game.files.replays import Replay, write_replay

        battle = Battle(self.setup, seed)
        bots = {side: recruit(bot, side, seed, self.difficulty) for side, bot in self.bots.items()}
        deque(play_out(battle, bots), maxlen=0)
        if self.replays:
            stem = slug(self.setup.scenario.name) or "battle"
            write_replay(self.replays / f"{stem}-{seed}.jsonl", Replay.of(self.setup, seed, battle.steps))
        assert battle.outcome is not None
        return battle.outcome


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id or file.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_GAMES)] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the first game; each game adds one.")] = 1,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Processes to play in.")] = 1,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=BOT", help="greedy, random or chimera.")
    ] = None,
    replays: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a replay of each game.")] = None,
    option: RuleOptions = None,
    difficulty: DifficultyName = "normal",
    as_json: AsJson = False,
) -> None:
    """Let bots play every side, many times over."""
    from game.bots.roster import BOTS, default_bot
    from game.files.scenarios import load_scenario

    setup = load_scenario(scenario, rule_options(option))
    bots = {side.id: default_bot(side) for side in setup.scenario.sides}
    for side, name in pairs("--bot", bot, "SIDE=BOT").items():
        with blame("--bot"):
            bots[match("side", side, bots)] = choice("--bot", name, BOTS)
    series = Series(setup, bots, choice("--difficulty", difficulty, Difficulty), replays)
    if replays:
        with blame("--replays", str(replays)):
            replays.mkdir(parents=True, exist_ok=True)
    started = time.perf_counter()
    playing = _outcomes(series, range(seed, seed + games), jobs)
    quiet = not sys.stderr.isatty()
    outcomes = list(
        track(playing, "Playing", games, console=Console(stderr=True), transient=True, disable=quiet)
    )
    _report(bots, outcomes, time.perf_counter() - started, as_json)


def _outcomes(series: Series, seeds: range, jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from map(series.play, seeds)
        return
    with ProcessPoolExecutor(min(jobs, len(seeds)), multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(series.play, seeds)


def _report(bots: dict[str, Controller], outcomes: list[Outcome], seconds: float, as_json: bool) -> None:
    games, wins = len(outcomes), Counter(outcome.winner for outcome in outcomes)
    mean_rounds = sum(outcome.rounds for outcome in outcomes) / games
    if as_json:
        print_json(
            {
                "games": games,
                "wins": {side: wins[side] for side in bots},
                "draws": wins[None],
                "mean_rounds": round(mean_rounds, 3),
                "games_per_second": round(games / seconds, 3),
            }
        )
        return
    rows = [(side, bot.value, wins[side], f"{wins[side] / games:.0%}") for side, bot in bots.items()]
    print_table(
        ["Side", "Bot", "Wins", "Share"], [*rows, ("draws", "", wins[None], f"{wins[None] / games:.0%}")]
    )
    played = "1 game" if games == 1 else f"{games} games"
    print(f"{played}, {mean_rounds:.1f} rounds on average, {games / seconds:.1f} games a second")
