"""Each side has a panel, which shows who plays it and what it fields."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import prod

from game.engine.forces import PricedBook
from game.render.theme import DIVIDER_COLOUR, ENEMY, HIGHLIGHT, SECONDARY, TEXT, Typeface, side_colours
from game.skirmish.choices import MAX_SIDES, MIN_SIDES, Roster
from game.skirmish.draft import SkirmishDraft
from game.skirmish.forces import cost, title
from game.ui.rulesets import presentation_of
from game.ui.shared.portrait import Portrait
from game.ui.toolkit.arrow import Arrow
from game.ui.toolkit.buttons import Pressable, SmallButton, Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Grid, Responsive, Row, Stack, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LABEL, MEDIUM, MUTED, NAME, SMALL, STRONG, SUBHEADING, TIGHT, TextStyle
from game.ui.toolkit.text import Text

UNIT_NAME = STRONG._replace(line_spacing=1.1)
UNIT_NOTE = TextStyle(16, Typeface.HEADING, SECONDARY, line_spacing=1.1)
ENTRY_SIZES = ((200, 68, 18), (200, 44, 18), (160, 40, 16), (72, 44, 0), (60, 36, 0))
"""The least width of a unit's entry, its height, and the size of its name if it has one."""
PLAYERS = (
    Option("person", "Person", "Someone at this screen. People can play the Chimera too."),
    Option(
        "computer", "Computer", "Chimera hunt by instinct. Anyone else makes for the objective and shoots."
    ),
)
ADD_TIP = "Add a side", f"Up to {MAX_SIDES}, each against all the rest. Teammates join at the briefing."


def roster_colours(rosters: Sequence[Roster]) -> list[str]:
    """Return the colour that each side will have in the battle, where people's sides come first."""
    by_name = side_colours(each.name for each in sorted(rosters, key=lambda each: not each.person))
    return [by_name[each.name] for each in rosters]


def describe_balance(points_left: int) -> str:
    return f"{points_left} left" if points_left >= 0 else f"{-points_left} over"


def unit_entry(
    book: PricedBook, unit: str, colour: str, max_portrait: float, lines: Sequence[Widget]
) -> Widget:
    """Return a unit's portrait, as large as the height allows, with some lines beside it."""

    def build(width: float, height: float) -> Widget:
        size = min(height, max_portrait)
        portrait = Portrait(book.miniature_and_scale(book.units[unit])[0], colour, width=size, height=size)
        return Row([portrait, Column(lines, 0, justify=CENTRE, grow=1)], SMALL if len(lines) > 1 else 2)

    return Responsive(build)


def roster_panels(draft: SkirmishDraft, rosters: Sequence[Roster], budget: int, selected: int) -> Widget:
    panels = [_side_panel(draft, rosters, index, budget, index == selected) for index in range(len(rosters))]
    if len(rosters) < MAX_SIDES:
        words = [Text("+", SUBHEADING, HIGHLIGHT, size=56, height=40), Text("Add side", LABEL, TEXT)]
        plate = Panel(Column(words, 0, CENTRE, CENTRE), 0)
        panels.append(Pressable(plate, draft.add_side, id="add-side", tip=ADD_TIP, width=96))
    return Row(panels, MEDIUM)


def _side_panel(
    draft: SkirmishDraft, rosters: Sequence[Roster], index: int, budget: int, selected: bool
) -> Widget:
    roster, colour = rosters[index], roster_colours(rosters)[index]
    name, spent = title(draft.book, roster), cost(draft.book, roster.units)
    select = partial(Pressable, on_press=partial(draft.select_side, index), id=f"side:{index}", grow=1)

    heading = Row([Arrow(1, HIGHLIGHT) if selected else None, Text(name, NAME, colour, grow=1)])
    top: list[Widget] = [select(heading, tip=(name, "Press to recruit for this side."))]
    if len(rosters) > MIN_SIDES:
        remove = SmallButton(
            "", partial(draft.remove_side, index), id=f"drop-side:{index}", tip=("Remove this side",)
        )
        top.append(Stack([remove, Text("×", size=34, align=CENTRE)], width=36))
    who = "person" if roster.person else "computer"
    player = Choices(PLAYERS, who, lambda to: draft.set_person(index, to == "person"), f"player:{index}")
    ink = ENEMY if spent > budget else HIGHLIGHT
    points = [
        Text(f"{spent} of {budget} points", MUTED, grow=1),
        Text(describe_balance(budget - spent), STRONG, ink),
    ]
    units = Responsive(partial(_unit_grid, draft, Counter(roster.units), colour, selected), grow=1)
    contents = [
        Row(top, TIGHT, height=34),
        player,
        Column([Row(points), Meter(spent / budget, ink)], 0),
        units if selected else select(units),
    ]
    edge = HIGHLIGHT if selected else DIVIDER_COLOUR
    return Panel(Column(contents, 6), (MEDIUM, 10, MEDIUM, SMALL), accent=colour, edge=edge, grow=1)


def _unit_grid(
    draft: SkirmishDraft, counts: Counter[str], colour: str, selected: bool, width: float, height: float
) -> Widget:
    """Return entries that shrink as they grow in number. Those that still don't fit become a count."""
    if not counts:
        return Text("No units yet", MUTED, align=CENTRE)

    def capacity(size: tuple[int, int, int]) -> tuple[int, int]:
        return max(1, int(width // size[0])), max(1, int((height + TIGHT) // (size[1] + TIGHT)))

    size = next((each for each in ENTRY_SIZES if len(counts) <= prod(capacity(each))), ENTRY_SIZES[-1])
    (_, entry_height, name_size), (columns, rows) = size, capacity(size)
    book, units = draft.book, list(counts)
    shown = units if len(units) <= columns * rows else units[: columns * rows - 1]

    def entry(unit: str) -> Widget:
        lines = [Text(f"×{counts[unit]}", UNIT_NOTE, TEXT)]
        if name_size:
            tally = f"×{counts[unit]} · {counts[unit] * book.costs[unit]} pts"
            lines = [Text(book.units[unit].name, UNIT_NAME, size=name_size), Text(tally, UNIT_NOTE)]
        cell = Tint(unit_entry(book, unit, colour, entry_height, lines), height=entry_height)
        tip = *presentation_of(book).unit_tooltip(book, unit), "Press to remove one."
        return (
            Pressable(cell, partial(draft.dismiss, unit), id=f"dismiss:{unit}", tip=tip) if selected else cell
        )

    cells = [entry(unit) for unit in shown]
    if rest := [f"{book.units[unit].name} ×{counts[unit]}" for unit in units[len(shown) :]]:
        more = Tint(Text(f"+{len(rest)}", SUBHEADING, size=20, align=CENTRE), height=entry_height)
        cells.append(Tooltip(more, ("Also fielded", ", ".join(rest)), "more"))
    return Grid(cells, columns, TIGHT)
