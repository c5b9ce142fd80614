"""The title screen and scenario picker."""

import sys
from collections.abc import Mapping, Sequence

import pygame
from pygame import Event, Surface

from game.battle.scenario import Scenario, Setup
from game.files.scenarios import load_scenario
from game.files.shipped import shipped_scenarios
from game.ui.backdrop import Backdrop, weathered
from game.ui.canvas import CENTRE, RIGHT, Canvas, capitals, wrap
from game.ui.layer import MIDDLE_LEFT
from game.ui.seating import Seating
from game.ui.theme import CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, Face
from game.ui.thumbnails import Thumbnails
from game.ui.window import Scene, Window

WIDTH = 600
CARD, OPEN_CARD, GAP = 76, 208, 8
LIST_TOP = 300
MOST_CARDS = 6
MOST_THREAT = 4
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


class Title(Scene):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        setups = [load_scenario(str(path)) for path in shipped_scenarios().values()]
        self._setups = sorted(setups, key=lambda setup: (not setup.scenario.solo, setup.scenario.threat))
        self._chosen = self._first = 0
        self._backdrop: Backdrop | None = None
        self._thumbnails = Thumbnails(self._setups)

    def close(self) -> None:
        self._thumbnails.close()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._choose(self._chosen - event.y)
        elif event.type == pygame.KEYDOWN:
            self._choose(self._chosen + STEPS.get(event.key, 0))
        super().handle(event)

    def _choose(self, index: int) -> None:
        """The list moves only as far as it must to show the choice and its neighbours."""
        count = len(self._setups)
        self._chosen = min(max(index, 0), count - 1)
        first = min(max(self._first, self._chosen + 2 - MOST_CARDS), self._chosen - 1)
        self._first = max(0, min(first, count - MOST_CARDS))

    def press(self, id: str) -> None:
        from game.ui.scenes.briefing import Briefing

        if id == "quit":
            self.window.show(None)
        elif id == "deploy":
            self.window.show(Briefing(self.window, Seating.of(self._setups[self._chosen])))
        else:
            self._choose(int(id))

    def draw(self, screen: Surface) -> None:
        if self._backdrop is None or self._backdrop.size != screen.size:
            self._backdrop = Backdrop(screen.size)
        self._backdrop.draw(screen, self.window.seconds)
        self.layer.begin(screen.size)
        menu = self.layer.paint(_paint, self._setups, self._first, self._chosen, self._thumbnails.finished())
        self.layer.place(menu, MIDDLE_LEFT, dx=72)
        self.layer.draw(screen, self.window.pointer)
        self._thumbnails.start()


def _paint(
    scale: float, setups: Sequence[Setup], first: int, chosen: int, thumbnails: Mapping[int, Surface]
) -> Canvas:
    shown = range(first, min(len(setups), first + MOST_CARDS))
    canvas = Canvas(scale, WIDTH + 36, LIST_TOP + OPEN_CARD + (CARD + GAP) * (len(shown) - 1) + 72)
    _logo(canvas)
    count = f" · {chosen + 1} of {len(setups)}" * (len(setups) > MOST_CARDS)
    canvas.label(f"Choose a scenario{count}", 0, LIST_TOP - 16, CHOICE)
    canvas.label("Threat", WIDTH - 16, LIST_TOP - 16, align=RIGHT)
    y = LIST_TOP
    for index in shown:
        y += _card(canvas, y, index, setups[index].scenario, index == chosen, thumbnails.get(index)) + GAP
    if len(setups) > MOST_CARDS:
        _scroll_bar(canvas, y - GAP, shown, len(setups))
    if below := len(setups) - shown.stop:
        canvas.label(f"{below} more below", WIDTH / 2, y + 14, CHOICE, CENTRE)
    canvas.text("Quit", canvas.keycap("Q", 6, y + 30) + 10, y + 48, 22, TEXT, Face.HEADING)
    canvas.hotspot("quit", (0, y + 22, 84, 36), (pygame.K_q,))
    credit = "An unofficial game of Robert Graham’s Ash & Aegis"
    canvas.text(credit, WIDTH, y + 47, 16, SECONDARY, align=RIGHT)
    return canvas


def _scroll_bar(canvas: Canvas, bottom: float, shown: range, count: int) -> None:
    """Its arrows bring in the next card, and each stretch of its track leads to one."""
    x, top, step = WIDTH + 20, LIST_TOP + 28, (bottom - LIST_TOP - 56) / count
    canvas.fill((x - 5, top - 2, 10, step * count + 4), INK, 5)
    canvas.fill((x - 3, top, 6, step * count), RULE, 3)
    canvas.fill((x - 3, top + step * shown.start, 6, step * len(shown)), CHOICE, 3)
    for index in range(count):
        canvas.hotspot(str(index), (x - 12, top + step * index, 24, step))
    for y, way, index in ((LIST_TOP + 12, -1, shown.start - 1), (bottom - 12, 1, shown.stop)):
        more = 0 <= index < count
        arrow = [(x - 9, y - 5 * way), (x + 9, y - 5 * way), (x, y + 6 * way)]
        canvas.polygon(arrow, CHOICE if more else RULE, INK)
        if more:
            canvas.hotspot(str(index), (x - 12, y - 12, 24, 24))


def _logo(canvas: Canvas) -> None:
    logo, x = Canvas(canvas.scale, canvas.width, 140), 0.0
    for word, colour in (("ASH", TEXT), ("&", CHOICE), ("AEGIS", TEXT)):
        x = logo.text(word, x, 120, 132, colour, Face.DISPLAY, tracking=2) + 20
    canvas.picture(weathered(logo.surface), 0, 10)
    canvas.text(
        "SIX SECONDS A ROUND. EVERY DIE ON THE TABLE.",
        0,
        178,
        28,
        TEXT,
        Face.HEADING,
        room=WIDTH,
        tracking=2.6,
    )


def _card(
    canvas: Canvas, y: int, index: int, scenario: Scenario, chosen: bool, thumbnail: Surface | None
) -> int:
    height, frame = (OPEN_CARD, (240, 184)) if chosen else (CARD, (104, 52))
    canvas.plate((0, y, WIDTH, height), edge=CHOICE if chosen else RULE)
    canvas.fill((12, y + 12, *frame), RULE)
    if thumbnail:
        crop = pygame.Rect(0, 0, *frame).fit(thumbnail.get_rect())
        size = round(frame[0] * canvas.scale), round(frame[1] * canvas.scale)
        canvas.picture(pygame.transform.smoothscale(thumbnail.subsurface(crop), size), 12, y + 12)
    x, rise = frame[0] + 32, 0 if chosen else 8
    canvas.text(capitals(scenario.name), x, y + 44 - rise, 28, TEXT, Face.DISPLAY, room=WIDTH - x - 96)
    facts = [
        "Solo" if scenario.solo else "Hot-seat",
        *([f"{scenario.minutes} min"] if scenario.minutes else []),
    ]
    canvas.text(" · ".join(facts), x, y + 70 - rise, 18, SECONDARY)
    for level in range(MOST_THREAT):
        canvas.diamond(WIDTH - 78 + level * 18, y + 34, 8, ENEMY if level < scenario.threat else RULE)
    if chosen:
        canvas.lines(wrap(canvas.scale, scenario.summary, WIDTH - x - 16, most=2), x, y + 104)
        canvas.button("deploy", "Play", (x, y + 148, WIDTH - x - 12, 48), pygame.K_RETURN, primary=True)
    else:
        canvas.hotspot(str(index), (0, y, WIDTH, height))
    return height
