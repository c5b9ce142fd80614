"""After a mission, a popup shows the loot, what each person has earned and can afford, and what follows."""

from collections import Counter

import pygame

from game.campaign.mission_report import Honours, MissionReport
from game.campaign.suggestions import suggested_step
from game.match.soldier_text import with_callsign
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, SECONDARY, TEXT
from game.text.templates import series
from game.ui.aegis.gear_summary import gear_icon, gear_summary, gear_tips
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.campaign.contract_board import describe_consequence
from game.ui.screens.campaign.journal import ReportPopup
from game.ui.screens.campaign.member_card import member_card
from game.ui.screens.campaign.wording import member_problems
from game.ui.toolkit.buttons import Button, Tooltip
from game.ui.toolkit.canvas import CENTRE, Tip
from game.ui.toolkit.layout import Column, Grid, Row, Spacer, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import PopupPanel, Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import BODY, LARGE, MEDIUM, NOTE, SMALL, STRONG, SUBHEADING, WARNING_TEXT
from game.ui.toolkit.text import Heading, Paragraph, Text
from game.ui.toolkit.window import Popup, Window
from rules.aegis.book import Book

WIDTH = 1400
LOOT_COLUMNS, MOST_LOOT, LOOT_HEIGHT, LOOT_PICTURE = 4, 8, 60, 44
PEOPLE_COLUMNS, PEOPLE_PER_PAGE, PERSON_HEIGHT, PERSON_PICTURE = 3, 9, 100, 76


class SpoilsPopup(Popup):
    def __init__(self, window: Window, book: Book, report: MissionReport) -> None:
        super().__init__(window)
        self._book, self._report, self._page = book, report, 0

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _show_rolls(self) -> None:
        lines = self._report.lines
        arrival = next((index for index, each in enumerate(lines) if index and each.heading), len(lines))
        self.window.open(ReportPopup(self.window, lines if arrival < len(lines) - 1 else lines[:arrival]))

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._page)

    def _panel(self, page: int) -> Widget:
        report, loot, followed = self._report, self._loot(), self._what_follows()
        people = list(report.before.people)
        people.sort(key=lambda id: (id not in report.lost, id not in report.honours))
        pages = page_count(len(people), PEOPLE_PER_PAGE)
        cards = [self._person(id) for id in page_of(people, page, PEOPLE_PER_PAGE)]
        buttons = [
            Button("Every roll", self._show_rolls, id="rolls", key=pygame.K_j, width=240),
            Pager(page, pages, self._turn_to, width=240) if pages > 1 else None,
            Spacer(),
            Button("Go on", self.window.back, id="done", key=pygame.K_RETURN, primary=True, width=240),
        ]
        body = [
            Column([Heading("Loot"), Grid(loot, LOOT_COLUMNS)]) if loot else None,
            Column([Heading("The company"), Grid(cards, PEOPLE_COLUMNS)]),
            Column([Heading("What follows"), *followed], 0) if followed else None,
            Row(buttons, MEDIUM),
        ]
        return PopupPanel(report.lines[0].text, Column(body, LARGE), self.window.back, "Close", width=WIDTH)

    def _loot(self) -> list[Widget]:
        report, book = self._report, self._book
        tiles = []
        if report.scrip:
            tiles.append(
                _tile(Icon("resupply", HIGHLIGHT, LOOT_PICTURE), f"{report.scrip} scrip", "Pay and bonuses")
            )
        for member in (report.after.members[id] for id in report.joined):
            tiles.append(_tile(sheet_portrait(member.sheet, LOOT_PICTURE), member.name, "Joins the company"))
        for name, count in Counter(report.salvage).items():
            icon, title = (
                Icon(gear_icon(book.gear[name]), TEXT, LOOT_PICTURE),
                f"{name} ×{count}" if count > 1 else name,
            )
            tiles.append(_tile(icon, title, gear_summary(book, book.gear[name]), gear_tips(book)[name]))
        if len(tiles) > MOST_LOOT:
            more = f"{len(tiles) - MOST_LOOT + 1} more"
            tiles[MOST_LOOT - 1 :] = [_tile(Icon("more", TEXT, LOOT_PICTURE), more, "In the stores")]
        return tiles

    def _person(self, id: int) -> Widget:
        report, member = self._report, self._report.after.members[id]
        awards, honours = report.awards.get(id, []), report.honours.get(id, Honours())
        name = Text(with_callsign(member.name, member.sheet.callsign), SUBHEADING, grow=1)
        if member.lost:
            lines = [
                Row([name, Text("Dead", SUBHEADING, ENEMY)]),
                Paragraph(f"{member.lost}.", NOTE, max_lines=2),
            ]
            return Tooltip(
                member_card(member.sheet, Column(lines, 0), PERSON_PICTURE, False), (), height=PERSON_HEIGHT
            )
        earned = Text(f"+{sum(each.xp for each in awards)} XP", SUBHEADING, HIGHLIGHT) if awards else None
        news, colour = self._news(id, honours)
        step = None if report.after.ending else suggested_step(report.after, id)
        advice = (
            "" if step is None else f"Saving for {step.text}" if step.short else f"Can afford {step.text}"
        )
        lines = [
            Row([name, earned]),
            Text(news, NOTE, colour),
            Text(advice, NOTE, SECONDARY if step and step.short else ALLY),
        ]
        tip = member.name, *(f"{each.xp} XP: {each.reason}." for each in awards), *filter(None, [news])
        card = member_card(member.sheet, Column(lines, 0), PERSON_PICTURE, bool(honours.callsign))
        return Tooltip(card, tip, f"person:{id}", height=PERSON_HEIGHT)

    def _news(self, id: int, honours: Honours) -> tuple[str, str]:
        """Return the most notable thing that the mission has done to someone, and its colour."""
        if honours.callsign:
            return f"A callsign: {honours.callsign.reason}", HIGHLIGHT
        if honours.scars:
            return f"Scarred on the {series(each.label.lower() for each in honours.scars)}", WARNING_TEXT
        if problems := member_problems(self._book, self._report.after.members[id]):
            return " · ".join(problems), TEXT
        reasons = "; ".join(each.reason for each in self._report.awards.get(id, []))
        return reasons[:1].upper() + reasons[1:], SECONDARY

    def _what_follows(self) -> list[Widget]:
        before, after = self._report.before, self._report.after
        followed = [each for stop in after.consequences[len(before.consequences) :] for each in stop]
        lines = list(map(describe_consequence, followed))
        lines += [
            f"{each.name} is a wreck."
            for id, each in enumerate(after.members[: len(before.members)])
            if each.wrecked and not before.members[id].wrecked
        ]
        if after.pressure != before.pressure and not after.ending:
            lines.append(f"Sovereign pressure goes from {before.pressure} to {after.pressure}.")
        return [Text(each, BODY) for each in lines]


def _tile(picture: Widget, title: str, note: str, tip: Tip = ()) -> Widget:
    words = Column([Text(title, STRONG, size=20), Text(note, NOTE)], 0, justify=CENTRE, grow=1)
    tile = Tile(Row([Column([picture], justify=CENTRE), words], MEDIUM), (SMALL, 0))
    return Tooltip(tile, tip, f"loot:{title}", height=LOOT_HEIGHT)
