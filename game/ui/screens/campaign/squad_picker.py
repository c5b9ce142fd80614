"""A mission's briefing, at which the squad is picked."""

from collections.abc import Callable

from game.campaign import bot, mission_setup, orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import places
from game.campaign.state import CampaignState
from game.engine.match_config import MatchConfig
from game.match.campaign_save_file import CampaignSaveFile
from game.render.theme import ALLY, CHOICE, DISABLED, INK, RULE, SECONDARY, TEXT, Typeface
from game.ui.screens.briefing.screen import INNER, INSET, BriefingScreen, paint_orders
from game.ui.screens.builder.parts import BARRED, TAKEN
from game.ui.screens.campaign.company_list import face, troubles
from game.ui.screens.campaign.journal import Report
from game.ui.screens.loading.screen import deploy
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.window import Window
from rules.aegis.health.addiction import DEPENDENT
from rules.names import RuleError

ROW, HEAD, FOOT = 52, 16, 26


class SquadPickerScreen(BriefingScreen):
    def __init__(
        self, window: Window, save_file: CampaignSaveFile, mission: str, back: Callable[[], None]
    ) -> None:
        super().__init__(
            window, MatchConfig.of(save_file.campaign_run.state.definition.setups[mission]), back
        )
        self._save_file, self._mission = save_file, mission
        self._before = save_file.campaign_run.state
        self._squad = bot.pick_squad(save_file.campaign_run, mission)

    def press(self, id: str) -> None:
        verb, _, value = id.partition(":")
        if verb == "pick":
            member, squad = int(value), self._squad
            self._squad = (
                tuple(each for each in squad if each != member) if member in squad else (*squad, member)
            )
        elif verb == "deploy":
            self._embark()
        else:
            super().press(id)

    def _embark(self) -> None:
        try:
            lines = self._save_file.campaign_run.apply(orders.Embark(self._mission, self._squad))
        except RuleError:
            return
        self._save_file.write()
        if len(lines) > 1:
            self.window.open(Report(self.window, lines, self._deploy))
        else:
            self._deploy()

    def _deploy(self) -> None:
        if self._save_file.campaign_run.state.active_mission:
            deploy(
                self.window, self._save_file.campaign_run.config(), self.hand_over_ground(), self._save_file
            )
        else:
            self._back()

    def panel(self) -> Canvas:
        return self.layer.paint(_paint, self.config, self._before, self._mission, self._squad)


def _paint(
    scale: float, config: MatchConfig, state: CampaignState, mission: str, squad: tuple[int, ...]
) -> Canvas:
    book, present = CampaignRun(state).book, state.present
    gap = HEAD + ROW * ((len(present) + 1) // 2) + FOOT
    canvas, top = paint_orders(scale, config, gap, gap)
    try:
        crews, problem = mission_setup.crews(book, state, mission, squad), ""
    except RuleError as error:
        crews, problem = {}, str(error)
    walking = sum(present[id].person for id in squad) - sum(not present[id].person for id in squad)
    canvas.label("Who goes", INSET, top + 6, CHOICE)
    room = len(places(config.setup, "character"))
    canvas.label(f"{max(0, walking)} of {room} on foot", INSET + INNER, top + 6, align=RIGHT)
    for index, (id, member) in enumerate(present.items()):
        box = x, y, width, _ = (
            INSET + (INNER + 8) / 2 * (index % 2),
            top + HEAD + ROW * (index // 2),
            INNER / 2 - 4,
            ROW - 6,
        )
        going, barred = id in squad, mission_setup.unfit(book, member)
        canvas.plate(box, fill=TAKEN if going else INK, edge=ALLY if going else RULE, cut=6)
        face(canvas, member, (x + 4, y + 4, 38, 38))
        canvas.text(
            member.name, x + 50, y + 20, 19, DISABLED if barred else TEXT, Typeface.STRONG, room=width - 116
        )
        role = "Pilot" if id in crews.values() else "Goes" if going else ""
        canvas.label(role, x + width - 10, y + 20, ALLY, RIGHT)
        notes = " · ".join(troubles(book, member))
        canvas.text(notes or "Fit", x + 50, y + 40, 16, BARRED if barred else SECONDARY, room=width - 56)
        canvas.hotspot(f"pick:{id}", box, tip=(member.name, notes) if notes else (), pressable=not barred)
    dry = [
        present[id].name
        for id in squad
        if any(
            each.level >= DEPENDENT and name not in present[id].sheet.dosed
            for name, each in present[id].habits.items()
        )
    ]
    reminders = {
        f"Going without a dose: {', '.join(dry)}": dry,
        f"Scenes unspent: {state.scenes}": state.scenes,
    }
    warning = problem or " · ".join(text for text, holds in reminders.items() if holds)
    canvas.text(warning, INSET, top + gap - 2, 18, BARRED, room=INNER)
    return canvas
