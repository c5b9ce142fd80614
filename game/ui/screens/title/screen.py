"""The title screen offers the scenarios and the main menu."""

import sys
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Surface

from game.content.ladder import first_unwon
from game.content.own_scenarios import own_scenarios, read_own
from game.content.scenarios import shipped_setups
from game.content.won_scenarios import Victories, read_victories
from game.engine.match_config import Difficulty, MatchConfig
from game.engine.scenario import Setup
from game.files.player_folder import REPLAY, REPLAYS, newest_first
from game.files.reading import BadInput
from game.rulesets import RULESETS
from game.ui import routes
from game.ui.board.thumbnails import Thumbnails
from game.ui.screens.title.continue_save import save_to_continue
from game.ui.screens.title.menu import MenuItem, menu_buttons, menu_links
from game.ui.screens.title.scenario_card import ScenarioEntry
from game.ui.screens.title.scenario_list import MAX_CARDS, ScenarioList
from game.ui.shared.menu_screen import backdrop
from game.ui.toolkit.input.key_bindings import RULES
from game.ui.toolkit.layer import BOTTOM_RIGHT, MIDDLE_LEFT, TOP_RIGHT
from game.ui.toolkit.window import Screen, Window

LIST_INDENT = 72
LIST_STEPS = {
    pygame.K_UP: -1,
    pygame.K_w: -1,
    pygame.K_DOWN: 1,
    pygame.K_s: 1,
    pygame.K_PAGEUP: 1 - MAX_CARDS,
    pygame.K_PAGEDOWN: MAX_CARDS - 1,
    pygame.K_HOME: -sys.maxsize,
    pygame.K_END: sys.maxsize,
    pygame.K_ESCAPE: 0,
}


