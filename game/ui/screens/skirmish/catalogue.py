"""The units on offer to one side."""

from collections.abc import Mapping

from game.render.theme import CHOICE, DISABLED, INK, PADDING, RULE, SECONDARY, TEXT, Typeface
from game.skirmish.choices import Roster
from game.skirmish.forces import cost, title
from game.skirmish.own_units import OWN, is_own
from game.ui.screens.skirmish.rosters import balance
from game.ui.screens.skirmish.unit_cards import card, paint_portrait
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas, capitals
from game.ui.toolkit.widgets import ROW
from rules.aegis.book import Book

WIDTH = 560
COLUMNS, ROWS = 2, 9
TOP, GAP = 104, 4
REMOVE = 40
YOURS = "Yours", "The characters and Frames that you have made, and those Frames that your pilots can take."


def on_offer(book: Book, faction: str) -> list[str]:
    return [unit for unit in book.costs if (OWN if is_own(unit) else book.units[unit].kind) == faction]


def paint_catalogue(
    scale: float,
    height: float,
    book: Book,
    roster: Roster,
    colour: str,
    budget: int,
    faction: str,
    page: int,
    barred: Mapping[str, str],
) -> Canvas:
    canvas, inner = Canvas(scale, WIDTH, height), WIDTH - 2 * PADDING
    left, factions = budget - cost(book, roster.units), book.skirmish.factions
    canvas.plate(accent=colour)
    canvas.text(
        capitals(f"Recruit for {title(book, roster)}"), PADDING, 42, 28, TEXT, Typeface.DISPLAY, room=380
    )
    canvas.text(balance(left), WIDTH - PADDING, 41, 22, CHOICE, Typeface.HEADING, RIGHT, room=130)
    tabs = {id: (each.name, "") for id, each in factions.items()} | {OWN: YOURS}
    widgets.choices(canvas, "faction", "", tabs, faction, (PADDING, 58, inner, ROW))
    foot = height - PADDING - ROW + 8
    units, each_page = on_offer(book, faction), COLUMNS * ROWS
    across, down = (inner + GAP) / COLUMNS, (foot - 6 - TOP) / ROWS
    for index, unit in enumerate(units[page * each_page :][:each_page]):
        box = PADDING + across * (index % COLUMNS), TOP + down * (index // COLUMNS), across - GAP, down - GAP
        _offer(canvas, book, unit, colour, box, roster.units.count(unit), left, barred.get(unit))
    if faction == OWN and not units:
        middle = (TOP + foot) / 2
        canvas.text("You have made nobody yet.", WIDTH / 2, middle - 24, 22, SECONDARY, align=CENTRE)
        canvas.button("characters", "Make a character", (WIDTH / 2 - 124, middle, 248, 48))
    what = "your characters, once each" if faction == OWN else "a usual force of this kind"
    tip = "Auto-fill", f"Spends the points that are left on {what}."
    widgets.tab(canvas, "fill", f"Auto-fill: {tabs[faction][0]}", (PADDING, foot, 176, ROW - 8), tip=tip)
    widgets.tab(canvas, "clear", "Clear", (PADDING + 180, foot, 80, ROW - 8), live=bool(roster.units))
    widgets.pager(
        canvas, page, widgets.pages(len(units), each_page), (PADDING + across, foot, across - GAP, ROW)
    )
    return canvas


def _offer(
    canvas: Canvas, book: Book, unit: str, colour: str, box: Box, count: int, left: int, bar: str | None
) -> None:
    x, y, width, height = box
    price, middle, face = book.costs[unit], y + height / 2, min(height - 6, 52)
    why = bar or ("Too few points are left to add one." if price > left else "")
    canvas.plate(box, fill=INK, edge=colour if count else RULE, cut=6)
    paint_portrait(canvas, book, unit, DISABLED if bar else colour, (x + 4, middle - face / 2, face, face))
    width -= REMOVE * bool(count)
    words, room = x + face + 12, width - face - 16
    canvas.text(
        book.units[unit].name,
        words,
        middle - 3,
        18,
        DISABLED if bar else TEXT,
        Typeface.STRONG,
        room=room,
    )
    end = canvas.text(f"{price} pts", words, middle + 15, 16, DISABLED if why else CHOICE, Typeface.HEADING)
    note = "No route here" if bar else f"×{count} fielded" if count else ""
    canvas.text(
        note,
        end + 8,
        middle + 15,
        16,
        TEXT if count else SECONDARY,
        Typeface.HEADING,
        room=words + room - end - 8,
    )
    canvas.hotspot(f"add:{unit}", (x, y, width, height), tip=(*card(book, unit), *filter(None, [why])))
    if count:
        widgets.tab(canvas, f"remove:{unit}", "−", (x + width, y + 4, REMOVE - 4, height - 8))
