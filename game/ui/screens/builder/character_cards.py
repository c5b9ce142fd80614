"""A card for each of the player's files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.render.theme import ALLY, CHOICE, ENEMY, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.draft import SheetDraft
from game.ui.screens.builder.parts import BAR, BARRED, GAP, PAGER, grid, paragraph
from game.ui.screens.builder.unit_summary import stage
from game.ui.screens.skirmish.unit_cards import miniature_of
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Box, Canvas, capitals

CARD = 500, 186
STAGE = 140


class TypedUnit(NamedTuple):
    """A sound unit of a kind that the builder doesn't edit."""

    name: str
    facts: str
    miniature: str


class CharacterFile(NamedTuple):
    path: Path
    draft: SheetDraft | None
    cause: str = ""
    """Why it can't be read."""
    typed: TypedUnit | None = None

    @property
    def name(self) -> str:
        if self.draft:
            return self.draft.sheet.name
        return self.typed.name if self.typed else self.path.name


def capacity(size: tuple[float, float]) -> int:
    columns, rows = (size[0] + GAP) // (CARD[0] + GAP), (size[1] - BAR + GAP) // (CARD[1] + GAP)
    return int(max(1, columns) * max(1, rows))


def paint_shelf(
    scale: float, size: tuple[float, float], entries: Sequence[CharacterFile], page: int
) -> Canvas:
    canvas = Canvas(scale, *size)
    if not entries:
        canvas.plate((0, 0, CARD[0], 124))
        canvas.text("NOBODY HERE YET", 24, 48, 28, TEXT, Typeface.DISPLAY)
        text = "Whoever you make will wait here. An example is the quickest way to begin."
        paragraph(canvas, text, (24, 58, CARD[0] - 48, 50), 18)
    area, pager = FRect(0, 0, size[0], size[1] - BAR), (size[0] - PAGER, size[1] - 34, PAGER, BAR)
    if len(entries) > capacity(size):
        canvas.plate((pager[0], pager[1], PAGER, 34), cut=6)
    for entry, box in grid(canvas, entries, page, area, CARD, pager):
        if entry.draft:
            _card(canvas, entry.path.name, entry.draft, box)
        elif entry.typed:
            _typed_card(canvas, entry.path.name, entry.typed, box)
        else:
            _unreadable(canvas, entry, box)
    return canvas


def _card(canvas: Canvas, file: str, draft: SheetDraft, box: Box) -> None:
    sheet, count = draft.sheet, len(draft.faults)
    canvas.plate(box, accent=ENEMY if count else ALLY)
    facts = f"{sheet.platform or f'{draft.bill.xp} XP'} · {draft.points} points"
    inner = _heading(canvas, file, sheet.name, facts, miniature_of(sheet), box)
    if count:
        text, colour = f"Breaks {count} rule{'s' * (count > 1)}. {draft.faults[0]}.", BARRED
    else:
        kit = [
            *dict.fromkeys(sheet.gear + sheet.packed),
            *sheet.talents,
            *(each.label for each in sheet.quirks),
        ]
        text, colour = ", ".join(kit) or "Carries nothing", SECONDARY
    _body(canvas, file, text, colour, ("edit", "copy", "delete"), inner)


def _typed_card(canvas: Canvas, file: str, unit: TypedUnit, box: Box) -> None:
    canvas.plate(box, accent=ALLY)
    inner = _heading(canvas, file, unit.name, unit.facts, unit.miniature, box)
    _body(canvas, file, "A scenario can name it. To change it, edit its file.", SECONDARY, ("delete",), inner)


def _heading(canvas: Canvas, file: str, name: str, facts: str, miniature: str, box: Box) -> Box:
    """Paint a card's figure and its first two lines, and return the space beside the figure."""
    x, y, width, height = box
    stage(canvas, miniature, (x + 12, y + 14, STAGE, height - 26))
    x, width = x + STAGE + 28, width - STAGE - 42
    canvas.text(capitals(name), x, y + 42, 28, TEXT, Typeface.DISPLAY, room=width)
    end = canvas.text(facts, x, y + 68, 18, CHOICE, Typeface.HEADING, room=width / 2)
    canvas.text(file, end + 14, y + 68, 16, SECONDARY, room=x + width - end - 14)
    return x, y, width, height


def _body(canvas: Canvas, file: str, text: str, colour: str, verbs: Sequence[str], box: Box) -> None:
    x, y, width, height = box
    paragraph(canvas, text, (x, y + 78, width, height - 132), 16, colour)
    across = (width + 6) / 3
    for index, verb in enumerate(verbs, 3 - len(verbs)):
        widgets.tab(
            canvas, f"{verb}:{file}", verb.capitalize(), (x + across * index, y + height - 50, across - 6, 38)
        )


def _unreadable(canvas: Canvas, entry: CharacterFile, box: Box) -> None:
    x, y, width, height = box
    canvas.plate(box, accent=ENEMY)
    canvas.icon("warning", x + 16, y + 18, ENEMY, 30)
    canvas.text(entry.name, x + 56, y + 42, 24, TEXT, Typeface.HEADING, room=width - 72)
    paragraph(canvas, entry.cause, (x + 16, y + 56, width - 32, height - 94), 18, BARRED)
    canvas.text("It can't be read, and is left as it is.", x + 16, y + height - 16, 16, SECONDARY)
    canvas.hotspot(f"unreadable:{entry.name}", box, tip=(entry.name, entry.cause[:600]), pressable=False)
