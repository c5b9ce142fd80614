"""This module writes the record sheets of Ash & Aegis's units to a PDF file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from game.campaign.state import Member
from game.files.reading import BadInput
from game.printing.aegis.sheet_layout import add_record
from game.printing.aegis.subject import SheetSubject
from game.printing.pages import Pages
from game.printing.paper import Paper
from game.printing.writing import write_pages
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet


def write_sheets(path: Path, book: Book, sheets: Sequence[Sheet], paper: Paper = Paper.A4) -> None:
    """Write a record sheet for each unit, in one PDF. Raise BadInput for a bad sheet or path."""
    _write_records(path, [SheetSubject.of(book, sheet) for sheet in sheets], paper)


def write_company(path: Path, book: Book, members: Iterable[Member], paper: Paper = Paper.A4) -> None:
    """Write sheets with the XP and Dependencies from a campaign. Raise BadInput for a bad sheet or path."""
    subjects = []
    for member in members:
        levels = tuple((name, habit.level) for name, habit in member.drug_histories.items() if habit.level)
        subjects.append(SheetSubject.of(book, member.sheet)._replace(banked=member.xp, dependencies=levels))
    _write_records(path, subjects, paper)


def _write_records(path: Path, subjects: Sequence[SheetSubject], paper: Paper) -> None:
    if not subjects:
        raise BadInput(path, "", "there is no unit to print")
    pages = Pages(paper)
    for subject in subjects:
        add_record(pages, subject)
    write_pages(path, pages)
