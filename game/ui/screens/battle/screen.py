"""The battle screen puts its parts together, and decides which of them gets each event."""

import dataclasses
import math

import msgspec
import pygame
from pygame import Event, Surface

from game.engine.commands import Command, EndTurn, Ready
from game.engine.organiser_edits import CallTime
from game.engine.scenario import LessonTask
from game.engine.view import View
from game.engine.worker_threads import workers_paused
from game.files.writing import TrackedFile
from game.match.autosaver import Autosaver
from game.match.click_planner import Planning
from game.match.match import Match
from game.match.tutorial import Tutorial
from game.render.theme import INK, side_colours
from game.ui import routes
from game.ui.board.terrain import TerrainView
from game.ui.hud import control_hints
from game.ui.screens.battle.curtain import Curtain
from game.ui.screens.battle.decision_prompt import DecisionPrompt
from game.ui.screens.battle.dialog_layer import DialogLayer
from game.ui.screens.battle.first_time_tips import FirstTimeTips
from game.ui.screens.battle.hint_overlay import HintOverlay
from game.ui.screens.battle.order_entry import OrderEntry
from game.ui.screens.battle.pause_menu import PauseMenu
from game.ui.screens.battle.refusals import why_key_does_nothing, why_no_orders
from game.ui.screens.battle.standing_order_entry import StandingOrderEntry
from game.ui.screens.battle.tutorial_overlay import TutorialOverlay
from game.ui.screens.battle.unit_placement import DeploymentTool, PlacementTool, StagingTool
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.input.key_bindings import ARROWS, MENU, REASONS, SAVE
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window


