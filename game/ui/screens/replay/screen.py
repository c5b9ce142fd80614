"""Watching a recorded battle."""

import math
from collections.abc import Sequence
from functools import cache, partial

import pygame
from pygame import Surface

from game.content.replays import Replay
from game.engine.battle import ReplayViewer
from game.engine.events import RoundBegan
from game.engine.history import perceived, states, told
from game.engine.scenario import Side
from game.engine.view import View
from game.match.known_names import misnamed
from game.match.outcome_text import describe_ending
from game.match.replay_secrecy import viewers
from game.render.theme import CHOICE, INK, RULE, side_colours
from game.rulesets import ruleset_for
from game.ui.board.terrain import TerrainView
from game.ui.board.viewport import BattleViewport
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.input.keys import MENU, NEXT, PREVIOUS
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import ROW
from game.ui.toolkit.window import Window

WIDTH, INSET = 720, 20
INNER = WIDTH - 2 * INSET
SPEEDS = (0.5, 1, 2, 4, 8)
STEPS_A_FRAME = 20
UNFINISHED = "This battle is unfinished, so it is shown only as a player's side knew it."
RENUMBERED = "Units have their own side's numbers here, not those that their enemies saw."


class ReplayScreen(BattleViewport):
    def __init__(
        self, window: Window, replay: Replay, ground: TerrainView | None = None, side: str | None = None
    ) -> None:
        header, self._steps = replay.header, replay.steps
        self._sides = header.setup.scenario.sides
        colours = side_colours(dict.fromkeys([*header.people, *(side.id for side in self._sides)]))
        super().__init__(window, header.setup, colours, ground)
        self._replay_viewer = ReplayViewer(header.setup, ruleset_for(header.setup))
        self._states = list(states(self._steps))
        self._rounds = [
            index
            for index, step in enumerate(self._steps)
            if any(isinstance(each, RoundBegan) for each in step.events)
        ] or [0]
        """The step in which each round begins."""
        self._viewers = viewers(replay)
        self._ending = cache(partial(describe_ending, header.setup, self._states[-1]))
        self._misnamers = [each for each in header.people if any(misnamed(self._steps, each))]
        """The players' sides that knew an enemy by another name than the view of everything gives it."""
        if side is None and len(header.people) == 1 and self._misnamers:
            side = header.people[0]
        self.side = side if side in self._viewers else self._viewers[0]
        self.choosing = side not in self._viewers and len(self._viewers) > 1
        """Several people played an unfinished battle, so nothing is shown until one's side is chosen."""
        self.paused = False
        self.speed = 1.0
        self._seek(self._rounds[0], keep_camera=False)

    def _look(self) -> View:
        return self._replay_viewer.view(self._states[self._at], self.side)

    def _seek(self, step: int, keep_camera: bool = True) -> None:
        self._at = self._shown = step
        self.look_afresh(self._look(), told(self._steps[: step + 1], self.side), keep_camera)
        if self.side is None and self._misnamers:
            self.notify(RENUMBERED)

    @property
    def _round(self) -> int:
        """Its place among the rounds, from 0."""
        return max(0, sum(start <= self._shown for start in self._rounds) - 1)

    @property
    def finished(self) -> bool:
        return self._shown == len(self._steps) - 1

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind in ("back", "menu"):
            self.window.go_home()
        elif kind == "pause" and self.finished:
            self.paused = False
            self._seek(self._rounds[0])
        elif kind == "pause":
            self.paused = not self.paused
        elif kind == "speed":
            self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + int(value), len(SPEEDS) - 1))]
        elif kind == "side":
            self._look_as(value or None)
        elif kind in ("round", "seek"):
            index = max(0, int(value) + self._round * (kind == "round"))
            self._seek(self._rounds[index] if index < len(self._rounds) else len(self._steps) - 1)
        else:
            super().press(id)

    def _look_as(self, side: str | None) -> None:
        if side in self._viewers:
            self.side, chosen, self.choosing = side, not self.choosing, False
            self._seek(self._shown, keep_camera=chosen)

    def key(self, key: int) -> None:
        if self.choosing and key != MENU:
            return
        sides = [side or "" for side in self._viewers]
        pressed = {
            PREVIOUS: "round:-1",
            NEXT: "round:1",
            MENU: "back",
            pygame.K_SPACE: "pause",
            pygame.K_TAB: f"side:{sides[(sides.index(self.side or '') + 1) % len(sides)]}",
        }.get(key)
        self.press(pressed) if pressed else super().key(key)

    def update(self, seconds: float) -> None:
        if self.choosing:
            return
        self.animate(0 if self.paused else seconds * self.speed)
        for _ in range(STEPS_A_FRAME):
            if self.stage.busy or self.paused:
                break
            if self._shown != self._at:
                self._shown = self._at
                self.catch_up(self._look())
            if not self.finished:
                self._at += 1
                self.stage.play(perceived(self._steps[self._at].events, self.side))
                self.animate(0)
        if self.finished and self.view.outcome:
            self.notify(self._ending(self.side))
        self.follow(seconds)

    def draw(self, screen: Surface) -> None:
        sides = tuple(side for side in self._sides if side.id in self._viewers)
        if self.choosing:
            screen.fill(INK)
            self.begin(screen)
            self.layer.place(self.layer.paint(_paint_choice, sides), MIDDLE)
            self.draw_panels(screen)
            return
        inspected, secret = self.inspected(), None not in self._viewers
        self.begin(screen)
        button = "Again" if self.finished else "Play" if self.paused else "Pause"
        controls = self.layer.paint(
            _paint, button, self.speed, self._round, len(self._rounds), sides, self.side, secret
        )
        advice = [
            (key_name(NEXT), "Next round"),
            (key_name(PREVIOUS), "Last round"),
        ]
        if len(self._viewers) > 1:
            advice.append((key_name(pygame.K_TAB), "Next view"))
        self.lay_out(None, inspected, controls, advice)
        self.draw_board(screen, None)
        self.draw_panels(screen)


