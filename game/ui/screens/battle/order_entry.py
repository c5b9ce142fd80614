"""Order entry turns a person's clicks, keys and presses on the action bar into commands."""

from collections.abc import Callable

import pygame

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Answer, Attack, Command, EndTurn, IllegalCommand, Pointed, Targeted
from game.engine.view import View
from game.match.attack_choice import AttackChoice, action_of
from game.match.click_planner import ClickPreview, Planner, Planning
from game.match.countermeasure_search import Steps
from game.match.following_step import FollowingStep
from game.match.selection import ATTACK, MOVE
from game.match.tutorial import NOT_YET, Tutorial
from game.ui.board.danger_plates import chance_of_loss
from game.ui.hud.button_places import NO_LONGER
from game.ui.hud.handlers import attack_row_id
from game.ui.screens.battle.preview_picker import PreviewPicker
from game.ui.screens.battle.refusals import NO_TARGET, why_no_orders
from game.ui.screens.battle.tutorial_directions import END_TURN, next_step
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.sound import Cue
from game.ui.toolkit.dialogs import Dialog, confirm
from game.ui.toolkit.input.key_bindings import NEXT, PANELS, PREVIOUS
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.window import Window

GRAVE_DANGER, AP_TO_GET_AWAY = 0.5, 2
"""End turn asks first if a unit is in this much danger, with this many AP in hand."""


