"""This module prints for people and for programs."""

import json
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.files.reading import BadInput

BAD_INPUT = 2
INTERRUPTED = 130


def printable(text: str) -> str:
    """Return text with control characters spelt out, so that a name from a file can't drive the terminal."""
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def show_error(error: Exception | str) -> None:
    """Print a fault, and each that was found with it, a line each."""
    for each in (error, *(error.further if isinstance(error, BadInput) else ())):
        print(f"ashaegis: {printable(str(each))}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], ids_first: bool = False) -> None:
    """Print a table. With `ids_first`, the first column is never wrapped, so that an id can be copied."""
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(Text(printable(heading)), overflow="fold", no_wrap=ids_first and index == 0)
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(table)
