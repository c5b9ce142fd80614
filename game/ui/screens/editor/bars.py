"""The bar at the top has the editor's tabs and what can be done with the draft. The one below has a hint."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import pygame

from game.render.theme import HIGHLIGHT, SECONDARY, TEXT
from game.ui.screens.editor.file_actions import FileActions
from game.ui.toolkit.buttons import Button, SmallButton
from game.ui.toolkit.canvas import RIGHT, Handler
from game.ui.toolkit.choices_and_sliders import Option, Tabs
from game.ui.toolkit.layout import Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LARGE, MEDIUM, NAME, OPAQUE_FILL, SMALL, STRONG
from game.ui.toolkit.text import Text

BUTTON_HEIGHT = 46


class Tab(StrEnum):
    GROUND = "Ground"
    SCENARIO = "Scenario"


class BarState(NamedTuple):
    name: str
    tab: Tab
    saved: bool
    can_undo: bool
    can_redo: bool


class BarHandlers(NamedTuple):
    open_tab: Callable[[Tab], None]
    undo: Handler
    redo: Handler
    play_from_here: Handler
    leave: Handler


TABS = (
    Option(Tab.GROUND, "1 Ground", "Draw walls, doors, cover and hills."),
    Option(Tab.SCENARIO, "2 Scenario", "Place units, objectives and waves, and write the briefing."),
)


def top_bar(state: BarState, handlers: BarHandlers, files: FileActions) -> Widget:
    def button(
        label: str, on_press: Handler, meaning: str, dimmed: bool = False, key: int | None = None
    ) -> Widget:
        return SmallButton(
            label,
            on_press,
            id=label.lower(),
            key=key,
            meaning=meaning,
            dimmed=dimmed,
            height=BUTTON_HEIGHT,
            min_width=76,
        )

    parts = [
        SmallButton("‹ Back", handlers.leave, id="back", height=BUTTON_HEIGHT),
        Tabs(TABS, state.tab, handlers.open_tab, tab_width=150),
        Spacer(width=SMALL),
        Text(state.name, NAME._replace(capitals=False), size=26, grow=1),
        button(
            "Undo",
            handlers.undo,
            "Takes back the last edit. Ctrl+Z does too.",
            not state.can_undo,
            pygame.K_z,
        ),
        button("Redo", handlers.redo, "Makes it again. Ctrl+Y does too.", not state.can_redo, pygame.K_y),
        button(
            "Test it",
            files.start_test,
            "Bots play it many times while you go on working, and say how hard it is.",
        ),
        button("Play", files.play, "Plays it from the briefing, and then comes back here."),
        button("Play from here", handlers.play_from_here, "Starts the players at a cell that you click."),
        button("Print", files.print, "Writes a PDF of briefings, maps and record sheets."),
        button("Share", files.share, "Saves it, and makes one file to send to a friend."),
        Button(
            "Saved" if state.saved else "Save",
            files.save,
            id="save",
            primary=not state.saved,
            width=110,
            height=BUTTON_HEIGHT,
        ),
    ]
    return Panel(Row(parts, 6), (MEDIUM, SMALL), fill=OPAQUE_FILL)


def hint_bar(hint: str, urgent: bool, place: str) -> Widget:
    words = [
        Text(hint, STRONG, HIGHLIGHT if urgent else TEXT, grow=1),
        Text(place, STRONG, SECONDARY, align=RIGHT),
    ]
    return Panel(
        Row(words, LARGE), (LARGE, 0), fill=OPAQUE_FILL, edge=HIGHLIGHT if urgent else SECONDARY, cut=8
    )
