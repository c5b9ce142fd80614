"""A mission's briefing lets the player pick the squad."""

from collections.abc import Callable
from functools import partial

from game.campaign import between_battles_bot, mission_setup, orders
from game.campaign.state import Member
from game.engine.match_config import MatchConfig
from game.match.campaign_save_file import CampaignSaveFile
from game.render.theme import ALLY, DISABLED, HIGHLIGHT, SECONDARY, TEXT
from game.ui import routes
from game.ui.screens.campaign.journal import ReportPopup
from game.ui.screens.campaign.member_card import member_card
from game.ui.screens.campaign.wording import join_notes, member_problems
from game.ui.shared.base_briefing import BaseBriefingScreen
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.style import LABEL, NOTE, STRONG, TIGHT, WARNING_TEXT
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window
from rules.aegis.health.addiction import DEPENDENT
from rules.names import RuleError

CARD_HEIGHT, PORTRAIT_SIZE = 46, 38


class SquadPickerScreen(BaseBriefingScreen):
    def __init__(
        self, window: Window, save_file: CampaignSaveFile, mission: str, back: Callable[[], None]
    ) -> None:
        self._save_file, self._run, self._mission = save_file, save_file.campaign_run, mission
        # The panel keeps this state, so that it doesn't change behind the report of setting out.
        self._state = self._run.state
        super().__init__(window, MatchConfig.of(self._state.definition.setups[mission]), back)
        self._squad = between_battles_bot.pick_squad(self._run, mission)

    def _toggle(self, id: int) -> None:
        squad = self._squad
        self._squad = tuple(each for each in squad if each != id) if id in squad else (*squad, id)

    def deploy(self) -> None:
        try:
            lines = self._run.apply(orders.Embark(self._mission, self._squad))
        except RuleError:
            # The panel already says why this squad can't go.
            return
        self._save_file.write()
        if len(lines) > 1:
            self.window.open(ReportPopup(self.window, lines, self._start_battle))
        else:
            self._start_battle()

    def _start_battle(self) -> None:
        """Start the battle, or go back if the whole squad collapsed as it set out."""
        if self._run.state.active_mission:
            routes.start_battle(self.window, self._run.config(), self.hand_over_ground(), self._save_file)
        else:
            self.back()

    def panel(self) -> Canvas:
        return self.layer.build(self._panel, self._squad)

    def _panel(self, squad: tuple[int, ...]) -> Widget:
        present = self._state.present
        try:
            crews, warning = (
                mission_setup.crews(self._run.book, self._state, self._mission, squad),
                self._reminders(squad),
            )
        except RuleError as error:
            crews, warning = {}, str(error)
        frames = sum(not present[id].person for id in squad)
        # Each machine takes one of the people as its pilot or driver.
        on_foot = max(0, len(squad) - 2 * frames)
        room = mission_setup.room_on_foot(self._state, self._mission, squad)
        heading = Row(
            [Text("Who goes", LABEL, HIGHLIGHT, grow=1), Text(f"{on_foot} of {room} on foot", LABEL)]
        )
        cards = [self._card(id, member, id in squad, id in crews.values()) for id, member in present.items()]
        return self.orders_panel(
            Column([heading, Grid(cards, 2, row_gap=6), Text(warning, colour=WARNING_TEXT)], TIGHT)
        )

    def _card(self, id: int, member: Member, going: bool, pilot: bool) -> Widget:
        unfit = mission_setup.unfit_reason(self._run.book, member)
        problems = " · ".join(member_problems(self._run.book, member))
        name = Text(member.name, STRONG, DISABLED if unfit else TEXT, size=19, grow=1)
        role = Text("Pilot" if pilot else "Goes" if going else "", LABEL, ALLY)
        status = Text(problems or "Fit", NOTE, WARNING_TEXT if unfit else SECONDARY, grow=1)
        details = Column([Row([name, role], grow=1.2), status], gap=0, height=CARD_HEIGHT - TIGHT)
        card = member_card(member.sheet, details, PORTRAIT_SIZE, going)
        tip = (member.name, problems) if problems else ()
        if unfit:
            return Tooltip(card, tip, f"pick:{id}", height=CARD_HEIGHT)
        return Pressable(card, partial(self._toggle, id), id=f"pick:{id}", tip=tip, height=CARD_HEIGHT)

    def _reminders(self, squad: tuple[int, ...]) -> str:
        members, scenes = self._state.members, self._state.scenes
        undosed = [members[id].name for id in squad if _needs_a_dose(members[id])]
        return join_notes(
            {f"Going without a dose: {', '.join(undosed)}": undosed, f"Scenes unspent: {scenes}": scenes}
        )


def _needs_a_dose(member: Member) -> bool:
    return any(
        history.level >= DEPENDENT and drug not in member.sheet.dosed
        for drug, history in member.drug_histories.items()
    )
