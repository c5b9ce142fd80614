"""A Chimera's locations are shown as a beast's outline, beside a bar for each."""

import tomllib
from functools import cache, partial
from importlib.resources import files

from pygame import FRect

from game.engine.card_and_action_types import Card, HealthTrack
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT, WHITE, Typeface, mix_colours
from game.ui.hud.glossary_tips import explained, meaning
from game.ui.hud.parts import FIGURE
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, Canvas, Point
from game.ui.toolkit.layout import Column, Padding, Row, Stack, Widget
from game.ui.toolkit.pictures import Drawing, Meter
from game.ui.toolkit.style import SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.aegis.book import Book

ROW_HEIGHT, BAR_HEIGHT = 22, 18
OUTLINE_WIDTH, NAME_WIDTH = 112, 92
LOCATION_NAME = TextStyle(16, Typeface.HEADING)
LOSS = TextStyle(16, Typeface.HEADING, HIGHLIGHT)


def body_in_full(book: Book, card: Card, colour: str) -> Widget:
    rows = Column([_row(book, track, colour) for track in card.tracks], gap=2, grow=1)
    dr = explained(book, "DR", Text(f"DR {card.tracks[0].dr}", FIGURE, SECONDARY, align=CENTRE))
    outline = Column([body_outline(card, colour), dr], gap=2, width=OUTLINE_WIDTH)
    return Row([outline, rows], gap=SMALL)


def body_outline(card: Card, colour: str, width: float | None = None) -> Widget:
    """Return the beast's outline, with what is hurt dimmed and what is lost hollow."""
    return Drawing(partial(_draw_body, card, colour), width=width, grow=0 if width else 1)


def _row(book: Book, track: HealthTrack, colour: str) -> Widget:
    (first, first_full), (second, second_full) = track.pools
    second_colour = DIVIDER_COLOUR if track.lost else mix_colours(colour, INK, 0.6)
    pools = [
        Meter(first / first_full, mix_colours(colour, INK, 0.25), INK, BAR_HEIGHT, grow=first_full),
        Meter(second / second_full, second_colour, INK, BAR_HEIGHT, grow=second_full),
    ]
    words = Text(track.loss, LOSS) if track.lost else Text(f"{first} + {second}", FIGURE, WHITE)
    bar = [Row(pools, gap=2), Padding(words, (TIGHT, 0))]
    name = Text(track.label, LOCATION_NAME, HIGHLIGHT if track.lost else TEXT, width=NAME_WIDTH)
    tip = (
        f"{track.label}: {first} + {second} HP",
        track.loss if track.lost else f"If it is lost. {track.loss}.",
        meaning(book, "Pools"),
    )
    return Tooltip(Row([name, Stack(bar, grow=1)], gap=TIGHT, height=ROW_HEIGHT), tip, "track")


def _draw_body(card: Card, colour: str, canvas: Canvas, box: FRect) -> None:
    plan, tracks = _body_plan(card.body_plan), {track.id: track for track in card.tracks}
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


def _body_plan(miniature: str) -> dict[str, list[Point]]:
    """Return the outline of each location, from the back of the picture to the front."""
    plans = _body_plans()
    plan = plans.get(miniature) or next(iter(plans.values()))
    return {location: list(zip(flat[::2], flat[1::2], strict=True)) for location, flat in plan.items()}


@cache
def _body_plans() -> dict[str, dict[str, list[float]]]:
    return tomllib.loads((files("assets") / "aegis" / "body_plans.toml").read_text(encoding="utf-8"))
