"""Choosing from every map, the player's own first."""

from collections.abc import Callable
from pathlib import Path

from game.content.importers import read_foreign
from game.content.importers.importing import importable_maps, keep_imported
from game.content.shipped import shipped_maps
from game.files.player_folder import MAPS, home
from game.files.reading import BadInput
from game.render.theme import CHOICE, DISABLED, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface
from game.skirmish.choices import MapSource
from game.skirmish.map_sources import MapListing, listing, sources
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window
from rules.aegis.book import open_book

WIDTH, STEP, ROWS = 960, 50, 12
INNER = WIDTH - 2 * INSET


class MapList(Popup):
    def __init__(self, window: Window, chosen: MapSource, choose: Callable[[MapSource], None]) -> None:
        super().__init__(window)
        self._chosen, self._choose, self._page = chosen, choose, 0
        shipped = set(shipped_maps())
        self._foreign = {str(path): path for path in importable_maps()}
        self._sources = sorted([*sources(), *self._foreign], key=shipped.__contains__)

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind == "page":
            self._page = int(value)
        elif kind == "back":
            self.window.back()
        elif value in self._foreign:
            self._import(self._foreign[value])
        elif not listing(value).error:
            self._choose(value)
            self.window.back()

    def _import(self, path: Path) -> None:
        rules = self.window.rules
        try:
            imported = read_foreign(path, open_book(house_rules=rules))
            map, scenario = keep_imported(imported, rules)
        except BadInput as error:
            self.window.show_error(error)
            return
        self._choose(str(map))
        self.window.back()
        done = f"Imported as {map.name}" + (f", with the scenario {scenario.name}" if scenario else "")
        self.window.notify("; ".join([done, *imported.warnings]) + ".")

    def _listing(self, source: str) -> MapListing:
        if source in self._foreign:
            return MapListing(source, self._foreign[source].name, "Yours · Press to import")
        return listing(source)

    def lay_out(self) -> None:
        rows = tuple(map(self._listing, self._sources[self._page * ROWS :][:ROWS]))
        pages = widgets.pages(len(self._sources), ROWS)
        self.layer.place(self.layer.paint(_paint, rows, self._chosen, self._page, pages), MIDDLE)


def _paint(scale: float, rows: tuple[MapListing, ...], chosen: MapSource, page: int, pages: int) -> Canvas:
    foot = HEAD + STEP * ROWS + 8
    canvas = widgets.sheet(scale, "Maps", WIDTH, foot + ROW + 16)
    for index, (source, name, note, error) in enumerate(rows):
        box = x, y, _, _ = INSET, HEAD + STEP * index, INNER, STEP - 6
        canvas.plate(box, fill=INK, edge=CHOICE if source == chosen else RULE, cut=6)
        room = INNER * (0.25 if error else 0.6)
        canvas.text(name, x + 16, y + 30, 22, DISABLED if error else TEXT, Typeface.HEADING, room=room)
        colour = ENEMY if error else SECONDARY
        canvas.text(error or note, x + INNER - 16, y + 29, 18, colour, align=RIGHT, room=INNER - room - 48)
        canvas.hotspot(f"map:{source}", box, tip=(note, error) if error else ())
    canvas.text(f"Yours are in {home() / MAPS}", INSET, foot + 23, 16, SECONDARY, room=INNER - 340)
    widgets.pager(canvas, page, pages, (WIDTH - INSET - 320, foot, 320, ROW))
    return canvas
