"""The battle screen: turns clicks and keys into commands."""

import math
from functools import partial

import pygame
from pygame import Event, Surface

from game.aegis.commands import Link, Rend
from game.engine.commands import Answer, Attack, Command, EndTurn, IllegalCommand, Pointed, Ready, Undo
from game.engine.display import ActionGroup
from game.engine.scenario import Task
from game.engine.unit import Unit
from game.engine.view import View
from game.files.writing import TrackedFile
from game.grid.cells import Cell
from game.match.match import Match
from game.match.planner import MOVE, ClickPreview, Planner, Planning
from game.match.tutorial import Tutorial
from game.ui.board.terrain import TerrainView
from game.ui.hud import control_hints
from game.ui.hud.action_bar import ASK, RIDE_ON, SHELVES, WHY, is_passenger
from game.ui.hud.table_dice_prompt import face_of
from game.ui.screens.battle.decision_panel import Questions
from game.ui.screens.battle.hint_overlay import HintOverlay
from game.ui.screens.battle.match_runner import MatchRunner
from game.ui.screens.battle.tutorial_overlay import TutorialOverlay
from game.ui.screens.battle.unit_placement import DeploymentTool, PlacementTool, StagingTool
from game.ui.sound import Cue
from game.ui.toolkit import dialogs
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.input.keys import MENU, NEXT, PANELS, PREVIOUS, REASONS
from game.ui.toolkit.window import Window
from rules.aegis.terms import Location


