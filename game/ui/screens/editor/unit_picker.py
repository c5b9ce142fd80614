"""A popup offers the units that a scenario could field."""

from collections.abc import Callable
from functools import partial

from game.editor.unit_catalogue import UnitCatalogue, UnitOffer
from game.render.faces import face_of
from game.render.theme import ALLY, ENEMY
from game.render.unit_looks import wears_colours
from game.ui.rulesets import presentation_of
from game.ui.shared.portrait import Portrait, PortraitRow
from game.ui.toolkit.buttons import Button, Pressable
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.panels import PopupPanel, Tile
from game.ui.toolkit.style import LARGE, MUTED, STRONG, TIGHT
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window
from rules.looks import Looks

WIDTH, HEIGHT, CELL = 1400, 800, (320, 56)
OWN = "own"
GROUP_NAMES = {"character": "People", "chimera": "Chimera", OWN: "Your own"}


class UnitPicker(Popup):
    def __init__(
        self, window: Window, units: UnitCatalogue, picked: Callable[[str], None], on_make: Handler | None
    ) -> None:
        """`on_make` opens the builder, in a game that has one."""
        super().__init__(window)
        self._units, self._picked, self._on_make = units, picked, on_make
        self._groups: dict[str, list[UnitOffer]] = {}
        for offer in sorted(units.offers(), key=lambda each: each.own):
            self._groups.setdefault(OWN if offer.own else offer.listing.kind, []).append(offer)
        self._groups.setdefault(OWN, [])
        self._group, self._page = next(iter(self._groups)), 0

    def show(self, group: str, page: int = 0) -> None:
        if group in self._groups:
            self._group, self._page = group, page

    def _pick(self, unit: str) -> None:
        self.window.back()
        self._picked(unit)

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._group, self._page)

    def _panel(self, group: str, page: int) -> Widget:
        options = [Option(each, GROUP_NAMES.get(each, f"{each.capitalize()}s")) for each in self._groups]
        grid = PagedGrid(self._groups[group], self._cell, CELL, page, partial(self.show, group), grow=1)
        empty = Text("You have made nobody for this game yet.", MUTED, size=22, align=CENTRE, grow=1)
        body = Column(
            [Choices(options, group, self.show, "group", height=42), grid if self._groups[group] else empty],
            LARGE,
        )
        make = Button("Make a character", self._on_make, id="make") if self._on_make else None
        return PopupPanel("Choose a unit", body, self.window.back, "Cancel", make, width=WIDTH, height=HEIGHT)

    def _cell(self, offer: UnitOffer) -> Widget:
        book, listing = self._units.loader.book, offer.listing
        miniature, looks = book.miniature_and_scale(listing)[0], getattr(listing, "looks", Looks())
        face = face_of(listing.name, looks) if wears_colours(miniature) or looks.portrait else None
        portrait = Portrait(miniature, ENEMY if listing.kind == "chimera" else ALLY, face)
        tip = presentation_of(book).unit_tooltip(book, offer.unit) if offer.unit in book.units else ()
        tile = Tile(PortraitRow(portrait, [Text(tip[0] if tip else listing.name, STRONG)]), TIGHT, cut=6)
        return Pressable(tile, partial(self._pick, offer.unit), id=f"pick:{offer.unit}", tip=tip)
