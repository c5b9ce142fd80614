"""A screen gives the HUD these handlers, one for each thing that can be pressed on a panel or a prompt.

A panel binds a handler's argument with `functools.partial`, as in `partial(handlers.choose_unit, unit.id)`.
That is also how the screen learns what is hovered, without parsing an id: `unit_of` and `action_of` read
the argument back from the hotspot under the pointer or the focus.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.engine.card_and_action_types import ActionGroup
from game.grid.cells import Cell
from game.match.attack_choice import AttackChoice
from game.match.countermeasure_search import Steps
from game.ui.toolkit.canvas import Handler, Hotspot


def _do_nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class HudHandlers:
    choose_action: Callable[[str], object] = _do_nothing
    """It takes the id of one of the view's actions, or the `group` that several of them share."""
    toggle_action_group: Callable[[ActionGroup], object] = _do_nothing
    """It opens or closes a group of lesser actions above the bar, such as More or Gear."""
    choose_attack: Callable[[AttackChoice], object] = _do_nothing
    """It makes the attack of a row of the table of attacks."""
    aim_at: Callable[[AttackChoice], object] = _do_nothing
    """It chooses an aimed attack on one part of the target, without making it."""
    take_countermeasure: Callable[[Steps], object] = _do_nothing
    """It plays the first of the commands."""
    toggle_working: Handler = _do_nothing
    undo: Handler = _do_nothing
    hint: Handler = _do_nothing
    """It asks for a hint, or carries out the one that is showing."""
    toggle_reasons: Handler = _do_nothing
    ride_on: Handler = _do_nothing
    answer: Callable[[int | None], object] = _do_nothing
    """It takes one of the pending decision's choices, such as a die's face. None lets the game roll."""
    roll_the_rest: Handler = _do_nothing
    choose_unit: Callable[[int], object] = _do_nothing
    """It takes the id of the unit whose portrait was pressed."""
    look_at: Callable[[Cell], object] = _do_nothing
    """It moves the camera to a cell, such as the middle of an objective."""
    next_initiative_page: Handler = _do_nothing
    toggle_log: Handler = _do_nothing
    scroll_log: Callable[[int], object] = _do_nothing
    """It takes 1 for older entries and -1 for newer."""
    toggle_minimap: Handler = _do_nothing
    open_menu: Handler = _do_nothing

    def unit_of(self, spot: Hotspot | None) -> int | None:
        """Return the id of the unit whose portrait a hotspot is, if it is one."""
        unit: int | None = _bound_argument(spot, self.choose_unit)
        return unit

    def action_of(self, spot: Hotspot | None) -> str | None:
        """Return the id of the action whose button a hotspot is, if it is one."""
        action: str | None = _bound_argument(spot, self.choose_action)
        return action

    def attack_of(self, spot: Hotspot | None) -> AttackChoice | None:
        """Return the attack whose row a hotspot is, if it is one."""
        choice: AttackChoice | None = _bound_argument(spot, self.choose_attack)
        return choice

    def countermeasure_of(self, spot: Hotspot | None) -> Steps | None:
        """Return the commands of the countermeasure whose row a hotspot is, if it is one."""
        steps: Steps | None = _bound_argument(spot, self.take_countermeasure)
        return steps


def attack_row_id(choice: AttackChoice) -> str:
    return ":".join(filter(None, ("attack", *choice)))


def _bound_argument(spot: Hotspot | None, handler: Callable[[Any], object]) -> Any:
    bound = spot.on_press if spot else None
    if handler is not _do_nothing and isinstance(bound, partial) and bound.func == handler:
        return bound.args[0]
    return None
