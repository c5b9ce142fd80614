"""The catalogue offers units to the selected side."""

from functools import partial

from game.engine.forces_protocol import OWN
from game.render.theme import DISABLED, HIGHLIGHT, SECONDARY, TEXT
from game.skirmish.draft import CataloguePage, SkirmishDraft
from game.skirmish.own_units import is_own
from game.skirmish.random_forces import cost, title
from game.ui.rulesets import presentation_of
from game.ui.screens.skirmish.rosters import (
    UNIT_NAME,
    UNIT_NOTE,
    describe_balance,
    roster_colours,
    unit_entry,
)
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Grid, Padding, Row, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.style import LARGE, MUTED, NAME, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text

COLUMNS, ROWS = 2, 9
PER_PAGE = COLUMNS * ROWS
YOURS = "The characters and Frames that you have made, and those Frames that your pilots can take."


def catalogue_panel(draft: SkirmishDraft, shown: CataloguePage, on_make_character: Handler) -> Widget:
    book, (skirmish, side, faction, page, barred) = draft.book, shown
    roster, colour = skirmish.rosters[side], roster_colours(skirmish)[side]
    points_left = skirmish.budget - cost(book, roster.units)

    def offer(unit: str) -> Widget:
        count, too_dear = roster.units.count(unit), book.costs[unit] > points_left
        refusal = barred.get(unit) or ("Too few points are left to add one." if too_dear else "")
        note = "No route here" if unit in barred else f"×{count} fielded" if count else ""
        price = Text(f"{book.costs[unit]} pts", UNIT_NOTE, DISABLED if refusal else HIGHLIGHT)
        name = Text(book.units[unit].name, UNIT_NAME, DISABLED if unit in barred else TEXT)
        lines = [name, Row([price, Text(note, UNIT_NOTE, TEXT if count else SECONDARY, grow=1)])]
        entry = Padding(unit_entry(book, unit, DISABLED if unit in barred else colour, lines), (TIGHT, 3))
        tip = *presentation_of(book).unit_tooltip(book, unit), *filter(None, [refusal])
        add = Pressable(entry, partial(draft.recruit, unit), id=f"add:{unit}", tip=tip, grow=1)
        if not count:
            return Tile(add, cut=6)
        remove = SmallButton("−", partial(draft.dismiss, unit), id=f"remove:{unit}")
        return Tile(Row([add, Padding(remove, TIGHT, width=44)], 0), edge=colour, cut=6)

    tabs = {id: Option(id, each.name) for id, each in book.skirmish.factions.items()}
    tabs[OWN] = Option(OWN, "Yours", YOURS)
    units = [unit for unit in book.costs if (OWN if is_own(unit) else book.units[unit].kind) == faction]
    offers = Grid([offer(unit) for unit in page_of(units, page, PER_PAGE)], COLUMNS, TIGHT, rows=ROWS, grow=1)
    what = "your characters, once each" if faction == OWN else "a usual force of this kind"
    tip = "Auto-fill", f"Spends the points that are left on {what}."
    footer = [
        SmallButton(f"Auto-fill: {tabs[faction].label}", draft.auto_fill, id="fill", tip=tip, width=176),
        SmallButton("Clear", partial(draft.set_units, ()), id="clear", dimmed=not roster.units, width=80),
        Pager(page, page_count(len(units), PER_PAGE), partial(draft.browse, faction), grow=1),
    ]
    heading = Text(f"Recruit for {title(book, roster)}", NAME, grow=1)
    contents = [
        Row([heading, Text(describe_balance(points_left), SUBHEADING, HIGHLIGHT)]),
        Choices(list(tabs.values()), faction, draft.browse, "faction"),
        _invitation(on_make_character) if faction == OWN and not units else offers,
        Row(footer, TIGHT),
    ]
    return Panel(Column(contents, 10), accent=colour)


def _invitation(on_make_character: Handler) -> Widget:
    button = Button("Make a character", on_make_character, id="characters", width=248)
    return Column([Text("You have made nobody yet.", MUTED, size=22), button], LARGE, CENTRE, CENTRE, grow=1)
