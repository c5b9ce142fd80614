"""This module says whether a turn has anything useful left in it."""

from collections.abc import Iterable

from game.engine.card_and_action_types import Action


def is_spent(actions: Iterable[Action]) -> bool:
    """Return whether all that is left is to end the turn, or to do what is free and can wait."""
    return not any(map(_is_useful, actions))


def _is_useful(action: Action) -> bool:
    return is_pressing(action) or bool(not action.reason and action.cost and not action.costs_nothing)


def is_pressing(action: Action) -> bool:
    """Return whether an action can be taken, and either has something to aim at or is urgent."""
    return bool(not action.reason and action.commands and (action.aimed or action.pointed or action.urgent))
