"""The rules reference, with its search."""

from collections.abc import Sequence

import pygame
from pygame import Event

from game.engine.scenario import RulesetName
from game.render.theme import CHOICE, INK, RULE, SECONDARY, TEXT, Typeface
from game.rulesets import RULESETS
from game.text.reference import Article, search
from game.ui.rulesets import PRESENTATIONS
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals, leading, wrap
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.text_prompt import TextPrompt, field, typed
from game.ui.toolkit.widgets import HEAD, INSET, ROW
from game.ui.toolkit.window import Popup, Window
from rules.rulebook import Rulebook

WIDTH, HEIGHT = 1440, 848
LIST_WIDTH, LIST_TOP, LISTED = 380, HEAD + ROW + 74, 14
PAGE_LEFT = INSET + LIST_WIDTH + 40
PAGE_WIDTH = WIDTH - INSET - PAGE_LEFT
STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class ReferencePopup(Popup):
    typing = True

    def __init__(self, window: Window, *books: Rulebook) -> None:
        """With more than one book, there is a button for each."""
        super().__init__(window)
        self._books = {book.ruleset: book for book in books}
        self._armed = False
        self._open(books[0].ruleset)

    def _open(self, ruleset: str) -> None:
        self._ruleset, self._articles = (
            ruleset,
            PRESENTATIONS[RulesetName(ruleset)].articles(self._books[ruleset]),
        )
        self._sections = tuple(dict.fromkeys(each.section for each in self._articles))
        self._section, self._query = self._sections[0], ""
        self._find("")

    def _find(self, query: str) -> None:
        """A search looks through every section."""
        self._query, self._chosen = query, 0
        section = [each for each in self._articles if each.section == self._section]
        self._found = search(self._articles, query) if query.strip() else section

    def update(self, seconds: float) -> None:
        self._armed = True

    def handle(self, event: Event) -> None:
        if self._armed and (query := typed(self._query, event)) != self._query:
            self.layer.focus = None
            self._find(query)
        elif event.type == pygame.MOUSEWHEEL:
            self._choose(self._chosen - event.y)
        elif event.type == pygame.KEYDOWN and event.key in STEPS and not self.layer.focus:
            self._choose(self._chosen + STEPS[event.key])
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            way = 1 if event.key == pygame.K_RIGHT else -1
            self.press(
                f"section:{self._sections[(self._sections.index(self._section) + way) % len(self._sections)]}"
            )
        else:
            super().handle(event)

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, len(self._found) - 1))

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind == "back":
            self.window.back()
        elif kind == "search" and self.window.devices.device in (InputDevice.PAD, InputDevice.TOUCH):
            self.window.open(TextPrompt(self.window, "Search", self._query, self._find))
        elif kind == "book":
            self._open(value)
        elif kind == "section":
            self._section = value
            self._find("")
        elif kind in ("page", "article"):
            self._choose(int(value) * (LISTED if kind == "page" else 1))

    def lay_out(self) -> None:
        section = "" if self._query.strip() else self._section
        panel = self.layer.paint(
            _paint,
            self._sections,
            section,
            self._query,
            self._found,
            self._chosen,
            tuple(self._books),
            self._ruleset,
        )
        self.layer.place(panel, MIDDLE)


def _paint(
    scale: float,
    sections: Sequence[str],
    section: str,
    query: str,
    found: Sequence[Article],
    chosen: int,
    books: Sequence[str],
    book: str,
) -> Canvas:
    canvas = widgets.sheet(scale, "Rules", WIDTH, HEIGHT)
    if len(books) > 1:
        titles = {each: (RULESETS[RulesetName(each)].title, "") for each in books}
        widgets.choices(canvas, "book", "", titles, book, (PAGE_LEFT, 26, 400, ROW))
    options = {each: (each, "") for each in sections}
    widgets.choices(canvas, "section", "", options, section, (INSET, HEAD, WIDTH - 2 * INSET, ROW))
    box = INSET, HEAD + ROW + 12, LIST_WIDTH, 48
    pad = key_labels.current.device is InputDevice.PAD
    field(canvas, query, "Press A to search" if pad else "Type to search", box)
    canvas.hotspot("search", box, (pygame.K_RETURN,))
    first = chosen - chosen % LISTED
    for row, article in enumerate(found[first : first + LISTED]):
        box, lit = (INSET, LIST_TOP + 40 * row, LIST_WIDTH, 36), first + row == chosen
        canvas.fill(box, TEXT if lit else INK, 3)
        room = LIST_WIDTH - (24 if section else 110)
        canvas.text(
            article.title, INSET + 12, box[1] + 25, 20, INK if lit else TEXT, Typeface.STRONG, room=room
        )
        if not section:
            canvas.label(
                article.section, INSET + LIST_WIDTH - 10, box[1] + 24, INK if lit else SECONDARY, RIGHT
            )
        canvas.hotspot(f"article:{first + row}", box)
    pager = INSET, LIST_TOP + 40 * LISTED + 10, LIST_WIDTH, ROW
    widgets.pager(canvas, chosen // LISTED, widgets.pages(len(found), LISTED), pager)
    if found:
        _article(canvas, found[chosen])
    else:
        canvas.text("Nothing has all of those words.", PAGE_LEFT, LIST_TOP - 26, 22, SECONDARY)
    return canvas


def _article(canvas: Canvas, article: Article) -> None:
    top = HEAD + ROW + 48
    canvas.text(capitals(article.title), PAGE_LEFT, top, 36, CHOICE, Typeface.DISPLAY, room=PAGE_WIDTH - 200)
    canvas.label(article.source, WIDTH - INSET, top - 4, align=RIGHT, room=190)
    y: float = top + 40
    for paragraph in article.paragraphs:
        y = canvas.lines(wrap(canvas.scale, paragraph, PAGE_WIDTH, 21), PAGE_LEFT, y, 21) + 10
    half = (PAGE_WIDTH - 40) / 2
    for index, (label, value) in enumerate(article.facts):
        x, baseline = PAGE_LEFT + (half + 40) * (index % 2), y + 8 + (leading(20) + 4) * (index // 2)
        canvas.fill((x, baseline - 22, half, 1), RULE)
        end = canvas.text(label, x, baseline, 20, SECONDARY, room=half - 40)
        canvas.text(value, x + half, baseline, 20, TEXT, Typeface.STRONG, RIGHT, room=x + half - end - 12)
