"""A mission's briefing, at which the squad is picked."""

from collections.abc import Callable

from game.battle.seating import Seating
from game.campaign import fielding, orders, steward
from game.campaign.journey import Journey
from game.campaign.state import State
from game.files.campaigns import places
from game.ui.builder.parts import BARRED, TAKEN
from game.ui.campaign.journal import Report
from game.ui.campaign.roster import face, troubles
from game.ui.canvas import RIGHT, Canvas
from game.ui.diary import Diary
from game.ui.scenes.briefing import INNER, INSET, Briefing, paint_orders
from game.ui.scenes.deploying import deploy
from game.ui.theme import ALLY, CHOICE, DISABLED, INK, RULE, SECONDARY, TEXT, Face
from game.ui.window import Window
from rules.aegis.addiction import DEPENDENT
from rules.names import RuleError

ROW, HEAD, FOOT = 52, 16, 26


class Mustering(Briefing):
    def __init__(self, window: Window, diary: Diary, mission: str, back: Callable[[], None]) -> None:
        super().__init__(window, Seating.of(diary.journey.state.saga.setups[mission]), back)
        self._diary, self._mission = diary, mission
        self._before = diary.journey.state
        self._squad = steward.pick_squad(diary.journey, mission)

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
            lines = self._diary.journey.apply(orders.Embark(self._mission, self._squad))
        except RuleError:
            return
        self._diary.write()
        if len(lines) > 1:
            self.window.open(Report(self.window, lines, self._deploy))
        else:
            self._deploy()

    def _deploy(self) -> None:
        if self._diary.journey.state.sortie:
            deploy(self.window, self._diary.journey.seating(), self.hand_over_ground(), self._diary)
        else:
            self._back()

    def panel(self) -> Canvas:
        return self.layer.paint(_paint, self.seating, self._before, self._mission, self._squad)


def _paint(scale: float, seating: Seating, state: State, mission: str, squad: tuple[int, ...]) -> Canvas:
    book, present = Journey(state).book, state.present
    gap = HEAD + ROW * ((len(present) + 1) // 2) + FOOT
    canvas, top = paint_orders(scale, seating, gap, gap)
    try:
        crews, problem = fielding.crews(book, state, mission, squad), ""
    except RuleError as error:
        crews, problem = {}, str(error)
    walking = sum(present[id].person for id in squad) - sum(not present[id].person for id in squad)
    canvas.label("Who goes", INSET, top + 6, CHOICE)
    room = len(places(seating.setup, "character"))
    canvas.label(f"{max(0, walking)} of {room} on foot", INSET + INNER, top + 6, align=RIGHT)
    for index, (id, member) in enumerate(present.items()):
        box = x, y, width, _ = (
            INSET + (INNER + 8) / 2 * (index % 2),
            top + HEAD + ROW * (index // 2),
            INNER / 2 - 4,
            ROW - 6,
        )
        going, barred = id in squad, fielding.unfit(book, member)
        canvas.plate(box, fill=TAKEN if going else INK, edge=ALLY if going else RULE, cut=6)
        face(canvas, member, (x + 4, y + 4, 38, 38))
        canvas.text(
            member.name, x + 50, y + 20, 19, DISABLED if barred else TEXT, Face.STRONG, room=width - 116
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
