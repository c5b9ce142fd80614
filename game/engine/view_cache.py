"""This decorator keeps what a function works out from a view, for as long as that view lasts."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from game.engine.view import View

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def once_per_view(function: Callable[[View, *Arguments], Result]) -> Callable[[View, *Arguments], Result]:
    @wraps(function)
    def cached(view: View, /, *arguments: *Arguments) -> Result:
        if (key := (function, *arguments)) not in view.notes:
            view.notes[key] = function(view, *arguments)
        result: Result = view.notes[key]
        return result

    return cached
