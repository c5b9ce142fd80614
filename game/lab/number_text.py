"""This module puts figures in words, for the terminal and the charts alike."""

from game.lab.intervals import Estimate
from game.lab.trial import Trial

NOBODY = "no side"


def interval_text(estimate: Estimate, form: str) -> str:
    return "" if estimate.low is None else f"{estimate.low:{form}} to {estimate.high:{form}}"


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def seeds(trial: Trial) -> str:
    first, last = trial.seeds[0], trial.seeds[-1]
    return f"seed {first}" if first == last else f"seeds {first} to {last}"
