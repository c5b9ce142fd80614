"""A marker is anything in a document that has a place on the map, and so can be drawn and dragged."""

from typing import NamedTuple

from game.editor.document import Address, Document, side_of
from game.editor.fields import Field, Kind, entries_of, fields_of, tables
from game.editor.parts import title_of
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.scenario import Force, Wave
from game.grid.cells import Area, Cell
from game.grid.maps import Prop

LABELS = {
    "zone": "Deploys here",
    "zones": "Zone {}",
    "hunt": "Search {}",
    "entrances": "Entrance",
    "through": "",
}


class Marker(NamedTuple):
    address: Address
    """This leads to the cell or the area itself."""
    owner: Address
    """This leads to the table that it is in."""
    area: Area
    label: str
    radius: float = 0
    force: Force | None = None

    @property
    def side(self) -> int | None:
        return side_of(self.address)

    @property
    def is_area(self) -> bool:
        return "area" in self.address or "zone" in self.address or "zones" in self.address


def markers_of(document: Document, units: UnitCatalogue) -> list[Marker]:
    return [
        _marker(document, units, owner, address, field)
        for owner, table in tables(document)
        for field in fields_of(table).values()
        if field.kind in (Kind.CELL, Kind.AREA)
        for address, _ in entries_of(owner, table, field)
    ]


def marker_at(markers: list[Marker], cell: Cell) -> Marker | None:
    """Return the smallest marker on a cell. Among equals the last is on top."""
    over = (
        each
        for each in reversed(markers)
        if 0 <= cell[0] - each.area.x < each.area.width and 0 <= cell[1] - each.area.y < each.area.height
    )
    return min(over, key=lambda each: (not each.force, each.area.width * each.area.height), default=None)


def moved(document: Document, marker: Marker, dx: int, dy: int) -> Document:
    """Move a marker, as far as it can go and stay on the map."""
    (width, height), (x, y, across, down) = document.map.size, marker.area
    corner = max(0, min(x + dx, width - across)), max(0, min(y + dy, height - down))
    return placed(document, marker, corner)


def placed(document: Document, marker: Marker, corner: Cell) -> Document:
    return document.with_part(marker.address, Area(*corner, *marker.area[2:]) if marker.is_area else corner)


def _marker(
    document: Document, units: UnitCatalogue, owner: Address, address: Address, field: Field
) -> Marker:
    table, value = document.at(owner), document.at(address)
    number = address[-1] + 1 if isinstance(address[-1], int) else 0
    label = LABELS[field.name].format(number) if field.name in LABELS else title_of(table, units)
    if field.kind is Kind.AREA:
        return Marker(address, owner, value, label)
    if isinstance(table, Force):
        listing, wave = units.listing(table.unit), document.at(owner[:-2])
        size = table.footprint(units.loader.book, listing).size if listing else 1
        if isinstance(wave, Wave):
            label += f" · round {wave.round}" if wave.round else " · later"
        return Marker(address, owner, Area(*table.at, size, size), label, force=table)
    extent = table.size if isinstance(table, Prop) and field.name == "at" else (1, 1)
    return Marker(address, owner, Area(value[0], value[1], *extent), label, getattr(table, "radius", 0))
