"""This module prints Ash & Aegis's part of a handout."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.engine.scenario import Force, Setup
from game.printing.aegis.sheet_layout import add_record
from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.wording import article
from game.printing.pages import Pages
from game.printing.printer import Printer
from game.printing.roster import NamedUnit, RosterEntry
from game.printing.scenario_briefing import cell_at
from game.printing.sections import Section, terms
from game.text.aegis.hazard_articles import TRACK_LABEL
from game.text.aegis.phrases import phrase_text
from game.text.templates import series
from rules.aegis.book import Book, open_book
from rules.aegis.options import OPTIONS, Options
from rules.aegis.schema.sheet import Sheet
from rules.house_rules import HouseRules


class AegisPrinter(Printer):
    book: Book

    def __init__(self, options: Mapping[str, str], rules: HouseRules) -> None:
        self.book = open_book(Options.of(options), rules)

    def add_record(self, pages: Pages, listing: Sheet) -> None:
        add_record(pages, SheetSubject.of(self.book, listing))

    def add_records(self, pages: Pages, setup: Setup, roster: Sequence[RosterEntry], readers: str) -> None:
        """Add a sheet for each person and machine, and one for all the Chimera of a kind."""
        packs: dict[str, list[SheetSubject]] = {}
        for roster_entry in roster:
            for unit in (self._subject(setup, each) for each in roster_entry.units):
                if unit.sheet.form:
                    packs.setdefault(roster_entry.force.unit, []).append(unit)
                for each in () if unit.sheet.form else (unit, *unit.crew):
                    add_record(pages, each, readers)
        for id, (first, *others) in packs.items():
            names = tuple(each.sheet.name for each in (first, *others))
            add_record(
                pages, first._replace(sheet=setup.sheets[id], pack=names) if others else first, readers
            )

    def _subject(self, setup: Setup, unit: NamedUnit) -> SheetSubject:
        sheet, crew = setup.sheets[unit.force.unit], [self._subject(setup, each) for each in unit.crew]
        sheet_as_fielded = replace(sheet, name=unit.name, looks=unit.force.looks or sheet.looks)
        return SheetSubject.of(self.book, sheet_as_fielded, crew, unit.force.casualty)._replace(
            role=sheet.name
        )

    def terms(self, setup: Setup) -> list[tuple[str, str]]:
        book, scenario = self.book, setup.scenario
        gloom = book.core.light[scenario.light]
        light = scenario.light.label + (f": {gloom:+} TN, but not by a lamp or a fire" if gloom else "")
        sight = f"Sight ends at {scenario.sight:g} m" if scenario.sight else "No limit to sight"
        usual = " ".join(
            f"{id}: {option.values[0]}.".replace("-", " ").capitalize()
            for id, option in OPTIONS.items()
            if id not in setup.options
        )
        return [
            ("Light", f"{light}. {sight}."),
            *((f"{id} = {value}", phrase_text(book, "option", [id])) for id, value in setup.options.items()),
            *([("Usual options", usual)] if usual else []),
        ]

    def hazards(self, setup: Setup, width: float) -> Section:
        book, scenario, entries = self.book, setup.scenario, []
        for source in dict.fromkeys(each.source for each in scenario.hazards):
            page = article(book, "Harm", book.contaminants[source].name)
            places = (
                f"{each.radius:g} m round {cell_at(each.at)}"
                for each in scenario.hazards
                if each.source == source
            )
            facts = ", ".join(f"{label} {value}" for label, value in page.facts if label != TRACK_LABEL)
            entries.append((page.title, f"{series(places)}. {facts}. {' '.join(page.paragraphs)}"))
        return terms("Hazards", entries, width)

    def territory_radius(self, setup: Setup, force: Force) -> float:
        form = setup.sheets[force.unit].form
        return (self.book.forms[form].home or 0) if form else 0
