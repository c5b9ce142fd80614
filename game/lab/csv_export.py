"""This module writes a trial as CSV, with a row for each game."""

import csv
import io

from game.lab.series import Game
from game.lab.trial import SeriesResult, Trial

FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(trial: Trial) -> bytes:
    """Return a trial as CSV. It has a byte-order mark, without which Excel doesn't take it for UTF-8."""
    rows = [_row(result, game) for result in trial.results for game in result.games]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_escape_formula(cell) for cell in row] for row in [*rows[:1], *(row.values() for row in rows)]
    )
    return text.getvalue().encode("utf-8-sig")


def _row(result: SeriesResult, game: Game) -> dict[str, str | int]:
    row: dict[str, str | int] = {
        "scenario": result.series.setup.scenario.name,
        "setting": result.label,
        "seed": game.seed,
        "swapped": int(game.swapped),
        "winner": game.outcome.winner or "",
        "winning_bot": game.winning_bot or "",
        "reason": game.outcome.reason,
        "rounds": game.outcome.rounds,
    }
    for side, bot in game.bots.items():
        row[f"bot_{side}"] = bot
        row[f"fielded_{side}"] = game.damage_record.fielded.get(side, 0)
        row[f"fallen_{side}"] = game.damage_record.fallen(side)
        row[f"damage_{side}"] = game.damage_record.dealt(side)
    return row


def _escape_formula(cell: str | int) -> str | int:
    """Return a cell that is safe to open.

    An apostrophe keeps a spreadsheet from running a name as a formula.
    """
    if isinstance(cell, int):
        return cell
    text = "".join(each if each.isprintable() else " " for each in cell)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
