"""The campaign's screens draw with these parts."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import FRect

from game.render.theme import ALLY, CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, shade
from game.text.reference.article import Article
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Box, Canvas, leading, wrap

T = TypeVar("T")

GAP, BAR, PAGER = 8, 46, 290
"""`BAR` is the height of a page's row of groups, with its gap."""
TAKEN = shade(ALLY, INK, 0.84)
RAISED = shade(RULE, INK, 0.4)
BARRED = shade(ENEMY, TEXT, 0.42)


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


def article_tip(article: Article) -> tuple[str, ...]:
    rows = "\n".join(f"{label}: {value}" for label, value in article.facts)
    return article.title, *filter(None, (" ".join(article.paragraphs), rows))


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
