"""The skirmish screen arranges its panels round the map, and leads on to the briefing."""

from pathlib import Path
from weakref import WeakKeyDictionary

from pygame import KEYDOWN, Event, Surface

from game.match.precompile import compile_in_background
from game.skirmish.battle_setup import skirmish_config
from game.skirmish.choices import MAX_SIDES, Skirmish
from game.skirmish.draft import SkirmishDraft
from game.skirmish.map_sources import listing
from game.ui import routes
from game.ui.screens.skirmish.catalogue import catalogue_panel
from game.ui.screens.skirmish.map_choice import map_bar
from game.ui.screens.skirmish.map_preview import MapPreview
from game.ui.screens.skirmish.people_popup import PeoplePopup
from game.ui.screens.skirmish.rosters import roster_colours, roster_panels
from game.ui.screens.skirmish.terms import terms_panel
from game.ui.toolkit.input.key_bindings import MENU
from game.ui.toolkit.layout import split_columns, split_rows
from game.ui.toolkit.style import MEDIUM
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

TERMS_WIDTH, CATALOGUE_WIDTH, CATALOGUE_MAX_HEIGHT = 416, 560, 800
ROSTERS_SHARE, ROSTERS_MIN_HEIGHT, ROSTERS_MAX_HEIGHT = 0.27, 220, 310
_LAST_BRIEFED: WeakKeyDictionary[Window, Skirmish] = WeakKeyDictionary()
"""What was last taken to a briefing, for a rematch."""


def skirmish_on(window: Window, path: Path) -> None:
    """Show the set-up on a map file, with forces that fit it."""
    window.show(SkirmishScreen(window, fit_to=str(path.absolute())))


class SkirmishScreen(Screen):
    needs, paintings_kept = SMALLEST_LAYOUT, MAX_SIDES

    def __init__(self, window: Window, chosen: Skirmish | None = None, fit_to: str | None = None) -> None:
        super().__init__(window)
        self.draft = SkirmishDraft.open(window.rules, chosen or _LAST_BRIEFED.get(window), fit_to)
        self._preview = MapPreview(self.draft)

    def close(self) -> None:
        self._preview.close()

    def handle(self, event: Event) -> None:
        if event.type == KEYDOWN and event.key == MENU:  # A pad's Start works wherever the focus is.
            self.draft.ask_to_start()
            return
        if self.layer.pressed_hotspot(event):
            self.draft.notice, self.draft.starting = None, False
        super().handle(event)

    def _come_back(self) -> None:
        self.window.show(SkirmishScreen(self.window, self.draft.skirmish))

    def _make_character(self) -> None:
        routes.characters(self.window, self._come_back)

    def _show_people(self) -> None:
        colour = roster_colours(self.draft.skirmish)[self.draft.side]
        self.window.open(PeoplePopup(self.window, self.draft, colour))

    def update(self, seconds: float) -> None:
        # A survey runs the grid's kernels, which would stall the window while they compile.
        if compile_in_background().is_alive():
            return
        self.draft.update_survey()
        if self.draft.starting and self.draft.ready:
            _LAST_BRIEFED[self.window] = skirmish = self.draft.skirmish
            routes.briefing(self.window, skirmish_config(self.draft.book, skirmish), self._come_back)
        self.draft.starting = False

    def draw(self, screen: Surface) -> None:
        self.begin(screen)
        layer, window, draft, skirmish = self.layer, self.window, self.draft, self.draft.skirmish
        left, right = split_columns(layer.needed_area, TERMS_WIDTH, None, gap=MEDIUM)
        rosters_height = min(max(ROSTERS_SHARE * right.height, ROSTERS_MIN_HEIGHT), ROSTERS_MAX_HEIGHT)
        upper, lower = split_rows(right, None, rosters_height, gap=MEDIUM)
        middle, corner = split_columns(upper, None, CATALOGUE_WIDTH, gap=MEDIUM)
        corner.height = min(corner.height, CATALOGUE_MAX_HEIGHT)

        layer.fill(left, terms_panel, window, draft, skirmish, listing(skirmish.map), draft.status)
        bar = layer.build(map_bar, window, draft, skirmish.map, skirmish.map in draft.kept_maps, middle.width)
        layer.place_at(bar, middle.topleft)
        layer.fill(corner, catalogue_panel, draft, draft.catalogue, self._make_character)
        layer.fill(lower, roster_panels, draft, skirmish, draft.side, draft.roster_offsets, self._show_people)

        _, frame = split_rows(middle, bar.height, None, gap=MEDIUM)
        self._preview.draw(screen, frame, layer.scale, window.ambient_seconds)
        layer.draw(screen, self.pointer)