def _paint_choice(scale: float, sides: Sequence[Side]) -> Canvas:
    canvas = Canvas(scale, WIDTH, 148 + 56 * len(sides))
    canvas.plate(accent=CHOICE)
    canvas.label("Which side is yours?", INSET, 36, CHOICE)
    canvas.text(UNFINISHED, INSET, 66, room=INNER)
    for index, side in enumerate(sides):
        canvas.button(f"side:{side.id}", side.title, (INSET, 84 + 56 * index, INNER, 48))
    canvas.button("back", "Leave", (INSET, 84 + 56 * len(sides), INNER, 48), pygame.K_ESCAPE)
    return canvas


def _paint(
    scale: float,
    button: str,
    speed: float,
    round: int,
    rounds: int,
    sides: Sequence[Side],
    side: str | None,
    secret: bool,
) -> Canvas:
    canvas = Canvas(scale, WIDTH, 168)
    canvas.plate(accent=CHOICE)
    step = INNER / rounds
    for index in range(rounds):
        x, height = INSET + step * index, 16 if index == round else 8
        canvas.fill((x, 30 - height / 2, math.ceil(step) - 3, height), CHOICE if index <= round else RULE, 2)
        canvas.hotspot(f"seek:{index}", (x, 14, step, 32), tip=(f"Round {index + 1}",))
    canvas.button("pause", button, (INSET, 54, 176, 48), pygame.K_RETURN, primary=True)
    widgets.stepper(canvas, "round", "", f"Round {round + 1} of {rounds}", (INSET + 188, 61, 260, ROW))
    widgets.stepper(canvas, "speed", "", f"Speed {speed:g}×", (INSET + 464, 61, INNER - 464, ROW))
    views = {} if secret else {"": ("Everything", "")}
    views |= {each.id: (each.title, UNFINISHED if secret else "Only what this side knew.") for each in sides}
    widgets.choices(canvas, "side", "", views, side or "", (INSET, 114, INNER - 100, ROW))
    widgets.tab(canvas, "back", "Leave", (WIDTH - INSET - 88, 114, 88, ROW - 8), keys=(pygame.K_ESCAPE,))
    return canvas
