"""From units and scenarios to a PDF file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from game.campaign.state import Member
from game.files.reading import BadInput
from game.files.writing import write_whole
from game.printing.aegis.record_sheet import add_record
from game.printing.aegis.subject import SheetSubject
from game.printing.pages import Pages, lacking
from game.printing.paper import Paper
from game.printing.pdf import render
from rules.aegis.book import Book
from rules.aegis.units.sheet import Sheet


def write_sheets(path: Path, book: Book, sheets: Sequence[Sheet], paper: Paper = Paper.A4) -> None:
    """A record sheet for each unit, in one PDF. Raises BadInput."""
    _write_records(path, [SheetSubject.of(book, sheet) for sheet in sheets], paper)


def write_company(path: Path, book: Book, members: Iterable[Member], paper: Paper = Paper.A4) -> None:
    """With the XP and the habits that a campaign has given them. Raises BadInput."""
    subjects = []
    for member in members:
        levels = tuple((name, habit.level) for name, habit in member.habits.items() if habit.level)
        subjects.append(SheetSubject.of(book, member.sheet)._replace(banked=member.xp, dependencies=levels))
    _write_records(path, subjects, paper)


def _write_records(path: Path, subjects: Sequence[SheetSubject], paper: Paper) -> None:
    if not subjects:
        raise BadInput(path, "", "there is no unit to print")
    pages = Pages(paper)
    for subject in subjects:
        add_record(pages, subject)
    write_pages(path, pages)


def write_pages(path: Path, pages: Pages) -> list[str]:
    """Gives the Unicode numbers of any characters that are printed as empty boxes. Raises BadInput."""
    finished = pages.finished()
    write_whole(path, render(finished, pages.paper, pages.title))
    return lacking(finished)


def boxes_note(missing: Sequence[str]) -> str:
    listed = ", ".join(missing[:8]) + f" and {len(missing) - 8} more" * (len(missing) > 8)
    return f"the type lacks {listed}, so each is printed as an empty box"
