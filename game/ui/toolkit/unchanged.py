"""A panel is painted again only if the values that it was built from have changed."""

from functools import partial
from types import FunctionType
from typing import Any


def unchanged(old: Any, new: Any) -> bool:
    """Return whether two values are equal, or differ only in handlers that would do the same."""
    if old is new or old == new:
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, tuple | list):
        return len(old) == len(new) and all(map(unchanged, old, new))
    if isinstance(old, dict):
        return old.keys() == new.keys() and all(unchanged(value, new[key]) for key, value in old.items())
    if isinstance(old, partial):
        return unchanged((old.func, old.args, old.keywords), (new.func, new.args, new.keywords))
    if isinstance(old, FunctionType):
        # Cells compare by what they hold.
        return old.__code__ is new.__code__ and (old.__closure__, old.__defaults__, old.__kwdefaults__) == (
            new.__closure__,
            new.__defaults__,
            new.__kwdefaults__,
        )
    return False
