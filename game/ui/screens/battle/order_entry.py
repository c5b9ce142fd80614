"""Order entry turns a person's clicks, keys and presses on the action bar into commands."""

from collections.abc import Callable

import pygame

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Answer, Command, EndTurn, IllegalCommand, Pointed, Targeted, Undo
from game.engine.view import View
from game.match.click_planner import MOVE, ClickPreview, Planner, Planning
from game.match.tutorial import Tutorial
from game.ui.screens.battle.preview_picker import PreviewPicker
from game.ui.screens.battle.tutorial_directions import END_TURN_BUTTON, next_button
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.sound import Cue
from game.ui.toolkit.dialogs import Dialog, confirm
from game.ui.toolkit.input.key_bindings import NEXT, PANELS, PREVIOUS
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.window import Window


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
    ) -> None:
        self.planner = Planner()
        self.first_tap: Command | None = None
        """What a first tap has previewed, and a second will do."""
        self._window, self._runner, self._viewport, self._tutorial = window, runner, viewport, tutorial
        self._ask, self._on_refused, self._on_carried_out = ask, on_refused, on_carried_out
        self._layer = viewport.layer
        self._previews = PreviewPicker(viewport)
        self._turn: tuple[int, int | None] | None = None
        self._riding_on_from: object = None
        """The round and the place in which a vehicle's passengers were told to ride on."""

    def submit(self, command: Command) -> bool:
        """Carry a command out, or say why it is refused. Return whether it was carried out."""
        match, viewport = self._runner.match, self._viewport
        try:
            self._tutorial.check(command)
            self._runner.play(command)
        except IllegalCommand as error:
            self._on_refused(str(error))
            return False
        self._tutorial.record(command)
        viewport.pinned = self.first_tap = None
        if not (isinstance(command, Answer) and match.view.decision):
            self._layer.focus = None
        if isinstance(command, Pointed):
            self.planner.selected = MOVE
        if isinstance(command, viewport.presentation.commands_closing_group):
            self.planner.menu_group = None
        if match.viewer == viewport.view.side and not match.awaited:
            viewport.board.ground.set_fog(match.view.visible)
        self._on_carried_out(command)
        return True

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
        self._turn, self.planner = view.turn, Planner()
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
        hovered_action = self._viewport.handlers.action_of(self._viewport.hovered())
        return Planning(view, self.planner, self._previews.shown(view, self.planner, paused), hovered_action)

    def click(self, view: View) -> None:
        preview = self._previews.on_board(view, self.planner)
        # A finger can't hover, so its first tap only shows what a second would do.
        if self._window.devices.device is InputDevice.TOUCH and preview.command != self.first_tap:
            self.first_tap = preview.command
        else:
            self._confirm(preview)

    def handle_key(self, view: View, key: int) -> bool:
        """Answer a key that selects, aims or confirms an order, and return whether it was one."""
        planner, viewport = self.planner, self._viewport
        if key == pygame.K_ESCAPE and planner.menu_group:
            planner.menu_group = None
        elif key == pygame.K_ESCAPE and (planner.selected != MOVE or planner.target):
            planner.selected, planner.target = MOVE, None
        elif key == PANELS:
            taught = next_button(self._tutorial, view, planner)
            self._layer.focus_on(taught, f"action:{planner.selected}", END_TURN_BUTTON)
        elif key in (PREVIOUS, NEXT):
            self._cycle_actions(view, 1 if key == NEXT else -1)
        elif key == pygame.K_TAB and (target := planner.next_target(view)):
            self._window.pointer = viewport.cursor = self._layer.focus = None
            viewport.camera_controller.keep_both(*map(viewport.position_of, (target.id, view.actor.id)))
        elif key == pygame.K_RETURN and (target := view.units.get(planner.target or 0)):
            self._confirm(planner.preview(view, None, target))
        elif key == pygame.K_RETURN:
            self._confirm(self._previews.on_board(view, planner))
        else:
            return False
        return True

    def _cycle_actions(self, view: View, direction: int) -> None:
        """Select the next of the bar's actions that do nothing until they are aimed and confirmed."""
        planner = self.planner
        usable = [
            each
            for each in view.actions
            if _needs_aiming(each) and each.menu_group is ActionGroup.MAIN and not each.reason
            if not self._tutorial.objection(each)
        ]
        if not usable:
            return
        ids = [each.id for each in usable]
        current = next(
            (each.id for each in usable if each.pace and each.pace is planner.pace), planner.selected
        )
        planner.selected, planner.pace = "", None
        planner.select(view, usable[(ids.index(current) + direction) % len(ids) if current in ids else 0])

    def _confirm(self, preview: ClickPreview) -> None:
        if preview.command:
            self.submit(preview.command)
        elif preview.objection:
            self._on_refused(preview.objection)

    def choose_action(self, id: str) -> None:
        """Select or take an action, or select the next action of the group that has this id."""
        if (view := self._runner.taking_orders) is None:
            return
        first_in_group = next((each for each in view.actions if each.group == id), None)
        action = next((each for each in view.actions if each.id == id), first_in_group)
        if action is None:
            return
        if objection := self._tutorial.objection(action):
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

    def _end_turn(self, view: View) -> None:
        attack_commands = self._viewport.presentation.attack_commands
        if not self._tutorial.lesson and (warning := _end_turn_warning(view, attack_commands)):
            self._ask(confirm("end-turn", "End turn", warning, lambda: self.submit(EndTurn())))
        else:
            self.submit(EndTurn())

    def choose_unit(self, id: int) -> None:
        """Look at a unit, and make it the target if the selected action can be aimed at it."""
        self._viewport.look_at_unit(id)
        if (view := self._runner.taking_orders) and any(each.id == id for each in self.planner.targets(view)):
            self.planner.target, self._viewport.cursor, self._layer.focus = id, None, None

    def toggle_action_group(self, group: ActionGroup) -> None:
        if self._runner.taking_orders:
            self.planner.menu_group = None if self.planner.menu_group is group else group

    def aim_at(self, location: str) -> None:
        if self._runner.taking_orders:
            self.planner.aim, self._layer.focus = location, None

    def undo(self) -> None:
        if self._runner.taking_orders:
            self.submit(Undo())

    def ride_on(self) -> None:
        if view := self._runner.taking_orders:
            self._riding_on_from = _vehicle_position(view)


def _needs_aiming(action: Action) -> bool:
    return bool(action.aimed or action.pointed or action.pace or action.id == MOVE)


def _vehicle_position(view: View) -> object:
    return view.round, view.actor.mover, view.actor.footprint


def _end_turn_warning(view: View, attack_commands: tuple[type[Targeted], ...]) -> str | None:
    """Return why ending the turn may be a mistake, if it may."""
    name = view.actor.name
    if not view.preview(EndTurn()).final:
        return None
    dangers = view.queries.threats(view)
    if dangers and any(action.id == MOVE and not action.reason for action in view.actions):
        return f"{name} is {dangers[0][0].lower()}{dangers[0][1:]}, and can still move."
    shots = [each for action in view.actions for each in action.commands if isinstance(each, attack_commands)]
    return f"{name} can still attack." if any(view.units[shot.target].threat for shot in shots) else None
