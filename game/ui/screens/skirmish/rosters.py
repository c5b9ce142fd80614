"""Each side has a panel, which shows who plays it and what it fields."""

from collections import Counter
from functools import partial

from game.engine.forces_protocol import PricedBook
from game.render.theme import (
    DIVIDER_COLOUR,
    ENEMY,
    HIGHLIGHT,
    SECONDARY,
    SIDE_COLOURS,
    TEXT,
    Typeface,
    side_colours,
)
from game.skirmish.choices import MAX_SIDES, MIN_SIDES, Skirmish
from game.skirmish.draft import SkirmishDraft
from game.skirmish.own_units import is_own
from game.skirmish.random_forces import cost, title
from game.ui.rulesets import presentation_of
from game.ui.shared.portrait import Portrait, PortraitRow, person_portrait
from game.ui.toolkit.arrow import Arrow
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Children, Column, Grid, Responsive, Row, Widget, cells_that_fit
from game.ui.toolkit.lists import Scroll
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LABEL, MEDIUM, MUTED, NAME, SMALL, STRONG, SUBHEADING, TIGHT, TextStyle
from game.ui.toolkit.text import Text

UNIT_NAME = STRONG._replace(line_spacing=1.1)
UNIT_NOTE = TextStyle(16, Typeface.HEADING, SECONDARY, line_spacing=1.1)
ENTRY_SIZES = (((196, 68), 18), ((196, 44), 18), ((156, 40), 16), ((68, 44), 0), ((56, 36), 0))
"""The least size of a unit's entry, and the size of its name if it has one."""
PERSON = "Someone at this screen. People can play the Chimera too."
COMPUTER = "Chimera hunt by instinct. Anyone else makes for the objective and shoots."
PLAYERS = Option("person", "Person", PERSON), Option("computer", "Computer", COMPUTER)
NAMES_TIP = "Names and looks", "See who is in this force, and change their names, callsigns and looks."
ADD_TIP = "Add a side", f"Up to {MAX_SIDES}, each against all the rest. Teammates join at the briefing."


def roster_colours(skirmish: Skirmish) -> list[str]:
    """Return the colour that each side will have in the battle, where people's sides come first."""
    by_name = side_colours(each.name for each in sorted(skirmish.rosters, key=lambda each: not each.person))
    return [by_name[each.name] for each in skirmish.rosters]


def describe_balance(points_left: int) -> str:
    return f"{points_left} left" if points_left >= 0 else f"{-points_left} over"


def unit_entry(book: PricedBook, unit: str, colour: str, lines: Children) -> Widget:
    miniature, _ = book.miniature_and_scale(book.units[unit])
    has_own_face = is_own(unit) and book.units[unit].kind == "character" and colour in SIDE_COLOURS
    portrait = person_portrait(book.units[unit], colour) if has_own_face else Portrait(miniature, colour)
    return PortraitRow(portrait, lines, SMALL if len(lines) > 1 else 2)


def roster_panels(
    draft: SkirmishDraft, skirmish: Skirmish, chosen: int, offsets: dict[int, float], on_names: Handler
) -> Widget:
    sides = range(len(skirmish.rosters))
    panels = [
        _side_panel(draft, skirmish, side, side == chosen, offsets.get(side, 0), on_names) for side in sides
    ]
    words = [Text("+", SUBHEADING, HIGHLIGHT, size=56, height=40), Text("Add side", LABEL, TEXT)]
    plate = Panel(Column(words, 0, CENTRE, CENTRE), 0)
    add = Pressable(plate, draft.add_side, id="add-side", tip=ADD_TIP, width=96)
    return Row([*panels, add if len(sides) < MAX_SIDES else None], MEDIUM)


def _side_panel(
    draft: SkirmishDraft, skirmish: Skirmish, side: int, chosen: bool, offset: float, on_names: Handler
) -> Widget:
    roster, colour, budget = skirmish.rosters[side], roster_colours(skirmish)[side], skirmish.budget
    book, counts = draft.book, Counter(roster.units)
    name, spent = title(book, roster), cost(book, roster.units)

    def entry(unit: str, height: float, name_size: float) -> Widget:
        lines = [Text(f"×{counts[unit]}", UNIT_NOTE, TEXT)]
        if name_size:
            tally = f"×{counts[unit]} · {counts[unit] * book.costs[unit]} pts"
            lines = [Text(book.units[unit].name, UNIT_NAME, size=name_size), Text(tally, UNIT_NOTE)]
        cell = Tint(unit_entry(book, unit, colour, lines), height=height)
        if not chosen:
            return cell
        tip = *presentation_of(book).unit_tooltip(book, unit), "Press to remove one."
        return Pressable(cell, partial(draft.dismiss, unit), id=f"dismiss:{unit}", tip=tip, height=height)

    def entries(width: float, height: float) -> Widget:
        """Return entries that shrink as they grow in number, and scroll if they still don't fit."""
        for size, name_size in ENTRY_SIZES:
            columns, rows = cells_that_fit((width, height), size, TIGHT)
            if len(counts) <= columns * rows:
                return Grid([entry(unit, size[1], name_size) for unit in counts], columns, TIGHT)
        grid = Grid([entry(unit, size[1], 0) for unit in counts], max(1, columns - 1), TIGHT)
        return Scroll(grid, offset, partial(draft.scroll_roster, side), f"scroll:{side}")

    select = partial(Pressable, on_press=partial(draft.select_side, side), id=f"side:{side}", grow=1)
    heading = Row([Arrow(1, HIGHLIGHT) if chosen else None, Text(name, NAME, colour, grow=1)])
    top: list[Widget] = [select(heading, tip=(name, "Press to recruit for this side."))]
    if len(skirmish.rosters) > MIN_SIDES:
        cross, remove = Text("×", size=34, align=CENTRE), partial(draft.remove_side, side)
        top.append(SmallButton(cross, remove, id=f"drop-side:{side}", tip=("Remove this side",), width=36))
    who = "person" if roster.person else "computer"
    player = Choices(
        PLAYERS, who, lambda to: draft.set_person(side, to == "person"), f"player:{side}", grow=2
    )
    label = Text("Names…", STRONG, HIGHLIGHT, align=CENTRE)
    names = (
        SmallButton(label, on_names, id="names", tip=NAMES_TIP, grow=1) if chosen and draft.people else None
    )
    ink = ENEMY if spent > budget else HIGHLIGHT
    balance = Text(describe_balance(budget - spent), STRONG, ink)
    points = [Row([Text(f"{spent} of {budget} points", MUTED, grow=1), balance]), Meter(spent / budget, ink)]
    units = Responsive(entries, grow=1) if counts else Text("No units yet", MUTED, align=CENTRE, grow=1)
    contents = [
        Row(top, TIGHT, height=34),
        Row([player, names], MEDIUM),
        Column(points, 0),
        units if chosen else select(units),
    ]
    edge = HIGHLIGHT if chosen else DIVIDER_COLOUR
    return Panel(Column(contents, 6), (MEDIUM, 10, MEDIUM, SMALL), accent=colour, edge=edge, grow=1)
