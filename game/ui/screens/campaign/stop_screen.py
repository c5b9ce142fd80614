"""The stop screen runs a campaign between two missions."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Event, FRect, Surface

from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.finished_runs import record_finished_run
from game.campaign.saves import CampaignSave
from game.campaign.state import CampaignState, JournalLine
from game.content.new_file_names import free_sheet_path
from game.engine.battle import Battle
from game.files.player_folder import with_folder_made
from game.files.reading import BadInput
from game.files.writing import TrackedFile
from game.match.campaign_save_file import CampaignSaveFile
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, SECONDARY
from game.text.aegis.phrases import phrase_text
from game.ui import routes
from game.ui.board.thumbnails import Thumbnails
from game.ui.screens.campaign import company_list
from game.ui.screens.campaign.advancement_page import advancement_page
from game.ui.screens.campaign.contract_board import contract_board
from game.ui.screens.campaign.downtime_page import downtime_page
from game.ui.screens.campaign.ending_panel import ending_panel
from game.ui.screens.campaign.equipment_page import equipment_page
from game.ui.screens.campaign.event_panel import event_panel
from game.ui.screens.campaign.journal import ReportPopup, journal_page
from game.ui.screens.campaign.record_page import record_page
from game.ui.screens.campaign.road_page import road_page
from game.ui.screens.campaign.spoils_popup import SpoilsPopup
from game.ui.screens.campaign.squad_picker import SquadPickerScreen
from game.ui.screens.campaign.stop_context import StopContext, StopSelection, StopTab
from game.ui.screens.campaign.wording import stop_services
from game.ui.shared.looks_popup import LooksPopup
from game.ui.shared.menu_screen import MenuScreen
from game.ui.toolkit.buttons import BUTTON_HEIGHT, Button, SmallButton, Tooltip
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup, confirm
from game.ui.toolkit.input.key_bindings import RULES
from game.ui.toolkit.layer import PanelLayer
from game.ui.toolkit.layout import Column, Row, Widget, Wrapper, split_columns, split_rows
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import HUGE, LABEL, LARGE, MEDIUM, SMALL, TITLE, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window
from rules.aegis.schema.sheet import Sheet
from rules.names import RuleError

HEADER_HEIGHT = 100
PAGES = {
    StopTab.DOWNTIME: downtime_page,
    StopTab.GEAR: equipment_page,
    StopTab.TRAINING: advancement_page,
    StopTab.JOURNAL: journal_page,
}
"""These need only a context. The Road and Record pages also lead to other screens."""


class Footnote(NamedTuple):
    text: str
    colour: str


SAVED = Footnote("Everything that you do here is saved at once.", SECONDARY)
NOT_SAVED = Footnote("What you do here is not being saved.", WARNING_TEXT)


def resume_campaign(window: Window, save: CampaignSave, file: TrackedFile) -> None:
    save_file = CampaignSaveFile(CampaignRun(save.state), file, save.battle)
    if save.battle:
        routes.resume_battle(window, save.battle, file, save_file)
    elif save.state.active_mission:
        routes.start_battle(window, save_file.campaign_run.config(), save_file=save_file)
    else:
        window.show(StopScreen(window, save_file))


def return_to_campaign(window: Window, save_file: CampaignSaveFile, battle: Battle) -> None:
    """Take in a mission's finished battle, and show the stop to which it leads."""
    report = save_file.campaign_run.conclude(battle)
    window.show(StopScreen(window, save_file))
    save_file.write()
    window.open(SpoilsPopup(window, save_file.campaign_run.book, report))


