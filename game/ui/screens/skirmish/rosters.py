"""The sides, each with who plays it and what it fields."""

from collections import Counter

from game.render.theme import CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface, side_colours
from game.skirmish.choices import FEWEST_SIDES, MOST_SIDES, Skirmish
from game.skirmish.forces import cost, title
from game.ui.screens.skirmish.unit_cards import card, paint_portrait
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas, capitals
from game.ui.toolkit.widgets import ROW
from rules.aegis.book import Book

GAP, INSET, ADD = 12, 12, 96
TOP = 124
ENTRIES = ((200, 68, 18), (200, 44, 18), (160, 40, 16), (72, 44, 0), (60, 36, 0))
"""For a unit's entry: its least width, the side of its portrait, and the size of its name if it has one."""
PLAYERS = {
    "person": ("Person", "Someone at this screen. People can play the Chimera too."),
    "computer": ("Computer", "Chimera hunt by instinct. Anyone else makes for the objective and shoots."),
}
ADD_TIP = "Add a side", f"Up to {MOST_SIDES}, each against all the rest. Teammates join at the briefing."


def colours(skirmish: Skirmish) -> list[str]:
    """As they will be in the battle, where people's sides come first."""
    by_name = side_colours(each.name for each in sorted(skirmish.rosters, key=lambda each: not each.person))
    return [by_name[each.name] for each in skirmish.rosters]


def balance(left: int) -> str:
    return f"{left} left" if left >= 0 else f"{-left} over"


def paint_rosters(
    scale: float, width: float, height: float, book: Book, skirmish: Skirmish, chosen: int
) -> Canvas:
    canvas, count = Canvas(scale, width, height), len(skirmish.rosters)
    step = (width + GAP - (ADD + GAP) * (count < MOST_SIDES)) / count
    for index in range(count):
        _side(canvas, book, skirmish, index, index == chosen, step * index, step - GAP)
    if count < MOST_SIDES:
        box, middle = (width - ADD, 0, ADD, height), width - ADD / 2
        canvas.plate(box)
        canvas.text("+", middle, height / 2, 56, CHOICE, Typeface.HEADING, CENTRE)
        canvas.label("Add side", middle, height / 2 + 26, TEXT, CENTRE)
        canvas.hotspot("add-side", box, tip=ADD_TIP)
    return canvas


def _side(
    canvas: Canvas, book: Book, skirmish: Skirmish, index: int, chosen: bool, x: float, width: float
) -> None:
    roster, colour = skirmish.rosters[index], colours(skirmish)[index]
    name, spent, budget = title(book, roster), cost(book, roster.units), skirmish.budget
    canvas.plate((x, 0, width, canvas.height), accent=colour, edge=CHOICE if chosen else RULE)
    x, width = x + INSET, width - 2 * INSET
    head = width - 40 * (len(skirmish.rosters) > FEWEST_SIDES)
    if chosen:
        canvas.polygon([(x, 19), (x + 12, 28), (x, 37)], CHOICE)
    canvas.text(capitals(name), x + 20 * chosen, 38, 28, colour, Typeface.DISPLAY, room=head - 24)
    canvas.hotspot(f"side:{index}", (x - 4, 8, head, 38), tip=(name, "Press to recruit for this side."))
    if head < width:
        widgets.tab(canvas, f"drop-side:{index}", "", (x + head + 4, 12, 36, 32), tip=("Remove this side",))
        canvas.text("×", x + head + 22, 39, 34, align=CENTRE)
    who = "person" if roster.person else "computer"
    widgets.choices(canvas, f"player:{index}", "", PLAYERS, who, (x, 50, width, ROW))
    alarm = ENEMY if spent > budget else CHOICE
    canvas.text(f"{spent} of {budget} points", x, 106, 18, SECONDARY)
    canvas.text(balance(budget - spent), x + width, 106, 18, alarm, Typeface.STRONG, RIGHT)
    canvas.fill((x, 112, width, 4), RULE)
    canvas.fill((x, 112, width * min(1, spent / budget), 4), alarm)
    box = x, TOP, width, canvas.height - TOP - 6
    _units(canvas, book, Counter(roster.units), colour, box, chosen)
    if not chosen:
        canvas.hotspot(f"side:{index}", box)


def _units(canvas: Canvas, book: Book, counts: Counter[str], colour: str, box: Box, chosen: bool) -> None:
    """The entries shrink as they grow in number, and those that still don't fit become a count."""
    x, y, width, height = box
    if not counts:
        canvas.text("No units yet", x + width / 2, y + height / 2, 18, SECONDARY, align=CENTRE)
    roomy = (each for each in ENTRIES if len(counts) <= (width // each[0]) * (height // (each[1] + 4)))
    least, face, size = next(roomy, ENTRIES[-1])
    columns, rows = max(1, int(width // least)), max(1, int(height // (face + 4)))
    shown = list(counts)[: rows * columns - (len(counts) > rows * columns)]
    across = (width + 4) / columns
    for index, unit in enumerate(counts):
        left, top = x + across * (index % columns), y + (face + 4) * (index // columns)
        entry, middle = (left, top, across - 4, face), top + face / 2
        canvas.fill(entry, INK, 3)
        if index == len(shown):
            rest = [f"{book.units[each].name} ×{counts[each]}" for each in counts if each not in shown]
            canvas.text(f"+{len(rest)}", left + across / 2, middle + 7, 20, TEXT, Typeface.HEADING, CENTRE)
            canvas.hotspot("more", entry, tip=("Also fielded", ", ".join(rest)), pressable=False)
            return
        paint_portrait(canvas, book, unit, colour, (left, top, face, face))
        if size:
            words, room = left + face + 8, across - face - 14
            canvas.text(book.units[unit].name, words, middle - 3, size, TEXT, Typeface.STRONG, room=room)
            tally = f"×{counts[unit]} · {counts[unit] * book.costs[unit]} pts"
            canvas.text(tally, words, middle + size - 1, 16, SECONDARY, Typeface.HEADING, room=room)
        else:
            canvas.text(
                f"×{counts[unit]}",
                left + face + 2,
                middle + 6,
                16,
                face=Typeface.HEADING,
                room=least - face - 4,
            )
        if chosen:
            canvas.hotspot(f"dismiss:{unit}", entry, tip=(*card(book, unit), "Press to remove one."))
