"""The title screen and scenario picker."""

import math
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Surface

from game.content.own_scenarios import BrokenScenario, own_scenarios, read_own
from game.content.scenarios import shipped_setups
from game.content.victories import read_victories
from game.engine.match_config import Difficulty, MatchConfig
from game.engine.scenario import Setup
from game.files.player_folder import CAMPAIGN_SAVE, REPLAY, REPLAYS, SAVE, SAVES, newest_first
from game.files.reading import BadInput
from game.render.theme import CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface
from game.render.title_backdrop import weathered
from game.rulesets import DEFAULT_RULESET, RULESETS
from game.ui.board.thumbnails import Thumbnails
from game.ui.shared.menu_screen import backdrop
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, capitals, wrap
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.input.keys import RULES
from game.ui.toolkit.layer import BOTTOM_RIGHT, MIDDLE_LEFT, TOP_RIGHT
from game.ui.toolkit.window import Screen, Window

WIDTH = 600
CARD, OPEN_CARD, GAP = 76, 208, 8
LIST_TOP = 300
MOST_CARDS = 6
MOST_THREAT = 4
MOST_STRETCHES = 100
"""Of the scroll bar's track."""
OWN = "Your own"
LONGEST_REASON = 400
STEPS = {
    pygame.K_UP: -1,
    pygame.K_w: -1,
    pygame.K_DOWN: 1,
    pygame.K_s: 1,
    pygame.K_PAGEUP: 1 - MOST_CARDS,
    pygame.K_PAGEDOWN: MOST_CARDS - 1,
    pygame.K_HOME: -sys.maxsize,
    pygame.K_END: sys.maxsize,
}


MENU = {
    "continue": ("Continue", pygame.K_c),
    "campaign": ("Campaign", pygame.K_m),
    "characters": ("Characters", pygame.K_h),
    "skirmish": ("Skirmish", pygame.K_k),
    "load": ("Load", pygame.K_l),
    "replays": ("Replays", pygame.K_r),
    "rules": ("Rules", RULES),
    "controls": ("Controls", pygame.K_F1),
    "settings": ("Settings", pygame.K_o),
    "quit": ("Quit", pygame.K_q),
}
OPEN_TO_ALL = ("rules", "controls")
FOREMOST = ("continue", "campaign", "characters", "skirmish")
"""These are buttons. The rest make a quieter row at the top."""
BUTTON, LINK = 228, 140


class ScenarioRow(NamedTuple):
    holds: Setup | BrokenScenario
    own: bool = False

    @property
    def shelf(self) -> str:
        if self.own or isinstance(self.holds, BrokenScenario):
            return OWN
        scenario = self.holds.scenario
        if scenario.ruleset != DEFAULT_RULESET:
            return RULESETS[scenario.ruleset].title
        return "Solo" if scenario.solo else "Hot-seat"