class BattleScreen(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self,
        window: Window,
        match: Match,
        ground: TerrainView | None = None,
        resumed: TrackedFile | None = None,
    ) -> None:
        super().__init__(window)
        setup, colours = match.config.setup, side_colours(match.config.sides)
        autosaver = Autosaver(match, not (window.locked or setup.scenario.lessons), resumed)
        self.match = match
        self.viewport = viewport = BattleViewport(window, self.layer, self._pointer, setup, colours, ground)
        self.tutorial = Tutorial(match, viewport.presentation.lesson_orders)
        self.runner = runner = MatchRunner(
            window, match, viewport, autosaver, self._on_viewer_changed, self._on_caught_up
        )
        self.dialogs = DialogLayer(window, viewport.release_input)
        self.orders = orders = OrderEntry(
            window,
            runner,
            viewport,
            self.tutorial,
            ask=self.dialogs.open,
            on_refused=self._on_refused,
            on_carried_out=self._on_carried_out,
            on_standing_order=lambda preview: self.standing.give(preview),
        )
        self.standing: StandingOrderEntry = StandingOrderEntry(
            window, runner, viewport, self.tutorial, orders
        )
        self.placement: PlacementTool | None = None
        self._decisions = DecisionPrompt(runner, viewport, orders.submit)
        self._menu = PauseMenu(window, runner, viewport, self.dialogs)
        self._curtain = Curtain(self.dialogs, runner.hand_over)
        self._hints = HintOverlay(window, match, viewport)
        self._lessons = TutorialOverlay(window, self.tutorial, viewport)
        self._tips = FirstTimeTips(window, viewport)
        viewport.handlers = dataclasses.replace(
            viewport.handlers,
            choose_action=self.standing.choose_action,
            toggle_action_group=orders.toggle_action_group,
            choose_attack=orders.choose_attack,
            aim_at=orders.aim_at,
            take_countermeasure=orders.take_countermeasure,
            toggle_working=orders.toggle_working,
            undo=self.standing.undo,
            ride_on=orders.ride_on,
            choose_unit=orders.choose_unit,
            hint=self._show_or_follow_hint,
            toggle_reasons=self._hints.toggle_reasons,
            answer=self._decisions.answer,
            roll_the_rest=self._decisions.roll_the_rest,
            open_menu=self._menu.open,
        )
        viewport.forecast_source.taught = self.tutorial.lesson is not None
        if match.config.table_dice:
            window.apply_settings(msgspec.structs.replace(window.settings, table_dice=True))
        runner.reset_viewport()

    @property
    def view(self) -> View:
        return self.viewport.view

    @property
    def player(self) -> View | None:
        """Return the view to take orders against, when the screen is ready for them."""
        return self.runner.taking_orders

    def oversee(self) -> None:
        """Give the screen to an organiser, or take it back."""
        self.match.overseen, self.match.edited = not self.match.overseen, True
        self.standing.forget()
        self.dialogs.close()
        self.runner.reset_viewport()
        if self.match.overseen:
            self.placement = StagingTool(
                self.window, self.runner, self.viewport, self._on_refused, self.oversee
            )

    def call_time(self) -> None:
        """End the battle as it stands, and show the debrief."""
        if not self.match.battle.outcome:
            self.match.edit(CallTime())
        self._show_debrief()

    def _show_debrief(self) -> None:
        routes.debrief(self.window, self.match, self.viewport.camera)

    def save_progress(self) -> None:
        self.runner.save_progress()

    def close(self) -> None:
        self.viewport.close()
        self.runner.close()

    def _pointer(self) -> Point | None:
        return None if self.dialogs.showing else self.pointer

    def _on_viewer_changed(self) -> None:
        self.placement = None
        self._tips.withdraw()
        self.orders.forget_turn()
        self.standing.forget_ended_turn()
        self._decisions.forget_faces()

    def _on_caught_up(self) -> None:
        self.orders.drop_stale_selection()

    def _on_carried_out(self, command: Command) -> None:
        self._lessons.clear_error()
        self.standing.note(command)
        if isinstance(command, Ready):
            self.placement = None

    def _on_refused(self, reason: str) -> None:
        if not self.tutorial.lesson:
            self.viewport.show_error(reason)
            return
        self._lessons.show_error(reason)
        if view := self.player:
            # The player may have lost sight of the lesson's ground.
            self._lessons.look_at_lesson(view, self.orders.preview(view))

    def _show_or_follow_hint(self) -> None:
        if (view := self.orders.view_to_order()) is None:
            return
        if self.tutorial.strict:
            self._on_refused("The lesson says what to do")
        elif command := self._hints.suggested(view):
            self.orders.submit(command)
            self.orders.reset_selection(view)
            self.viewport.cursor = None
        else:
            self._hints.show(view, self.orders.planner)

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if self._menu.is_open and key == MENU:
            self.dialogs.close()
        elif self._curtain.is_down and key in (MENU, pygame.K_ESCAPE, SAVE):
            self._menu.handle_key(event.key)
        elif self.dialogs.showing:
            self.dialogs.handle(event)
        elif self._decisions.handle(event) or self.viewport.handle(event):
            return
        elif key in ARROWS:
            self._step(ARROWS[event.key])
        elif key is not None:
            self._handle_key(key)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.viewport.pin_card()

    def _step(self, direction: tuple[int, int]) -> None:
        """Move the focus among the panels, or else the cursor on the board."""
        planner = self.orders.planner
        if self.layer.focus or self.view.decision:
            self.layer.step(direction)
        elif self.placement or self.player:
            start_at = self.placement.selected if self.placement else planner.target or self.view.active
            self.viewport.move_cursor(direction, start_at)
            planner.target = None
        else:
            self._on_refused(why_no_orders(self.runner))

    def _handle_key(self, key: int) -> None:
        if self.placement and self.placement.handle_key(key):
            return
        if key == pygame.K_ESCAPE and self.standing.go_back():
            return
        if (view := self.player) and self.orders.handle_key(view, key):
            return
        if reason := why_key_does_nothing(key, self.runner, self.view, self.window.locked):
            self._on_refused(reason)
        elif key == REASONS:
            self._hints.toggle_reasons()
        elif key in (pygame.K_SPACE, pygame.K_RETURN):
            self.runner.skipping = self.runner.waiting_on_person is None
        elif not self._menu.handle_key(key):
            self.viewport.handle_key(key)

    def _click(self) -> None:
        if self.viewport.animator.busy:
            self.viewport.animator.update(math.inf)
        elif self.placement:
            self.placement.click()
        elif self.tutorial.lesson and self.tutorial.lesson.task is LessonTask.INSPECT:
            self.viewport.pin_card()
        elif view := self.player:
            self.orders.click(view)

    def update(self, seconds: float) -> None:
        self.dialogs.update(seconds)
        self.runner.autosave_if_due()
        skipping = self.runner.skipping
        if self.dialogs.showing or not self.runner.update(seconds):
            return
        if self.match.battle.outcome:
            self._show_debrief()
        elif side := self.match.awaited:
            self._curtain.lower(self.match.names(side))
        elif view := self.runner.waiting_on_person:
            self._prompt(view)
            if self.player is view and not self.tutorial.lesson:
                self._tips.update(view, seconds)
            # Skipping ahead goes on through the turns that need no decision.
            self.runner.skipping = skipping and self.runner.waiting_on_person is None

    def _prompt(self, view: View) -> None:
        """Get ready for whatever the battle wants of the person at the screen."""
        if view.deploying:
            self.placement = self.placement or DeploymentTool(self.viewport, self.orders.submit)
        elif view.decision:
            self._decisions.ask(view.decision, take_focus=self.window.devices.device is InputDevice.PAD)
        elif self.orders.is_riding_on(view) or self.tutorial.is_waiting(view):
            self.orders.submit(EndTurn())
        else:
            self._decisions.finish_command()
            if not self.standing.play_next(view):
                self._take_orders(view)

    def _take_orders(self, view: View) -> None:
        self.orders.begin_turn_if_new(view)
        self.standing.prepare(view)
        self.standing.look_at_cause_of_stop(view)
        self._lessons.update(view, self.orders.planner, self.orders.preview)

    def draw(self, screen: Surface) -> None:
        if self.match.awaited and not self.viewport.animator.busy:
            screen.fill(INK)
            self.viewport.remove_panels()
        else:
            self._draw_battle(screen)
        self.dialogs.draw(screen)

    def _draw_battle(self, screen: Surface) -> None:
        viewport, view = self.viewport, self.player
        # What is hovered is found among the last frame's panels, so this comes before `begin`.
        inspected = viewport.inspected()
        planning = self.orders.planning(view, paused=self.dialogs.showing is not None) if view else None
        if view and viewport.cursor and (unit := viewport.pick(view)[1]) and unit.side == view.side:
            inspected = unit.id
        self._draw_board_and_panels(screen, planning, inspected)

    @workers_paused()
    def _draw_board_and_panels(
        self, screen: Surface, planning: Planning | None, inspected: int | None
    ) -> None:
        viewport, placement, view = self.viewport, self.placement, self.player
        self.standing.before_lay_out(view)
        self.begin(screen)
        self._tips.before_lay_out()
        if placement:
            viewport.lay_out(
                None, inspected or placement.selected, placement.panel(), control_hints.placing()
            )
        else:
            question = self._decisions.panel()
            viewport.lay_out(planning, inspected, question, () if question else None)
            if not self._hints.suggested(view):
                self._lessons.lay_out(planning, self.orders.first_tap)
            self._hints.lay_out(view)
            self.standing.lay_out()
        viewport.draw_board(screen, planning)
        self._hints.draw()
        if planning:
            self._lessons.draw(planning)
        if placement:
            placement.draw()
        viewport.draw_panels(screen)
