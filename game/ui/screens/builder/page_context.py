"""Each of the builder's pages is a function of one `PageContext`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.edits import Edit
from game.ui.toolkit.canvas import Handler, Tip


class BuilderTab(StrEnum):
    PROFILE = "profile"
    SKILLS = "skills"
    TALENTS = "talents"
    GEAR = "gear"
    CHASSIS = "chassis"
    WEAPONS = "weapons"
    QUIRKS = "quirks"
    BROKEN_RULES = "faults"


class BuilderPosition(NamedTuple):
    tab: BuilderTab
    group: str = ""
    """The chosen group of talents or tier of gear. It is the first until one is chosen."""
    page: int = 0
    carried_page: int = 0


@dataclass(frozen=True)
class PageContext:
    """A context holds what a page shows, and the screen's handlers."""

    draft: SheetDraft
    position: BuilderPosition
    on_edit: Callable[[Edit], None]
    on_move: Callable[[BuilderPosition], None]
    on_rename: Handler
    on_choose_variant: Callable[[str], None]
    on_edit_looks: Handler

    def show_tab(self, tab: BuilderTab) -> None:
        self.on_move(BuilderPosition(tab))

    def show_group(self, group: str) -> None:
        self.on_move(self.position._replace(group=group, page=0))

    def show_page(self, page: int) -> None:
        self.on_move(self.position._replace(page=page))

    def show_carried_page(self, page: int) -> None:
        self.on_move(self.position._replace(carried_page=page))


def refusal_text(reason: str) -> str:
    return f"That would break a rule. {reason}."


def with_refusal(tip: Tip, reason: str) -> Tip:
    """Return a tooltip that ends with the reason for a refusal, if there is one."""
    return (*tip, refusal_text(reason)) if reason else tip
