"""Beginning a campaign with a company, or picking one up again."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.aegis.character_files import own_units
from game.campaign.campaign_run import CampaignRun, ineligible, usual_company
from game.campaign.definition import CampaignDefinition, load_campaign
from game.campaign.saves import read_campaign_label
from game.campaign.state import Member
from game.content.shipped import shipped_campaigns
from game.engine.match_config import Difficulty
from game.files.lookup import is_another_kind
from game.files.player_folder import CAMPAIGN_SAVE, CAMPAIGNS, SAVES, typed_files
from game.files.reading import BadInput, blame
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import SEEDS
from game.render.theme import ALLY, CHOICE, DISABLED, INK, RULE, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.character_list import CharacterListScreen
from game.ui.screens.builder.menu_screen import MenuScreen
from game.ui.screens.builder.parts import BARRED, PAGER, TAKEN, grid, heading, paragraph
from game.ui.screens.campaign.company_list import face
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.screens.saved_games.file_lists import load
from game.ui.shared.file_list import FileListPopup
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Box, Canvas, capitals
from game.ui.toolkit.layer import MIDDLE, MIDDLE_LEFT
from game.ui.toolkit.widgets import HEAD, INSET
from game.ui.toolkit.window import Popup, Window
from rules.aegis.book import open_book
from rules.aegis.units.sheet import Sheet

WIDTH, CARD = 900, 72
INNER = WIDTH - 2 * INSET


def open_campaigns(window: Window) -> None:
    """Those that ship, and any in the player's folder."""
    definitions = []
    own = (each for each in typed_files(CAMPAIGNS) if not is_another_kind(each, ["campaign"]))
    for path in [*shipped_campaigns().values(), *own]:
        try:
            with blame(path):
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
        self._definitions, self._seed, self._difficulty = definitions, seed, difficulty
        self._chosen, self._company = 0, tuple(usual_company(definitions[0]))

    def press(self, id: str) -> None:
        (verb, _, value), window, definition = id.partition(":"), self.window, self._definitions[self._chosen]
        match verb:
            case "back":
                window.go_home()
            case "saved":
                window.open(SavedCampaignsPopup(window))
            case "builder":
                window.show(CharacterListScreen(window, lambda: window.show(self)))
            case "campaign":
                self._chosen, self._company = int(value), tuple(usual_company(self._definitions[int(value)]))
            case "difficulty":
                self._difficulty = Difficulty(value)
            case "place":
                window.open(MemberPicker(window, definition, self._company, int(value), self._cast))
            case "begin":
                seed = secrets.randbelow(SEEDS) if self._seed is None else self._seed
                save_file = CampaignSaveFile(
                    CampaignRun.begin(definition, seed, self._company, self._difficulty)
                )
                window.show(StopScreen(window, save_file))
                save_file.write()

    def _cast(self, company: tuple[Sheet, ...]) -> None:
        self._company = company

    def draw(self, screen: Surface) -> None:
        self.enter(screen)
        panel = self.layer.paint(
            _paint,
            self._definitions[self._chosen],
            (self._chosen, len(self._definitions)),
            self._company,
            self._difficulty,
        )
        self.layer.place(panel, MIDDLE_LEFT, dx=48)
        self.layer.draw(screen, self.pointer)


def _card(canvas: Canvas, id: str, sheet: Sheet, box: Box, lit: bool, why: str = "") -> None:
    x, y, width, height = box
    canvas.plate(box, fill=TAKEN if lit else INK, edge=ALLY if lit else RULE, cut=8)
    side = min(height - 12, 60)
    face(canvas, Member(sheet), (x + 6, y + (height - side) / 2, side, side))
    best = sorted(sheet.skills, key=lambda name: -sheet.skills[name])[:2]
    note = sheet.platform or ", ".join(f"{name.rpartition(': ')[2]} {sheet.skills[name]}" for name in best)
    left, room = x + side + 16, width - side - 24
    canvas.text(
        sheet.name, left, y + height / 2 - 3, 22, DISABLED if why else TEXT, Typeface.HEADING, room=room
    )
    canvas.text(why or note, left, y + height / 2 + 19, 16, BARRED if why else SECONDARY, room=room)
    tip = sheet.name, *filter(None, (why, ", ".join(sheet.talents), ", ".join(sheet.gear)))
    canvas.hotspot(id, box, tip=tip, pressable=not why)


