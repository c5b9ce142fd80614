"""Each button of the action bar keeps its place for a whole turn, so that none moves under the pointer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.ui.hud.bar_buttons import BarButton, small_width

PLAIN_SIGHT = ""
"""This is the section of the small buttons that need nothing to be opened."""
TIMELY = "timely"
"""This is the section of the actions that show when they matter. It gives way to a choice of throws."""
NO_LONGER = "Not any more"


class OfferedButtons(NamedTuple):
    large: Sequence[BarButton]
    sections: Mapping[str, Sequence[BarButton]]
    """The small buttons of each section that is showing."""
    unseen: Sequence[BarButton]
    """Those of shut sections and of the table of attacks, whose keys still work."""


class Place(NamedTuple):
    button: BarButton | None
    width: float


class PlacedButtons(NamedTuple):
    large: Sequence[BarButton]
    small: Sequence[Place]
    unseen: Sequence[BarButton]


class ButtonPlaces:
    """A button that comes later in the turn goes last.

    A small one that is withdrawn leaves a gap, and a large one stays, closed.
    """

    def __init__(self) -> None:
        self._large: dict[str, BarButton] = {}
        self._small: dict[tuple[str, str], Place] = {}
        self._opened: object = None

    def place(self, offered: OfferedButtons, open_group: object) -> PlacedButtons:
        """Place the buttons. Gaps close only when the player opens or shuts a group or the throws."""
        self._large = self._large or {button.id: button for button in offered.large}
        late = [button for button in offered.large if button.id not in self._large]
        sections = {**offered.sections, PLAIN_SIGHT: [*offered.sections[PLAIN_SIGHT], *late]}
        in_sections = [button for buttons in sections.values() for button in buttons]
        current = {button.id: button for button in (*offered.unseen, *in_sections, *offered.large)}

        def as_it_stands(button: BarButton) -> BarButton:
            closed = replace(button.action, reason=NO_LONGER, commands=())
            return current.get(button.id) or button._replace(action=closed, lit=False, key=None)

        opened = open_group, TIMELY in sections
        if opened != self._opened:
            self._small = {key: place for key, place in self._small.items() if key[0] in sections}
        self._opened = opened
        while self._small and next(reversed(self._small))[0] not in sections:
            self._small.popitem()
        # A button that has changed its section stays where it is, for as long as the old one shows.
        showing = {id for section, id in self._small if section in sections}
        for section, buttons in sections.items():
            for button in (each for each in buttons if each.id not in showing):
                self._small[section, button.id] = Place(button, small_width(button))
        large = [as_it_stands(button) for button in self._large.values()]
        small = [
            Place(current.get(button.id) if button and section in sections else None, width)
            for (section, _), (button, width) in self._small.items()
        ]
        shown = {button.id for button in (*large, *(place.button for place in small)) if button}
        return PlacedButtons(large, small, [button for button in offered.unseen if button.id not in shown])