class TitleScreen(Screen):
    def __init__(
        self,
        window: Window,
        playlist: Sequence[Setup] = (),
        difficulty: Difficulty = Difficulty.NORMAL,
        showing: Path | None = None,
    ) -> None:
        """Offer the playlist, or else all that ships and then the player's own, with `showing` chosen."""
        super().__init__(window)
        setups, won = list(playlist) or shipped_setups(window.rules), self._victories()
        self._difficulty = difficulty
        self._scenarios = ScenarioList(window, setups, won, self._play)
        self._thumbnails = Thumbnails()
        self._closed = False
        self._reader = threading.Thread(target=self._read_folder, args=(showing,), daemon=True)
        self._folder_unread = not (playlist or window.locked)
        self._contracts = [] if window.locked else self._contract_menu()
        self._buttons, self._links = self._menu()
        if won != Victories() or (not window.locked and newest_first(REPLAYS, REPLAY)):
            self._scenarios.choose(first_unwon(setups, won.has_won))
        if showing and self._folder_unread:
            self._scenarios.entries.append(ScenarioEntry(read_own(showing, window.rules), showing))
            self._scenarios.choose(len(setups))

    def _victories(self) -> Victories:
        try:
            return Victories() if self.window.locked else read_victories()
        except BadInput as error:
            self.window.show_error(error)
            return Victories()

    def _read_folder(self, showing: Path | None) -> None:
        for path, each in own_scenarios(self.window.rules, besides=showing):
            if self._closed:
                return
            self._scenarios.entries.append(ScenarioEntry(each, path))

    def _contract_menu(self) -> list[MenuItem]:
        window = self.window
        return [
            MenuItem("quick", "Quick battle", pygame.K_b, partial(routes.quick_battle, window)),
            MenuItem("today", "Today’s contract", pygame.K_t, partial(routes.todays_contract, window)),
            MenuItem("code", "Enter a code", pygame.K_e, partial(routes.ask_for_code, window)),
            MenuItem("editor", "Editor", pygame.K_d, partial(routes.editor_start, window)),
        ]

    def _menu(self) -> tuple[list[MenuItem], list[MenuItem]]:
        """Return the items that are buttons, and those that are links."""
        window = self.window
        rules = MenuItem("rules", "Rules", RULES, self._open_rules)
        if window.locked:
            controls = partial(routes.controls, window, rebinding=False)
            return [rules, MenuItem("controls", "Controls", pygame.K_F1, controls)], []
        buttons = [
            MenuItem("campaign", "Campaign", pygame.K_m, partial(routes.new_campaign, window)),
            MenuItem("characters", "Characters", pygame.K_h, partial(routes.characters, window)),
            MenuItem("skirmish", "Skirmish", pygame.K_k, partial(routes.skirmish, window)),
        ]
        if save := save_to_continue():
            buttons.insert(0, MenuItem("continue", "Continue", pygame.K_c, partial(self._continue, save)))
        links = [
            MenuItem("load", "Load", pygame.K_l, partial(routes.saves, window)),
            MenuItem("import", "Import", pygame.K_i, partial(routes.browse_for_import, window)),
            MenuItem("replays", "Replays", pygame.K_r, partial(routes.replays, window)),
            MenuItem("honours", "Honours", pygame.K_n, partial(routes.roll_of_honour, window)),
            rules,
            MenuItem("settings", "Settings", pygame.K_o, partial(routes.settings, window)),
            MenuItem("quit", "Quit", pygame.K_q, partial(window.show, None)),
        ]
        return buttons, links

    def _play(self) -> None:
        if isinstance(setup := self._scenarios.entries[self._scenarios.chosen].setup, Setup):
            routes.briefing(self.window, MatchConfig.of(setup, difficulty=self._difficulty))

    def _continue(self, offered: Path) -> None:
        """Open the latest save. If all have gone, opening the one that was `offered` says so."""
        try:
            routes.load_save(self.window, save_to_continue() or offered)
        except BadInput as error:
            self.window.show_error(error)

    def _open_rules(self) -> None:
        routes.reference(
            self.window, *(each.unit_loader(self.window.rules).book for each in RULESETS.values())
        )

    def close(self) -> None:
        self._closed = True
        self._thumbnails.close()

    def handle(self, event: Event) -> None:
        """Let up and down go through the scenarios, and left and right through the menu."""
        scenarios, key = self._scenarios, event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEWHEEL:
            scenarios.choose(scenarios.chosen - event.y)
        elif key in LIST_STEPS:
            scenarios.choose(scenarios.chosen + (0 if self.layer.focus else LIST_STEPS[key]))
            self.layer.focus = None
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            stops = [None, *(item.id for item in self._buttons + self._contracts + self._links)]
            here = self.layer.focus[0] if self.layer.focus else None
            there = stops[(stops.index(here) + (1 if key == pygame.K_RIGHT else -1)) % len(stops)]
            self.layer.focus = (there, (0, 0)) if there else None
        else:
            super().handle(event)

    def draw(self, screen: Surface) -> None:
        backdrop(screen.size).draw(screen, self.window.ambient_seconds)
        self.begin(screen)
        layer, scenarios = self.layer, self._scenarios
        cards = layer.build(
            scenarios.panel,
            len(scenarios.entries),
            scenarios.first,
            scenarios.chosen,
            self._thumbnails.finished(),
        )
        layer.place(cards, MIDDLE_LEFT, dx=LIST_INDENT)
        layer.place(layer.build(menu_buttons, self._contracts, self._buttons), BOTTOM_RIGHT)
        if self._links:
            layer.place(layer.build(menu_links, self._links), TOP_RIGHT)
        layer.draw(screen, self.pointer)
        self._start_background_work()

    def _start_background_work(self) -> None:
        """Paint thumbnails and read the player's folder, neither of which the first frame waits for."""
        first = self._scenarios.first
        near = enumerate(self._scenarios.entries[first : first + 2 * MAX_CARDS], first)
        self._thumbnails.want({index: each.setup for index, each in near if isinstance(each.setup, Setup)})
        self._thumbnails.start()
        if self._folder_unread:
            self._folder_unread = False
            self._reader.start()
