"""A popup lists a side's ready-made people, and opens the editor of names and looks on one."""

from functools import partial

from game.skirmish.choices import Soldier
from game.skirmish.draft import SkirmishDraft
from game.skirmish.people import people_of
from game.skirmish.random_forces import title
from game.ui.shared.looks_popup import LooksPopup
from game.ui.shared.portrait import PortraitRow, person_portrait
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.paged_popup import PagedPopup
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.style import MEDIUM, MUTED, NAME
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window

ENTRY_HEIGHT = 92
NOTE = "Press someone to change their name, callsign and looks. Your own characters are edited in Characters."


class PeoplePopup(PagedPopup[Soldier]):
    width, columns, max_rows = 1080, 3, 6

    def __init__(self, window: Window, draft: SkirmishDraft, colour: str) -> None:
        super().__init__(window, draft.people, NOTE)
        self.title, self._draft, self._colour = title(draft.book, draft.roster), draft, colour

    def lay_out(self) -> None:
        self.place_panel(self._list, self._page, self._items)

    def _list(self, page: int, _: object) -> Widget:
        return self._panel(page)

    def cell(self, item: Soldier) -> Widget:
        role = self._draft.book.units[item.unit].name
        lines = [Text(item.name, NAME), Text(f"“{item.callsign}” · {role}" if item.callsign else role, MUTED)]
        row = PortraitRow(person_portrait(item, self._colour), lines, MEDIUM)
        id = f"person:{item.unit}:{item.number}"
        return Pressable(Tile(row, 6), partial(self._edit, item), id=id, height=ENTRY_HEIGHT)

    def _edit(self, soldier: Soldier) -> None:
        taken = [each.name for side in people_of(self._draft.book, self._draft.skirmish) for each in side]
        self.window.open(LooksPopup(self.window, soldier, self._keep, taken, self._colour))

    def _keep(self, soldier: Soldier) -> None:
        self._draft.edit_soldier(soldier)
        self._items = self._draft.people
