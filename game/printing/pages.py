"""This module lays sections out on pages, across the width or in two columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from game.printing.blocks import BLACK, Block, Picture, Placed, Text, beside, rule, stack
from game.printing.boxes import blank
from game.printing.fonts import BODY, LABEL, SMALL, SMALL_STRONG, PrintFont, TextStyle, runs
from game.printing.paper import MARGIN, Paper
from game.printing.sections import Section
from game.printing.text_blocks import line, lines, paragraph, shortened

GAME = "Ash & Aegis: Skirmish"
FOOTER_HEIGHT = 5
GUTTER = 6
BANNER_HEIGHT = 19
MIN_COLUMN_HEIGHT = 50
"""Columns that will run on to another page don't start in less room than this."""
SPLIT_COST = 18
"""Two columns may be this uneven, to keep a section in one of them."""
Row = tuple[Section, int]


@dataclass
class Page:
    title: str
    readers: str
    number: int
    parts: list[Placed] = field(default_factory=list)


class Pages:
    """This is a document, in which each `begin` starts a sheet of one page or more."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.width = paper.size[0] - 2 * MARGIN
        self.half = (self.width - GUTTER) / 2
        self._bottom = paper.size[1] - 2 * MARGIN - FOOTER_HEIGHT
        self._pages: list[Page] = []
        self._y = 0.0

    @property
    def room(self) -> float:
        return self._bottom - self._y

    @property
    def title(self) -> str:
        return self._pages[0].title

    def begin(self, title: str, kind: str, about: str, readers: str = "", art: Picture | None = None) -> None:
        self._pages.append(Page(title, readers, 1))
        self._y = 0
        self._put(0, _banner(title, kind, about, art, self.width))

    def add(self, *sections: Section) -> None:
        """Add sections across the whole width."""
        rows = _rows(sections)
        while rows := rows[self._put_rows(rows, 0, self.width) :]:
            self._next_page()

    def add_in_columns(self, *sections: Section) -> None:
        """Add sections that are `half` wide. The last page's two columns come out about even."""
        rows = _rows(sections)
        if self.room < MIN_COLUMN_HEIGHT and rows and self._even_split(rows) is None:
            self._next_page()
        while rows:
            top, split = self._y, self._even_split(rows)
            rows = rows[self._put_rows(rows[:split], 0, self.half) :]
            foot, self._y = self._y, top
            rows = rows[self._put_rows(rows, self.half + GUTTER, self.half) :]
            self._y = max(foot, self._y)
            if rows:
                self._next_page()

    def depth_in_columns(self, *sections: Section) -> float:
        """Estimate how much of a page's height the sections take."""
        return (sum(each.height for each in _with_headings(_rows(sections), self.half)) + SPLIT_COST) / 2 + 5

    def fill_with(self, *sections: Section) -> None:
        """Add, in columns, as many of these sections as the page has room for."""
        for count in range(len(sections), 0, -1):
            if self._even_split(_rows(sections[:count])) is not None:
                self.add_in_columns(*sections[:count])
                return

    def end_with_notes(self) -> None:
        ruling = blank(self.width, 6.5)
        count = int((self.room - Section("Notes", ()).heading(self.width, False).height) // ruling.height)
        if count > 1:
            self.add(Section("Notes", [ruling] * count))

    def finished(self) -> list[Block]:
        done: list[Block] = []
        last = 0
        for page in reversed(self._pages):
            last = last or page.number
            body = Block(self.width, self._bottom, tuple(page.parts))
            done.append(stack((body, _footer(page, last, missing_characters([body]), self.width))))
            if page.number == 1:
                last = 0
        return done[::-1]

    def _put_rows(self, rows: Sequence[Row], x: float, width: float) -> int:
        """Put rows on the page, and return how many there was room for."""
        for count, block in enumerate(_with_headings(rows, width)):
            fresh = self._pages[-1].number > 1 and len(self._pages[-1].parts) == 1
            if block.height > self.room and not fresh:
                return count
            self._put(x, block)
        return len(rows)

    def _even_split(self, rows: Sequence[Row]) -> int | None:
        """Return where to start the second column, or None if the rows run past this page."""
        depths = list(accumulate(each.height for each in _with_headings(rows, self.half)))
        costs = {}
        for split, left in enumerate(depths, 1):
            if left > self.room or depths[-1] - left > self.room:
                continue
            within = split < len(rows) and rows[split][1] > 0
            right = depths[-1] - left + (rows[split][0].heading(self.half, True).height if within else 0)
            if right <= self.room:
                costs[split] = max(left, right) + SPLIT_COST * within
        return min(costs, key=costs.__getitem__, default=None)

    def _put(self, x: float, block: Block) -> None:
        self._pages[-1].parts.append((x, self._y, block))
        self._y += block.height

    def _next_page(self) -> None:
        page = self._pages[-1]
        self._pages.append(Page(page.title, page.readers, page.number + 1))
        self._y = 0
        self._put(0, paragraph(page.title, TextStyle(PrintFont.DISPLAY, 15), self.width))


def missing_characters(blocks: Sequence[Block]) -> list[str]:
    """Return the Unicode numbers of the characters that no face has."""
    texts = (mark for block in blocks for _, _, mark in block.marks() if isinstance(mark, Text))
    missing = (run for text in texts for face, run in runs(text.text, text.style.face) if face is None)
    return [f"U+{ord(each):04X}" for each in dict.fromkeys("".join(missing))]


def _rows(sections: Sequence[Section]) -> list[Row]:
    return [(section, index) for section in sections for index in range(len(section.rows))]


def _with_headings(rows: Sequence[Row], width: float) -> Iterator[Block]:
    """Yield the rows. A heading is one block with the row under it, so that it never ends a page."""
    for place, (section, index) in enumerate(rows):
        row = section.rows[index]
        yield row if place and index else stack((section.heading(width, index > 0), row))


def _banner(title: str, kind: str, about: str, art: Picture | None, width: float) -> Block:
    room = width - (art.width + 4 if art else 0)
    fitting = (
        each for each in (28, 22, 17) if len(lines(title, TextStyle(PrintFont.DISPLAY, each), room)) == 1
    )
    name = paragraph(title, TextStyle(PrintFont.DISPLAY, next(fitting, 15)), room)
    text = stack((line(kind.upper(), LABEL._replace(points=8)), name, paragraph(about, BODY, room)))
    picture = Block(art.width, art.height).over(art) if art else Block()
    return beside((text.within(room, max(BANNER_HEIGHT, text.height), 0), picture), 4).padded(0, 1.5)


def _footer(page: Page, last: int, missing: Sequence[str], width: float) -> Block:
    count = line(f"{page.number} of {last}", SMALL)
    note = f"Each empty box in a name is a character that the type lacks: {', '.join(missing)}"
    readers = shortened(page.readers, SMALL_STRONG, width * 0.35)
    left = shortened(note if missing else f"{GAME} · {page.title}", SMALL, width - readers.width - 20)
    right = beside((readers, count), 4)
    row = beside((left.within(width - right.width, left.height, 0), right))
    return row.padded(0.6).over(rule(width, grey=BLACK)).padded(FOOTER_HEIGHT - 0.6 - row.height)
