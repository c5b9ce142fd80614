"""A popup shows the rules reference, with its search."""

from collections.abc import Sequence

import pygame
from pygame import Event

from game.engine.scenario import RulesetName
from game.render.theme import HIGHLIGHT
from game.rulesets import RULESETS
from game.text.reference import Article, search
from game.ui.rulesets import presentation_of
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.layout import Column, Grid, Padding, Row, Spacer, Widget
from game.ui.toolkit.lists import ListBox, Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import HUGE, LABEL, LARGE, MEDIUM, MUTED, SMALL, STRONG, TITLE
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.text_editor import SIDEWAYS, VERTICAL, EditorState, TextEditor
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.text_prompt import MAX_LENGTH, TextPrompt
from game.ui.toolkit.window import Popup, Window
from rules.rulebook import Rulebook

WIDTH, HEIGHT = 1440, 848
LIST_WIDTH, PER_PAGE = 380, 14
BOOKS_WIDTH = 400


class ReferencePopup(Popup):
    text_editor: TextEditor

    def __init__(self, window: Window, *books: Rulebook) -> None:
        """Open the first book. If there are more, each has a button."""
        super().__init__(window)
        self._books = {book.ruleset: book for book in books}
        self.text_editor = TextEditor(max_length=MAX_LENGTH, on_change=self._search)
        self._open_book(books[0].ruleset)

    def _open_book(self, ruleset: str) -> None:
        self._ruleset = ruleset
        book = self._books[ruleset]
        self._articles = presentation_of(book).articles(book)
        self._sections = tuple(dict.fromkeys(each.section for each in self._articles))
        self._open_section(self._sections[0])

    def _open_section(self, section: str) -> None:
        self._section = section
        self.text_editor.set_text("")
        self._search("")

    def _search(self, query: str) -> None:
        """List the matches from every section, or with no query the whole of the open section."""
        self._chosen = 0
        section = [each for each in self._articles if each.section == self._section]
        self._found = search(self._articles, query) if query.strip() else section

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, len(self._found) - 1))

    def _offer_keyboard(self) -> None:
        if self.window.devices.device in (InputDevice.PAD, InputDevice.TOUCH):
            self.window.open(
                TextPrompt(self.window, "Search", self.text_editor.text, self.text_editor.set_text)
            )

    def handle(self, event: Event) -> None:
        """Let up and down choose an article, and left and right a section unless they move the cursor."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if (self.text_editor.text or key not in SIDEWAYS) and self.edit_text(event):
            return
        if event.type == pygame.MOUSEWHEEL:
            self._choose(self._chosen - event.y)
        elif key in VERTICAL and not self.layer.focus:
            self._choose(self._chosen + VERTICAL[key])
        elif key in SIDEWAYS:
            index = self._sections.index(self._section) + SIDEWAYS[key]
            self._open_section(self._sections[index % len(self._sections)])
        else:
            super().handle(event)

    def lay_out(self) -> None:
        self.place_panel(
            self._panel, self._ruleset, self._section, self.text_editor.state, self._found, self._chosen
        )

    def _panel(
        self, ruleset: str, section: str, query: EditorState, found: Sequence[Article], chosen: int
    ) -> Widget:
        searching = bool(query.text.strip())
        titles = [Option(each, RULESETS[RulesetName(each)].title) for each in self._books]
        books = Row(
            [Choices(titles, ruleset, self._open_book, "book", width=BOOKS_WIDTH)], align=CENTRE, grow=2
        )
        sections = [Option(each, each) for each in self._sections]
        tabs = Choices(sections, None if searching else section, self._open_section, "section")
        page = (
            _article(found[chosen])
            if found
            else Column([Text("Nothing has all of those words.", MUTED, size=22)])
        )
        columns = Row(
            [self._index(found, chosen, searching), Padding(page, (SMALL, 0, 0, 0), grow=1)], HUGE, grow=1
        )
        return PopupPanel(
            "Rules",
            Column([tabs, columns], gap=LARGE),
            self.window.back,
            beside_title=books if len(titles) > 1 else None,
            width=WIDTH,
            height=HEIGHT,
        )

    def _index(self, found: Sequence[Article], chosen: int, searching: bool) -> Widget:
        placeholder = (
            "Press A to search" if key_labels.current.device is InputDevice.PAD else "Type to search"
        )
        field = TextField(
            self.text_editor, placeholder, on_press=self._offer_keyboard, id="search", key=pygame.K_RETURN
        )
        page = chosen // PER_PAGE
        titles = [
            Option(index, found[index].title, found[index].section if searching else "")
            for index in page_of(range(len(found)), page, PER_PAGE)
        ]
        pager = Pager(page, page_count(len(found), PER_PAGE), lambda page: self._choose(page * PER_PAGE))
        articles = ListBox(titles, chosen, self._choose, "article", grow=1)
        return Column([field, articles, pager], gap=MEDIUM, width=LIST_WIDTH)


def _article(article: Article) -> Widget:
    title = Text(article.title, TITLE, HIGHLIGHT, size=36, grow=1)
    heading = Row([title, Text(article.source, LABEL)], height=48)
    paragraphs = [Paragraph(text, size=21) for text in article.paragraphs]
    facts = [
        Column(
            [Divider(), Row([Text(label, MUTED, size=20), Spacer(), Text(value, STRONG, size=20)], gap=6)],
            gap=2,
        )
        for label, value in article.facts
    ]
    return Column([heading, *paragraphs, Grid(facts, 2, gap=HUGE + SMALL, row_gap=1)], gap=10)
