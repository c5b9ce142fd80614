"""Setting up a skirmish."""

import pygame
from msgspec.structs import replace
from pygame import Event, FRect, Surface

from game.battle.seating import Difficulty
from game.files.shipped import shipped_maps
from game.files.skirmish import forces
from game.files.skirmish.building import seat
from game.files.skirmish.choices import CannotField, Mission, Skirmish
from game.files.skirmish.deployment import Deployment, bare_deployment, barred, deploy
from game.files.skirmish.own import OWN, with_own, with_the_rest
from game.ui.input.keys import MENU
from game.ui.layer import BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT
from game.ui.scenes.briefing import Briefing
from game.ui.scenes.rule_options import RuleOptions
from game.ui.skirmish import catalogue, terms
from game.ui.skirmish.picture import MapPicture
from game.ui.skirmish.rosters import GAP, colours, paint_rosters
from game.ui.theme import MARGIN
from game.ui.warm_up import warm_up
from game.ui.window import SMALLEST_LAYOUT, Scene, Window
from rules.aegis.book import open_book
from rules.aegis.terms import Light

ROSTERS_SHARE = 0.27
ROSTERS_HEIGHTS = (220, 310)
TALLEST_CATALOGUE = 800
SURVEYING = "Surveying the ground. The first run takes a little longer."


class SkirmishScene(Scene):
    needs = SMALLEST_LAYOUT

    def __init__(self, window: Window, skirmish: Skirmish | None = None) -> None:
        super().__init__(window)
        self._book = with_own(open_book(overlay=window.rules))
        self.skirmish = skirmish or forces.usual_skirmish(self._book)
        # A character's file may have gone since these choices were made.
        for index, roster in enumerate(self.skirmish.rosters):
            kept = tuple(unit for unit in roster.units if unit in self._book.costs)
            self.skirmish = self.skirmish.with_roster(index, units=kept)
        self._picture = MapPicture(self.skirmish.map, self.skirmish.light)
        self._surveyed: Skirmish | None = None
        """The choices that the next three were worked out for."""
        self._deployment: Deployment | None = None
        self._barred: dict[str, str] = {}
        self._objection = ""
        self._refusal = ""
        """Why the last press did nothing."""
        self._starting = False
        self._choose(0)

    def close(self) -> None:
        self._picture.ground.close()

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
        self._refusal, self._starting = "", kind == "start"
        match kind:
            case "back":
                self.window.go_home()
            case "characters":
                from game.ui.builder.hall import Hall

                window, skirmish = self.window, self.skirmish
                window.show(Hall(window, lambda: window.show(SkirmishScene(window, skirmish))))
            case "options":
                usual = self._book.skirmish.options
                self.window.open(RuleOptions(self.window, self.skirmish.options, usual, self._set_options))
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
                    self._refusal = str(error)

    def _set_options(self, options: dict[str, str]) -> None:
        self.skirmish = replace(self.skirmish, options=options)

    def _amended(self, kind: str, value: str) -> Skirmish:
        """Raises CannotField."""
        book, skirmish, side = self._book, self.skirmish, self._side
        match kind:
            case "map":
                maps = list(shipped_maps())
                return replace(skirmish, map=maps[(maps.index(skirmish.map) + int(value)) % len(maps)])
            case "budget":
                budgets = book.skirmish.budgets
                step = min(max(budgets.index(skirmish.budget) + int(value), 0), len(budgets) - 1)
                return forces.with_budget(book, skirmish, budgets[step], self._barred)
            case "mission":
                return replace(skirmish, mission=Mission(value))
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
        if warm_up().is_alive():
            return
        window, skirmish = self.window, self.skirmish
        if self._surveyed != skirmish:
            self._survey()
        if self._starting and not self._objection:
            seating = seat(self._book, skirmish)
            window.show(Briefing(window, seating, lambda: window.show(SkirmishScene(window, skirmish))))
        self._starting = False

    def _survey(self) -> None:
        skirmish = self._surveyed = self.skirmish
        self._barred = barred(self._book, skirmish.map)
        try:
            self._deployment, self._objection = deploy(self._book, skirmish), ""
        except CannotField as error:
            self._deployment, self._objection = bare_deployment(skirmish), str(error)

    def draw(self, screen: Surface) -> None:
        self.begin(screen)
        layer, book, skirmish = self.layer, self._book, self.skirmish
        width, height = layer.width - 2 * MARGIN - terms.WIDTH - GAP, layer.height - 2 * MARGIN
        lower = min(max(ROSTERS_SHARE * height, ROSTERS_HEIGHTS[0]), ROSTERS_HEIGHTS[1])
        upper = height - lower - GAP
        self._draw_map(
            screen, FRect(MARGIN + terms.WIDTH + GAP, MARGIN, width - catalogue.WIDTH - GAP, upper)
        )
        notice = self._refusal or self._objection or SURVEYING * (self._starting and not self._surveyed)
        layer.place(
            layer.paint(terms.paint_terms, height, book, skirmish, notice, not self._objection), TOP_LEFT
        )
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
        if self._picture.shows != (skirmish.map, skirmish.light):
            self._picture.ground.close()
            self._picture = MapPicture(skirmish.map, skirmish.light)
        camera = self._picture.camera(screen.size, FRect([each * scale for each in frame]))
        self._picture.draw(screen, camera, self.window.ambient_seconds)
        if self._deployment and self._surveyed == skirmish:
            self._picture.mark(screen, camera, scale, skirmish, self._deployment)
