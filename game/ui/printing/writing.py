"""From units and scenarios to a PDF file."""

from collections.abc import Sequence
from pathlib import Path

from game.files.reading import BadInput
from game.files.writing import write_whole
from game.ui.printing.pages import Pages, lacking
from game.ui.printing.paper import Paper
from game.ui.printing.pdf import render
from game.ui.printing.record import add_record
from game.ui.printing.subject import Subject
from rules.aegis.book import Book
from rules.aegis.tables import Sheet


def write_sheets(path: Path, book: Book, sheets: Sequence[Sheet], paper: Paper = Paper.A4) -> None:
    """A record sheet for each unit, in one PDF. Raises BadInput."""
    if not sheets:
        raise BadInput(path, "", "there is no unit to print")
    pages = Pages(paper)
    for sheet in sheets:
        add_record(pages, Subject.of(book, sheet))
    write_pages(path, pages)


def write_pages(path: Path, pages: Pages) -> list[str]:
    """Gives the Unicode numbers of any characters that are printed as empty boxes. Raises BadInput."""
    finished = pages.finished()
    write_whole(path, render(finished, pages.paper, pages.title))
    return lacking(finished)
