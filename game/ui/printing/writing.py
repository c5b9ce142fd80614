"""From units to a PDF file."""

from collections.abc import Sequence
from pathlib import Path

from game.files.writing import write_whole
from game.ui.printing.paper import Paper
from rules.aegis.book import Book
from rules.aegis.tables import Sheet


def write_sheets(path: Path, book: Book, sheets: Sequence[Sheet], paper: Paper = Paper.A4) -> None:
    """Raises BadInput."""
    from fpdf import FPDF

    pdf = FPDF(format=paper.value)
    for _ in sheets:
        pdf.add_page()
    write_whole(path, bytes(pdf.output()))
