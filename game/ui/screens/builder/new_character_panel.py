"""This panel offers the ways to begin a character or a Frame."""

from collections.abc import Callable
from functools import partial

import pygame

from game.aegis.character_editing.blank_sheets import new_frame
from game.render.theme import ALLY, HIGHLIGHT
from game.ui.aegis.unit_preview import miniature_of, unit_tooltip
from game.ui.shared.portrait import Portrait, PortraitRow, person_portrait
from game.ui.shared.worn_lettering import Weathered
from game.ui.toolkit.buttons import Button, Pressable
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Grid, Widget
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, SUBHEADING, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Heading, Paragraph, Text
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet

PANEL_WIDTH = 440
EXAMPLES = {
    "hardcase": "A soldier, quick and hard to stop",
    "cascade": "A RIG pilot, laced and ready",
    "stitch": "A medic who mends machines too",
    "jack": "Fair at nearly everything",
}
MAX_FRAMES = 7
TALL_PANEL = 1000
"""A panel of this height has room for two rows of Frames."""


def new_character_panel(
    book: Book, height: float, on_start: Callable[[Sheet], None], on_new: Handler, on_back: Handler
) -> Widget:
    def example(unit: str, face: Widget) -> Widget:
        return Pressable(
            face, partial(on_start, book.units[unit]), id=f"example:{unit}", tip=unit_tooltip(book, unit)
        )

    budget = book.career.creation.budget
    welcome = f"Make someone from {budget} XP, or design a Frame. Then field them, or print them."
    title = Weathered(Text("Characters", TITLE._replace(tracking=2), size=72))
    start_frame = partial(on_start, new_frame(book))
    blank = [
        Button("New character", on_new, id="new:character", key=pygame.K_RETURN, primary=True, height=56),
        Button("New Frame", start_frame, id="new:frame", key=pygame.K_f),
    ]
    characters = [example(unit, _example_card(book, unit)) for unit in EXAMPLES]
    columns = 4 if height >= TALL_PANEL else MAX_FRAMES
    side = (PANEL_WIDTH - 2 * WIDE + TIGHT) / columns - TIGHT
    frames = [example(unit, _portrait(book, unit, side)) for unit in book.costs if book.units[unit].platform]
    sections = [
        Column([title, Paragraph(welcome, MUTED)], gap=0),
        Column(blank),
        Column(
            [Heading("Or start from an example"), Grid(characters, 1, 6, rows=len(EXAMPLES), grow=1)],
            MEDIUM,
            grow=1,
        ),
        Column([Heading("Or from a Frame"), Grid(frames[:MAX_FRAMES], columns, TIGHT)], MEDIUM),
        Button("Back", on_back, id="back", key=pygame.K_ESCAPE),
    ]
    return Panel(Column(sections, gap=LARGE), (WIDE, MEDIUM, WIDE, WIDE), accent=HIGHLIGHT)


def _example_card(book: Book, unit: str) -> Widget:
    lines = [Text(book.units[unit].name, SUBHEADING, size=24), Text(EXAMPLES[unit], MUTED, size=17)]
    return Tile(PortraitRow(person_portrait(book.units[unit]), lines, MEDIUM), 6)


def _portrait(book: Book, unit: str, side: float) -> Widget:
    return Portrait(miniature_of(book.units[unit]), ALLY, width=side, height=side)
