"""The replay screen shows a recorded battle, with controls to pause it, seek in it and change sides."""

import dataclasses
from functools import partial

import pygame
from pygame import Event, Surface

from game.content.replays import Replay
from game.engine.view import View
from game.render.theme import DIVIDER_COLOUR, HIGHLIGHT, INK, side_colours
from game.ui.board.terrain import TerrainView
from game.ui.hud.control_hints import Hints
from game.ui.screens.replay.playback import Playback
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option, Stepper
from game.ui.toolkit.input.key_bindings import ARROWS, MENU, NEXT, PREVIOUS
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.style import LABEL, MEDIUM
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

PANEL_WIDTH = 720
UNFINISHED = "This battle is unfinished, so it is shown only as a player's side knew it."


class ReplayScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self, window: Window, replay: Replay, ground: TerrainView | None = None, side: str | None = None
    ) -> None:
        super().__init__(window)
        setup = replay.header.setup
        colours = side_colours(
            dict.fromkeys([*replay.header.people, *(each.id for each in setup.scenario.sides)])
        )
        self.viewport = BattleViewport(window, self.layer, lambda: self.pointer, setup, colours, ground)
        self.viewport.handlers = dataclasses.replace(self.viewport.handlers, open_menu=self.leave)
        self.viewport.forecast_source.opposition = replay.header.opposition
        self.playback = Playback(replay, self.viewport, side)
        self._sides = [each for each in setup.scenario.sides if each.id in self.playback.viewers]

    @property
    def view(self) -> View:
        return self.viewport.view

    def leave(self) -> None:
        self.window.go_home()

    def caption(self) -> Widget | None:
        """Return what goes above the controls, which must be the same for as long as the screen is open."""
        return None

    def close(self) -> None:
        self.viewport.close()

    def handle(self, event: Event) -> None:
        if self.viewport.handle(event):
            return
        if event.type == pygame.KEYDOWN:
            self._handle_key(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.viewport.pin_card()

    def _handle_key(self, key: int) -> None:
        playback = self.playback
        if key == MENU:
            self.leave()
        elif playback.awaiting_side and key not in ARROWS:
            return
        elif key in (PREVIOUS, NEXT):
            playback.skip_rounds(1 if key == NEXT else -1)
        elif key == pygame.K_SPACE:
            playback.play_or_pause()
        elif key == pygame.K_TAB:
            playback.view_as_next()
        else:
            self.viewport.handle_key(key)

    def update(self, seconds: float) -> None:
        self.playback.update(seconds)

    def draw(self, screen: Surface) -> None:
        playback, inspected = self.playback, self.viewport.inspected()
        self.begin(screen)
        if playback.awaiting_side:
            screen.fill(INK)
            self.layer.place(self.layer.build(self._side_choice), MIDDLE)
        else:
            label = "Again" if playback.finished else "Play" if playback.paused else "Pause"
            controls = self.layer.build(
                self._controls, label, playback.speed, playback.round_index, playback.side
            )
            self.viewport.lay_out(None, inspected, controls, self._control_hints())
            self.viewport.draw_board(screen)
        self.viewport.draw_panels(screen)

    def _control_hints(self) -> Hints:
        hints = [(key_name(NEXT), "Next round"), (key_name(PREVIOUS), "Last round")]
        if len(self.playback.viewers) > 1:
            hints.append((key_name(pygame.K_TAB), "Next view"))
        return hints

    def _side_choice(self) -> Widget:
        sides = [
            Button(side.title, partial(self.playback.view_as, side.id), id=f"side:{side.id}")
            for side in self._sides
        ]
        leave = Button("Leave", self.leave, id="back", key=pygame.K_ESCAPE)
        rows = [Text("Which side is yours?", LABEL, HIGHLIGHT), Text(UNFINISHED), *sides, leave]
        return Panel(Column(rows), 20, accent=HIGHLIGHT, width=PANEL_WIDTH)

    def _controls(self, play_label: str, speed: float, round_index: int, side: str | None) -> Widget:
        playback = self.playback
        transport = [
            Button(
                play_label, playback.play_or_pause, id="pause", key=pygame.K_RETURN, primary=True, width=176
            ),
            Stepper(
                f"Round {round_index + 1} of {playback.round_count}", playback.skip_rounds, "round", grow=6
            ),
            Stepper(f"Speed {speed:g}×", playback.change_speed, "speed", grow=5),
        ]
        leave = SmallButton("Leave", self.leave, id="back", key=pygame.K_ESCAPE, width=88)
        rows = [
            self.caption(),
            self._timeline(round_index),
            Row(transport, gap=MEDIUM, align=CENTRE),
            Row([self._view_choices(side), leave], gap=MEDIUM),
        ]
        return Panel(Column(rows, gap=10), (20, 14, 20, 20), accent=HIGHLIGHT, width=PANEL_WIDTH)

    def _timeline(self, current: int) -> Widget:
        def segment(index: int) -> Widget:
            fill = HIGHLIGHT if index <= current else DIVIDER_COLOUR
            bar = Tint(Spacer(), fill=fill, radius=2, height=16 if index == current else 8, grow=1)
            seek = partial(self.playback.seek_round, index)
            return Pressable(
                Row([bar, Spacer(width=3)], gap=0),
                seek,
                id=f"seek:{index}",
                tip=(f"Round {index + 1}",),
                grow=1,
            )

        return Row([segment(index) for index in range(self.playback.round_count)], gap=0, height=32)

    def _view_choices(self, side: str | None) -> Widget:
        secret = None not in self.playback.viewers
        meaning = UNFINISHED if secret else "Only what this side knew."
        options = [Option(each.id, each.title, meaning) for each in self._sides]
        if not secret:
            options.insert(0, Option("", "Everything"))
        return Choices(options, side or "", lambda id: self.playback.view_as(id or None), "side", grow=1)
