"""Soaks run at full size with `-m soak`, and at a small size with `-m soak --small`."""

import pytest

from game.lab import intervals

small = False
"""Whether `--small` was given. It is set before any test is collected."""


def some_soaking(values, quick):
    """Parameters of which only the `quick` run every time."""
    return [pytest.param(each, marks=[pytest.mark.soak] * (each not in quick)) for each in values]


def sized(full, reduced):
    return reduced if small else full


def judged(estimate):
    """A full soak is held to the figure that it measured, and a small one to the figure's 95% interval."""
    return sized(intervals.Estimate(estimate.value, estimate.value, estimate.value), estimate)


def rate(outcomes):
    """The share of the outcomes that are true, with the bounds by which it is judged."""
    outcomes = list(outcomes)
    return judged(intervals.share(sum(outcomes), len(outcomes)))


def overlaps(estimate, least, most):
    return least <= estimate.high and estimate.low <= most
