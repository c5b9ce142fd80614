"""This module prints a Frame's systems, link and quirks, and a vehicle's seats."""

from itertools import zip_longest

from game.printing.aegis.bleed_and_contamination import bleed_track
from game.printing.aegis.subject import SheetSubject
from game.printing.blocks import CENTRE, beside, flow
from game.printing.boxes import tick
from game.printing.fonts import SMALL, STRONG, TOTAL
from game.printing.sections import Column, PrintTable, Section, terms
from game.printing.text_blocks import line
from game.text.aegis.glossary import GLOSSARY, quirk_text
from game.text.templates import STYLES, fill, with_sign
from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.book import Book
from rules.aegis.combat.frame_system_damage import SYSTEM_AT, system_check
from rules.aegis.machines import lace, vehicles
from rules.aegis.terms import HARDPOINTS, MOBILITY, RigSystem, Seat, SystemCondition
from rules.aegis.units import link_states

CHECK = (
    "A hit of net {core.wounds.moderate_bypass}+ calls for a check against {machinery.frames.system_tn}. "
    "Failing is a step down, or Offline at net {core.wounds.severe_bypass}+."
)


def systems(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    damage_states = [each for each in SystemCondition if each]
    table = PrintTable(
        width,
        Column("System", 21, style=STRONG),
        Column("Struck on", 15, style=SMALL),
        Column("Check", 8, CENTRE, TOTAL._replace(points=9.5)),
        *(Column(each.label, 12.5, CENTRE) for each in damage_states),
        Column("Effect", 0, style=SMALL),
    )
    rows = []
    for system in RigSystem:
        twin = system in (HARDPOINTS[0], MOBILITY[1])
        cells = table.cells(
            system.label,
            _struck_on(book, system),
            with_sign(system_check(book, who, system).bonus),
            *(tick(who.system(system) >= each) for each in damage_states),
            "As the left." if twin else GLOSSARY.meaning(system.value, book),
        )
        rows.append(table.ruled(cells, 0.25))
    return table.section("Systems", rows, fill(CHECK, book))


def _struck_on(book: Book, system: RigSystem) -> str:
    for location, picks in book.machinery.rulings.picks.items():
        if picks.get(system):
            return f"{location.label} {STYLES['faces'](picks[system])}"
    return next((location.label for location, housed in SYSTEM_AT.items() if housed is system), "")


def link_state_table(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    table = PrintTable(
        width,
        Column("", 3),
        Column("State", 19, style=STRONG),
        Column("AWR", 7, CENTRE, STRONG),
        Column("AP", 6, CENTRE, STRONG),
        Column("Needs", 0, style=SMALL),
    )
    rows = []
    for state, row in enumerate(book.machinery.lace.states):
        linked = lace.with_link_state(who, state)
        needs = f"{row.specialty} {row.rank}" if row.rank else ""
        if row.bleed:
            needs += f"; {row.bleed} Bleed a round"
        beyond = " (out of reach)" if who.pilot and state > link_states.deepest_state(book, who) else ""
        cells = table.cells(
            tick(bool(who.pilot) and state == link_states.state_of(who)),
            f"{state} {row.name}",
            with_sign(sum(value for _, value in link_states.awareness_modifiers(book, linked))),
            str(start_turn(book, linked).turn.ap),
            needs + beyond,
        )
        rows.append(table.ruled(cells, 0.2))
    track, *overclocks = bleed_track(book, who.mind, width - 10)
    rows.append(flow((beside((line("Bleed", STRONG), track), 1.5), *overclocks), width, 4, 0.8).padded(1))
    pilot = f"Pilot: {subject.crew[0].sheet.name}. " if subject.crew else ""
    return table.section("Link", rows, f"{pilot}Changing State is {book.machinery.lace.shift_ap} AP.")


def quirks(subject: SheetSubject, width: float) -> Section:
    held = subject.who.character.quirks
    return terms(
        "Quirks",
        ((each.label, quirk_text(subject.book, each)) for each in held),
        width,
        "What always applies is already summed.",
    )


def seats(subject: SheetSubject, width: float) -> Section:
    book, places = subject.book, vehicles.class_of(subject.who).seats
    table = PrintTable(
        width, Column("Seat", 18, style=STRONG), Column("Who", 70), Column("Does", 0, style=SMALL)
    )
    rows = []
    for index, (seat, rider) in enumerate(zip_longest(places, subject.crew)):
        name = rider.sheet.name if rider else ""
        duty = GLOSSARY.meaning("Passengers" if seat is Seat.PASSENGER else seat.label, book)
        rows.append(
            table.ruled(table.cells(seat.label, name, duty if places.index(seat) == index else ""), 1)
        )
    return table.section("Seats", rows, f"Getting in or out is {book.machinery.rulings.board_ap} AP.")
