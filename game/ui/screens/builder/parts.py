"""What the builder's pages are made of."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from pygame import FRect

from game.render import miniature_sprites, svg_art
from game.render.theme import ALLY, CHOICE, DISABLED, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface, shade
from game.text.reference.article import Article
from game.ui.screens.builder.draft import SheetDraft
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas, leading, text_width, wrap
from rules.aegis.progression.creation import sentence

T = TypeVar("T")

GAP, BAR, PAGER = 8, 46, 290
"""`BAR` is the height of a page's row of groups, with its gap."""
TAKEN = shade(ALLY, INK, 0.84)
RAISED = shade(RULE, INK, 0.4)
BARRED = shade(ENEMY, TEXT, 0.42)


class Offer(NamedTuple):
    """Something that a press takes, or gives up."""

    press: str
    name: str
    price: str
    text: str
    taken: bool
    note: str = ""
    """It gives way to the reason for a refusal."""
    tip: tuple[str, ...] = ()
    badge: str = ""
    icon: str = ""
    tried: str = ""
    """The press that tells whether it can be had, if this one only asks a question."""


def heading(canvas: Canvas, text: str, x: float, y: float, width: float, note: str = "") -> None:
    """It takes 32 from `y` down."""
    end = canvas.label(text, x, y + 18, CHOICE, room=width * 0.7)
    canvas.text(note, x + width, y + 18, 16, SECONDARY, align=RIGHT, room=x + width - end - 12)
    canvas.rule(x, y + 25, width)