class BattleScreen(MatchRunner):
    def __init__(
        self,
        window: Window,
        match: Match,
        ground: TerrainView | None = None,
        resumed: TrackedFile | None = None,
    ) -> None:
        self.planner = Planner()
        self.coach = Tutorial(match)
        self._hint_overlay = HintOverlay(self)
        self.placing: PlacementTool | None = None
        self._turn: tuple[int, int | None] | None = None
        self._hovered: tuple[View | None, Cell | None, Unit | None] = None, None, None
        self._armed: Command | None = None
        """What a first tap has shown, and a second will do."""
        self._questions = Questions()
        self._riding: object = None
        """The round and the place in which a vehicle's passengers were told to ride on."""
        self._tutorial_overlay = TutorialOverlay(self, self.coach)
        super().__init__(window, match, ground, resumed)

    @property
    def player(self) -> View | None:
        """The view to take orders against, when the screen is ready for them."""
        view = self.waiting_on_person
        return view if view and view.my_turn and not view.decision else None

    def seated(self) -> None:
        self._turn, self.placing, self._questions.entered = None, None, []

    def settled(self) -> None:
        if (view := self.match.player) and view.my_turn and not view.decision:
            self.planner.settle(view)

    def oversee(self) -> None:
        """Gives the screen to an organiser, or takes it back."""
        self.match.overseen, self.match.edited = not self.match.overseen, True
        self.dialog = None
        self.look_again()
        self.placing = StagingTool(self, self.match, self.oversee) if self.match.overseen else None

    def prompt(self) -> None:
        """Readies the screen for whatever the battle wants of the person at it."""
        view = self.waiting_on_person
        if view is None:
            return
        if view.deploying:
            self.placing = self.placing or DeploymentTool(self, self.match, self._order)
        elif view.decision:
            if self._questions.waives(view.decision):
                self._order(Answer())
            elif self.window.devices.device is InputDevice.PAD:
                self._focus_on_answer()
        elif self._riding == _journey(view) and is_passenger(view):
            self._order(EndTurn())
        else:
            self._questions = Questions()
            if self._turn != view.turn:
                self._begin_turn(view)
            self._tutorial_overlay.teach(view, self.planner, self._weighed)

    def _focus_on_answer(self) -> None:
        """The question is laid out a frame after it is asked."""
        if not self.layer.focus and any(spot.id.startswith("answer:") for spot, _ in self.layer.hotspots()):
            self.layer.focus_on("answer:", "answer:1")

    def refuse(self, reason: str) -> None:
        """During a lesson the camera goes back to its ground too, for a player who has lost it."""
        if self.coach.lesson:
            self._tutorial_overlay.rebuke(reason)
            if view := self.player:
                self._tutorial_overlay.frame(view, self._weighed(view))
        else:
            super().refuse(reason)

    def _begin_turn(self, view: View) -> None:
        self._turn, self.planner = view.turn, Planner()
        self.cursor = self.layer.focus = None
        if self.window.devices.legend.keyed:
            self.window.pointer = None
        self.rig.keep_in_sight(self.stage.puppets[view.actor.id].at)
        self.window.sound(Cue.YOUR_TURN)
        config, mover = self.match.config, self.match.mover
        if mover is not None and sum(player.person for player in config.players) > 1:
            self.stage.proclaim(f"{config.name_of(mover)}: {view.actor.name}'s turn")

    def step(self, way: tuple[int, int]) -> None:
        view = self.view
        if self.layer.focus or view.decision:
            self.layer.step(way)
        elif self.placing or self.player:
            chosen = self.placing.chosen if self.placing else self.planner.target or view.active
            camera, unit = self.rig.camera, view.units.get(chosen or 0)
            middle = unit.footprint.centre if unit else (camera.x, camera.y)
            self.move_cursor(way, (int(middle[0]), int(middle[1])))
            self.planner.target = None

    def press(self, id: str) -> None:
        kind, _, name = id.partition(":")
        view = self.waiting_on_person
        if kind == "placing" and self.placing:
            self.placing.press(name)
        elif kind == "answer" and view and view.decision:
            self._answer_die(view, int(name) if name else None)
        elif kind == "advice" and (view := self.player):
            self._hint(view)
        elif kind == "group" and self.player:
            self.planner.shelf = None if self.planner.shelf is ActionGroup[name] else ActionGroup[name]
        elif kind == "roll-rest":
            self._questions.rolling_rest = True
        elif kind == "action" and (view := self.player):
            self._act(view, name)
        else:
            super().press(id)
            if (
                kind == "unit"
                and self.player
                and any(each.id == int(name) for each in self.planner.targets(self.player))
            ):
                self.planner.target, self.cursor, self.layer.focus = int(name), None, None

    def _answer_die(self, view: View, face: int | None) -> None:
        asked = view.decision
        if self._order(Answer(face)) and face and asked:
            self._questions.note(asked, face)

    def handle(self, event: Event) -> None:
        """A digit is a die's face, whatever it is bound to."""
        asked = self.waiting_on_person if event.type == pygame.KEYDOWN and not self.dialog else None
        if (
            asked
            and asked.decision
            and asked.decision.roller
            and (face := face_of(getattr(event, "struck", 0)))
        ):
            self._answer_die(asked, face)
        else:
            super().handle(event)

    def key(self, key: int) -> None:
        view, asked = self.player, self.waiting_on_person
        if self.placing and key in (pygame.K_RETURN, pygame.K_TAB):
            self.placing.next() if key == pygame.K_TAB else self._set_down(self.placing)
        elif view and key == pygame.K_ESCAPE and self.planner.shelf:
            self.planner.shelf = None
        elif view and key == pygame.K_ESCAPE and (self.planner.selected != MOVE or self.planner.target):
            self.planner.selected, self.planner.target = MOVE, None
        elif key == REASONS:
            self._hint_overlay.showing_reasons = not self._hint_overlay.showing_reasons
        elif view and key == PANELS:
            self.layer.focus_on(
                self.coach.button(view, self.planner), f"action:{self.planner.selected}", "action:end-turn"
            )
        elif view and key in (PREVIOUS, NEXT):
            self._cycle(view, 1 if key == NEXT else -1)
        elif view and key == pygame.K_TAB and (target := self.planner.next_target(view)):
            self.window.pointer = self.cursor = self.layer.focus = None
            self.rig.keep_both(self.stage.puppets[target.id].at, self.stage.puppets[view.actor.id].at)
        elif view and key == pygame.K_RETURN:
            target = view.units.get(self.planner.target or 0)
            self._commit(self.planner.forecast(view, None, target) if target else self._forecast(view))
        elif key in (pygame.K_SPACE, pygame.K_RETURN):
            self.skipping = asked is None
        else:
            super().key(MENU if key == pygame.K_ESCAPE else key)

    def _cycle(self, view: View, way: int) -> None:
        """Through the actions on the bar that are aimed, and so do nothing until they are confirmed."""
        aimed = [each for each in view.actions if each.aimed or each.pointed or each.pace or each.id == MOVE]
        usable = [each for each in aimed if each.shelf is ActionGroup.MAIN and not each.reason]
        usable = [each for each in usable if not self.coach.objection(each)]
        planner = self.planner
        current = next(
            (each.id for each in usable if each.pace and each.pace is planner.pace), planner.selected
        )
        ids = [each.id for each in usable]
        if usable:
            planner.selected, planner.pace = "", None
            planner.select(view, usable[(ids.index(current) + way) % len(ids) if current in ids else 0])

    def click(self, button: int, pixel: Point) -> None:
        if button != pygame.BUTTON_LEFT:
            super().click(button, pixel)
        elif self.stage.busy:
            self.stage.update(math.inf)
        elif self.placing:
            self._set_down(self.placing)
        elif self.coach.lesson and self.coach.lesson.task is Task.INSPECT:
            super().click(pygame.BUTTON_RIGHT, pixel)
        elif view := self.player:
            forecast = self._forecast(view)
            # A finger can't hover, so its first tap only shows what a second would do.
            if self.window.devices.device is InputDevice.TOUCH and forecast.command != self._armed:
                self._armed = forecast.command
            else:
                self._commit(forecast)

    def _set_down(self, placing: PlacementTool) -> None:
        if not self.stage.busy:
            placing.choose(*self.under(self.view, self.view.units.values() if placing.picks_figures else ()))

    def _act(self, view: View, id: str) -> None:
        action = next((each for each in view.actions if each.id == id), None)
        shelf = next((shelf for shelf, button in SHELVES.items() if button.id == id), None)
        offered = action or next((each for each in view.actions if each.group == id), None)
        if offered and (objection := self.coach.objection(offered)):
            self.refuse(objection)
        elif shelf:
            self.planner.shelf = None if self.planner.shelf is shelf else shelf
        elif any(each.group == id for each in view.actions):
            self.layer.focus = None
            if (action := self.planner.select_from(view, id)).reason:
                self.refuse(f"{action.label}: {action.reason}")
        elif id == "undo":
            self._order(Undo())
        elif id == ASK.id:
            self._hint(view)
        elif id == WHY.id:
            self.key(REASONS)
        elif id == RIDE_ON.id:
            self._riding = _journey(view)
        elif id.startswith("aim:"):
            self.planner.aim, self.layer.focus = Location(id.removeprefix("aim:")), None
        elif action is None:
            return
        elif action.reason:
            self.refuse(f"{action.label}: {action.reason}")
        elif action.aimed or action.pointed or action.pace or id == MOVE:
            self.planner.select(view, action)
            self.layer.focus = None
        elif action.commands == (EndTurn(),) and not self.coach.lesson and (doubt := _second_thoughts(view)):
            self.ask(dialogs.confirm("end-turn", "End turn", doubt))
        else:
            self._order(action.commands[0])

    def _hint(self, view: View) -> None:
        """Asked for again, it is carried out."""
        if self.coach.strict:
            self.refuse("The lesson says what to do")
        elif step := self._hint_overlay.given(view):
            self._order(step)
            self.planner, self.cursor = Planner(), None
        else:
            self._hint_overlay.give(view, self.planner)

    def answer(self, id: str) -> None:
        super().answer(id)
        if id == "end-turn":
            self._order(EndTurn())

    def _commit(self, forecast: ClickPreview) -> None:
        if forecast.command:
            self._order(forecast.command)
        elif forecast.objection:
            self.refuse(forecast.objection)

    def _order(self, command: Command) -> bool:
        """Returns whether it was carried out."""
        match = self.match
        try:
            self.coach.vet(command)
            self.stage.play(match.play(command))
        except IllegalCommand as error:
            self.refuse(str(error))
            return False
        self.coach.note(command)
        self.pinned = self._armed = None
        self._tutorial_overlay.forgive()
        if not (isinstance(command, Answer) and match.view.decision):
            self.layer.focus = None
        if isinstance(command, Pointed):
            self.planner.selected = MOVE
        if isinstance(command, Link):
            self.planner.shelf = None
        if isinstance(command, Undo):
            self.stage.log = self.stage.LOG(match.battle.history(match.viewer))
        if match.viewer == self.view.side and not match.awaited:
            self.board.ground.set_fog(match.view.visible)
        if isinstance(command, Ready):
            self.placing = None
        return True

    def _forecast(self, view: View) -> ClickPreview:
        pointer, scale = self.pointer, self.layer.scale
        # The preview stays up while the pointer is on it, so that its terms can be looked up.
        reading = pointer and self.hud.preview_box.collidepoint(pointer[0] / scale, pointer[1] / scale)
        if reading and self._hovered[0] is view and not self.planner.target:
            return self.planner.forecast(view, *self._hovered[1:])
        if self.off_the_board or self.dialog:
            self._hovered = None, None, None
            return self.planner.forecast(view, None, None)
        # While the map slides under the pointer, the preview stays with the ground that it was on.
        if not self.rig.panning or self._hovered[0] is not view:
            # A figure hides the cells behind it. With a pace fixed, or Shift held, the ground comes first.
            moving = self.planner.selected == MOVE and self.planner.pace is not None
            moving = moving or self.planner.pointing(view) is not None
            targets = (
                [] if moving or pygame.key.get_mods() & pygame.KMOD_SHIFT else self.planner.targets(view)
            )
            self._hovered = view, *self.under(view, targets, partial(self.planner.lands_on, view))
        return self.planner.forecast(view, *self._hovered[1:])

    def _weighed(self, view: View) -> ClickPreview:
        """What the preview shows: a shot at whoever's portrait is pointed at, or else the board's answer."""
        kind, _, name = self.hovered().partition(":")
        aimed_at = view.units.get(int(name)) if kind == "unit" else None
        return self.planner.forecast(view, None, aimed_at) if aimed_at else self._forecast(view)

    def draw_battle(self, screen: Surface) -> None:
        kind, _, name = self.hovered().partition(":")
        inspected, planning = self.inspected(), None
        if view := self.player:
            planning = Planning(view, self.planner, self._weighed(view), name if kind == "action" else None)
            if self.cursor and (unit := self.under(view, ())[1]) and unit.side == view.side:
                inspected = unit.id
        self.begin(screen)
        if self.placing:
            self.lay_out(
                None, inspected or self.placing.chosen, self.placing.paint(), control_hints.placing()
            )
        else:
            question = self._questions.paint(self.layer, self.waiting_on_person)
            self.lay_out(planning, inspected, question, () if question else None)
            if not self._hint_overlay.given(self.player):
                self._tutorial_overlay.lay_out(planning, self._armed)
            self._hint_overlay.lay_out(self.player)
        self.draw_board(screen, planning)
        self._hint_overlay.draw(screen)
        if planning:
            self._tutorial_overlay.draw(screen, planning)
        if self.placing:
            self.placing.draw(screen, None if self.off_the_board else self.under(self.view, ())[0])
        self.draw_panels(screen)


def _journey(view: View) -> object:
    return view.round, view.actor.mover, view.actor.footprint


def _second_thoughts(view: View) -> str | None:
    """Why ending the turn may be a mistake."""
    name = view.actor.name
    if not view.preview(EndTurn()).final:
        return None
    if (dangers := view.queries.threats(view)) and any(
        action.id == MOVE and not action.reason for action in view.actions
    ):
        return f"{name} is {dangers[0][0].lower()}{dangers[0][1:]}, and can still move."
    shots = [each for action in view.actions for each in action.commands if isinstance(each, Attack | Rend)]
    return f"{name} can still attack." if any(view.units[shot.target].threat for shot in shots) else None
