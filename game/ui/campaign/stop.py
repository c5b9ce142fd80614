"""The screen of a stop, between two missions."""

import pygame
from pygame import FRect, Surface

from game.battle.battle import Battle
from game.campaign import orders
from game.campaign.journey import Journey
from game.campaign.saves import JourneySave
from game.campaign.state import Line, State
from game.files.campaigns import Ending
from game.files.naming import free_sheet_path
from game.files.reading import BadInput
from game.files.storage import room_for
from game.files.writing import TrackedFile
from game.ui import widgets
from game.ui.builder.parts import BARRED, paragraph
from game.ui.builder.room import GAP, Room
from game.ui.campaign import care, drill, journal, outfit, road, roster
from game.ui.campaign.encounter import paint_event
from game.ui.campaign.mustering import Mustering
from game.ui.campaign.offers import Counter, Place
from game.ui.canvas import RIGHT, Canvas, capitals
from game.ui.diary import Diary
from game.ui.input.keys import RULES
from game.ui.reference.phrases import say
from game.ui.scenes.deploying import deploy, resume
from game.ui.scenes.dialogs import BACK, Asking, Dialog, Option, confirm
from game.ui.scenes.reference import Reference
from game.ui.theme import ALLY, CHOICE, ENEMY, SECONDARY, TEXT, Face
from game.ui.thumbnails import Thumbnails
from game.ui.window import Window
from rules.names import RuleError

HEADER, INSET = 100, 20
PAGES = {
    "Road": road.paint,
    "Downtime": care.paint,
    "Gear": outfit.paint,
    "Training": drill.paint,
    "Journal": journal.paint,
}
ROAD = next(iter(PAGES))


def resume_journey(window: Window, save: JourneySave, file: TrackedFile) -> None:
    diary = Diary(Journey(save.state), file, save.battle)
    if save.battle:
        resume(window, save.battle, file, diary)
    elif save.state.sortie:
        deploy(window, diary.journey.seating(), diary=diary)
    else:
        window.show(StopScene(window, diary))


def come_back(window: Window, diary: Diary, battle: Battle) -> None:
    lines = diary.journey.conclude(battle)
    window.show(scene := StopScene(window, diary))
    diary.write()
    scene.report(lines)


class StopScene(Room):
    def __init__(self, window: Window, diary: Diary) -> None:
        super().__init__(window)
        self.diary, self._counter = diary, Counter(diary.journey)
        window.autosave = diary.autosave
        self._place = Place(ROAD, next(iter(diary.journey.state.present), 0))
        self._notice: tuple[str, str] = "", TEXT
        self._thumbnails: tuple[list[str], Thumbnails] | None = None

    def close(self) -> None:
        if self._thumbnails:
            self._thumbnails[1].close()
        self._thumbnails = None

    def update(self, seconds: float) -> None:
        state = self.diary.journey.state
        if not self._thumbnails or self._thumbnails[0] != state.missions:
            self.close()
            self._thumbnails = state.missions, Thumbnails([state.saga.setups[id] for id in state.missions])
            self._thumbnails[1].start()
        ids, thumbnails = self._thumbnails
        pictures = tuple((ids[index], each) for index, each in thumbnails.finished().items())
        present = self._place.member if self._place.member in state.present else next(iter(state.present), 0)
        self._place = self._place._replace(member=present, pictures=pictures)

    def report(self, lines: tuple[Line, ...]) -> None:
        """Dice and story get a panel. A line of bookkeeping goes at the foot of the page."""
        lines = lines[:-1] if len(lines) > 1 and lines[-1].heading else lines
        if len(lines) > 1:
            self.window.open(journal.Report(self.window, lines))
        elif lines:
            self._notice = lines[0].text, ALLY

    def press(self, id: str) -> None:
        (verb, _, value), place, window = id.partition(":"), self._place, self.window
        self._notice = "", TEXT
        match verb:
            case "leave":
                window.go_home()
            case "rules":
                window.open(Reference(window, self._counter.book))
            case "print":
                papers = Option("a4", "A4", pygame.K_a), Option("letter", "Letter", pygame.K_l), BACK
                window.open(
                    Asking(
                        window,
                        Dialog("Print", "A record sheet for each of the company.", papers),
                        self._print,
                    )
                )
            case "tab":
                self._place = Place(value, place.member)
            case "member":
                tab = "Downtime" if place.tab in (ROAD, "Journal") else place.tab
                self._place = place._replace(tab=tab, member=int(value), kit_page=0)
            case "group":
                self._place = place._replace(group=value, page=0)
            case "page":
                self._place = place._replace(page=int(value))
            case "kit":
                self._place = place._replace(kit_page=int(value))
            case "choose":
                self._order(orders.Choose(int(value)))
            case "mission":
                window.show(Mustering(window, self.diary, value, lambda: window.show(self)))
            case "forfeit":
                question = confirm("forfeit", "Pass it by", "It counts as lost, and the company moves on.")
                window.open(Asking(window, question, lambda _: self._order(orders.Forfeit(value))))
            case _:
                self._order(self._counter.orders[id])

    def _order(self, order: orders.Order) -> None:
        try:
            lines = self.diary.journey.apply(order)
        except RuleError as error:
            self._notice = f"{error}.", BARRED
            return
        self.diary.write()
        self.report(lines)

    def _print(self, paper: str) -> None:
        from game.ui.printing import Paper, write_company

        state = self.diary.journey.state
        path = free_sheet_path(f"{state.saga.campaign.name} day {state.day}")
        try:
            write_company(room_for(path), self._counter.book, state.present.values(), Paper(paper))
        except BadInput as error:
            self.window.complain(error)
        else:
            self._notice = f"Written to {path}", ALLY

    @property
    def _footnote(self) -> tuple[str, str]:
        if self.diary.autosave.failure and not self._notice[0]:
            return "What you do here is not being saved.", BARRED
        return (
            self._notice if self._notice[0] else ("Everything that you do here is saved at once.", SECONDARY)
        )

    def draw(self, screen: Surface) -> None:
        room, layer, state = self.enter(screen), self.layer, self.diary.journey.state
        top, left = room.y + HEADER + GAP, room.x + roster.WIDTH + GAP
        size = room.right - left, room.bottom - top
        if state.ending:
            desk = layer.paint(_paint_ending, *size, state)
        elif state.event:
            desk = layer.paint(paint_event, *size, state)
        else:
            desk = layer.paint(_paint_desk, *size, self._counter, state, self._place, self._footnote)
        layer.placed += [
            (layer.paint(_paint_header, room.width, self._counter, state), room.topleft),
            (
                layer.paint(roster.paint_roster, size[1], self._counter.book, state, self._place.member),
                (room.x, top),
            ),
            (desk, (left, top)),
        ]
        layer.draw(screen, self.pointer)