def _paint(
    scale: float,
    definition: CampaignDefinition,
    choice: tuple[int, int],
    company: Sequence[Sheet],
    difficulty: Difficulty,
) -> Canvas:
    campaign, usual, columns = definition.campaign, usual_company(definition), 2 + (len(company) > 8)
    foot = 262 + CARD * widgets.pages(len(company), columns)
    canvas = Canvas(scale, WIDTH, foot + 196)
    canvas.plate(accent=CHOICE)
    canvas.label("Campaign", INSET, 44, CHOICE)
    widgets.pager(canvas, *choice, (WIDTH - INSET - PAGER, 18, PAGER, 40), "campaign")
    canvas.text(capitals(campaign.name), INSET, 112, 64, TEXT, Typeface.DISPLAY, room=INNER)
    paragraph(canvas, campaign.summary, (INSET, 128, INNER, 84), 20, TEXT)
    heading(canvas, "The company", INSET, 218, INNER, "Press a place to put one of your own in it")
    step = (INNER + 8) / columns
    for index, sheet in enumerate(company):
        box = INSET + step * (index % columns), 254 + CARD * (index // columns), step - 8, CARD - 8
        _card(canvas, f"place:{index}", sheet, box, sheet != usual[index])
    meaning = "How hard the Chimera press. It changes no die."
    levels = {each.value: (each.value.capitalize(), meaning) for each in Difficulty}
    widgets.choices(canvas, "difficulty", "Difficulty", levels, difficulty, (INSET, foot, INNER, 42))
    half = INNER / 2 - 6
    canvas.button("builder", "Make a character", (INSET, foot + 52, half, 48), pygame.K_m)
    canvas.button("saved", "Saved campaigns", (INSET + half + 12, foot + 52, half, 48), pygame.K_l)
    canvas.button("begin", "Set out", (INSET, foot + 112, INNER - 172, 56), pygame.K_RETURN, primary=True)
    canvas.button("back", "Back", (WIDTH - INSET - 160, foot + 112, 160, 56), pygame.K_ESCAPE)
    return canvas


class MemberPicker(Popup):
    """Who takes one place in the company."""

    def __init__(
        self,
        window: Window,
        definition: CampaignDefinition,
        company: tuple[Sheet, ...],
        place: int,
        cast: Callable[[tuple[Sheet, ...]], None],
    ) -> None:
        super().__init__(window)
        book, usual = open_book(house_rules=definition.rules), usual_company(definition)[place]
        own = [
            each for each in own_units(book).values() if isinstance(each, Sheet) and each.kind == usual.kind
        ]
        others = company[:place] + company[place + 1 :]
        self._hopefuls = (
            (usual, ""),
            *(
                (each, "In the company already" if each in others else ineligible(book, usual, each))
                for each in own
            ),
        )
        self._company, self._place, self._cast, self._page = company, place, cast, 0

    def press(self, id: str) -> None:
        verb, _, value = id.partition(":")
        if verb == "page":
            self._page = int(value)
            return
        self.window.back()
        if verb == "take":
            company, place = self._company, self._place
            self._cast((*company[:place], self._hopefuls[int(value)][0], *company[place + 1 :]))

    def lay_out(self) -> None:
        self.layer.place(
            self.layer.paint(_paint_casting, self._hopefuls, self._company[self._place], self._page), MIDDLE
        )


def _paint_casting(scale: float, hopefuls: Sequence[tuple[Sheet, str]], held: Sheet, page: int) -> Canvas:
    area = FRect(INSET, HEAD, INNER, CARD * min(6, widgets.pages(len(hopefuls), 2)) - 8)
    canvas = widgets.sheet(scale, "Who takes this place?", WIDTH, area.bottom + 70)
    pager = WIDTH - INSET - PAGER, area.bottom + 16, PAGER, 40
    for index, box in grid(canvas, range(len(hopefuls)), page, area, (400, CARD - 8), pager):
        _card(
            canvas, f"take:{index}", hopefuls[index][0], box, hopefuls[index][0] == held, hopefuls[index][1]
        )
    canvas.text("Those that you make show here, if they are legal.", INSET, area.bottom + 40, 18, SECONDARY)
    return canvas


class SavedCampaignsPopup(FileListPopup):
    title, folder, suffix = "Saved campaigns", SAVES, CAMPAIGN_SAVE

    def describe(self, path: Path) -> tuple[str, str]:
        label = read_campaign_label(path)
        return label.campaign, f"{label.where} · {'ended on ' * label.over}day {label.day}"

    def open(self, path: Path) -> None:
        load(self.window, path)
