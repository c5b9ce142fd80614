"""Each tab of the roll of honour is a list of entries. To add a tab, add a row to `TABS`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from game.campaign.finished_runs import read_finished_runs
from game.content.aegis.soldier_records import read_soldier_records
from game.text.templates import listed
from game.ui.screens.roll_of_honour.run_cards import run_details, run_row
from game.ui.shared.service_cards import (
    Veteran,
    memorial_row,
    service_record_panel,
    serving_row,
    veteran_heading,
)
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.style import WIDE


class RowBuilder(Protocol):
    def __call__(self, on_press: Handler, /, *, chosen: bool, id: str) -> Widget: ...


class Entry(NamedTuple):
    row: RowBuilder
    """It builds the entry's line of the list, which is `service_cards.ROW_HEIGHT` tall."""
    details: Callable[[], Widget]
    """It builds what is shown beside the list while the entry is chosen. That scrolls if it is too tall."""


class RollTab(NamedTuple):
    id: str
    label: str
    read: Callable[[], Sequence[Entry]]
    """It is called once, when the tab is first opened. It may raise BadInput, which the tab then shows."""
    when_empty: str


def _serving() -> list[Entry]:
    soldiers = sorted(
        read_soldier_records().serving,
        key=lambda each: (-each.record.missions, -each.record.kills, each.name),
    )
    return [
        Entry(partial(serving_row, each), partial(veteran_details, each, each.reason)) for each in soldiers
    ]


def _memorial() -> list[Entry]:
    in_campaigns = (replace(each, date=run.date) for run in read_finished_runs() for each in run.dead)
    fallen = [*read_soldier_records().fallen, *in_campaigns]
    return [
        Entry(partial(memorial_row, each), partial(veteran_details, each, listed(each.date, each.fate)))
        for each in sorted(fallen, key=lambda each: each.date)[::-1]
    ]


def _campaigns() -> list[Entry]:
    runs = sorted(read_finished_runs(), key=lambda each: -each.score)
    return [Entry(partial(run_row, each), partial(run_details, each)) for each in runs]


def veteran_details(who: Veteran, note: str) -> Widget:
    return Column([veteran_heading(who, note), service_record_panel(who.record, who.scars)], WIDE)


TABS = (
    RollTab(
        "serving",
        "Serving",
        _serving,
        "Nobody has a record yet. Finish a battle with the named soldiers of an Ash & Aegis scenario, or a "
        "skirmish with your own characters, and they will be listed here.",
    ),
    RollTab(
        "memorial",
        "Memorial",
        _memorial,
        "Nobody has died. A soldier who dies in a battle is listed here with their record.",
    ),
    RollTab(
        "campaigns",
        "Campaigns",
        _campaigns,
        "No campaign has ended yet. Each that does is listed here, with its score and its dead.",
    ),
)
