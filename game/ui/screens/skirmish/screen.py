"""Setting up a skirmish."""

from pathlib import Path
from weakref import WeakKeyDictionary

import pygame
from msgspec.structs import replace
from pygame import Event, FRect, Surface

from game.engine.match_config import Difficulty
from game.files.reading import BadInput
from game.grid.generation.recipe import MapRecipe
from game.match.precompile import compile_in_background
from game.render.theme import INK, MARGIN
from game.skirmish import forces, map_sources, scenario_export
from game.skirmish.battle_setup import seat
from game.skirmish.choices import CannotField, MapSource, Skirmish, SkirmishMission
from game.skirmish.deployment import StartingPlaces, bare_deployment, barred, deploy
from game.skirmish.force_fitting import fitted, refitted
from game.skirmish.own_units import OWN, with_own, with_the_rest
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.skirmish import catalogue, map_bar, terms_panel
from game.ui.screens.skirmish.map_list import MapList
from game.ui.screens.skirmish.map_preview import MapPicture
from game.ui.screens.skirmish.rosters import GAP, colours, paint_rosters
from game.ui.screens.skirmish.rule_options import RuleOptions
from game.ui.toolkit.input.keys import MENU
from game.ui.toolkit.layer import BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window
from rules.aegis.book import open_book
from rules.terms import Light

ROSTERS_SHARE = 0.27
ROSTERS_HEIGHTS = (220, 310)
TALLEST_CATALOGUE = 800
SURVEYING = "Surveying the ground. The first run takes a little longer."
_LAST: WeakKeyDictionary[Window, Skirmish] = WeakKeyDictionary()
"""What was last taken to a briefing, for a rematch."""


def skirmish_on(window: Window, path: Path) -> None:
    """Opens the set-up on a map file, with forces that fit it."""
    window.show(SkirmishScreen(window, fit_to=str(path.absolute())))


class SkirmishScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self, window: Window, skirmish: Skirmish | None = None, fit_to: MapSource | None = None
    ) -> None:
        super().__init__(window)
        self._book = with_own(open_book(house_rules=window.rules))
        self.skirmish = skirmish or (not fit_to and _LAST.get(window)) or forces.usual_skirmish(self._book)
        # A character's file may have gone since these choices were made.
        known = set(self._book.costs)
        for index, roster in enumerate(self.skirmish.rosters):
            kept = tuple(unit for unit in roster.units if unit in known)
            self.skirmish = self.skirmish.with_roster(index, units=kept)
        self._unfitted: Skirmish | None = None
        """Choices whose forces are to be cut to their map, unless the player has changed them by then."""
        if fit_to:
            self.skirmish = self._unfitted = replace(self.skirmish, map=fit_to)
        self._recipe = self.skirmish.map if isinstance(self.skirmish.map, MapRecipe) else MapRecipe()
        self._kept: set[MapSource] = set()
        self._picture: MapPicture | None = None
        self._surveyed: tuple[Skirmish, map_sources.Stamp] | None = None
        """The choices, and the state of the map's file, that the next three were worked out for."""
        self._deployment: StartingPlaces | None = None
        self._barred: dict[str, str] = {}
        self._objection = ""
        self._notice: terms_panel.Notice | None = None
        """Why the last press did nothing, or what it did out of sight."""
        self._starting = False
        self._short: int | None = None
        """The side that was last refused a unit. Points that are added are left for it to spend."""
        self._choose(0)

    def close(self) -> None:
        if self._picture:
            self._picture.ground.close()
        self._picture = None

    def _choose(self, side: int) -> None:
        self._side, self._page = min(side, len(self.skirmish.rosters) - 1), 0
        self._faction = forces.faction_of(self._book, self.skirmish.rosters[self._side].units)

    def handle(self, event: Event) -> None:
        """A pad's Start button starts, wherever the focus is."""
        if event.type == pygame.KEYDOWN and event.key == MENU:
            self.press("start")
        else:
            super().handle(event)

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        self._notice, self._starting = None, kind == "start"
        match kind:
            case "back":
                self.window.go_home()
            case "characters":
                from game.ui.screens.builder.character_list import CharacterListScreen

                window, skirmish = self.window, self.skirmish
                window.show(
                    CharacterListScreen(window, lambda: window.show(SkirmishScreen(window, skirmish)))
                )
            case "options":
                usual = self._book.skirmish.options
                self.window.open(RuleOptions(self.window, self.skirmish.options, usual, self._set_options))
            case "maps":
                self.window.open(MapList(self.window, self.skirmish.map, self._set_map))
            case "generate":
                self._recipe = map_bar.amended(self._recipe, value)
                self._set_map(self._recipe)
            case "keep":
                self._keep()
            case "keep-scenario":
                if self._surveyed and not self._objection:
                    self.window.open(TextPrompt(self.window, "The scenario’s name", "", self._keep_scenario))
            case "side":
                self._choose(int(value))
            case "faction":
                self._faction, self._page = value, 0
            case "page":
                self._page = int(value)
            case "add-side":
                self.skirmish = forces.with_another_side(self._book, self.skirmish)
                self._choose(len(self.skirmish.rosters))
            case "drop-side":
                self.skirmish = self.skirmish.without_side(int(value))
                self._choose(self._side - (int(value) < self._side))
            case _:
                try:
                    self.skirmish = self._amended(kind, value)
                except CannotField as error:
                    self._notice = terms_panel.Notice(str(error))
                    self._short = self._side if kind == "add" else self._short

    def _set_map(self, map: MapSource) -> None:
        self.skirmish = replace(self.skirmish, map=map)

    def _keep(self) -> None:
        try:
            path = map_sources.keep(self._recipe)
        except BadInput as error:
            self._notice = terms_panel.Notice(f"The map was not kept. {error}")
        else:
            self._kept.add(self._recipe)
            self._notice = terms_panel.Notice(f"Kept among your maps, as {path.name}", "done")

    def _keep_scenario(self, name: str) -> None:
        try:
            path = scenario_export.keep(self._book, self.skirmish, name)
        except (BadInput, CannotField) as error:
            self._notice = terms_panel.Notice(f"The scenario was not kept. {error}")
        else:
            self._notice = terms_panel.Notice(f"Kept among your scenarios, as {path.name}", "done")

    def _set_options(self, options: dict[str, str]) -> None:
        self.skirmish = replace(self.skirmish, options=options)

    def _amended(self, kind: str, value: str) -> Skirmish:
        """Raises CannotField."""
        book, skirmish, side = self._book, self.skirmish, self._side
        match kind:
            case "map":
                return replace(skirmish, map=map_sources.neighbour(skirmish.map, int(value)))
            case "budget":
                budgets = book.skirmish.budgets
                step = min(max(budgets.index(skirmish.budget) + int(value), 0), len(budgets) - 1)
                refilled = forces.with_budget(book, skirmish, budgets[step], self._barred)
                saving = self._short == side and int(value) > 0
                return refilled.with_roster(side, units=skirmish.rosters[side].units) if saving else refilled
            case "mission":
                return replace(skirmish, mission=SkirmishMission(value))
            case "light":
                return replace(skirmish, light=Light(value))
            case "difficulty":
                return replace(skirmish, difficulty=Difficulty(value))
            case "player":
                index, _, who = value.partition(":")
                # Two presses can come in one frame, and the first may have taken this side away.
                if int(index) < len(skirmish.rosters):
                    return skirmish.with_roster(int(index), person=who == "person")
            case "add":
                if value in self._barred:
                    raise CannotField(self._barred[value])
                return forces.recruited(book, skirmish, side, value)
            case "remove" | "dismiss":
                return forces.dismissed(skirmish, side, value)
            case "clear":
                return skirmish.with_roster(side, units=())
            case "fill" if self._faction == OWN:
                before = skirmish.rosters[side].units
                if (units := with_the_rest(book, before, skirmish.budget)) == before:
                    raise CannotField("You have no other character that the points left would buy.")
                return skirmish.with_roster(side, units=units)
            case "fill":
                before = skirmish.rosters[side].units
                units = forces.filled(book, before, skirmish.budget, self._faction, self._barred)
                if units == before:
                    raise CannotField("Too few points are left. Clear this side first, or raise the budget.")
                return skirmish.with_roster(side, units=units)
        return skirmish

    def update(self, seconds: float) -> None:
        # Laying out zones runs the grid's kernels, which would stall the window while they compile.
        if compile_in_background().is_alive():
            return
        if self.skirmish == self._unfitted:
            self.skirmish = fitted(self._book, self.skirmish.map)
        elif self._surveyed and self._surveyed[0].map != self.skirmish.map:
            self.skirmish = refitted(self._book, self.skirmish)
        window, skirmish, self._unfitted = self.window, self.skirmish, None
        if self._surveyed != (now := (skirmish, map_sources.stamp(skirmish.map))):
            self._surveyed = now
            self._survey()
        if self._starting and not self._objection:
            config, _LAST[window] = seat(self._book, skirmish), skirmish
            window.show(BriefingScreen(window, config, lambda: window.show(SkirmishScreen(window, skirmish))))
        self._starting = False

    def _survey(self) -> None:
        skirmish = self.skirmish
        self._barred, self._deployment, self._objection = {}, None, map_sources.listing(skirmish.map).error
        if self._objection:
            return
        self._barred = barred(self._book, skirmish.map)
        try:
            self._deployment = deploy(self._book, skirmish)
        except CannotField as error:
            self._deployment, self._objection = bare_deployment(skirmish), str(error)

    def draw(self, screen: Surface) -> None:
        self.begin(screen)
        layer, book, skirmish = self.layer, self._book, self.skirmish
        width, height = layer.width - 2 * MARGIN - terms_panel.WIDTH - GAP, layer.height - 2 * MARGIN
        lower = min(max(ROSTERS_SHARE * height, ROSTERS_HEIGHTS[0]), ROSTERS_HEIGHTS[1])
        upper = height - lower - GAP
        frame = FRect(MARGIN + terms_panel.WIDTH + GAP, MARGIN, width - catalogue.WIDTH - GAP, upper)
        bar = layer.paint(map_bar.paint_map_bar, frame.width, skirmish.map, skirmish.map in self._kept)
        self._draw_map(
            screen, FRect(frame.x, frame.y + bar.height + GAP, frame.width, upper - bar.height - GAP)
        )
        notice = self._notice or terms_panel.Notice(
            self._objection or SURVEYING * (self._starting and not self._surveyed)
        )
        map = map_sources.listing(skirmish.map)
        layer.place(
            layer.paint(terms_panel.paint_terms, height, book, skirmish, map, notice, not self._objection),
            TOP_LEFT,
        )
        layer.place(bar, TOP_LEFT, frame.x - MARGIN)
        offers = layer.paint(
            catalogue.paint_catalogue,
            min(upper, TALLEST_CATALOGUE),
            book,
            skirmish.rosters[self._side],
            colours(skirmish)[self._side],
            skirmish.budget,
            self._faction,
            self._page,
            self._barred,
        )
        layer.place(offers, TOP_RIGHT)
        layer.place(layer.paint(paint_rosters, width, lower, book, skirmish, self._side), BOTTOM_RIGHT)
        layer.draw(screen, self.pointer)

    def _draw_map(self, screen: Surface, frame: FRect) -> None:
        skirmish, scale = self.skirmish, self.layer.scale
        try:
            # The listing remembers a fault, which spares reading a broken file on every frame.
            terrain = (
                None if map_sources.listing(skirmish.map).error else map_sources.terrain_of(skirmish.map)
            )
        except CannotField:
            terrain = None
        if not terrain:
            screen.fill(INK)
            return
        if not self._picture or self._picture.shows != (terrain, skirmish.light):
            self.close()
            self._picture = MapPicture(terrain, skirmish.light)
        camera = self._picture.camera(screen.size, FRect([each * scale for each in frame]))
        self._picture.draw(screen, camera, self.window.ambient_seconds)
        if self._deployment and self._surveyed == (skirmish, map_sources.stamp(skirmish.map)):
            self._picture.mark(screen, camera, scale, skirmish, self._deployment)
