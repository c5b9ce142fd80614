"""The character list shows a card for each of the player's files."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.render.theme import ALLY, ENEMY, HIGHLIGHT
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.builder.listed_files import CharacterFile, EditableFile, OtherUnitFile, UnreadableFile
from game.ui.shared.miniature_art import draw_miniature_at_dusk
from game.ui.shared.portrait import Portrait
from game.ui.toolkit.buttons import SMALL_BUTTON_HEIGHT, SmallButton, Tooltip
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import END, Column, Grid, Row, Size, Spacer, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing, Icon
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, NAME, NOTE, SMALL, SUBHEADING, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Paragraph, Text

CARD_WIDTH, CARD_HEIGHT = 500, 186
PICTURE_WIDTH = 140
LONGEST_TIP = 600


class CardHandlers(NamedTuple):
    on_edit: Callable[[EditableFile], None]
    on_copy: Callable[[EditableFile], None]
    on_delete: Callable[[CharacterFile], None]
    on_page: Callable[[int], None]


def card_grid_shape(size: Size) -> tuple[int, int]:
    """Return how many columns and rows of cards fit above the pager."""
    columns = (size[0] + SMALL) // (CARD_WIDTH + SMALL)
    rows = (size[1] - SMALL_BUTTON_HEIGHT - MEDIUM + SMALL) // (CARD_HEIGHT + SMALL)
    return max(1, int(columns)), max(1, int(rows))


def character_cards(
    files: Sequence[CharacterFile], shape: tuple[int, int], page: int, handlers: CardHandlers
) -> Widget:
    if not files:
        text = "Whoever you make will wait here. An example is the quickest way to begin."
        return Column(
            [Panel(Column([Text("Nobody here yet", NAME), Paragraph(text, MUTED)]), WIDE, width=CARD_WIDTH)]
        )
    columns, rows = shape
    pages = page_count(len(files), columns * rows)
    page = min(page, pages - 1)
    cards = [_card(file, handlers) for file in page_of(files, page, columns * rows)]
    # The pager has a panel of its own, to be legible over the backdrop.
    pager = Panel(Pager(page, pages, handlers.on_page), 0, cut=6, width=PAGER_WIDTH) if pages > 1 else None
    footer = Row([pager], justify=END, height=SMALL_BUTTON_HEIGHT)
    return Column([Grid(cards, columns, rows=rows, grow=1), footer], gap=MEDIUM)


def _card(file: CharacterFile, handlers: CardHandlers) -> Widget:
    def button(id: str, label: str, on_press: Handler) -> Widget:
        return SmallButton(label, on_press, id=f"{id}:{file.path.name}")

    if isinstance(file, UnreadableFile):
        return _unreadable_card(file)
    delete = button("delete", "Delete", partial(handlers.on_delete, file))
    if isinstance(file, OtherUnitFile):
        text = Paragraph("A scenario can name it. To change it, edit its file.", NOTE, grow=1)
        return _unit_card(
            file, Portrait(file.miniature, ALLY), file.kind, text, [Spacer(), Spacer(), delete], ALLY
        )
    draft, sheet = file.draft, file.draft.sheet
    cost = f"{sheet.platform or f'{draft.bill.xp} XP'} · {draft.points} points"
    edit = button("edit", "Edit", partial(handlers.on_edit, file))
    copy = button("copy", "Copy", partial(handlers.on_copy, file))
    accent = ENEMY if draft.broken_rules else ALLY
    return _unit_card(file, sheet_portrait(sheet), cost, _description(file), [edit, copy, delete], accent)


def _description(file: EditableFile) -> Widget:
    sheet, broken = file.draft.sheet, file.draft.broken_rules
    if broken:
        count = "1 rule" if len(broken) == 1 else f"{len(broken)} rules"
        return Paragraph(f"Breaks {count}. {broken[0]}.", NOTE, WARNING_TEXT, grow=1)
    names = [
        *dict.fromkeys(sheet.gear + sheet.packed),
        *sheet.talents,
        *(each.label for each in sheet.quirks),
    ]
    return Paragraph(", ".join(names) or "Carries nothing", NOTE, grow=1)


def _unit_card(
    file: CharacterFile, who: Portrait, subtitle: str, text: Widget, buttons: Sequence[Widget], accent: str
) -> Widget:
    lines = [
        Text(file.name, NAME, height=36),
        Row([Text(subtitle, SUBHEADING, HIGHLIGHT, size=18), Text(file.path.name, NOTE)], gap=MEDIUM),
        text,
        Grid(buttons, 3, gap=6, rows=1, height=38),
    ]
    picture = Drawing(partial(draw_miniature_at_dusk, who), width=PICTURE_WIDTH)
    return Panel(
        Row([picture, Column(lines, gap=2, grow=1)], gap=LARGE), (MEDIUM, 14, 14, MEDIUM), accent=accent
    )


def _unreadable_card(file: UnreadableFile) -> Widget:
    lines = [
        Row([Icon("warning", ENEMY, 30), Text(file.name, SUBHEADING, size=24, grow=1)]),
        Paragraph(file.cause, colour=WARNING_TEXT, grow=1),
        Text("It can't be read, and is left as it is.", NOTE),
    ]
    card = Panel(Column(lines, gap=6), (LARGE, LARGE, LARGE, MEDIUM), accent=ENEMY)
    return Tooltip(card, (file.name, file.cause[:LONGEST_TIP]), f"unreadable:{file.name}")
