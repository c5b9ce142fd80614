"""This module says whether a turn has anything useful left in it."""

from collections.abc import Iterable

from game.engine.card_and_action_types import Action


def is_spent(actions: Iterable[Action]) -> bool:
    """Return whether all that is left is to end the turn, or to do what is free and can wait."""
    return not any(map(_is_useful, actions))


def _is_useful(action: Action) -> bool:
    if action.reason:
        return False
    pressing = action.commands and (action.aimed or action.pointed or action.urgent)
    return bool(pressing or (action.cost and not action.costs_nothing))
