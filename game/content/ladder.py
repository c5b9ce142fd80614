"""The ladder orders scenarios by threat, with each tutorial just before what it teaches."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from game.engine.scenario import Setup


def in_ladder_order(setups: Iterable[Setup]) -> list[Setup]:
    """Return scenarios by game, with the solo ones first, and then by threat.

    At one threat, those on foot come first. A tutorial stands just before the first scenario that has
    machines if it has any itself, and otherwise at the head of its game.
    """
    ordered = sorted(
        setups,
        key=lambda each: (
            each.scenario.ruleset,
            not each.scenario.solo,
            each.scenario.threat,
            has_machines(each),
        ),
    )
    ladder = [each for each in ordered if not each.scenario.lessons]
    for tutorial in (each for each in ordered if each.scenario.lessons):
        places = (index for index, each in enumerate(ladder) if _prepares_for(tutorial, each))
        ladder.insert(next(places, len(ladder)), tutorial)
    return ladder


def has_machines(setup: Setup) -> bool:
    """Return whether the first side has a Frame or a vehicle."""
    return any(setup.listing(force.unit).machine for force in setup.scenario.sides[0].forces)


def _prepares_for(tutorial: Setup, other: Setup) -> bool:
    same_game = other.scenario.ruleset == tutorial.scenario.ruleset
    return same_game and not other.scenario.lessons and (has_machines(other) or not has_machines(tutorial))


def first_unwon(ladder: Sequence[Setup], has_won: Callable[[Setup], bool]) -> int:
    """Return the index of the scenario for a returning player to try, or 0 if all are won.

    A tutorial is passed over if it heads the list, or if anything after it in its game has been won.
    """

    def is_needless(index: int, tutorial: Setup) -> bool:
        later = (each for each in ladder[index:] if each.scenario.ruleset == tutorial.scenario.ruleset)
        return index == 0 or any(map(has_won, later))

    left = (
        index
        for index, each in enumerate(ladder)
        if not (has_won(each) or (each.scenario.lessons and is_needless(index, each)))
    )
    return next(left, 0)


def next_rung(ladder: Sequence[Setup], played: Setup) -> Setup | None:
    """Return the solo scenario of the same game that follows one, if the ladder has both."""
    rungs = [
        each for each in ladder if each.scenario.solo and each.scenario.ruleset == played.scenario.ruleset
    ]
    return next((above for each, above in pairwise(rungs) if each.source == played.source), None)
