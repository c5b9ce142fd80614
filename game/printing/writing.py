"""This module writes a finished document to a PDF file."""

from collections.abc import Sequence
from pathlib import Path

from game.files.writing import write_whole
from game.printing.pages import Pages, missing_characters
from game.printing.pdf import render


def write_pages(path: Path, pages: Pages) -> list[str]:
    """Write the PDF, and return the Unicode numbers of any characters that are printed as empty boxes.

    Raise BadInput if the file can't be written.
    """
    finished = pages.finished()
    write_whole(path, render(finished, pages.paper, pages.title))
    return missing_characters(finished)


def missing_characters_note(missing: Sequence[str]) -> str:
    listed = ", ".join(missing[:8]) + (f" and {len(missing) - 8} more" if len(missing) > 8 else "")
    return f"the type lacks {listed}, so each is printed as an empty box"
