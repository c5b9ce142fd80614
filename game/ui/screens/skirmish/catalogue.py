"""The catalogue offers units to the selected side."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from game.engine.forces import OWN
from game.render.theme import DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, SECONDARY, TEXT
from game.skirmish.choices import Roster
from game.skirmish.draft import SkirmishDraft
from game.skirmish.forces import cost, title
from game.skirmish.own_units import is_own
from game.ui.rulesets import presentation_of
from game.ui.screens.skirmish.rosters import UNIT_NAME, UNIT_NOTE, describe_balance, unit_entry
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Grid, Padding, Row, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LARGE, MUTED, NAME, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text

COLUMNS, ROWS = 2, 9
PER_PAGE = COLUMNS * ROWS
YOURS = "The characters and Frames that you have made, and those Frames that your pilots can take."


class CataloguePage(NamedTuple):
    roster: Roster
    colour: str
    budget: int
    faction: str
    number: int
    barred: Mapping[str, str]


def catalogue_panel(draft: SkirmishDraft, page: CataloguePage, on_make_character: Handler) -> Widget:
    book, own = draft.book, page.faction == OWN
    points_left = page.budget - cost(book, page.roster.units)
    tabs = {id: Option(id, faction.name) for id, faction in book.skirmish.factions.items()}
    tabs[OWN] = Option(OWN, "Yours", YOURS)
    units = [unit for unit in book.costs if (OWN if is_own(unit) else book.units[unit].kind) == page.faction]
    offers = [_offer(draft, page, unit, points_left) for unit in page_of(units, page.number, PER_PAGE)]

    heading = [
        Text(f"Recruit for {title(book, page.roster)}", NAME, grow=1),
        Text(describe_balance(points_left), SUBHEADING, HIGHLIGHT),
    ]
    what = "your characters, once each" if own else "a usual force of this kind"
    tip = "Auto-fill", f"Spends the points that are left on {what}."
    footer = [
        SmallButton(f"Auto-fill: {tabs[page.faction].label}", draft.auto_fill, id="fill", tip=tip, width=176),
        SmallButton(
            "Clear", partial(draft.set_units, ()), id="clear", dimmed=not page.roster.units, width=80
        ),
        Pager(page.number, page_count(len(units), PER_PAGE), partial(draft.browse, page.faction), grow=1),
    ]
    contents = [
        Row(heading),
        Choices(list(tabs.values()), page.faction, draft.browse, "faction"),
        _invitation(on_make_character)
        if own and not units
        else Grid(offers, COLUMNS, TIGHT, rows=ROWS, grow=1),
        Row(footer, TIGHT),
    ]
    return Panel(Column(contents, 10), accent=page.colour)


def _invitation(on_make_character: Handler) -> Widget:
    button = Button("Make a character", on_make_character, id="characters", width=248)
    return Column([Text("You have made nobody yet.", MUTED, size=22), button], LARGE, CENTRE, CENTRE, grow=1)


def _offer(draft: SkirmishDraft, page: CataloguePage, unit: str, points_left: int) -> Widget:
    book, count, barred = draft.book, page.roster.units.count(unit), page.barred.get(unit)
    refusal = barred or ("Too few points are left to add one." if book.costs[unit] > points_left else "")
    note = "No route here" if barred else f"×{count} fielded" if count else ""
    price = Text(f"{book.costs[unit]} pts", UNIT_NOTE, DISABLED if refusal else HIGHLIGHT)
    lines = [
        Text(book.units[unit].name, UNIT_NAME, DISABLED if barred else TEXT),
        Row([price, Text(note, UNIT_NOTE, TEXT if count else SECONDARY, grow=1)]),
    ]
    entry = Padding(unit_entry(book, unit, DISABLED if barred else page.colour, 52, lines), (TIGHT, 3))
    figures = presentation_of(book).unit_tooltip(book, unit)
    tip = (*figures, refusal) if refusal else figures
    add = Pressable(entry, partial(draft.recruit, unit), id=f"add:{unit}", tip=tip, grow=1)
    remove = Padding(SmallButton("−", partial(draft.dismiss, unit), id=f"remove:{unit}"), TIGHT, width=44)
    return Panel(
        Row([add, remove if count else None], 0),
        0,
        fill=INK,
        edge=page.colour if count else DIVIDER_COLOUR,
        cut=6,
    )
