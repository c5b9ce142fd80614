"""A popup lists every map, the player's own first, with the foreign files that could be imported."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.content.importers import import_file
from game.content.importers.importing import importable_maps, save_imported
from game.content.shipped import shipped_maps
from game.files.player_folder import MAPS, home
from game.files.reading import BadInput
from game.render.theme import DISABLED, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.skirmish.draft import SkirmishDraft, open_book
from game.skirmish.map_sources import MapListing, listing, sources
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import Panel, PopupPanel
from game.ui.toolkit.style import LARGE, NOTE, SUBHEADING
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Popup, Window

WIDTH, HEIGHT, PER_PAGE = 960, 768, 12


class MapListPopup(Popup):
    def __init__(self, window: Window, draft: SkirmishDraft) -> None:
        super().__init__(window)
        self._draft, self._page = draft, 0
        self._foreign = {str(path): path for path in importable_maps()}
        shipped = set(shipped_maps())
        self._sources = sorted([*sources(), *self._foreign], key=lambda source: source in shipped)

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _choose(self, source: str) -> None:
        if source in self._foreign:
            self._import(self._foreign[source])
        elif not listing(source).error:
            self._draft.change(map=source)
            self.window.back()

    def _import(self, path: Path) -> None:
        rules = self.window.rules
        try:
            imported = import_file(path, open_book(rules))
            map, scenario = save_imported(imported, rules)
        except BadInput as error:
            self.window.show_error(error)
            return
        self._draft.change(map=str(map))
        self.window.back()
        done = f"Imported as {map.name}" + (f", with the scenario {scenario.name}" if scenario else "")
        self.window.notify("; ".join([done, *imported.warnings]) + ".")

    def _listing(self, source: str) -> MapListing:
        if source in self._foreign:
            return MapListing(source, self._foreign[source].name, "Yours · Press to import")
        return listing(source)

    def lay_out(self) -> None:
        maps = [self._listing(source) for source in page_of(self._sources, self._page, PER_PAGE)]
        self.layer.place(self.layer.build(self._panel, maps, self._page), MIDDLE)

    def _panel(self, maps: Sequence[MapListing], page: int) -> Widget:
        lines = Grid([self._line(each) for each in maps], 1, 6, rows=PER_PAGE, grow=1)
        pager = Pager(page, page_count(len(self._sources), PER_PAGE), self._turn_to, width=320)
        footer = Row([Text(f"Yours are in {home() / MAPS}", NOTE, grow=1), pager], LARGE)
        return PopupPanel(
            "Maps", Column([lines, footer], LARGE), self.window.back, width=WIDTH, height=HEIGHT
        )

    def _line(self, map: MapListing) -> Widget:
        source, name, note, error = map
        words = [
            Text(name, SUBHEADING, DISABLED if error else TEXT, grow=1),
            Text(error or note, colour=ENEMY if error else SECONDARY, align=RIGHT, grow=3 if error else 0),
        ]
        edge = HIGHLIGHT if source == self._draft.skirmish.map else DIVIDER_COLOUR
        plate = Panel(Row(words, LARGE), (LARGE, 0), fill=INK, edge=edge, cut=6)
        tip = (note, error) if error else ()
        return Pressable(plate, partial(self._choose, str(source)), id=f"map:{source}", tip=tip)
