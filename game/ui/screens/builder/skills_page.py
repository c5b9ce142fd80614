"""The page of skills."""

from pygame import FRect

from game.render.theme import CHOICE, SECONDARY, TEXT, Typeface
from game.text.templates import series
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.parts import PAGER, TAKEN, pips, step
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Box, Canvas
from rules.aegis.book import Book
from rules.aegis.progression.creation import rank_xp
from rules.aegis.units.character import covers

COLUMNS, ROWS, GUTTER, BUTTON = 4, 19, 20, 28
Group = tuple[str, str, list[str]]
"""A heading, the attribute that all of it rolls with if there is one, and the entries."""


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    columns = _columns(draft.book)
    count = widgets.pages(len(columns), COLUMNS)
    widgets.pager(canvas, place.page, count, (area.right - PAGER, area.bottom - 34, PAGER, 34))
    across, down = (area.width + GUTTER) / COLUMNS, (area.height - 40 * (count > 1)) / ROWS
    gap = max(3, down - 33)
    for index, column in enumerate(columns[place.page * COLUMNS :][:COLUMNS]):
        x, y, width = area.x + across * index, area.y, across - GUTTER
        for name, attribute, entries in column:
            canvas.label(name, x, y + down - 9, CHOICE, room=width - 44)
            canvas.label(attribute, x + width, y + down - 9, align=RIGHT)
            canvas.rule(x, y + down - 3, width)
            for row, entry in enumerate(entries, 1):
                _skill(canvas, draft, entry, (x, y + down * row + gap / 2, width, down - gap))
            y += down * (len(entries) + 1)


def _columns(book: Book) -> list[list[Group]]:
    families = book.families.values()
    groups: list[Group] = [("General", "", [each.name for each in families if not each.specialties])]
    groups += [(each.name, each.attribute, each.entries) for each in families if each.specialties]
    columns: list[list[Group]] = [[]]
    for name, attribute, entries in groups:
        for start in range(0, len(entries), ROWS - 1):
            group = name, attribute, entries[start : start + ROWS - 1]
            if sum(len(each[2]) + 1 for each in (*columns[-1], group)) > ROWS:
                columns.append([])
            columns[-1].append(group)
    return columns


def _skill(canvas: Canvas, draft: SheetDraft, entry: str, box: Box) -> None:
    (x, y, width, height), book, id = box, draft.book, f"skill:{entry}"
    rank, middle, right = draft.sheet.skills.get(entry, 0), y + height / 2, x + width - 2 * BUTTON - 8
    if rank:
        canvas.fill((x, y, right - x + 2, height), TAKEN, 3)
    colour, face = (TEXT, Typeface.STRONG) if rank else (SECONDARY, Typeface.BODY)
    canvas.text(entry.rpartition(": ")[2], x + 6, middle + 6, 18, colour, face, room=right - x - 62)
    pips(canvas, (right - 52, middle - 6, 50, 12), rank, book.career.creation.max_rank)
    canvas.hotspot(f"{id}:0", (x, y, right - x, height), tip=_tip(draft, entry, rank), pressable=False)
    back = f"Gives back {rank_xp(book, entry, rank)} XP." if rank else "It is untrained."
    step(canvas, draft, id, -1, (right + 5, y, BUTTON, height), (entry, back))
    raised = f"Rank {rank + 1} costs {rank_xp(book, entry, rank + 1)} XP."
    step(canvas, draft, id, 1, (x + width - BUTTON, y, BUTTON, height), (entry, raised))


def _tip(draft: SheetDraft, entry: str, rank: int) -> tuple[str, ...]:
    book, attribute = draft.book, draft.book.family(entry).attribute
    roll = (
        f"Rank {rank} and {attribute} {draft.who[attribute]} add {rank + draft.who[attribute]} to the dice."
    )
    weapons = dict.fromkeys(each.name for each in book.weapons.values() if each.skill == entry)
    talents = [name for name, each in book.talents.items() if each.skill and covers(each.skill[0], entry)]
    return (
        entry,
        roll if rank else f"Untrained: {attribute} alone, and {book.core.checks.untrained:+} TN.",
        *[f"Used with {series(weapons)}."] * bool(weapons),
        *[f"Leads to {series(talents)}."] * bool(talents),
    )
