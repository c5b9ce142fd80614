"""The skirmish screen arranges its panels round the map, and leads on to the briefing."""

from pathlib import Path
from weakref import WeakKeyDictionary

import pygame
from msgspec.structs import replace
from pygame import Event, FRect, Surface

from game.match.precompile import compile_in_background
from game.render.theme import MARGIN
from game.skirmish.battle_setup import skirmish_config
from game.skirmish.choices import MapSource, Skirmish
from game.skirmish.draft import Notice, SkirmishDraft, open_book
from game.skirmish.forces import default_skirmish
from game.skirmish.map_sources import listing
from game.skirmish.own_units import with_own
from game.ui import routes
from game.ui.screens.skirmish.catalogue import CataloguePage, catalogue_panel
from game.ui.screens.skirmish.map_bar import map_bar
from game.ui.screens.skirmish.map_preview import MapPreview
from game.ui.screens.skirmish.rosters import roster_colours, roster_panels
from game.ui.screens.skirmish.terms_panel import terms_panel
from game.ui.toolkit.input.keys import MENU
from game.ui.toolkit.layout import split_columns, split_rows
from game.ui.toolkit.style import MEDIUM
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

TERMS_WIDTH, CATALOGUE_WIDTH, CATALOGUE_MAX_HEIGHT = 416, 560, 800
ROSTERS_SHARE, ROSTERS_MIN_HEIGHT, ROSTERS_MAX_HEIGHT = 0.27, 220, 310
SURVEYING = Notice("Surveying the ground. The first run takes a little longer.")
_LAST_BRIEFED: WeakKeyDictionary[Window, Skirmish] = WeakKeyDictionary()
"""What was last taken to a briefing, for a rematch."""


def skirmish_on(window: Window, path: Path) -> None:
    """Show the set-up on a map file, with forces that fit it."""
    window.show(SkirmishScreen(window, fit_to=str(path.absolute())))


class SkirmishScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self, window: Window, skirmish: Skirmish | None = None, fit_to: MapSource | None = None
    ) -> None:
        super().__init__(window)
        book = with_own(open_book(window.rules))
        if fit_to:
            skirmish = replace(default_skirmish(book), map=fit_to)
        skirmish = skirmish or _LAST_BRIEFED.get(window) or default_skirmish(book)
        self.draft = SkirmishDraft(book, skirmish, fit_forces=bool(fit_to))
        self._preview = MapPreview()
        self._starting = False

    def close(self) -> None:
        self._preview.close()

    def handle(self, event: Event) -> None:
        # A pad's Start button starts, wherever the focus is.
        start = event.type == pygame.KEYDOWN and event.key == MENU
        if start or self.layer.pressed_hotspot(event):
            self.draft.notice, self._starting = None, start
        if not start:
            super().handle(event)

    def _start(self) -> None:
        self._starting = True

    def _come_back(self) -> None:
        self.window.show(SkirmishScreen(self.window, self.draft.skirmish))

    def _make_character(self) -> None:
        routes.characters(self.window, self._come_back)

    def update(self, seconds: float) -> None:
        # A survey runs the grid's kernels, which would stall the window while they compile.
        if compile_in_background().is_alive():
            return
        self.draft.update_survey()
        if self._starting and not self.draft.survey.problem:
            _LAST_BRIEFED[self.window] = self.draft.skirmish
            routes.briefing(
                self.window, skirmish_config(self.draft.book, self.draft.skirmish), self._come_back
            )
        self._starting = False

    def draw(self, screen: Surface) -> None:
        self.begin(screen)
        layer, window, draft, skirmish = self.layer, self.window, self.draft, self.draft.skirmish
        # A window too small for the least scale shows a corner of the layout.
        area = layer.area.union(FRect((0, 0), self.needs).inflate(-2 * MARGIN, -2 * MARGIN))
        left, right = split_columns(area, TERMS_WIDTH, None, gap=MEDIUM)
        rosters_height = min(max(ROSTERS_SHARE * right.height, ROSTERS_MIN_HEIGHT), ROSTERS_MAX_HEIGHT)
        upper, lower = split_rows(right, None, rosters_height, gap=MEDIUM)
        middle, corner = split_columns(upper, None, CATALOGUE_WIDTH, gap=MEDIUM)
        corner.height = min(corner.height, CATALOGUE_MAX_HEIGHT)

        notice = draft.notice or (SURVEYING if self._starting and not draft.ever_surveyed else None)
        map, problem = listing(skirmish.map), draft.survey.problem
        layer.fill(left, terms_panel, window, draft, skirmish, map, notice, problem, self._start)
        bar = layer.build(map_bar, window, draft, skirmish.map, skirmish.map in draft.kept_maps, middle.width)
        layer.place_at(bar, middle.topleft)
        colour = roster_colours(skirmish.rosters)[draft.side]
        page = CataloguePage(
            draft.roster, colour, skirmish.budget, draft.faction, draft.page, draft.survey.barred
        )
        layer.fill(corner, catalogue_panel, draft, page, self._make_character)
        layer.fill(lower, roster_panels, draft, skirmish.rosters, skirmish.budget, draft.side)

        _, frame = split_rows(middle, bar.height, None, gap=MEDIUM)
        self._preview.draw(screen, frame, layer.scale, window.ambient_seconds, draft)
        layer.draw(screen, self.pointer)