def _paint_header(scale: float, width: float, counter: Counter, state: State) -> Canvas:
    canvas, right = Canvas(scale, width, HEADER), width - INSET
    canvas.plate(accent=CHOICE)
    room = width - 760
    facts = [state.saga.campaign.name, f"Day {state.day}", *road.services(state.stop)]
    canvas.label(" · ".join(facts), INSET + 4, 32, CHOICE, room=room)
    canvas.text(capitals(state.stop.name), INSET + 4, 82, 48, TEXT, Face.DISPLAY, room=room)
    for x, label, value in ((right - 560, "Scenes", state.scenes), (right - 420, "Scrip", state.scrip)):
        canvas.label(label, x, 32, align=RIGHT)
        canvas.text(str(value), x, 82, 48, CHOICE, Face.DISPLAY, RIGHT, room=130)
        tip = label, say(counter.book, "stop", [label.lower()])
        canvas.hotspot(label, (x - 110, 12, 120, 78), tip=tip, pressable=False)
    if state.present:
        widgets.tab(canvas, "print", "Print", (right - 380, 28, 90, 48), keys=(pygame.K_p,))
    widgets.tab(canvas, "rules", "Rules", (right - 282, 28, 90, 48), keys=(RULES,))
    canvas.button("leave", "Title", (right - 184, 28, 184, 48), pygame.K_ESCAPE)
    return canvas


def _paint_desk(
    scale: float,
    width: float,
    height: float,
    counter: Counter,
    state: State,
    place: Place,
    notice: tuple[str, str],
) -> Canvas:
    canvas, inner = Canvas(scale, width, height, counter.book), width - 2 * INSET
    canvas.plate()
    step = (inner + 6) / len(PAGES)
    for index, name in enumerate(PAGES):
        label = name + f" · {state.scenes} to spend" * bool(name == "Downtime" and state.scenes)
        box = INSET + step * index, 16, step - 6, 44
        widgets.tab(canvas, f"tab:{name}", label, box, name == place.tab, keys=(pygame.K_1 + index,))
    PAGES[place.tab](canvas, FRect(INSET, 74, inner, height - 74 - 42), counter, state, place)
    text, colour = notice
    canvas.text(text, INSET, height - 14, 18, colour, room=inner)
    return canvas


def _paint_ending(scale: float, width: float, height: float, state: State) -> Canvas:
    canvas, inner = Canvas(scale, width, height), width - 96
    won = state.ending is Ending.WON
    canvas.plate(accent=CHOICE if won else ENEMY)
    canvas.text("VICTORY" if won else "DEFEAT", 48, 120, 96, CHOICE if won else ENEMY, Face.DISPLAY)
    story = state.stop.text if state.stop.ending else "Nobody is left to go on."
    paragraph(canvas, story, (48, 144, inner, 130), 24, TEXT)
    wins, dead = (
        sum(leg.won for leg in state.legs),
        [each.name for each in state.members if each.lost and each.person],
    )
    tally = f"{wins} of {len(state.legs)} missions won in {state.day} days."
    paragraph(
        canvas,
        f"{tally}\n" + (f"Lost: {', '.join(dead)}." if dead else "Everyone came home."),
        (48, 284, inner, 84),
        20,
    )
    road.draw_route(canvas, state, FRect(48, 380, inner, height - 428))
    return canvas
