"""The debrief screen shows its report over the field as the battle left it, and offers what to do next."""

from functools import partial

import pygame
from pygame import Surface

from game.content.ladder import next_rung
from game.content.scenarios import shipped_setups
from game.contracts.terms import SOURCE_PREFIX
from game.engine.match_config import MatchConfig
from game.engine.scenario import EDITOR_SOURCE, Setup
from game.files.find_by_name import SHIPPED
from game.files.reading import BadInput
from game.match.battle_story import battle_story
from game.match.match import Match
from game.match.service_news import ServiceNews
from game.match.turning_points import TurningPoint
from game.match.victory_keeping import Keeping, keep_victory, people_beat_the_bots
from game.render.theme import side_colours
from game.ui import routes
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import ground_for
from game.ui.rulesets import PRESENTATIONS
from game.ui.screens.debrief.dice_table import dice_table
from game.ui.screens.debrief.next_rung_panel import next_rung_panel
from game.ui.screens.debrief.report import Tab, goal_list, report_panel, tab_bar
from game.ui.screens.debrief.squad_list import squad_list
from game.ui.screens.debrief.turning_point_list import turning_point_list
from game.ui.shared.still_picture import draw_forces
from game.ui.sound import Cue, Mood
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.layer import BOTTOM_RIGHT, MIDDLE_LEFT
from game.ui.toolkit.layout import Column, Row, Stack, Widget, Wrapper
from game.ui.toolkit.style import HUGE, MEDIUM, NOTE
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Screen, Window

INDENT, LEFT_WIDTH = 48, 520
REPEATED = "This battle is already in the service records, so it is not counted again."
KEPT = "Service records are updated. See them in the Roll of honour, on the title screen."


class DebriefScreen(Screen):
    def __init__(self, window: Window, match: Match, camera: Camera) -> None:
        super().__init__(window)
        self.match = match
        self._tab, self._pages = Tab.STORY, dict.fromkeys(Tab, 0)
        presentation = PRESENTATIONS[match.config.setup.scenario.ruleset]
        self._story = battle_story(match, presentation.exploits, presentation.count_event)
        self._view = match.battle.view(None).renamed(self._story.names)
        self._ground = ground_for(match.config.setup)
        self._ground.set_rubble(match.view.terrain.rubble)
        # What was in the middle of the screen moves out from behind the report.
        shift = camera.viewport[0] / camera.zoom / 3
        self._camera = Camera(camera.viewport, camera.x - shift, camera.y, camera.zoom)
        outcome = match.battle.outcome
        won = outcome is not None and outcome.winner in match.config.people
        self._mood = Mood.VICTORY if won else Mood.DEFEAT
        window.sound(Cue.VICTORY if won else Cue.DEFEAT)
        self._keeping: Keeping | None = None
        self._next: Setup | None = None
        self._news = ServiceNews()
        if not (window.locked or match.save_file or match.config.setup.source == EDITOR_SOURCE):
            if people_beat_the_bots(match) and match.config.setup.source.startswith(SHIPPED):
                self._next = next_rung(shipped_setups(window.rules), match.config.setup)
            try:
                self._keeping = keep_victory(match)
            except BadInput as error:
                window.show_error(error)
            try:
                self._news = presentation.keep_service(match)
            except BadInput as error:
                window.show_error(error)

    def close(self) -> None:
        self._ground.close()

    def _turn_to(self, page: int) -> None:
        self._pages[self._tab] = page

    def _open_tab(self, tab: Tab) -> None:
        self._tab = tab

    def draw(self, screen: Surface) -> None:
        if any(map(routes.review.leads_to, self.window.screens[1:])):
            return
        view, self.window.mood = self._view, self._mood
        self.begin(screen)
        self._camera.viewport = screen.size
        self._ground.draw(screen, self._camera, view.terrain.open_doors, self.window.ambient_seconds)
        draw_forces(screen, self._camera, self.layer.scale, view, side_colours(self.match.config.sides))
        report = self.layer.build(self._panel, self._tab, self._pages[self._tab])
        self.layer.place(report, MIDDLE_LEFT, dx=INDENT)
        if self._next:
            offer = self.layer.build(next_rung_panel, self._next.scenario, partial(self._play, self._next))
            self.layer.place(offer, BOTTOM_RIGHT)
        self.layer.draw(screen, self.pointer)

    def _panel(self, tab: Tab, page: int) -> Widget:
        match, news = self.match, self._news
        body = (
            self._story_page(page)
            if tab is Tab.STORY
            else dice_table(match, self._story, page, self._turn_to)
        )
        note = Text(REPEATED if news.repeated else KEPT, NOTE) if news.repeated or news.soldiers else None
        report = report_panel(match, self._keeping, tab_bar(tab, self._open_tab, note), body, self._buttons())
        return Stack([Shortcut(pygame.K_ESCAPE, self.window.go_home, "title"), report])

    def _story_page(self, page: int) -> Widget:
        match, story = self.match, self._story
        moments = turning_point_list(story.turning_points, side_colours(match.config.sides), self._watch)
        left = Column([goal_list(match, story.sides[0].side), moments], MEDIUM, width=LEFT_WIDTH)
        return Row([left, Wrapper(squad_list(match, story, self._news, page, self._turn_to), grow=1)], HUGE)

    def _buttons(self) -> Widget:
        window, match = self.window, self.match
        again = partial(Button, on_press=partial(routes.briefing, window, match.config), id="again", grow=1)
        title = partial(Button, on_press=window.go_home, id="title", grow=1)
        again_label = "Train again" if match.config.setup.scenario.lessons else "Play again"
        if match.save_file:
            go_on = partial(routes.return_to_campaign, window, match.save_file, match.battle)
            first, last = Button("Go on", go_on, id="onward", grow=1), title("Title", key=pygame.K_ESCAPE)
        elif window.way_back:
            first, last = title("Back to the editor"), again(again_label, key=pygame.K_a)
        elif match.config.setup.source.startswith(SOURCE_PREFIX) and not window.locked:
            another = partial(routes.quick_battle, window, match.config.setup.source)
            first, last = (
                Button("Another contract", another, id="another", grow=1),
                again(again_label, key=pygame.K_a),
            )
        elif self._next:
            first, last = title("Title", key=pygame.K_ESCAPE), again(again_label, key=pygame.K_a)
        elif match.config.setup.scenario.lessons or people_beat_the_bots(match):
            first, last = title("Pick a battle"), again(again_label, key=pygame.K_a)
        else:
            first, last = again("Play again"), title("Title", key=pygame.K_ESCAPE)
        if not self._next:
            first.key, first.primary = pygame.K_RETURN, True
        return Row([first, Button("Replay", self._watch, id="replay", key=pygame.K_r, grow=1), last], MEDIUM)

    def _play(self, setup: Setup) -> None:
        routes.briefing(self.window, MatchConfig.of(setup, difficulty=self.match.config.difficulty))

    def _watch(self, moment: TurningPoint | None = None) -> None:
        routes.review(self.window, self.match.replay(), moment)
