"""These widgets show a soldier's service record, and a line for each of the serving or the dead."""

from collections.abc import Sequence
from typing import Protocol

from game.aegis.service.records import Fallen, ServiceRecord
from game.engine.plurals import counted
from game.files.miniature_names import miniatures
from game.match.soldier_text import with_callsign
from game.render.theme import ALLY, DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, TEXT
from game.text.templates import listed, series
from game.ui.shared.portrait import USUAL_MINIATURE, person_portrait
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, RIGHT, Handler
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.style import (
    BODY,
    LABEL,
    LARGE,
    MEDIUM,
    MUTED,
    NAME,
    NOTE,
    SELECTED_FILL,
    SMALL,
    SUBHEADING,
    TIGHT,
    TITLE,
)
from game.ui.toolkit.text import Heading, Paragraph, Text
from rules.aegis.terms import Location
from rules.looks import Looks

ROW_HEIGHT, ROW_PORTRAIT, LARGE_PORTRAIT = 76, 60, 148


class Veteran(Protocol):
    """This is anyone with a record, alive or dead."""

    @property
    def name(self) -> str: ...
    @property
    def callsign(self) -> str: ...
    @property
    def miniature(self) -> str: ...
    @property
    def looks(self) -> Looks: ...
    @property
    def scars(self) -> Sequence[Location]: ...
    @property
    def record(self) -> ServiceRecord: ...


def service_record_panel(
    record: ServiceRecord, scars: Sequence[Location] = (), *, width: float | None = None, grow: float = 0
) -> Widget:
    """Return a record's totals, scars and notable lines, to be put on a panel at least 400 wide."""
    totals = {
        "Missions": record.missions,
        "Wins": record.wins,
        "Kills": record.kills,
        "Rescues": record.rescues,
        "Wounds": record.wounds,
    }
    figures = Grid([_figure(label, count) for label, count in totals.items()], len(totals), TIGHT)
    scarred = Paragraph(f"Scarred on the {series(each.label.lower() for each in scars)}.") if scars else None
    lines: list[Widget] = [
        Column([Text(line.mission, LABEL), Paragraph(line.text, BODY, max_lines=2)], 0)
        for line in reversed(record.notable)
    ]
    notable = Column([Heading("Notable deeds"), *(lines or [Text("There are none on record.", MUTED)])])
    return Column(
        [Column([Heading("Service record"), figures, scarred]), notable], LARGE, width=width, grow=grow
    )


def veteran_heading(who: Veteran, note: str = "") -> Widget:
    """Return a large portrait beside a name, a callsign and a sentence, to go above a record."""
    callsign = Text(f"“{who.callsign}”", NAME, HIGHLIGHT) if who.callsign else None
    words = [Text(who.name, TITLE), callsign, Paragraph(note, MUTED, max_lines=3) if note else None]
    return Row([_portrait(who, LARGE_PORTRAIT), Column(words, 0, justify=CENTRE, grow=1)], LARGE)


def serving_row(
    who: Veteran, on_press: Handler | None = None, *, chosen: bool = False, id: str = ""
) -> Widget:
    return _row(who, _summary(who.record), "", on_press, chosen, id)


def memorial_row(
    fallen: Fallen, on_press: Handler | None = None, *, chosen: bool = False, id: str = ""
) -> Widget:
    """Return a face, a name, a fate and a summary of service. With `on_press`, it is a button."""
    return _row(fallen, fallen.fate, listed(_summary(fallen.record), fallen.date), on_press, chosen, id)


def _row(who: Veteran, line: str, note: str, on_press: Handler | None, chosen: bool, id: str) -> Widget:
    name = Text(with_callsign(who.name, who.callsign), SUBHEADING, grow=1)
    words = [Row([name, Text(note, NOTE, align=RIGHT)], MEDIUM), Text(line, MUTED)]
    contents = Row([_portrait(who, ROW_PORTRAIT), Column(words, 0, justify=CENTRE, grow=1)], MEDIUM)
    fill, edge = (SELECTED_FILL, ALLY) if chosen else (INK, DIVIDER_COLOUR)
    tile = Tile(contents, (SMALL, 0, LARGE, 0), fill=fill, edge=edge, height=ROW_HEIGHT)
    return Pressable(tile, on_press, id=id) if on_press else tile


def _summary(record: ServiceRecord) -> str:
    rescues = counted(record.rescues, "rescue") if record.rescues else ""
    return listed(counted(record.missions, "mission"), counted(record.kills, "kill"), rescues)


def _portrait(who: Veteran, size: float) -> Widget:
    # A file can name a miniature that this version doesn't have.
    miniature = who.miniature if who.miniature in miniatures() else USUAL_MINIATURE
    return person_portrait(Fallen(who.name, who.callsign, miniature, who.looks, tuple(who.scars)), size=size)


def _figure(label: str, count: int) -> Widget:
    number = Text(str(count), TITLE, TEXT if count else DISABLED, align=CENTRE)
    return Tile(Column([number, Text(label, LABEL, align=CENTRE)], 0), (TIGHT, SMALL))