class StopScreen(MenuScreen):
    def __init__(self, window: Window, save_file: CampaignSaveFile) -> None:
        super().__init__(window)
        self.save_file, self._run = save_file, save_file.campaign_run
        window.autosave = save_file.autosave
        self._selection = StopSelection(StopTab.ROAD, next(iter(self._run.state.present), 0))
        self._footnote: Footnote | None = None
        self._thumbnails = Thumbnails()
        self._pictured_missions: list[str] | None = None
        self._listed = False

    def close(self) -> None:
        self._thumbnails.close()
        self._pictured_missions = None

    def update(self, seconds: float) -> None:
        state = self._run.state
        if self._pictured_missions != state.missions:
            self._thumbnails.close()
            self._thumbnails = Thumbnails([state.definition.setups[id] for id in state.missions])
            self._thumbnails.start()
            self._pictured_missions = state.missions
        if state.ending and not self._listed:
            self._listed = True
            try:
                record_finished_run(state)
            except BadInput as error:
                self.window.show_error(error)
        if self._selection.member_id not in state.present:
            self._select(self._selection._replace(member_id=next(iter(state.present), 0)))

    def operate(self, layer: PanelLayer, event: Event) -> bool:
        if layer.pressed_hotspot(event):
            self._footnote = None
        return super().operate(layer, event)

    def report(self, lines: tuple[JournalLine, ...]) -> None:
        """Show dice and story in a popup, and a single line of bookkeeping at the foot of the page."""
        if len(lines) > 1 and lines[-1].heading:
            lines = lines[:-1]
        if len(lines) > 1:
            self.window.open(ReportPopup(self.window, lines))
        elif lines:
            self._footnote = Footnote(lines[0].text, ALLY)

    def _select(self, selection: StopSelection) -> None:
        self._selection = selection

    def _select_member(self, id: int) -> None:
        tab = (
            StopTab.DOWNTIME
            if self._selection.tab in (StopTab.ROAD, StopTab.JOURNAL)
            else self._selection.tab
        )
        self._select(self._selection._replace(tab=tab, member_id=id, carried_page=0))

    def _give_order(self, order: orders.Order) -> None:
        try:
            lines = self._run.apply(order)
        except RuleError as error:
            self._footnote = Footnote(f"{error}.", WARNING_TEXT)
            return
        self.save_file.write()
        self.report(lines)

    def _edit_member(self) -> None:
        state, id = self._run.state, self._selection.member_id
        sheet = state.members[id].sheet

        def restyle(to: Sheet) -> None:
            self._give_order(orders.Restyle(id, to.name, to.callsign, to.looks))

        if sheet.machine:
            self.window.open(
                TextPrompt(self.window, "Name", sheet.name, lambda to: restyle(replace(sheet, name=to)))
            )
        else:
            self.window.open(LooksPopup(self.window, sheet, restyle, [each.name for each in state.members]))

    def _turn_to(self, page: int) -> None:
        self._select(self._selection._replace(page=page))

    def _show_briefing(self, mission: str) -> None:
        self.window.show(
            SquadPickerScreen(self.window, self.save_file, mission, partial(self.window.show, self))
        )

    def _ask_to_forfeit(self, mission: str) -> None:
        forfeit = partial(self._give_order, orders.Forfeit(mission))
        question = confirm("forfeit", "Pass it by", "It counts as lost, and the company moves on.", forfeit)
        self.window.open(DialogPopup(self.window, question))

    def _ask_to_print(self) -> None:
        buttons = (
            DialogButton("a4", "A4", pygame.K_a, partial(self._print, "a4")),
            DialogButton("letter", "Letter", pygame.K_l, partial(self._print, "letter")),
            BACK,
        )
        self.window.open(
            DialogPopup(self.window, Dialog("Print", "A record sheet for each of the company.", buttons))
        )

    def _print(self, paper: str) -> None:
        # The PDF library is slow to load, and most players never print.
        from game.printing.aegis.writing import write_company
        from game.printing.paper import Paper

        state = self._run.state
        path = free_sheet_path(f"{state.definition.campaign.name} day {state.day}")
        try:
            write_company(with_folder_made(path), self._run.book, state.present.values(), Paper(paper))
        except BadInput as error:
            self.window.show_error(error)
        else:
            self._footnote = Footnote(f"Written to {path}", ALLY)

    def lay_out(self, area: FRect) -> None:
        layer, state, member_id = self.layer, self._run.state, self._selection.member_id
        top, body = split_rows(area, HEADER_HEIGHT, None, gap=MEDIUM)
        side, main = split_columns(body, company_list.WIDTH, None, gap=MEDIUM)
        layer.fill(top, self._header, state)
        layer.fill(side, company_list.company_list, self._run.book, state, member_id, self._select_member)
        if state.ending:
            layer.fill(main, ending_panel, state, self._selection.page, self._turn_to)
        elif state.event:
            layer.fill(main, event_panel, state, self._give_order)
        else:
            context = StopContext(self._run, state, self._selection, self._select, self._give_order)
            footnote = self._footnote or (NOT_SAVED if self.save_file.autosave.failure else SAVED)
            layer.fill(main, self._tabbed_panel, context, self._thumbnails.finished(), footnote)

    def _header(self, state: CampaignState) -> Widget:
        facts = " · ".join([state.definition.campaign.name, f"Day {state.day}", *stop_services(state.stop)])
        title = Column([Text(facts, LABEL, HIGHLIGHT), Text(state.stop.name, TITLE, size=48)], gap=0, grow=1)
        show_rules = partial(routes.reference, self.window, self._run.book)
        buttons = [
            SmallButton("Print", self._ask_to_print, id="print", key=pygame.K_p, width=90)
            if state.present
            else None,
            SmallButton("Rules", show_rules, id="rules", key=RULES, width=90),
            Button("Title", self.window.go_home, id="leave", key=pygame.K_ESCAPE, width=184),
        ]
        totals = [self._total("scenes", "Scenes", state.scenes), self._total("scrip", "Scrip", state.scrip)]
        if state.definition.campaign.frontier:
            totals.insert(0, self._total("pressure", "Pressure", state.pressure, ENEMY))
        return Panel(
            Row([title, *totals, Row(buttons, height=BUTTON_HEIGHT)], HUGE),
            (WIDE, LARGE, 20, SMALL),
            accent=HIGHLIGHT,
        )

    def _total(self, phrase: str, label: str, value: int, colour: str = HIGHLIGHT) -> Widget:
        lines = [Text(label, LABEL, align=RIGHT), Text(str(value), TITLE, colour, size=48, align=RIGHT)]
        return Tooltip(
            Column(lines, gap=0), (label, phrase_text(self._run.book, "stop", [phrase])), label, width=110
        )

    def _tabbed_panel(
        self, context: StopContext, pictures: Mapping[int, Surface], footnote: Footnote
    ) -> Widget:
        state, chosen = context.state, context.selection.tab
        tabs = [
            SmallButton(
                f"{tab} · {state.scenes} to spend" if tab is StopTab.DOWNTIME and state.scenes else tab,
                partial(context.show_tab, tab),
                id=f"tab:{tab}",
                key=pygame.K_1 + index,
                selected=tab is chosen,
                grow=1,
            )
            for index, tab in enumerate(StopTab)
        ]
        if chosen is StopTab.ROAD:
            contracts = state.definition.campaign.missions[state.missions[0]].contract
            road = contract_board if contracts else road_page
            page = road(state, pictures, self._show_briefing, self._ask_to_forfeit)
        elif chosen is StopTab.RECORD:
            page = record_page(context, self._edit_member)
        else:
            page = PAGES[chosen](context)
        contents = [
            Row(tabs, gap=6, height=44),
            Wrapper(page, grow=1),
            Text(footnote.text, colour=footnote.colour),
        ]
        return Panel(Column(contents, MEDIUM), (20, LARGE, 20, SMALL))