class OrderEntry:
    def __init__(
        self,
        window: Window,
        runner: MatchRunner,
        viewport: BattleViewport,
        tutorial: Tutorial,
        *,
        ask: Callable[[Dialog], None],
        on_refused: Callable[[str], None],
        on_carried_out: Callable[[Command], None],
        on_standing_order: Callable[[ClickPreview], None],
    ) -> None:
        self.planner = Planner()
        self.first_tap: Command | None = None
        """What a first tap has previewed, and a second will do."""
        self._window, self._runner, self._viewport, self._tutorial = window, runner, viewport, tutorial
        self._ask, self._on_refused, self._on_carried_out = ask, on_refused, on_carried_out
        self._on_standing_order, self._layer = on_standing_order, viewport.layer
        self._previews = PreviewPicker(window, viewport)
        self._actor: int | None = None
        """The unit that the planner is for."""
        self._last_attacks: dict[int | None, AttackChoice | None] = {}
        self._cycled_in: View | None = None
        self._turn: tuple[int, int | None] | None = None
        self._following: FollowingStep | None = None
        self._riding_on_from: object = None
        """The round and the place in which a vehicle's passengers were told to ride on."""

    def submit(self, command: Command) -> bool:
        """Carry a command out, or say why it is refused. Return whether it was carried out."""
        match, viewport = self._runner.match, self._viewport
        before = match.player
        try:
            self._tutorial.check(command)
            self._runner.play(command)
        except IllegalCommand as error:
            self._on_refused(str(error))
            return False
        if before:
            self._tutorial.record(before, command)
        viewport.pinned = self.first_tap = None
        if not (isinstance(command, Answer) and match.view.decision):
            self._layer.focus = None
        if isinstance(command, Pointed):
            self.planner.selected = MOVE
        if match.viewer == viewport.view.side and not match.awaited:
            viewport.board.ground.set_fog(match.view.visible)
        self._on_carried_out(command)
        return True

    def view_to_order(self) -> View | None:
        """Return the view to take an order against. If there is none, say why."""
        if (view := self._runner.taking_orders) is None:
            self._on_refused(why_no_orders(self._runner))
        return view

    def reset_selection(self, view: View) -> None:
        """Drop all that is selected. Each unit keeps its last attack."""
        self._last_attacks[self._actor], self._actor = self.planner.last_attack, view.active
        self.planner = Planner(self._last_attacks.get(view.active))

    def forget_turn(self) -> None:
        """Have the turn begin afresh, as another player takes the screen."""
        self._turn = None

    def drop_stale_selection(self) -> None:
        if (view := self._runner.match.player) and view.my_turn and not view.decision:
            self.planner.drop_stale_selection(view)

    def is_riding_on(self, view: View) -> bool:
        """Return whether the actor is a passenger whose turn is to end unasked."""
        is_passenger = self._viewport.presentation.is_passenger
        return self._riding_on_from == _vehicle_position(view) and is_passenger(view)

    def begin_turn_if_new(self, view: View) -> None:
        if self._turn == view.turn:
            return
        self._turn = view.turn
        self.reset_selection(view)
        self._viewport.cursor = self._layer.focus = None
        if self._window.devices.key_labels.has_no_pointer:
            self._window.pointer = None
        self._window.sound(Cue.YOUR_TURN)
        config, mover = self._runner.match.config, self._runner.match.mover
        if mover is not None and sum(player.person for player in config.players) > 1:
            self._viewport.animator.show_banner(f"{config.name_of(mover)}: {view.actor.name}'s turn")

    def preview(self, view: View) -> ClickPreview:
        return self._previews.shown(view, self.planner)

    def planning(self, view: View, paused: bool) -> Planning:
        """Return the state of the turn, for the board and the panels to draw."""
        viewport = self._viewport
        hovered_action = viewport.handlers.action_of(viewport.hovered())
        preview = self._previews.shown(view, self.planner, paused)
        source = viewport.forecast_source
        return Planning(
            view, self.planner, preview, hovered_action, source.whole_of(view), source.countermeasures(view)
        )

    def click(self, view: View) -> None:
        self._press(self._previews.on_board(view, self.planner))

    def _press(self, preview: ClickPreview) -> None:
        # A finger can't hover, so its first tap only shows what a second would do.
        if self._window.devices.device is InputDevice.TOUCH and preview.intent != self.first_tap:
            self.first_tap = preview.intent
        else:
            self._confirm(preview)

    def handle_key(self, view: View, key: int) -> bool:
        """Answer a key that selects, aims or confirms an order, and return whether it was one."""
        planner = self.planner
        if key == pygame.K_ESCAPE and planner.menu_group:
            planner.menu_group = None
        elif key == pygame.K_ESCAPE and (planner.selected != MOVE or planner.target):
            planner.selected, planner.target, planner.pointed_at = MOVE, None, None
        elif key == PANELS:
            taught = step.id if (step := next_step(self._tutorial, view, planner)) else ""
            row = attack_row_id(table.choice) if (table := self.preview(view).table) else ""
            buttons = row, f"action:{planner.selected}", f"action:{ATTACK}", END_TURN.id
            self._layer.focus_on(*filter(None, (taught, *buttons)))
        elif key in (PREVIOUS, NEXT):
            self._cycle_actions(view, 1 if key == NEXT else -1)
        elif key == pygame.K_TAB and self._next_target(view):
            self._window.pointer = None
        elif key == pygame.K_RETURN and (target := view.units.get(planner.target or 0)):
            self._confirm(planner.preview(view, None, target))
        elif key == pygame.K_RETURN:
            preview = self._previews.on_board(view, planner)
            # With an attack chosen, the ground under a resting pointer is not what the player means.
            attacking = planner.selected != MOVE and not (planner.pointing(view) or self._viewport.cursor)
            if preview.focus and (attacking or not (preview.intent or preview.objection)):
                preview = planner.preview(view, None, preview.focus.target)
            elif attacking and preview.move:
                preview = ClickPreview(objection="Choose a target first")
            self._confirm(preview)
        else:
            return False
        return True

    def _next_target(self, view: View) -> bool:
        """Choose the next target and bring it into sight. Return whether there is one."""
        viewport = self._viewport
        forecast = viewport.forecast_source.whole_of(view)
        if target := self.planner.next_target(view, forecast):
            viewport.cursor = self._layer.focus = None
            viewport.director.show_target(view, viewport.animator, target.id, forecast)
        return target is not None

    def _cycle_actions(self, view: View, direction: int) -> None:
        """Select the next of the bar's actions that do nothing until they are aimed and confirmed."""
        planner = self.planner
        usable = [
            each
            for each in view.actions
            if _needs_aiming(each) and each.menu_group in (ActionGroup.MAIN, ActionGroup.ATTACK)
            if not each.reason and not self._tutorial.objection(view, each)
        ]
        if not usable:
            self._on_refused(f"{view.actor.name} has no move or attack left")
            return
        ids = [each.id for each in usable]
        preview, current = self.preview(view), planner.selected
        if preview.table and not preview.move and self._cycled_in is not view:
            current = preview.table.choice.action
        current = next((each.id for each in usable if each.pace and each.pace is planner.pace), current)
        # An attack that is only stepped past is not the one to remember.
        last_attack, self._cycled_in = planner.last_attack, view
        planner.selected, planner.pace = "", None
        planner.select(view, usable[(ids.index(current) + direction) % len(ids) if current in ids else 0])
        planner.last_attack = last_attack

    def _confirm(self, preview: ClickPreview) -> None:
        if preview.command:
            if preview.focus and not preview.move:
                self.planner.remember_selection(preview.focus.subject.there)
            self.submit(preview.command)
        elif preview.way or preview.squad:
            self._on_standing_order(preview)
        else:
            self._on_refused(preview.objection or "Choose a cell to move to, or a target")

    def choose_action(self, id: str) -> None:
        """Select or take an action, or select the next action of the group that has this id."""
        if (view := self.view_to_order()) is None:
            return
        first_in_group = next((each for each in view.actions if each.group == id), None)
        action = next((each for each in view.actions if each.id == id), first_in_group)
        if id == ATTACK:
            self._open_table(view)
        elif action is None:
            self._on_refused(NO_LONGER)
        elif objection := self._tutorial.objection(view, action):
            self._on_refused(objection)
        elif first_in_group:
            self._layer.focus = None
            if (action := self.planner.select_from(view, id)).reason:
                self._on_refused(f"{action.label}: {action.reason}")
        elif action.reason:
            self._on_refused(f"{action.label}: {action.reason}")
        elif _needs_aiming(action):
            self.planner.select(view, action)
            self._layer.focus = None
        elif action.commands == (EndTurn(),):
            self._end_turn(view)
        else:
            self.submit(action.commands[0])

    def _open_table(self, view: View) -> None:
        attacks = [action for action in view.actions if action.menu_group is ActionGroup.ATTACK]
        if all(action.reason for action in attacks):
            self._on_refused(f"Attack: {attacks[0].reason if attacks else NO_LONGER}")
            return
        self.planner.selected, self.planner.pace = MOVE, None
        if not self._next_target(view):
            self._on_refused(NOT_YET if view.enemies else NO_TARGET)

    def choose_attack(self, choice: AttackChoice) -> None:
        """Make the attack of a row of the table, and keep it for the next click on an enemy."""
        if (view := self.view_to_order()) is None or not (action := self._allowed_attack(view, choice)):
            return
        if (target := self._previews.hold_table(view, self.planner)) is None:
            self._on_refused("Click that one on the board to attack it")
        elif (preview := self.planner.preview_attack(view, target, action, choice.aim)).objection:
            self._on_refused(f"{action.label}: {preview.objection}")
        else:
            self.planner.choose_attack(action, choice.aim)
            self._press(preview)

    def take_countermeasure(self, steps: Steps) -> None:
        if view := self.view_to_order():
            if objection := view.objection(steps[0]):
                self._on_refused(objection)
            else:
                played = len(self._runner.match.battle.steps)
                self._press(self.planner.preview_steps(view, steps))
                if len(steps) > 1 and len(self._runner.match.battle.steps) > played:
                    self._following = FollowingStep(steps[1], view.after(steps[0]))
                if len(steps) > 1 and isinstance(steps[-1], Attack):
                    self.planner.target = steps[-1].target

    def play_following_step(self, view: View) -> bool:
        """Finish the last countermeasure, unless something has changed. Return whether it did."""
        step, self._following = self._following, None
        if step and not step.applies_to(view):
            self._viewport.notify("Something has changed, so the second step is left to you")
            return False
        return step is not None and self.submit(step.command)

    def _allowed_attack(self, view: View, choice: AttackChoice) -> Action | None:
        """Return the action of a row of the table. If it can't be taken, say why."""
        if (action := action_of(view, choice)) is None:
            self._on_refused(NO_LONGER)
        elif objection := self._tutorial.objection(view, action):
            self._on_refused(objection)
        elif action.reason:
            self._on_refused(f"{action.label}: {action.reason}")
        else:
            return action
        return None

    def _end_turn(self, view: View) -> None:
        attack_commands = self._viewport.presentation.attack_commands
        forecast = self._viewport.forecast_source.whole_of(view)
        danger = forecast.dangers.get(view.actor.mover, 0) if forecast else 0
        if not self._tutorial.lesson and (warning := _end_turn_warning(view, attack_commands, danger)):
            self._ask(confirm("end-turn", "End turn", warning, lambda: self.submit(EndTurn())))
        else:
            self.submit(EndTurn())

    def choose_unit(self, id: int) -> None:
        """Look at a unit, and make it the target if the selected action can be aimed at it."""
        self._viewport.look_at_unit(id)
        if (view := self._runner.taking_orders) and any(each.id == id for each in self.planner.targets(view)):
            self.planner.target, self._viewport.cursor, self._layer.focus = id, None, None

    def toggle_action_group(self, group: ActionGroup) -> None:
        if self.view_to_order():
            self.planner.menu_group = None if self.planner.menu_group is group else group

    def aim_at(self, choice: AttackChoice) -> None:
        if (view := self.view_to_order()) and (action := self._allowed_attack(view, choice)):
            self._previews.hold_table(view, self.planner)
            self.planner.choose_attack(action, choice.aim)
            self._layer.focus = None

    def toggle_working(self) -> None:
        self._viewport.hud.working_open = not self._viewport.hud.working_open

    def ride_on(self) -> None:
        if view := self.view_to_order():
            self._riding_on_from = _vehicle_position(view)


def _needs_aiming(action: Action) -> bool:
    return bool(action.aimed or action.pointed or action.pace or action.id == MOVE)


def _vehicle_position(view: View) -> object:
    return view.round, view.actor.mover, view.actor.footprint


def _end_turn_warning(view: View, attack_commands: tuple[type[Targeted], ...], danger: float) -> str | None:
    """Return why ending the turn may be a mistake, if it may."""
    name = view.actor.name
    if not view.preview(EndTurn()).final:
        return None
    dangers = view.queries.threats(view)
    can_move = any(action.id == MOVE and not action.reason for action in view.actions)
    if dangers and can_move:
        return f"{name} is {dangers[0][0].lower()}{dangers[0][1:]}, and can still move."
    shots = [each for action in view.actions for each in action.commands if isinstance(each, attack_commands)]
    if any(view.units[shot.target].threat for shot in shots):
        return f"{name} can still attack."
    if can_move and danger >= GRAVE_DANGER and view.actor.ap >= AP_TO_GET_AWAY:
        mover = view.units[view.actor.mover]
        return f"{mover.name} is {chance_of_loss(mover, danger)} by the forecast, and can still move."
    return None
