"""This module prints the report of `ashaegis simulate`."""

from typing import Any

import msgspec

from game.cli.output import print_table, printable
from game.engine.bonus_progress import Grade
from game.lab import number_text
from game.lab.number_text import interval_text
from game.lab.summary import Summary
from game.lab.trial import SeriesResult, Trial

INTERVAL = "95% interval"


def as_json(trial: Trial) -> dict[str, Any]:
    """Return a trial's report for `--json`. The top level is of the first setting."""
    report = _figures(trial.results[0]) | {
        "games_per_second": round(trial.played / trial.seconds, 3),
        "interrupted": trial.interrupted,
    }
    if trial.difference:
        settings = [(*(each.series.setting or ("", "")), _figures(each)) for each in trial.results]
        report["compare"] = {
            "name": settings[0][0],
            "settings": [{"value": value} | figures for _, value, figures in settings],
            "difference": _rounded(msgspec.to_builtins(trial.difference)),
        }
    return report


def _figures(result: SeriesResult) -> dict[str, Any]:
    if not result.games:
        return {"games": 0, "wins": dict.fromkeys(result.series.bots, 0), "draws": 0, "mean_rounds": None}
    summary = result.summary
    more = {"mean_rounds": round(summary.rounds.mean.value, 3), "bots": result.games[0].bots}
    return dict(_rounded(msgspec.to_builtins(summary)) | more)


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _rounded(each) for name, each in value.items()}
    return round(value, 4) if isinstance(value, float) else value


def print_findings(trial: Trial) -> None:
    if not trial.played:
        return
    for result in trial.results:
        if result.label:
            print(printable(f"With {result.label}"), end="\n\n")
        _print_result(result)
    if change := trial.difference:
        rows = [
            *((f"{side} wins", each, "+.1%") for side, each in change.win_rates.items()),
            ("draws", change.draw_rate, "+.1%"),
            ("rounds", change.rounds, "+.2f"),
            *((f"{side} fallen", each, "+.2f") for side, each in change.fallen.items()),
        ]
        print_table(
            [f"{trial.results[1].label} less {trial.results[0].label}", "Difference", INTERVAL],
            [(name, f"{each.value:{form}}", interval_text(each, form)) for name, each, form in rows],
        )
        print()
    rounds = sum(game.outcome.rounds for result in trial.results for game in result.games) / trial.played
    speed = trial.played / trial.seconds
    print(
        f"{number_text.count(trial.played, 'game')}, {rounds:.1f} rounds on average, "
        f"{speed:.1f} games a second"
    )


def _print_bonuses(summary: Summary) -> None:
    bonuses = [(row.title, row.side, f"{row.earned} of {summary.wins[row.side]}") for row in summary.bonuses]
    print_table(["Bonus", "Side", "Wins with it"], bonuses)
    print()
    grades = [(side, *counts.values()) for side, counts in summary.grades.items()]
    print_table(["Side", *(grade.label for grade in Grade)], grades)
    print()


def _print_result(result: SeriesResult) -> None:
    summary, bots, swap = result.summary, result.games[0].bots, result.series.swap
    sides = [
        (
            side,
            "both" if swap else bots[side],
            summary.wins[side],
            f"{rate.value:.0%}",
            interval_text(rate, ".0%"),
            f"{summary.casualties[side].fallen.value:.1f} of {round(summary.casualties[side].fielded, 1):g}",
        )
        for side, rate in summary.win_rates.items()
    ]
    draws = (
        "draws",
        "",
        summary.draws,
        f"{summary.draw_rate.value:.0%}",
        interval_text(summary.draw_rate, ".0%"),
        "",
    )
    print_table(["Side", "Bot", "Wins", "Share", INTERVAL, "Fallen"], [*sides, draws])
    print()
    if swap:
        rates = summary.bot_win_rates.items()
        rows = [
            (bot, summary.bot_wins[bot], f"{rate.value:.0%}", interval_text(rate, ".0%"))
            for bot, rate in rates
        ]
        print_table(["Bot", "Wins", "Share", INTERVAL], rows)
        print()
    if summary.bonuses:
        _print_bonuses(summary)
    length = summary.rounds
    figures = f"{length.mean.value:.1f}", interval_text(length.mean, ".1f"), f"{length.median:g}"
    print_table(
        ["Length", "Mean", INTERVAL, "Median", "Shortest", "Longest"],
        [("rounds", *figures, length.shortest, length.longest)],
    )
    print()
    if summary.damage:
        print_table(
            ["Weapon", "Side", "Damage a game", "Drops a game", "To its own side"],
            [
                (
                    row.weapon,
                    row.side or number_text.NOBODY,
                    f"{row.damage / summary.games:.1f}",
                    f"{row.drops / summary.games:.2f}",
                    f"{row.friendly / summary.games:.1f}" if row.friendly else "",
                )
                for row in summary.damage
            ],
        )
        print()