def paragraph(canvas: Canvas, text: str, box: Box, size: float = 16, colour: str = SECONDARY) -> None:
    """As much as fits."""
    x, y, width, height = box
    lines, most = wrap(canvas.scale, text, width, size), max(1, int(height // leading(size)))
    if len(lines) > most:
        lines[most - 1 :] = [wrap(canvas.scale, lines[most - 1], width - size, size)[0].rstrip(".,:;") + "…"]
    for row, line in enumerate(lines):
        canvas.text(line, x, y + size + row * leading(size), size, colour, room=width)


def refused(why: str) -> tuple[str, ...]:
    """As a tooltip's last paragraph."""
    return (f"That would break a rule. {why}.",) if why else ()


def article_tip(article: Article) -> tuple[str, ...]:
    rows = "\n".join(f"{label}: {value}" for label, value in article.facts)
    return article.title, *filter(None, (" ".join(article.paragraphs), rows))


def step(canvas: Canvas, draft: SheetDraft, id: str, way: int, box: Box, tip: tuple[str, ...]) -> None:
    """The − or + of a figure."""
    press, (x, y, width, height) = f"{id}:{way}", box
    why = draft.why(press)
    live = not why and draft.after(press) != draft.sheet
    canvas.plate(box, fill=RAISED if live else INK, cut=5)
    colour, across, down = TEXT if live else shade(DISABLED, INK, 0.45), x + width / 2, y + height / 2
    canvas.fill((across - 6, down - 1, 12, 2), colour)
    if way > 0:
        canvas.fill((across - 1, down - 6, 2, 12), colour)
    canvas.hotspot(press, box, tip=(*tip, *refused(why)))


def pips(canvas: Canvas, box: Box, have: int, most: int, free: int = 0) -> None:
    """The first `free` are dimmer, and any beyond `most` are a warning."""
    x, y, width, height = box
    count = max(have, most, 1)
    each = width / count
    slant = min(height / 4, each / 3)
    for index in range(count):
        left, right = x + each * index, x + each * (index + 1) - min(3, each / 4)
        lit = ENEMY if index >= most else shade(ALLY, INK, 0.5 * (index < free))
        corners = [(left + slant, y), (right, y), (right - slant, y + height), (left, y + height)]
        canvas.polygon(corners, lit if index < have else INK, lit if index < have else RULE)


def miniature(canvas: Canvas, name: str, x: float, feet: float, width: float, height: float) -> None:
    """Standing on a base at `x`, as large as fits."""
    _, (across, _), (middle, tall), scale, _ = svg_art.miniature(name)
    size = min(height / (tall + 4), width / 2 / (max(middle, across - middle) + 4))
    radius = min(width * 0.36, across * size * 0.46)
    oval = f'<ellipse cx="50" cy="15" rx="48" ry="13" fill="{INK}" stroke="{ALLY}" stroke-width="1.6"/>'
    base = svg_art.svg(
        f'<svg width="100" height="30">{oval}</svg>', (2 * radius * canvas.scale, radius * canvas.scale)
    )
    canvas.picture(base, x - radius, feet - radius * 0.34)
    zoom = size * canvas.scale * miniature_sprites.PIXELS_PER_METRE / scale
    surface, anchor = miniature_sprites.figure(name, ALLY, round(zoom, 1))
    canvas.picture(surface, x - anchor.x / canvas.scale, feet - anchor.y / canvas.scale)


def grid(
    canvas: Canvas, things: Sequence[T], page: int, area: FRect, least: tuple[float, float], pager: Box
) -> Iterator[tuple[T, Box]]:
    """One page of them, each with its place. It draws the pager."""
    columns, rows = (
        max(1, int((room + GAP) // (need + GAP))) for room, need in zip(area.size, least, strict=True)
    )
    count = widgets.pages(len(things), columns * rows)
    page = min(page, count - 1)
    widgets.pager(canvas, page, count, pager)
    across, down = (area.width + GAP) / columns, (area.height + GAP) / rows
    for index, thing in enumerate(things[page * columns * rows :][: columns * rows]):
        row, column = divmod(index, columns)
        yield thing, (area.x + across * column, area.y + down * row, across - GAP, down - GAP)


def _briefly(why: str, name: str) -> str:
    """Without the names that it opens with, which would leave no room for the cause."""
    return why and sentence(re.sub(rf"^(?:.* and .* are|{re.escape(name)}(?: is|(?= needs))) ", "", why))


def tile(canvas: Canvas, draft: SheetDraft, offer: Offer, box: Box) -> None:
    x, y, width, height = box
    why = draft.why(offer.tried or offer.press)
    out = bool(why) and not offer.taken
    canvas.plate(box, fill=TAKEN if offer.taken else INK, edge=ALLY if offer.taken else RULE, cut=8)
    canvas.hotspot(offer.press, box, tip=(*(offer.tip or (offer.name, offer.text)), *refused(why)))
    left, right = x + 12, x + width - 12
    if offer.icon:
        canvas.icon(
            offer.icon, x + 10, y + height / 2 - 15, ALLY if offer.taken else DISABLED if out else TEXT, 30
        )
        left = start = x + 50
    else:
        start = left + 26
        canvas.fill((left, y + 11, 17, 17), ALLY if offer.taken else RULE, 3, 0 if offer.taken else 2)
        if offer.taken:
            tick = [(3, 9), (5, 7), (7, 10), (13, 3), (15, 5), (7, 14)]
            canvas.polygon([(left + dx, y + 11 + dy) for dx, dy in tick], INK)
    canvas.text(offer.price, right, y + 26, 18, DISABLED if out else CHOICE, Typeface.HEADING, RIGHT)
    end = right - text_width(canvas.scale, offer.price, 18, Typeface.HEADING) - 8
    if offer.badge:
        plate = text_width(canvas.scale, offer.badge, 15, Typeface.HEADING) + 12
        canvas.fill((end - plate, y + 10, plate, 20), RULE, 3)
        canvas.text(offer.badge, end - plate / 2, y + 25, 15, TEXT, Typeface.HEADING, CENTRE)
        end -= plate + 6
    canvas.text(offer.name, start, y + 27, 20, DISABLED if out else TEXT, Typeface.STRONG, room=end - start)
    # Why there can't be one more of an item is left to its tooltip.
    why = "" if offer.taken and offer.icon else _briefly(why, offer.name)
    foot = (f"Must stay: {why}" if why and offer.taken else why) or offer.note
    body = height - 34 - (24 if foot else 4)
    paragraph(canvas, offer.text, (left, y + 32, right - left, body), 16)
    canvas.text(foot, left, y + height - 9, 16, BARRED if why else ALLY, room=right - left)
