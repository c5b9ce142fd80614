"""The title lists the scenarios, a few at a time, under the logo."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Surface

from game.content.won_scenarios import Victories
from game.engine.scenario import Setup
from game.render.theme import HIGHLIGHT, TEXT, Typeface
from game.ui.screens.title.own_scenario_buttons import own_scenario_buttons
from game.ui.screens.title.scenario_card import ScenarioEntry, scenario_card
from game.ui.shared.worn_lettering import Weathered
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Padding, Row, Spacer, Widget
from game.ui.toolkit.lists import SCROLL_BAR_WIDTH, ScrollBar
from game.ui.toolkit.style import LABEL, LARGE, NOTE, SMALL, TIGHT, WIDE, TextStyle
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window

WIDTH = 600
MAX_CARDS = 6
LOGO = TextStyle(132, Typeface.DISPLAY, tracking=2, line_spacing=1)
TAGLINE = TextStyle(28, Typeface.HEADING, tracking=2.6)
CREDIT = "An unofficial game of Robert Graham’s Ash & Aegis"


class ScenarioList:
    def __init__(
        self, window: Window, setups: Sequence[Setup], won: Victories, on_play: Callable[[], None]
    ) -> None:
        self._window = window
        self.entries = [ScenarioEntry(setup) for setup in setups]
        """It only grows, so an index keeps its meaning while the player's folder is read."""
        self.chosen = self.first = 0
        self._won, self._on_play = won, on_play

    def choose(self, index: int) -> None:
        """Choose a scenario, and move the list only as far as it must to show it and its neighbours."""
        count = len(self.entries)
        self.chosen = min(max(index, 0), count - 1)
        first = min(max(self.first, self.chosen + 2 - MAX_CARDS), self.chosen - 1)
        self.first = max(0, min(first, count - MAX_CARDS))

    def _jump_to(self, index: int) -> None:
        """Choose a scenario, and bring it to the top."""
        self.chosen, self.first = index, max(0, min(index, len(self.entries) - MAX_CARDS))

    def _bring_in_next(self, offset: float) -> None:
        self.choose(self.first - 1 if offset < self.first else self.first + MAX_CARDS)

    def panel(self, count: int, first: int, chosen: int, thumbnails: Mapping[int, Surface]) -> Widget:
        shown, scrolls = range(first, min(count, first + MAX_CARDS)), count > MAX_CARDS
        caption = f"Choose a scenario · {chosen + 1} of {count}" if scrolls else "Choose a scenario"
        heading = Row([Text(caption, LABEL, HIGHLIGHT, grow=1), Padding(Text("Threat", LABEL), (LARGE, 0))])
        categories = self._categories(count, chosen) if scrolls else Spacer(height=38)
        cards = Column(
            [self._card(index, index == chosen, thumbnails.get(index)) for index in shown], width=WIDTH
        )
        bar = ScrollBar(
            first, len(shown), count, self._bring_in_next, on_track=lambda place: self.choose(int(place))
        )
        below = f"{count - shown.stop} more below" if shown.stop < count else ""
        parts = [
            Column([_logo(), Spacer(height=TIGHT), categories, heading], gap=LARGE, width=WIDTH),
            Row([cards, bar if scrolls else Spacer(width=SCROLL_BAR_WIDTH)]),
            Text(below, LABEL, HIGHLIGHT, align=CENTRE, width=WIDTH),
            Text(CREDIT, NOTE),
        ]
        return Padding(Column(parts), (0, LARGE, 0, WIDE - SMALL))

    def _categories(self, count: int, chosen: int) -> Widget:
        """Return a button for each kind of scenario, which leads to the first of them."""
        firsts: dict[str, int] = {}
        for index, entry in enumerate(self.entries[:count]):
            firsts.setdefault(entry.category, index)
        options = [Option(index, category) for category, index in firsts.items()]
        return Choices(options, firsts[self.entries[chosen].category], self._jump_to, "category", height=38)

    def _card(self, index: int, chosen: bool, thumbnail: Surface | None) -> Widget:
        entry = self.entries[index]
        buttons = (
            own_scenario_buttons(self._window, entry.path, entry.setup) if chosen and entry.path else None
        )
        card = scenario_card(entry, chosen, thumbnail, self._won, self._on_play, buttons)
        return card if chosen else Pressable(card, partial(self.choose, index), id=str(index))


def _logo() -> Widget:
    words = [Text(word, LOGO, colour) for word, colour in (("ASH", TEXT), ("&", HIGHLIGHT), ("AEGIS", TEXT))]
    tagline = Text("SIX SECONDS A ROUND. EVERY DIE ON THE TABLE.", TAGLINE)
    return Column([Weathered(Row(words, gap=LARGE)), tagline], gap=0)
