"""The timing track has a column for each count, with a marker for each action that lands on it."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.render.miniature_sprites import portrait
from game.render.theme import CHOICE, INK, RULE, SECONDARY, TEXT, WHITE, Typeface, numeral, shade
from game.ui.aetherfall.balance_gauge import balance_gauge
from game.ui.hud.glossary_tips import explained
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import outline
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layout import Column, Grid, Row, Stack, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import LABEL, MEDIUM, TIGHT, TextStyle
from game.ui.toolkit.text import Text

COLUMN_WIDTH, HEADING_HEIGHT, MARKER_HEIGHT = 111, 26, 30
MOST_COLUMNS, FEWEST_ROWS, MOST_ROWS = 10, 2, 3
MARKER_LABEL = TextStyle(16, Typeface.HEADING)
PRESENT_FILL = shade(RULE, INK, 0.35)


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


def timing_track(
    view: AetherfallView,
    colours: Mapping[str, str],
    now: int,
    previewed: PreviewedAction | None,
    max_width: float,
    handlers: HudHandlers,
) -> Widget:
    """Return the track and the gauge. `now` is the count being animated, which runs ahead of the view."""
    column_count = max(2, min(MOST_COLUMNS, int((max_width - 2 * MEDIUM) // (COLUMN_WIDTH + 1))))
    last = view.count + column_count - 1
    by_count: dict[int, list[_Marker]] = {count: [] for count in range(view.count, last + 1)}
    for marker in _markers(view, previewed):
        by_count[min(max(view.count, marker.lands), last)].append(marker)
    # The preview adds no row, or the buttons under the track would move as the pointer came to them.
    tallest = max(sum(not marker.previewed for marker in markers) for markers in by_count.values())
    rows = min(MOST_ROWS, max(FEWEST_ROWS, tallest))
    height = HEADING_HEIGHT + (MARKER_HEIGHT + TIGHT) * rows
    cells: list[Widget] = []
    for count, markers in by_count.items():
        title = f"Count {count}" if count == now else f"{count}+" if count == last else str(count)
        heading = Text(title, LABEL, TEXT if count == now else SECONDARY, align=CENTRE, height=HEADING_HEIGHT)
        grid = _marker_grid(view, markers, rows, colours, handlers) if markers else None
        contents = Column([explained(view.book, "Timing track", heading), grid], gap=0)
        fill = PRESENT_FILL if count == now else None
        cells.append(Divider(width=1, height=height - MEDIUM))
        cells.append(Tint(contents, padding=(2, 0), fill=fill, width=COLUMN_WIDTH, height=height))
    gauge = balance_gauge(view.book, view.balance, previewed.shift if previewed else 0)
    below = Column([Divider(), gauge], gap=0)
    return Panel(Column([Row(cells[1:], gap=0), below], gap=TIGHT), (MEDIUM, TIGHT, MEDIUM, 1))


def _markers(view: AetherfallView, previewed: PreviewedAction | None) -> list[_Marker]:
    """Return the markers, in the order in which those on one count would act."""
    declaring = [view.units[id] for id in (view.active, *view.waiting) if id in view.units and id]
    tokens = sorted(
        ((each.token, each) for each in view.units.values() if each.token), key=lambda pair: pair[0].started
    )
    markers = [_Marker(each, each.name, view.count) for each in declaring]
    markers += [_Marker(unit, token.label, token.lands) for token, unit in tokens]
    if previewed and view.active:
        lands = view.count + previewed.counts
        markers.append(_Marker(view.units[view.active], previewed.label, lands, previewed=True))
    return markers


def _marker_grid(
    view: AetherfallView,
    markers: Sequence[_Marker],
    rows: int,
    colours: Mapping[str, str],
    handlers: HudHandlers,
) -> Widget:
    across = math.ceil(len(markers) / rows)
    width = (COLUMN_WIDTH - TIGHT) / across
    cells = [_marker(view, marker, colours[marker.unit.side], width, handlers) for marker in markers]
    return Grid(cells, across, gap=0, row_gap=TIGHT)


def _marker(
    view: AetherfallView, marker: _Marker, colour: str, width: float, handlers: HudHandlers
) -> Widget:
    unit, active = marker.unit, marker.unit.id == view.active

    def draw_portrait(canvas: Canvas, box: FRect) -> None:
        size = round(box.width * canvas.scale), round(box.height * canvas.scale)
        canvas.picture(portrait(unit.identity.miniature, colour, size), box.x, box.y)
        if number := numeral(colour, unit.identity.number):
            canvas.diamond(box.right - 5, box.bottom - 9, 9, colour, number)

    if marker.previewed:
        fill, edge, ink = CHOICE, CHOICE, INK
    else:
        fill, edge, ink = shade(colour, INK, 0.8), WHITE, TEXT if unit.token or active else SECONDARY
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
