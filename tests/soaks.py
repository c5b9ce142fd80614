import pytest


def some_soaking(values, quick):
    """Parameters of which only the `quick` run every time."""
    return [pytest.param(each, marks=[pytest.mark.soak] * (each not in quick)) for each in values]
