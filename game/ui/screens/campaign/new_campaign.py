"""This screen begins a campaign with a company, or opens a saved one."""

import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.campaign.campaign_run import CampaignRun, default_company
from game.campaign.definition import CampaignDefinition
from game.campaign.loading import load_campaign
from game.campaign.saves import read_campaign_label
from game.content.shipped import shipped_campaigns
from game.engine.match_config import Difficulty
from game.files.find_by_name import is_another_kind
from game.files.player_folder import CAMPAIGN_SAVE, CAMPAIGNS, SAVES, playable_files
from game.files.reading import BadInput, as_bad_input
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import SEEDS
from game.render.theme import HIGHLIGHT
from game.ui import routes
from game.ui.screens.campaign.member_picker import WIDTH, MemberPickerPopup, candidate_card
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.shared.file_list import FileListPopup
from game.ui.shared.menu_screen import MenuScreen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.choices_and_sliders import Choices, FormRow, Option
from game.ui.toolkit.layer import TOP_LEFT
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LABEL, LARGE, MEDIUM, TITLE, WIDE
from game.ui.toolkit.text import Heading, Paragraph, Text
from game.ui.toolkit.window import Window
from rules.aegis.book import open_book
from rules.aegis.schema.sheet import Sheet

MAX_IN_TWO_COLUMNS = 8
MOST_NAMED, NAME_WIDTH = 4, 170
DIFFICULTIES = [
    Option(each, each.value.capitalize(), "How hard the Chimera press. It changes no die.")
    for each in Difficulty
]


def open_campaigns(window: Window) -> None:
    """Offer the campaigns that ship, and any in the player's folder."""
    definitions = []
    own = (path for path in playable_files(CAMPAIGNS) if not is_another_kind(path, ["campaign"]))
    for path in [*shipped_campaigns().values(), *own]:
        try:
            with as_bad_input(path):
                definitions.append(load_campaign(str(path), window.rules))
        except BadInput as error:
            window.show_error(error)
    if definitions:
        window.show(NewCampaignScreen(window, definitions))


class NewCampaignScreen(MenuScreen):
    def __init__(
        self,
        window: Window,
        definitions: Sequence[CampaignDefinition],
        seed: int | None = None,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> None:
        super().__init__(window)
        self._definitions, self._difficulty = definitions, difficulty
        self._seed = secrets.randbelow(SEEDS) if seed is None else seed
        self._choose_campaign(0)

    def _choose_campaign(self, index: int) -> None:
        self._chosen = index
        self._choose_start(0)

    def _choose_start(self, start: int) -> None:
        self._start = start
        self._company = self._default = tuple(
            default_company(self._definitions[self._chosen], start, self._seed)
        )

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty

    def _ask_who_takes(self, place: int) -> None:
        book, on_pick = (
            open_book(house_rules=self._definitions[self._chosen].rules),
            partial(self._fill_place, place),
        )
        self.window.open(
            MemberPickerPopup(self.window, book, self._default[place], self._company, place, on_pick)
        )

    def _fill_place(self, place: int, sheet: Sheet) -> None:
        self._company = (*self._company[:place], sheet, *self._company[place + 1 :])

    def _show_builder(self) -> None:
        routes.characters(self.window, partial(self.window.show, self))

    def _show_saves(self) -> None:
        self.window.open(SavedCampaignsPopup(self.window))

    def _set_out(self) -> None:
        campaign_run = CampaignRun.begin(
            self._definitions[self._chosen], self._seed, self._company, self._difficulty, self._start
        )
        save_file = CampaignSaveFile(campaign_run)
        self.window.show(StopScreen(self.window, save_file))
        save_file.write()

    def lay_out(self, area: FRect) -> None:
        panel = self.layer.build(self._panel, self._chosen, self._company, self._difficulty)
        self.layer.place(panel, TOP_LEFT, dx=2 * WIDE)

    def _panel(self, chosen: int, company: Sequence[Sheet], difficulty: Difficulty) -> Widget:
        definition = self._definitions[chosen]
        names = [Option(index, each.campaign.name) for index, each in enumerate(self._definitions)]
        if len(names) <= MOST_NAMED:
            chooser: Widget = Choices(
                names, chosen, self._choose_campaign, "campaign", width=NAME_WIDTH * len(names)
            )
        else:
            chooser = Pager(
                chosen, len(names), self._choose_campaign, "campaign", page_keys=False, width=PAGER_WIDTH
            )
        introduction = [
            Row([Text("Campaign", LABEL, HIGHLIGHT, grow=1), chooser if len(names) > 1 else None], height=38),
            Text(definition.campaign.name, TITLE, size=64),
            Paragraph(definition.campaign.summary, size=20, height=84),
        ]
        companies = definition.campaign.companies
        starts = [Option(index, each.name) for index, each in enumerate(companies)]
        cards = [
            candidate_card(sheet, f"place:{place}", partial(self._ask_who_takes, place), sheet != default)
            for place, (sheet, default) in enumerate(zip(company, self._default, strict=True))
        ]
        other_screens = [
            Button("Make a character", self._show_builder, id="builder", key=pygame.K_m, grow=1),
            Button("Saved campaigns", self._show_saves, id="saved", key=pygame.K_l, grow=1),
        ]
        last_row = [
            Button("Set out", self._set_out, id="begin", key=pygame.K_RETURN, primary=True, grow=1),
            Button("Back", self.window.go_home, id="back", key=pygame.K_ESCAPE, width=160),
        ]
        contents = [
            Column(introduction, gap=0),
            Heading("The company", "Press a place to put one of your own in it"),
            Choices(starts, self._start, self._choose_start, "start") if companies else None,
            Paragraph(companies[self._start].summary, height=48) if companies else None,
            Grid(cards, 2 if len(cards) <= MAX_IN_TWO_COLUMNS else 3),
            FormRow("Difficulty", Choices(DIFFICULTIES, difficulty, self._choose_difficulty, "difficulty")),
            Row(other_screens, MEDIUM),
            Row(last_row, MEDIUM, height=56),
        ]
        return Panel(Column(contents, MEDIUM), (HUGE, LARGE, HUGE, HUGE), accent=HIGHLIGHT, width=WIDTH)


class SavedCampaignsPopup(FileListPopup):
    title, folder, suffix = "Saved campaigns", SAVES, CAMPAIGN_SAVE

    def describe(self, path: Path) -> tuple[str, str]:
        label = read_campaign_label(path)
        when = f"ended on day {label.day}" if label.over else f"day {label.day}"
        return label.campaign, f"{label.where} · {when}"

    def open(self, path: Path) -> None:
        routes.load_save(self.window, path)
