"""This module implements `ashaegis simulate`."""

import sys
from dataclasses import replace
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from game.cli.flags import (
    AsJson,
    DifficultyName,
    Force,
    RuleOptions,
    RulesFolder,
    choice,
    house_rules,
    pairs,
    rule_options,
)
from game.cli.output import INTERRUPTED, print_json, show_error
from game.engine.match_config import Difficulty
from game.files.player_folder import REPLAY
from game.files.reading import BadInput, as_bad_input
from game.files.writing import check_output, check_writable, write_whole
from rules.names import caseless

if TYPE_CHECKING:
    from game.lab.series import Series

MAX_GAMES = 1_000_000
MAX_JOBS = 256
PICTURES = (".png", ".pdf")
NO_CHARTS = "charts need matplotlib: install the 'charts' extra, or run 'pip install matplotlib'"


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id or file.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Seeds to play.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the first game; each game adds one.")] = 1,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MAX_JOBS, help="Processes to play in. The default is one a core."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=BOT",
            help="veteran, veteran:bold, greedy, random, chimera, or a lazy bot such as march.",
        ),
    ] = None,
    swap: Annotated[
        bool, typer.Option("--swap", help="Play each seed again, with the bots exchanged.")
    ] = False,
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=A,B", help="Play both values of an option, 'difficulty' or a side's bot."),
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw charts, as a PNG or a PDF.")
    ] = None,
    replays: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a replay of each game.")] = None,
    force: Force = False,
    option: RuleOptions = None,
    difficulty: DifficultyName = "normal",
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play every side, many times over."""
    from game.cli import simulate_report
    from game.content.scenarios import load_scenario
    from game.lab import number_text
    from game.lab.csv_export import as_csv
    from game.lab.series import Series
    from game.lab.trial import run_trial
    from game.lab.workers import cores

    setup = load_scenario(scenario, rule_options(option), rules=house_rules(rules))
    with as_bad_input("--bot"):
        series = Series.of(
            setup, pairs("--bot", bot, "SIDE=BOT"), choice("--difficulty", difficulty, Difficulty)
        )
    with as_bad_input("--swap"):
        series = replace(series.swapping() if swap else series, replays=replays)
    settings = _compared(series, compare) if compare else [series]
    _check_outputs(csv, report, force)
    if replays:
        _check_replays(replays, settings, range(seed, seed + games), force)
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    quiet = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=quiet) as bar:
        task = bar.add_task("Playing", total=(total := games * len(settings) * (2 if swap else 1)))
        trial = run_trial(
            *settings,
            games=games,
            seed=seed,
            jobs=jobs or cores(),
            progress=lambda more: bar.advance(task, more),
        )
    if as_json:
        print_json(simulate_report.as_json(trial))
    else:
        simulate_report.print_findings(trial)
    if csv and trial.played:
        check_output(csv, force)
        write_whole(csv, as_csv(trial))
    if report and trial.played:
        from game.lab.charts import as_picture

        check_output(report, force)
        write_whole(report, as_picture(trial, report.suffix.lower()[1:]))
    if trial.interrupted:
        show_error(f"stopped after {trial.played:,} of {number_text.count(total, 'game')}")
        raise typer.Exit(INTERRUPTED)


def _compared(series: "Series", typed: list[str]) -> list["Series"]:
    if len(typed) > 1:
        raise BadInput("--compare", "", "one thing is compared at a time")
    [(name, values)] = pairs("--compare", typed, "NAME=A,B").items()
    if values.count(",") != 1:
        raise BadInput("--compare", "", f"'{typed[0]}' should look like NAME=A,B, with two values")
    with as_bad_input("--compare"):
        first, second = (series.varied(name, value) for value in values.split(","))
    if first.setting == second.setting:
        raise BadInput("--compare", "", f"both values of '{typed[0]}' are the same")
    return [first, second]


def _check_outputs(csv: Path | None, report: Path | None, force: bool) -> None:
    if report and report.suffix.lower() not in PICTURES:
        raise BadInput("--report", str(report), "its name should end in .png or .pdf")
    if report and not find_spec("matplotlib"):
        raise BadInput("--report", "", NO_CHARTS)
    if csv and report and csv.resolve() == report.resolve():
        raise BadInput("--csv", str(csv), "--report is written to this file too")
    for flag, path in (("--csv", csv), ("--report", report)):
        if path:
            with as_bad_input(flag, str(path)):
                check_writable(path)
            check_output(path, force)


def _check_replays(folder: Path, settings: list["Series"], seeds: range, force: bool) -> None:
    with as_bad_input("--replays", str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder / "replay.jsonl")
        there = {caseless(each.name) for each in folder.iterdir() if each.suffix.lower() == REPLAY}
    for series, seed, swapped in product(settings, seeds if there else (), (False, True)):
        if (series.swap or not swapped) and (name := series.replay_name(seed, swapped)) in there:
            check_output(folder / name, force)
