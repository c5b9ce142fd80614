"""A section is a titled run of rows, which a page may break between."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.printing.blocks import BLACK, LEFT, THICK, Block, beside, rule, stack
from game.printing.fonts import BODY, HEADING, LABEL, SMALL, SMALL_STRONG, STRONG, TextStyle
from game.printing.text_blocks import entry, line, lines, paragraph, shortened

GUTTER = 1.5


class Section(NamedTuple):
    title: str
    rows: Sequence[Block]
    note: str = ""
    head: Block = Block()
    """This block names its columns."""

    def heading(self, width: float, continued: bool) -> Block:
        if not self.title:
            return Block()
        title = line(self.title.upper(), HEADING)
        note = paragraph("Continued" if continued else self.note, SMALL, width - title.width - 3)
        bar = beside((title, note.padded(0.6)), 3)
        under = Block(width, 0.4).over(rule(width, THICK, BLACK))
        return stack((bar, under, self.head)).padded(2.4)


class Column(NamedTuple):
    name: str
    width: float
    """A column of width 0 takes what the others leave."""
    align: float = LEFT
    style: TextStyle = BODY


class PrintTable:
    def __init__(self, width: float, *columns: Column) -> None:
        spare = width - sum(each.width for each in columns) - GUTTER * (len(columns) - 1)
        share = spare / max(1, sum(not each.width for each in columns))
        self.width = width
        self.columns = [each._replace(width=each.width or share) for each in columns]

    @property
    def head(self) -> Block:
        names = (shortened(each.name.upper(), LABEL, each.width) for each in self.columns)
        return self.ruled(self.cells(*names), 0.3)

    def room(self, name: str) -> float:
        """Return the width of the column with this name."""
        return next(each.width for each in self.columns if each.name == name)

    def cells(self, *cells: Block | str) -> Block:
        blocks = [
            paragraph(cell, column.style, column.width, column.align) if isinstance(cell, str) else cell
            for cell, column in zip(cells, self.columns, strict=True)
        ]
        fitted = zip(blocks, self.columns, strict=True)
        return beside(
            (each.within(column.width, each.height, column.align) for each, column in fitted), GUTTER
        )

    def row(self, *cells: Block | str) -> Block:
        return self.ruled(self.cells(*cells))

    def ruled(self, block: Block, padding: float = 0.5) -> Block:
        return ruled(block, self.width, padding)

    def section(self, title: str, rows: Iterable[Block], note: str = "") -> Section:
        return Section(title, list(rows), note, self.head)


def ruled(block: Block, width: float, padding: float = 0.5) -> Block:
    height = block.height + 2 * padding
    return Block(width, height, ((0, padding, block), (0, height, rule(width))))


def terms(title: str, entries: Iterable[tuple[str, str]], width: float, note: str = "") -> Section:
    rows = [ruled(entry(term, STRONG, text, SMALL, width), width) for term, text in entries]
    return Section(title, rows, note)


def prose(title: str, paragraphs: Iterable[str], width: float, style: TextStyle = SMALL) -> Section:
    wrapped = (enumerate(lines(each, style, width)) for each in paragraphs if each.strip())
    return Section(
        title, [row.padded(0 if index else style.em / 3) for each in wrapped for index, row in each]
    )


def small_terms(title: str, entries: Iterable[tuple[str, str]], width: float) -> Section:
    return Section(
        title, [entry(term, SMALL_STRONG, text, SMALL, width).padded(0.6) for term, text in entries]
    )
