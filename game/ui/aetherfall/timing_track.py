"""The timing track has a column for each count, with a marker for each action that lands on it."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.render.theme import (
    DIVIDER_COLOUR,
    HIGHLIGHT,
    INK,
    SECONDARY,
    TEXT,
    WHITE,
    Typeface,
    mix_colours,
    unit_mark,
)
from game.ui.aetherfall.balance_gauge import GAUGE_HEIGHT, balance_gauge
from game.ui.hud.glossary_tips import explained
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import outline
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layer import TOP, PanelLayer
from game.ui.toolkit.layout import Column, Grid, Row, Stack, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import LABEL, MEDIUM, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.aetherfall.book import Book

COLUMN_STEP, HEADING_HEIGHT, MARKER_HEIGHT = 112, 26, 30
MOST_COLUMNS, FEWEST_ROWS, MOST_ROWS = 10, 2, 3
NUMBER_RADIUS, NUMBER_INSET = 9, 5
MARKER_LABEL = TextStyle(16, Typeface.HEADING)
PRESENT_FILL = mix_colours(DIVIDER_COLOUR, INK, 0.35)


class PreviewedAction(NamedTuple):
    label: str
    counts: int
    shift: int
    """How far it would move the balance."""


class _Marker(NamedTuple):
    unit: AetherfallUnit
    label: str
    lands: int
    previewed: bool = False


def place_timing_track(
    layer: PanelLayer,
    view: AetherfallView,
    colours: Mapping[str, str],
    now: int,
    previewed: PreviewedAction | None,
    max_width: float,
    handlers: HudHandlers,
) -> float:
    """Place the track and return its height. `now` is the count being animated, ahead of the view's."""
    columns = max(2, min(MOST_COLUMNS, int((max_width - 2 * MEDIUM) // COLUMN_STEP)))
    counts = range(view.count, view.count + columns)
    markers = _markers_by_count(view, counts, previewed)
    # The preview adds no row, or the buttons under the track would move as the pointer came to them.
    tallest = max(sum(not marker.previewed for marker in column) for column in markers.values())
    rows = min(MOST_ROWS, max(FEWEST_ROWS, tallest))
    # A hover moves one marker, so the frame, the gauge and each column are painted apart and kept.
    frame = layer.build(_frame, view.book, counts, now, rows)
    layer.place(frame, TOP)
    shift = previewed.shift if previewed else 0
    gauge = layer.build(balance_gauge, view.book, view.balance, shift, COLUMN_STEP * columns)
    layer.place(gauge, TOP, dy=frame.height - GAUGE_HEIGHT)
    for index, count in enumerate(counts):
        if markers[count]:
            grid = layer.build(_marker_grid, view, markers[count], rows, colours, handlers)
            layer.place(
                grid, TOP, dx=COLUMN_STEP * (index - (columns - 1) / 2) - 1, dy=TIGHT + HEADING_HEIGHT
            )
    return frame.height


def _frame(book: Book, counts: range, now: int, rows: int) -> Widget:
    """Return the track with no markers and no gauge. Its last column is for all later counts too."""
    height = HEADING_HEIGHT + (MARKER_HEIGHT + TIGHT) * rows
    cells: list[Widget] = []
    for count in counts:
        if count == now:
            title, colour, fill = f"Count {count}", TEXT, PRESENT_FILL
        else:
            title, colour, fill = f"{count}+" if count == counts[-1] else str(count), SECONDARY, None
        heading = explained(
            book, "Timing track", Text(title, LABEL, colour, align=CENTRE, height=HEADING_HEIGHT)
        )
        cells.append(Divider(width=1, height=height - MEDIUM))
        cells.append(Tint(Column([heading]), fill=fill, width=COLUMN_STEP - 1, height=height))
    contents = Column([Row(cells[1:], gap=0), Divider()], gap=TIGHT, width=COLUMN_STEP * len(counts))
    return Panel(contents, (MEDIUM, TIGHT, MEDIUM, GAUGE_HEIGHT))


def _markers_by_count(
    view: AetherfallView, counts: range, previewed: PreviewedAction | None
) -> dict[int, list[_Marker]]:
    """Return the markers of each count, in the order in which they would act."""
    declaring = [view.units[id] for id in (view.active, *view.waiting) if id in view.units and id]
    tokens = sorted(
        ((each.token, each) for each in view.units.values() if each.token), key=lambda pair: pair[0].started
    )
    markers = [_Marker(each, each.name, view.count) for each in declaring]
    markers += [_Marker(unit, token.label, token.lands) for token, unit in tokens]
    if previewed and view.active:
        lands = view.count + previewed.counts
        markers.append(_Marker(view.units[view.active], previewed.label, lands, previewed=True))
    by_count: dict[int, list[_Marker]] = {count: [] for count in counts}
    for marker in markers:
        by_count[min(max(counts[0], marker.lands), counts[-1])].append(marker)
    return by_count


def _marker_grid(
    view: AetherfallView,
    markers: Sequence[_Marker],
    rows: int,
    colours: Mapping[str, str],
    handlers: HudHandlers,
) -> Widget:
    across = math.ceil(len(markers) / rows)
    width = (COLUMN_STEP - 6) / across
    cells = [_marker(view, marker, colours[marker.unit.side], width, handlers) for marker in markers]
    return Grid(cells, across, gap=0, row_gap=TIGHT)


def _marker(
    view: AetherfallView, marker: _Marker, colour: str, width: float, handlers: HudHandlers
) -> Widget:
    unit, active = marker.unit, marker.unit.id == view.active

    def draw_portrait(canvas: Canvas, box: FRect) -> None:
        unit_portrait(unit.identity, colour).draw(canvas, box)
        if number := unit_mark(colour, unit.identity.number):
            canvas.diamond(
                box.right - NUMBER_INSET, box.bottom - NUMBER_RADIUS, NUMBER_RADIUS, colour, number
            )

    if marker.previewed:
        fill, edge, ink = HIGHLIGHT, HIGHLIGHT, INK
    else:
        fill, edge, ink = mix_colours(colour, INK, 0.8), WHITE, TEXT if unit.token or active else SECONDARY
    label = Text(marker.label, MARKER_LABEL, ink, grow=1) if width > 2 * MARKER_HEIGHT else None
    contents = Row([Drawing(draw_portrait, width=min(width, MARKER_HEIGHT)), label], gap=6)
    layers = [Tint(contents, padding=(0, 0, 2, 0), fill=fill), outline(edge, 2, radius=3) if active else None]
    tile = Stack(layers, width=width, height=MARKER_HEIGHT)
    if marker.previewed:
        return tile
    tip = unit.name, _describe_token(view, unit)
    return Pressable(tile, partial(handlers.choose_unit, unit.id), id=f"unit:{unit.id}", tip=tip)


def _describe_token(view: AetherfallView, unit: AetherfallUnit) -> str:
    if (token := unit.token) is None:
        return "Declares on this count. The least nimble declare first, and those who tie declare blind."
    target = view.units.get(token.command.target) if isinstance(token.command, Targeted) else None
    whom = f", on {target.name}" if target else ""
    return f"{token.label}{whom}. Begun on count {token.started}, it takes effect on {token.lands}."