class TitleScreen(Screen):
    def __init__(
        self,
        window: Window,
        playlist: Sequence[Setup] = (),
        difficulty: Difficulty = Difficulty.NORMAL,
        showing: Path | None = None,
    ) -> None:
        """With no playlist, it offers all that ships and then the player's own, with `showing` chosen."""
        super().__init__(window)
        setups, self._difficulty = list(playlist) or shipped_setups(window.rules), difficulty
        self._won = self._victories()
        self._rows = [ScenarioRow(setup) for setup in setups]
        """It only grows, so an index keeps its meaning while the player's folder is read."""
        self._chosen = self._first = 0
        self._thumbnails = Thumbnails()
        self._closed = False
        self._reader = threading.Thread(target=self._read_folder, args=(showing,), daemon=True)
        self._unread = not (playlist or window.locked)
        self._saves = [] if window.locked else newest_first(SAVES, SAVE, CAMPAIGN_SAVE)
        if self._won or (not window.locked and newest_first(REPLAYS, REPLAY)):
            left = (not (each.scenario.lessons or each.scenario.name in self._won) for each in setups)
            self._choose(next((index for index, untried in enumerate(left) if untried), 0))
        if showing and self._unread:
            self._rows.append(ScenarioRow(read_own(showing, window.rules), own=True))
            self._choose(len(setups))

    def _victories(self) -> tuple[str, ...]:
        try:
            return () if self.window.locked else read_victories()
        except BadInput as error:
            self.window.show_error(error)
            return ()

    def _read_folder(self, showing: Path | None) -> None:
        for each in own_scenarios(self.window.rules, besides=showing):
            if self._closed:
                return
            self._rows.append(ScenarioRow(each, own=True))

    @property
    def _menu(self) -> tuple[str, ...]:
        if self.window.locked:
            return OPEN_TO_ALL
        return tuple(id for id in MENU if id != "controls" and (self._saves or id != "continue"))

    def close(self) -> None:
        self._closed = True
        self._thumbnails.close()

    def handle(self, event: Event) -> None:
        """Up and down go through the scenarios, and left and right through the menu."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEWHEEL:
            self._choose(self._chosen - event.y)
        elif key in STEPS or key == pygame.K_ESCAPE:
            self._choose(self._chosen + STEPS.get(key, 0) * (self.layer.focus is None))
            self.layer.focus = None
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            stops = [None, *self._menu]
            here = self.layer.focus[0] if self.layer.focus else None
            there = stops[(stops.index(here) + (1 if key == pygame.K_RIGHT else -1)) % len(stops)]
            self.layer.focus = (there, (0, 0)) if there else None
        else:
            super().handle(event)

    def _choose(self, index: int) -> None:
        """The list moves only as far as it must to show the choice and its neighbours."""
        count = len(self._rows)
        self._chosen = min(max(index, 0), count - 1)
        first = min(max(self._first, self._chosen + 2 - MOST_CARDS), self._chosen - 1)
        self._first = max(0, min(first, count - MOST_CARDS))

    def press(self, id: str) -> None:
        # These bring in the whole engine, which the first frame shouldn't wait for.
        from game.ui.screens.briefing.screen import BriefingScreen
        from game.ui.screens.reference.screen import ReferencePopup
        from game.ui.screens.saved_games import file_lists
        from game.ui.screens.settings.controls import ControlsPopup
        from game.ui.screens.settings.screen import SettingsPopup

        window = self.window
        match id:
            case "quit":
                window.show(None)
            case "deploy":
                if isinstance(setup := self._rows[self._chosen].holds, Setup):
                    window.show(BriefingScreen(window, MatchConfig.of(setup, difficulty=self._difficulty)))
            case "continue":
                try:
                    file_lists.load(
                        window, next(iter(newest_first(SAVES, SAVE, CAMPAIGN_SAVE)), self._saves[0])
                    )
                except BadInput as error:
                    window.show_error(error)
            case "load":
                window.open(file_lists.SavesPopup(window))
            case "replays":
                window.open(file_lists.ReplaysPopup(window))
            case "rules":
                window.open(
                    ReferencePopup(
                        window, *(each.unit_loader(window.rules).book for each in RULESETS.values())
                    )
                )
            case "controls":
                window.open(ControlsPopup(window, rebinding=False))
            case "settings":
                window.open(SettingsPopup(window))
            case "skirmish":
                from game.ui.screens.skirmish.screen import SkirmishScreen

                window.show(SkirmishScreen(window))
            case "characters":
                from game.ui.screens.builder.character_list import CharacterListScreen

                window.show(CharacterListScreen(window))
            case "campaign":
                from game.ui.screens.campaign import open_campaigns

                open_campaigns(window)
            case _ if id.startswith("shelf:"):
                self._chosen = int(id.removeprefix("shelf:"))
                self._first = max(0, min(self._chosen, len(self._rows) - MOST_CARDS))
            case _:
                self._choose(int(id))

    def draw(self, screen: Surface) -> None:
        backdrop(screen.size).draw(screen, self.window.ambient_seconds)
        self.begin(screen)
        rows = self._rows.copy()
        cards = self.layer.paint(
            _paint, rows, self._first, self._chosen, self._thumbnails.finished(), self._won
        )
        self.layer.place(cards, MIDDLE_LEFT, dx=72)
        buttons = [id for id in self._menu if id in FOREMOST or self.window.locked]
        self.layer.place(self.layer.paint(_paint_menu, buttons), BOTTOM_RIGHT)
        if links := [id for id in self._menu if id not in buttons]:
            self.layer.place(self.layer.paint(_paint_links, links), TOP_RIGHT)
        self.layer.draw(screen, self.pointer)
        near = enumerate(rows[self._first : self._first + 2 * MOST_CARDS], self._first)
        self._thumbnails.want({index: row.holds for index, row in near if isinstance(row.holds, Setup)})
        self._thumbnails.start()
        if self._unread:
            self._unread = False
            self._reader.start()


def _paint_menu(scale: float, ids: Sequence[str]) -> Canvas:
    canvas = Canvas(scale, BUTTON * len(ids) - GAP, 52)
    for index, id in enumerate(ids):
        canvas.button(id, MENU[id][0], (BUTTON * index, 0, BUTTON - GAP, 52), MENU[id][1])
    return canvas


def _paint_links(scale: float, ids: Sequence[str]) -> Canvas:
    canvas = Canvas(scale, LINK * len(ids) - GAP, 44)
    for index, id in enumerate(ids):
        (label, key), x = MENU[id], LINK * index
        canvas.plate((x, 0, LINK - GAP, 44), cut=8)
        end = canvas.keycap(key_name(key), x + 12, 12)
        canvas.text(label, end + 10, 30, 22, TEXT, Typeface.HEADING, room=x + LINK - GAP - end - 18)
        canvas.hotspot(id, (x, 0, LINK - GAP, 44), (key,))
    return canvas


def _paint(
    scale: float,
    rows: Sequence[ScenarioRow],
    first: int,
    chosen: int,
    thumbnails: Mapping[int, Surface],
    won: Sequence[str],
) -> Canvas:
    shown = range(first, min(len(rows), first + MOST_CARDS))
    canvas = Canvas(scale, WIDTH + 36, LIST_TOP + OPEN_CARD + (CARD + GAP) * (len(shown) - 1) + 72)
    _logo(canvas)
    if len(rows) > MOST_CARDS:
        _shelves(canvas, rows, chosen)
    count = f" · {chosen + 1} of {len(rows)}" * (len(rows) > MOST_CARDS)
    canvas.label(f"Choose a scenario{count}", 0, LIST_TOP - 16, CHOICE)
    canvas.label("Threat", WIDTH - 16, LIST_TOP - 16, align=RIGHT)
    y = LIST_TOP
    for index in shown:
        y += _card(canvas, y, index, rows[index], index == chosen, thumbnails.get(index), won) + GAP
    if len(rows) > MOST_CARDS:
        _scroll_bar(canvas, y - GAP, shown, len(rows))
    if below := len(rows) - shown.stop:
        canvas.label(f"{below} more below", WIDTH / 2, y + 14, CHOICE, CENTRE)
    credit = "An unofficial game of Robert Graham’s Ash & Aegis"
    canvas.text(credit, 0, y + 47, 16, SECONDARY)
    return canvas


def _shelves(canvas: Canvas, rows: Sequence[ScenarioRow], chosen: int) -> None:
    """A button for each kind of scenario, which leads to the first of them."""
    firsts: dict[str, int] = {}
    for index, row in enumerate(rows):
        firsts.setdefault(row.shelf, index)
    step = (WIDTH + 4) / len(firsts)
    for column, (name, index) in enumerate(firsts.items()):
        box = step * column, LIST_TOP - 84, step - 4, 38
        widgets.tab(canvas, f"shelf:{index}", name, box, name == rows[chosen].shelf)


def _scroll_bar(canvas: Canvas, bottom: float, shown: range, count: int) -> None:
    """Its arrows bring in the next card, and each stretch of its track leads to one."""
    x, top, step = WIDTH + 20, LIST_TOP + 28, (bottom - LIST_TOP - 56) / count
    canvas.fill((x - 5, top - 2, 10, step * count + 4), INK, 5)
    canvas.fill((x - 3, top, 6, step * count), RULE, 3)
    canvas.fill((x - 3, top + step * shown.start, 6, max(6, step * len(shown))), CHOICE, 3)
    stride = math.ceil(count / MOST_STRETCHES)
    for index in range(0, count, stride):
        canvas.hotspot(str(index), (x - 12, top + step * index, 24, step * min(stride, count - index)))
    for y, way, index in ((LIST_TOP + 12, -1, shown.start - 1), (bottom - 12, 1, shown.stop)):
        more = 0 <= index < count
        arrow = [(x - 9, y - 5 * way), (x + 9, y - 5 * way), (x, y + 6 * way)]
        canvas.polygon(arrow, CHOICE if more else RULE, INK)
        if more:
            canvas.hotspot(str(index), (x - 12, y - 12, 24, 24))


def _logo(canvas: Canvas) -> None:
    logo, x = Canvas(canvas.scale, canvas.width, 140), 0.0
    for word, colour in (("ASH", TEXT), ("&", CHOICE), ("AEGIS", TEXT)):
        x = logo.text(word, x, 120, 132, colour, Typeface.DISPLAY, tracking=2) + 20
    canvas.picture(weathered(logo.surface), 0, 10)
    canvas.text(
        "SIX SECONDS A ROUND. EVERY DIE ON THE TABLE.",
        0,
        178,
        28,
        TEXT,
        Typeface.HEADING,
        room=WIDTH,
        tracking=2.6,
    )


def _card(
    canvas: Canvas,
    y: int,
    index: int,
    row: ScenarioRow,
    chosen: bool,
    thumbnail: Surface | None,
    won: Sequence[str],
) -> int:
    height, frame = (OPEN_CARD, (240, 184)) if chosen else (CARD, (104, 52))
    canvas.plate((0, y, WIDTH, height), edge=CHOICE if chosen else RULE)
    if not chosen:
        canvas.hotspot(str(index), (0, y, WIDTH, height))
    if isinstance(row.holds, BrokenScenario):
        _fault(canvas, y, row.holds, chosen)
        return height
    scenario = row.holds.scenario
    canvas.fill((12, y + 12, *frame), RULE)
    if thumbnail:
        crop = pygame.Rect(0, 0, *frame).fit(thumbnail.get_rect())
        size = round(frame[0] * canvas.scale), round(frame[1] * canvas.scale)
        canvas.picture(pygame.transform.smoothscale(thumbnail.subsurface(crop), size), 12, y + 12)
    x, rise = frame[0] + 32, 0 if chosen else 8
    canvas.text(capitals(scenario.name), x, y + 44 - rise, 28, TEXT, Typeface.DISPLAY, room=WIDTH - x - 96)
    facts = [
        "Tutorial" if scenario.lessons else "Solo" if scenario.solo else "Hot-seat",
        *[RULESETS[scenario.ruleset].title] * (scenario.ruleset != DEFAULT_RULESET),
        *([f"{scenario.minutes} min"] if scenario.minutes else []),
    ]
    start = canvas.text(OWN, x, y + 70 - rise, 18, CHOICE) + 12 if row.own else x
    canvas.text(" · ".join(facts), start, y + 70 - rise, 18, SECONDARY)
    if scenario.name in won:
        canvas.label("Won", WIDTH - 16, y + 70 - rise, CHOICE, RIGHT)
    for level in range(MOST_THREAT):
        canvas.diamond(WIDTH - 78 + level * 18, y + 34, 8, ENEMY if level < scenario.threat else RULE)
    if chosen:
        canvas.lines(wrap(canvas.scale, scenario.summary, WIDTH - x - 16, most=2), x, y + 104)
        canvas.button("deploy", "Play", (x, y + 148, WIDTH - x - 12, 48), pygame.K_RETURN, primary=True)
    return height


def _fault(canvas: Canvas, y: int, broken: BrokenScenario, chosen: bool) -> None:
    x, rise, room = 20, 0 if chosen else 8, WIDTH - 40
    canvas.text(broken.path.name, x, y + 44 - rise, 28, SECONDARY, Typeface.DISPLAY, room=room - 140)
    canvas.label("Can’t be played", WIDTH - 16, y + 40 - rise, ENEMY, RIGHT)
    start, reason = canvas.text(OWN, x, y + 70 - rise, 18, CHOICE) + 12, broken.reason[:LONGEST_REASON]
    if not chosen:
        canvas.text(reason, start, y + 70 - rise, 18, SECONDARY, room=room + x - start)
        return
    for number, line in enumerate(wrap(canvas.scale, reason, room, most=4)):
        canvas.text(line, x, y + 104 + 26 * number, room=room)
