"""The timing track, and the balance gauge under it."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.render.miniature_sprites import portrait
from game.render.theme import CHOICE, DISABLED, INK, RULE, SECONDARY, TEXT, WHITE, Typeface, numeral, shade
from game.text.log import signed
from game.ui.aetherfall.colours import AETHER, GALVANIC
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas
from rules.aetherfall import balance

INSET, COLUMN, HEAD, ROW, GAUGE = 12, 112, 30, 34, 36
MOST_COLUMNS, FEWEST_ROWS, MOST_ROWS = 10, 2, 3
SPAN = 25
"""The balance at either end of the gauge."""


class Prospect(NamedTuple):
    """The action that is being weighed."""

    label: str
    counts: int
    shift: int


class _Marker(NamedTuple):
    unit: AetherfallUnit
    label: str
    lands: int
    prospective: bool = False


def paint_track(
    scale: float,
    view: AetherfallView,
    colours: Mapping[str, str],
    now: int,
    prospect: Prospect | None,
    room: float,
) -> Canvas:
    """`now` is the count being played out, which runs ahead of the view. The last column has all the rest."""
    count = max(2, min(MOST_COLUMNS, int((room - 2 * INSET) // COLUMN)))
    columns: dict[int, list[_Marker]] = defaultdict(list)
    for marker in _markers(view, prospect):
        columns[min(max(0, marker.lands - view.count), count - 1)].append(marker)
    # The prospect adds no row, or the buttons under the track would move as the pointer came to them.
    tallest = max((sum(not each.prospective for each in column) for column in columns.values()), default=0)
    rows = min(MOST_ROWS, max(FEWEST_ROWS, tallest))
    foot = HEAD + ROW * rows + 4
    canvas = Canvas(scale, 2 * INSET + COLUMN * count, foot + GAUGE, view.book)
    canvas.plate()
    for index in range(count):
        x, number = INSET + COLUMN * index, view.count + index
        if number == now:
            canvas.fill((x, 4, COLUMN - 2, foot - 6), shade(RULE, INK, 0.35), 3)
        elif index:
            canvas.fill((x - 1, 10, 1, foot - 14), RULE)
        heading = f"Count {number}" if number == now else f"{number}{'+' * (index == count - 1)}"
        canvas.label(heading, x + COLUMN / 2, 23, TEXT if number == now else SECONDARY, CENTRE)
        across = math.ceil(len(columns[index]) / rows) or 1
        for place, marker in enumerate(columns[index]):
            width = (COLUMN - 6) / across
            box = x + 2 + width * (place % across), HEAD + ROW * (place // across), width, ROW - 4
            _marker(canvas, view, marker, colours[marker.unit.side], box)
    gloss(canvas, "Timing track", (INSET, 4, COLUMN * count, HEAD - 6))
    _gauge(canvas, view, prospect.shift if prospect else 0, foot)
    return canvas


def _markers(view: AetherfallView, prospect: Prospect | None) -> list[_Marker]:
    """On each count, in the order in which they would go."""
    declaring = [view.units[id] for id in (view.active, *view.waiting) if id in view.units and id]
    tokens = sorted(
        ((each.token, each) for each in view.units.values() if each.token), key=lambda pair: pair[0].started
    )
    markers = [_Marker(each, each.name, view.count) for each in declaring]
    markers += [_Marker(unit, token.label, token.lands) for token, unit in tokens]
    if prospect and view.active:
        markers.append(_Marker(view.units[view.active], prospect.label, view.count + prospect.counts, True))
    return markers


def _marker(
    canvas: Canvas, view: AetherfallView, marker: _Marker, colour: str, box: tuple[float, float, float, float]
) -> None:
    (x, y, width, height), unit = box, marker.unit
    face, active = min(width, height), unit.id == view.active
    canvas.fill(box, CHOICE if marker.prospective else shade(colour, INK, 0.8), 3)
    canvas.picture(
        portrait(unit.identity.miniature, colour, (round(face * canvas.scale), round(height * canvas.scale))),
        x,
        y,
    )
    if number := numeral(colour, unit.identity.number):
        canvas.diamond(x + face - 5, y + height - 9, 9, colour, number)
    if active:
        canvas.fill(box, CHOICE if marker.prospective else WHITE, 3, outline=2)
    if width > 2 * face:
        ink = INK if marker.prospective else TEXT if unit.token or active else SECONDARY
        canvas.text(marker.label, x + face + 6, y + 21, 16, ink, Typeface.HEADING, room=width - face - 8)
    if not marker.prospective:
        canvas.hotspot(f"unit:{unit.id}", box, tip=(unit.name, _doing(view, unit)))


def _doing(view: AetherfallView, unit: AetherfallUnit) -> str:
    if (token := unit.token) is None:
        return "Declares on this count. The least nimble declare first, and those who tie declare blind."
    target = view.units.get(token.command.target) if isinstance(token.command, Targeted) else None
    whom = f", on {target.name}" if target else ""
    return f"{token.label}{whom}. Begun on count {token.started}, it takes effect on {token.lands}."


def _gauge(canvas: Canvas, view: AetherfallView, shift: int, top: float) -> None:
    net, book, middle = view.balance, view.book, canvas.width / 2
    half, y = max(40, middle - 250), top + 14
    canvas.rule(INSET, top, canvas.width - 2 * INSET)
    canvas.icon("galvanic", INSET + 4, top + 7, GALVANIC, 22)
    guns = f"Reliability {signed(balance.on_reliability(book, net).value)}"
    canvas.text(guns, INSET + 32, top + 25, 18, GALVANIC if net < 0 else SECONDARY, Typeface.STRONG)
    canvas.icon("aether", canvas.width - INSET - 26, top + 7, AETHER, 22)
    spells = f"Casting {signed(balance.on_casting(book, net).value)}"
    canvas.text(
        spells,
        canvas.width - INSET - 32,
        top + 25,
        18,
        AETHER if net > 0 else SECONDARY,
        Typeface.STRONG,
        RIGHT,
    )
    canvas.label("Galvanic", middle - half - 22, top + 24, GALVANIC, RIGHT)
    canvas.label("Aetheric", middle + half + 22, top + 24, AETHER)

    def place(value: int) -> float:
        return middle + half * max(-1, min(1, value / SPAN))

    canvas.fill((middle - half, y, 2 * half, 10), INK, 3)
    canvas.fill((min(middle, place(net)), y, abs(place(net) - middle), 10), AETHER if net > 0 else GALVANIC)
    for tick in range(-SPAN, SPAN + 1, 5):
        canvas.fill(
            (place(tick) - 0.5, y - 2 * (not tick), 1, 10 + 4 * (not tick)), DISABLED if tick else TEXT
        )
    if shift:
        way = math.copysign(1, shift)
        tip = place(net + shift) + way * 22
        canvas.polygon([(tip + way * 6, y + 5), (tip - way * 3, y - 3), (tip - way * 3, y + 13)], CHOICE, INK)
    canvas.fill((place(net) - 17, y - 7, 34, 24), TEXT, 4)
    canvas.text(signed(net) if net else "0", place(net), y + 12, 19, INK, Typeface.DISPLAY, CENTRE, room=30)
    gloss(canvas, "Balance", (INSET, top + 2, canvas.width - 2 * INSET, GAUGE - 4))
