"""A Chimera's locations are shown as a beast's outline, beside a bar for each."""

import tomllib
from functools import cache, partial
from importlib.resources import files

from pygame import FRect

from game.engine.card_and_action_types import Card, HealthTrack
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT, WHITE, Typeface, mix_colours
from game.ui.hud.glossary_tips import explained, meaning
from game.ui.hud.parts import FIGURE, SIDE_INNER
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, Canvas, Point
from game.ui.toolkit.layout import Column, Padding, Row, Stack, Widget
from game.ui.toolkit.pictures import Drawing, Meter
from game.ui.toolkit.style import SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.aegis.book import Book
from rules.aegis.terms import VITALS

ROW_HEIGHT, BAR_HEIGHT = 22, 18
OUTLINE_WIDTH, SMALL_OUTLINE_WIDTH, NAME_WIDTH = 124, 84, 98
LOCATION_NAME = TextStyle(16, Typeface.HEADING)
LOSS = TextStyle(16, Typeface.HEADING, HIGHLIGHT)


def body_in_full(book: Book, card: Card, colour: str) -> Widget:
    rows = Column([_row(book, track, colour) for track in card.tracks], gap=2, grow=1)
    dr = explained(book, "DR", Text(f"DR {card.tracks[0].dr}", FIGURE, SECONDARY, align=CENTRE))
    outline = Column([Drawing(partial(_draw_body, card, colour), grow=1), dr], gap=2, width=OUTLINE_WIDTH)
    return Row([outline, rows], gap=SMALL)


def body_summary(book: Book, card: Card, colour: str) -> Widget:
    """Return the outline beside the vital locations, over whichever others are lost."""
    vitals = [_row(book, track, colour, worded=False) for track in card.tracks if track.id in VITALS]
    dr = explained(book, "DR", Text(f"DR {card.tracks[0].dr}", FIGURE, SECONDARY))
    outline = Drawing(partial(_draw_body, card, colour), width=SMALL_OUTLINE_WIDTH)
    top = Row([outline, Column([*vitals, dr], gap=2, grow=1)], gap=SMALL)
    lost = [_row(book, track, colour) for track in card.tracks if track.lost and track.id not in VITALS]
    return Column([top, *lost], gap=2, width=SIDE_INNER)


def _row(book: Book, track: HealthTrack, colour: str, worded: bool = True) -> Widget:
    (first, first_full), (second, second_full) = track.pools
    if track.lost and worded:
        fill = Meter(second / (first_full + second_full), DIVIDER_COLOUR, INK, BAR_HEIGHT)
        bar = [fill, Padding(Text(track.loss, LOSS, align=CENTRE), (TIGHT, 0))]
    else:
        pools = [
            Meter(first / first_full, mix_colours(colour, INK, 0.25), INK, BAR_HEIGHT, grow=first_full),
            Meter(second / second_full, mix_colours(colour, INK, 0.6), INK, BAR_HEIGHT, grow=second_full),
        ]
        bar = [Row(pools, gap=2), Padding(Text(f"{first} + {second}", FIGURE, WHITE), (5, 0))]
    name = Text(track.label, LOCATION_NAME, HIGHLIGHT if track.lost else TEXT, width=NAME_WIDTH)
    tip = (
        f"{track.label}: {first} + {second} HP",
        track.loss if track.lost else f"If it is lost. {track.loss}.",
        meaning(book, "Pools"),
    )
    return Tooltip(Row([name, Stack(bar, grow=1)], gap=TIGHT, height=ROW_HEIGHT), tip, "track")


def _draw_body(card: Card, colour: str, canvas: Canvas, box: FRect) -> None:
    plan, tracks = body_plan(card.body_plan), {track.id: track for track in card.tracks}
    width, height = (max(point[axis] for outline in plan.values() for point in outline) for axis in (0, 1))
    scale = min((box.width - 2) / width, (box.height - 2) / height)
    left, top = box.centerx - width * scale / 2, box.centery - height * scale / 2
    for location, outline in plan.items():
        first, first_full = tracks[location].pools[0]
        if tracks[location].lost:
            fill, edge = INK, HIGHLIGHT
        else:
            fill, edge = mix_colours(colour, INK, 0.1 if first == first_full else 0.55), TEXT
        canvas.polygon([(left + x * scale, top + y * scale) for x, y in outline], fill, edge, 1)


def body_plan(miniature: str) -> dict[str, list[Point]]:
    """Return the outline of each location, from the back of the picture to the front."""
    plans = _body_plans()
    plan = plans.get(miniature) or next(iter(plans.values()))
    return {location: list(zip(flat[::2], flat[1::2], strict=True)) for location, flat in plan.items()}


@cache
def _body_plans() -> dict[str, dict[str, list[float]]]:
    return tomllib.loads((files("assets") / "aegis" / "body_plans.toml").read_text(encoding="utf-8"))
