"""Every page of a stop is built from the campaign's state, the player's selection and two handlers."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from game.campaign.campaign_run import CampaignRun
from game.campaign.orders import Order
from game.campaign.state import CampaignState, Member
from rules.aegis.book import Book


class StopTab(StrEnum):
    ROAD = "Road"
    DOWNTIME = "Downtime"
    GEAR = "Gear"
    TRAINING = "Training"
    JOURNAL = "Journal"
    RECORD = "Record"


class StopSelection(NamedTuple):
    """A selection says what the player is looking at."""

    tab: StopTab
    member_id: int
    group: StrEnum | None = None
    """This is one of the groups into which the tab is divided. With None, the tab shows its first."""
    page: int = 0
    carried_page: int = 0
    """This is the page of the gear that the member carries."""


class StopContext(NamedTuple):
    campaign_run: CampaignRun
    state: CampaignState
    """The run changes in place, so its state is also kept here, where a change causes a repaint."""
    selection: StopSelection
    on_select: Callable[[StopSelection], object]
    on_order: Callable[[Order], object]

    @property
    def book(self) -> Book:
        return self.campaign_run.book

    @property
    def member_id(self) -> int:
        return self.selection.member_id

    @property
    def member(self) -> Member:
        return self.state.members[self.member_id]

    def show_tab(self, tab: StopTab) -> None:
        self.on_select(StopSelection(tab, self.member_id))

    def show_group(self, group: StrEnum) -> None:
        self.on_select(self.selection._replace(group=group, page=0))

    def show_page(self, page: int) -> None:
        self.on_select(self.selection._replace(page=page))

    def show_carried_page(self, page: int) -> None:
        self.on_select(self.selection._replace(carried_page=page))
