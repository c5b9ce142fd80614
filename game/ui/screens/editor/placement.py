"""Placement selects and drags the markers on the map, and puts new things where the player points."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.editor import shapes, table_edits
from game.editor.document import Address, Document, side_of
from game.editor.draft import Draft
from game.editor.fields import Kind, field_at
from game.editor.markers import Marker, marker_at, markers_of, moved
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.scenario import Force, Wave
from game.grid.cells import Area, Cell

IDLE_HINT = "Click something to change it, or drag it. Add things from the left."


class Request(NamedTuple):
    """The player has been asked to click a cell, or to drag out an area."""

    hint: str
    is_area: bool
    on_place: Callable[[Area], None]


class _Drag(NamedTuple):
    since: Document
    start: Cell
    end: Cell
    marker: Marker | None


class Placement:
    def __init__(self, draft: Draft) -> None:
        self.request: Request | None = None
        self.side = 0
        """New things go to this side, which is the last that anything of was selected."""
        self._selected: Address = draft.document.root
        self._draft = draft
        self._drag: _Drag | None = None
        self._markers: tuple[Document | None, UnitCatalogue | None, list[Marker]] = None, None, []

    @property
    def selected(self) -> Address:
        """Return the table that is selected, or the one round it if it has gone."""
        return self._draft.document.table_round(self._selected)

    @property
    def inspected(self) -> Document:
        """Return the document without its cells, so that painting the ground repaints no panel."""
        document = self._draft.document
        return replace(document, map=replace(document.map, terrain="", elevation="", legend={}))

    @property
    def markers(self) -> list[Marker]:
        document, units = self.inspected, self._draft.units
        if self._markers[0] != document or self._markers[1] is not units:
            self._markers = document, units, markers_of(document, units)
        return self._markers[2]

    @property
    def hint(self) -> str:
        return self.request.hint if self.request else IDLE_HINT

    def select(self, address: Address) -> None:
        self._selected = self._draft.document.table_round(address)
        self.side = self.side if (side := side_of(self._selected)) is None else side

    def add(self, address: Address, choice: str = "") -> None:
        """Add to a key, after asking for a place if it needs one. Raises RuleError."""
        field = field_at(self._draft.document, address)
        if (needed := table_edits.place_needed(field, choice)) is None:
            self._put(address, choice, table_edits.NOWHERE)
            return
        what = (
            self._draft.units.name_of(choice)
            if table_edits.needs_unit(field)
            else choice or field.label.lower()
        )
        hint = (
            f"Drag out an area on the map: {what}."
            if needed is Kind.AREA
            else f"Click on the map to place: {what}."
        )
        self.request = Request(
            f"{hint} Esc stops.", needed is Kind.AREA, lambda area: self._put(address, choice, area)
        )

    def cancel(self) -> bool:
        """Drop the request or the drag, and return whether there was one."""
        had, self.request, self._drag = bool(self.request or self._drag), None, None
        return had

    def press(self, cell: Cell, within: Address) -> None:
        """Begin to answer the request, or else take hold of one of the markers `within` a part."""
        marker = None
        if not self.request:
            marker = marker_at([each for each in self.markers if each.address[:1] == within], cell)
            self.select(marker.owner if marker else within)
        self._drag = _Drag(self._draft.document, cell, cell, marker)

    def drag(self, cell: Cell) -> None:
        if (drag := self._drag) and cell != drag.end:
            self._drag = drag._replace(end=cell)
            if drag.marker:
                dx, dy = cell[0] - drag.start[0], cell[1] - drag.start[1]
                self._draft.edit(moved(drag.since, drag.marker, dx, dy), drag.since)

    def release(self) -> None:
        """Raises RuleError."""
        request, area, self._drag = self.request, self.outline(None), None
        if request and area:
            self.request = None
            request.on_place(area)

    def outline(self, hovered: Cell | None) -> Area | None:
        if self._drag and self.request:
            return shapes.between(
                self._drag.start if self.request.is_area else self._drag.end, self._drag.end
            )
        return Area(*hovered, 1, 1) if hovered and self.request else None

    def _put(self, address: Address, choice: str, place: Area) -> None:
        draft = self._draft
        document, new = table_edits.added(draft.document, address, draft.units, place, choice)
        draft.edit(document)
        self.select(new)
        # Ready-made units are usually placed several at a time, and those of one wave together.
        if isinstance(table := document.at(new), Wave):
            self.add((*new, "units"), choice)
        elif isinstance(table, Force) and choice in draft.units.loader.book.units:
            self.add(address, choice)
