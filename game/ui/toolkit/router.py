"""A route opens a screen whose module is imported only when it is first wanted."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Concatenate, Generic, ParamSpec

from game.ui.toolkit.window import Popup, Screen, Window

P = ParamSpec("P")


class Route(Generic[P]):
    def __init__(self, target: str, signature: Callable[Concatenate[Window, P], None]) -> None:
        self.target, self.signature = target, signature

    def __call__(self, window: Window, /, *args: P.args, **kwargs: P.kwargs) -> None:
        opened = resolve_name(self.target)(window, *args, **kwargs)
        if isinstance(opened, Popup):
            window.open(opened)
        elif isinstance(opened, Screen):
            window.show(opened)

    def leads_to(self, screen: Screen) -> bool:
        """Return whether a screen is of the class that this route opens."""
        return isinstance(screen, resolve_name(self.target))


def route(target: str) -> Callable[[Callable[Concatenate[Window, P], None]], Route[P]]:
    """Make a route of an empty function, which gives the types of its arguments.

    The `target` is "module:name", of a screen, a popup, or a function that opens one itself.
    """
    return lambda signature: Route(target, signature)
