"""The debrief screen shows its report over the field as the battle left it, and offers what to do next."""

from functools import partial

import pygame
from pygame import Surface

from game.content.ladder import next_rung
from game.content.scenarios import shipped_setups
from game.engine.match_config import MatchConfig
from game.engine.scenario import Setup
from game.files.find_by_name import SHIPPED
from game.files.reading import BadInput
from game.match.known_names import as_remembered
from game.match.match import Match
from game.match.victory_keeping import Keeping, keep_victory, people_beat_the_bots
from game.render.theme import side_colours
from game.ui import routes
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import ground_for
from game.ui.screens.debrief.next_rung_panel import next_rung_panel
from game.ui.screens.debrief.report import report_panel
from game.ui.shared.still_picture import draw_forces
from game.ui.sound import Cue, Mood
from game.ui.toolkit.buttons import Button, Shortcut
from game.ui.toolkit.layer import BOTTOM_RIGHT, MIDDLE_LEFT
from game.ui.toolkit.layout import Row, Stack, Widget
from game.ui.toolkit.style import MEDIUM
from game.ui.toolkit.window import Screen, Window

INDENT = 48


class DebriefScreen(Screen):
    def __init__(self, window: Window, match: Match, camera: Camera) -> None:
        super().__init__(window)
        self.match = match
        self._page = 0
        self._view = match.battle.view(None).renamed(as_remembered(match.battle.steps, match.config.people))
        self._ground = ground_for(match.config.setup)
        self._ground.set_rubble(match.view.terrain.rubble)
        # What was in the middle of the screen moves out from behind the report.
        shift = camera.viewport[0] / camera.zoom / 5
        self._camera = Camera(camera.viewport, camera.x - shift, camera.y, camera.zoom)
        outcome = match.battle.outcome
        won = outcome is not None and outcome.winner in match.config.people
        self._mood = Mood.VICTORY if won else Mood.DEFEAT
        window.sound(Cue.VICTORY if won else Cue.DEFEAT)
        self._keeping: Keeping | None = None
        self._next: Setup | None = None
        if not (window.locked or match.save_file):
            if people_beat_the_bots(match) and match.config.setup.source.startswith(SHIPPED):
                self._next = next_rung(shipped_setups(window.rules), match.config.setup)
            try:
                self._keeping = keep_victory(match)
            except BadInput as error:
                window.show_error(error)

    def close(self) -> None:
        self._ground.close()

    def _turn_to(self, page: int) -> None:
        self._page = page

    def draw(self, screen: Surface) -> None:
        view, self.window.mood = self._view, self._mood
        self.begin(screen)
        self._camera.viewport = screen.size
        self._ground.draw(screen, self._camera, view.terrain.open_doors, self.window.ambient_seconds)
        draw_forces(screen, self._camera, self.layer.scale, view, side_colours(self.match.config.sides))
        self.layer.place(self.layer.build(self._panel, self._page), MIDDLE_LEFT, dx=INDENT)
        if self._next:
            offer = self.layer.build(next_rung_panel, self._next.scenario, partial(self._play, self._next))
            self.layer.place(offer, BOTTOM_RIGHT)
        self.layer.draw(screen, self.pointer)

    def _panel(self, page: int) -> Widget:
        leave = Shortcut(pygame.K_ESCAPE, self.window.go_home, "title")
        return Stack([leave, report_panel(self.match, page, self._turn_to, self._buttons(), self._keeping)])

    def _buttons(self) -> Widget:
        window, match = self.window, self.match
        again = partial(Button, on_press=partial(routes.briefing, window, match.config), id="again", grow=1)
        title = partial(Button, on_press=window.go_home, id="title", grow=1)
        again_label = "Train again" if match.config.setup.scenario.lessons else "Play again"
        if match.save_file:
            go_on = partial(routes.return_to_campaign, window, match.save_file, match.battle)
            first, last = Button("Go on", go_on, id="onward", grow=1), title("Title", key=pygame.K_ESCAPE)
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

    def _watch(self) -> None:
        routes.watch_replay(self.window, self.match.replay())
