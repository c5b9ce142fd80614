"""The screen of a stop, between two missions."""

import pygame
from pygame import FRect, Surface

from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Ending
from game.campaign.saves import CampaignSave
from game.campaign.state import CampaignState, JournalLine
from game.content.naming import free_sheet_path
from game.engine.battle import Battle
from game.files.player_folder import with_folder_made
from game.files.reading import BadInput
from game.files.writing import TrackedFile
from game.match.campaign_save_file import CampaignSaveFile
from game.render.theme import ALLY, CHOICE, ENEMY, SECONDARY, TEXT, Typeface
from game.text.reference.phrases import say
from game.ui.board.thumbnails import Thumbnails
from game.ui.screens.builder.menu_screen import GAP, MenuScreen
from game.ui.screens.builder.parts import BARRED, paragraph
from game.ui.screens.campaign import (
    advancement_page,
    company_list,
    downtime_page,
    equipment_page,
    journal,
    road_page,
)
from game.ui.screens.campaign.event_panel import paint_event
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition
from game.ui.screens.campaign.squad_picker import SquadPickerScreen
from game.ui.screens.loading.screen import deploy, resume
from game.ui.screens.reference.screen import ReferencePopup
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup, confirm
from game.ui.toolkit.input.keys import RULES
from game.ui.toolkit.window import Window
from rules.names import RuleError

HEADER, INSET = 100, 20
PAGES = {
    "Road": road_page.paint,
    "Downtime": downtime_page.paint,
    "Gear": equipment_page.paint,
    "Training": advancement_page.paint,
    "Journal": journal.paint,
}
ROAD = next(iter(PAGES))


def resume_campaign(window: Window, save: CampaignSave, file: TrackedFile) -> None:
    save_file = CampaignSaveFile(CampaignRun(save.state), file, save.battle)
    if save.battle:
        resume(window, save.battle, file, save_file)
    elif save.state.active_mission:
        deploy(window, save_file.campaign_run.config(), save_file=save_file)
    else:
        window.show(StopScreen(window, save_file))


def come_back(window: Window, save_file: CampaignSaveFile, battle: Battle) -> None:
    lines = save_file.campaign_run.conclude(battle)
    window.show(scene := StopScreen(window, save_file))
    save_file.write()
    scene.report(lines)


class StopScreen(MenuScreen):
    def __init__(self, window: Window, save_file: CampaignSaveFile) -> None:
        super().__init__(window)
        self.save_file, self._counter = save_file, OrderButtons(save_file.campaign_run)
        window.autosave = save_file.autosave
        self._place = StopPosition(ROAD, next(iter(save_file.campaign_run.state.present), 0))
        self._notice: tuple[str, str] = "", TEXT
        self._thumbnails: tuple[list[str], Thumbnails] | None = None

    def close(self) -> None:
        if self._thumbnails:
            self._thumbnails[1].close()
        self._thumbnails = None

    def update(self, seconds: float) -> None:
        state = self.save_file.campaign_run.state
        if not self._thumbnails or self._thumbnails[0] != state.missions:
            self.close()
            self._thumbnails = (
                state.missions,
                Thumbnails([state.definition.setups[id] for id in state.missions]),
            )
            self._thumbnails[1].start()
        ids, thumbnails = self._thumbnails
        pictures = tuple((ids[index], each) for index, each in thumbnails.finished().items())
        present = self._place.member if self._place.member in state.present else next(iter(state.present), 0)
        self._place = self._place._replace(member=present, pictures=pictures)

    def report(self, lines: tuple[JournalLine, ...]) -> None:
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
                window.open(ReferencePopup(window, self._counter.book))
            case "print":
                papers = (
                    DialogButton("a4", "A4", pygame.K_a),
                    DialogButton("letter", "Letter", pygame.K_l),
                    BACK,
                )
                window.open(
                    DialogPopup(
                        window,
                        Dialog("Print", "A record sheet for each of the company.", papers),
                        self._print,
                    )
                )
            case "tab":
                self._place = StopPosition(value, place.member)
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
                self._order(orders.AnswerEvent(int(value)))
            case "mission":
                window.show(SquadPickerScreen(window, self.save_file, value, lambda: window.show(self)))
            case "forfeit":
                question = confirm("forfeit", "Pass it by", "It counts as lost, and the company moves on.")
                window.open(DialogPopup(window, question, lambda _: self._order(orders.Forfeit(value))))
            case _:
                self._order(self._counter.orders[id])

    def _order(self, order: orders.Order) -> None:
        try:
            lines = self.save_file.campaign_run.apply(order)
        except RuleError as error:
            self._notice = f"{error}.", BARRED
            return
        self.save_file.write()
        self.report(lines)

    def _print(self, paper: str) -> None:
        from game.printing import Paper, write_company

        state = self.save_file.campaign_run.state
        path = free_sheet_path(f"{state.definition.campaign.name} day {state.day}")
        try:
            write_company(with_folder_made(path), self._counter.book, state.present.values(), Paper(paper))
        except BadInput as error:
            self.window.show_error(error)
        else:
            self._notice = f"Written to {path}", ALLY

    @property
    def _footnote(self) -> tuple[str, str]:
        if self.save_file.autosave.failure and not self._notice[0]:
            return "What you do here is not being saved.", BARRED
        return (
            self._notice if self._notice[0] else ("Everything that you do here is saved at once.", SECONDARY)
        )

    def draw(self, screen: Surface) -> None:
        room, layer, state = self.enter(screen), self.layer, self.save_file.campaign_run.state
        top, left = room.y + HEADER + GAP, room.x + company_list.WIDTH + GAP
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
                layer.paint(
                    company_list.paint_roster, size[1], self._counter.book, state, self._place.member
                ),
                (room.x, top),
            ),
            (desk, (left, top)),
        ]
        layer.draw(screen, self.pointer)


def _paint_header(scale: float, width: float, counter: OrderButtons, state: CampaignState) -> Canvas:
    canvas, right = Canvas(scale, width, HEADER), width - INSET
    canvas.plate(accent=CHOICE)
    room = width - 760
    facts = [state.definition.campaign.name, f"Day {state.day}", *road_page.services(state.stop)]
    canvas.label(" · ".join(facts), INSET + 4, 32, CHOICE, room=room)
    canvas.text(capitals(state.stop.name), INSET + 4, 82, 48, TEXT, Typeface.DISPLAY, room=room)
    for x, label, value in ((right - 560, "Scenes", state.scenes), (right - 420, "Scrip", state.scrip)):
        canvas.label(label, x, 32, align=RIGHT)
        canvas.text(str(value), x, 82, 48, CHOICE, Typeface.DISPLAY, RIGHT, room=130)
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
    counter: OrderButtons,
    state: CampaignState,
    place: StopPosition,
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


def _paint_ending(scale: float, width: float, height: float, state: CampaignState) -> Canvas:
    canvas, inner = Canvas(scale, width, height), width - 96
    won = state.ending is Ending.WON
    canvas.plate(accent=CHOICE if won else ENEMY)
    canvas.text("VICTORY" if won else "DEFEAT", 48, 120, 96, CHOICE if won else ENEMY, Typeface.DISPLAY)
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
    road_page.draw_route(canvas, state, FRect(48, 380, inner, height - 428))
    return canvas
