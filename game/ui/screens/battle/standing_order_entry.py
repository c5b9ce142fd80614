"""Standing order entry gives, shows and cancels standing orders, and plays the commands that they make."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Answer, Command, EndTurn, IllegalCommand, Move, Targeted, Undo
from game.engine.view import View
from game.match.click_planner import ClickPreview
from game.match.repeated_attack import can_attack
from game.match.selection import MOVE
from game.match.spent_turns import is_spent
from game.match.standing_orders import StandingOrders, Stop
from game.match.tutorial import NOT_YET, Tutorial
from game.ui.hud.action_keys import END_TURN
from game.ui.hud.orders_panel import orders_panel
from game.ui.screens.battle.order_entry import OrderEntry
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.window import Window

LATE_END_TURN_SECONDS = 1.5
"""For this long after a turn has ended by itself, End turn is taken to have been meant for that turn."""
HOLD = Action(
    "hold",
    "Hold",
    "wait",
    "End this turn and the next ones, keeping up any cover or Overwatch, until something changes.",
    ActionGroup.TIMELY,
)
KEEP_FIRING = Action(
    "keep-firing",
    "Keep firing",
    "burst",
    "Make the attack that is lit in the table for as long as its target stands. Then, unless another attack "
    "is open, take any cover and end the turn.",
    ActionGroup.TIMELY,
)
SQUAD = Action(
    "squad",
    "Move squad",
    "command",
    "Click a cell. Everyone goes there together, round known hazards, until something is seen. "
    "Or press Hold, for all of them to hold.",
    ActionGroup.TIMELY,
)


class StandingOrderEntry:
    def __init__(
        self,
        window: Window,
        runner: MatchRunner,
        viewport: BattleViewport,
        tutorial: Tutorial,
        entry: OrderEntry,
    ) -> None:
        self._window, self._runner, self._viewport = window, runner, viewport
        self._tutorial, self._entry, self._match = tutorial, entry, runner.match
        self._by_side: dict[str | None, StandingOrders] = {}
        self._prompted: View | None = None
        """The last view in which a person was to act."""
        self._playing = False
        """Whether the command that is being carried out comes from here, and not from the player."""
        self._asked_in: object = None
        """The last turn in which the player gave a command or an order."""
        self._later_legs: set[int] = set()
        """The steps of the battle that went on with a move from one click, and are undone with it."""
        self._moved_in: object = None
        """The turn in which the last command was a leg of an order, if it was."""
        self._ended_by_itself: tuple[str, float] | None = None
        self._looked_at: Stop | None = None

    def of(self, view: View) -> StandingOrders:
        if view.side not in self._by_side:
            assert view.side is not None
            self._by_side[view.side] = StandingOrders(self._match, view.side)
        return self._by_side[view.side]

    @property
    def _shown(self) -> StandingOrders | None:
        """Return the orders of the side that has the screen, which at an open table is the last to play."""
        return self._by_side.get(
            self._viewport.view.side or (self._prompted.side if self._prompted else None)
        )

    def forget(self) -> None:
        self._by_side.clear()

    def forget_ended_turn(self) -> None:
        self._ended_by_itself = None

    def play_next(self, view: View) -> bool:
        """Play the actor's next command under its order, or end a spent turn. Return whether it did."""
        self._prompted = view
        if self._entry.play_following_step(view):
            return True
        if not self._available(view):
            return False
        self.of(view).rides.note(view)
        if (command := self.of(view).next_command(view)) is None:
            if not self._ends_by_itself(view):
                return False
            command = EndTurn()
        if isinstance(command, EndTurn) and self._asked_in == view.turn:
            self._ended_by_itself = view.actor.name, self._window.seconds
        if isinstance(command, Move) and self._moved_in == view.turn:
            self._later_legs.add(len(self._match.battle.steps) + 1)
        self._moved_in, self._playing = view.turn if isinstance(command, Move) else None, True
        played, self._playing = self._entry.submit(command), False
        return played

    def _available(self, view: View) -> bool:
        return view.queries.orders is not None and not self._tutorial.strict

    def _ends_by_itself(self, view: View) -> bool:
        # The player has nothing to take back in a turn that an earlier order has played.
        unasked = self._moved_in == view.turn != self._asked_in
        return (
            self._window.settings.auto_end_turn
            and (((unasked or not view.can_undo) and is_spent(view.actions)) or self._rides_on(view))
            and view.preview(EndTurn()).final
        )

    def _rides_on(self, view: View) -> bool:
        is_passenger = self._viewport.presentation.is_passenger
        return self._asked_in != view.turn and is_passenger(view) and self.of(view).rides.is_uneventful(view)

    def look_at_cause_of_stop(self, view: View) -> None:
        """Look, once, at where the enemy that stopped the orders was seen, if it is out of sight again."""
        stop = self.of(view).stopped
        if stop and stop.seen_at and stop is not self._looked_at:
            self._looked_at = stop
            self._viewport.look_at(stop.seen_at)

    def note(self, command: Command) -> None:
        """Take note of a command that has been carried out."""
        if (view := self._prompted) and not (self._playing or isinstance(command, Answer)):
            self.of(view).note_own_command(view, command)
            self._note_input(view)

    def _note_input(self, view: View) -> None:
        self._asked_in, self._moved_in, self._ended_by_itself = view.turn, None, None

    def prepare(self, view: View) -> None:
        """Tell the planner what a click on the ground may order."""
        planner = self._entry.planner
        planner.one_move = not self._available(view)
        if planner.selected != MOVE or planner.target or self.of(view).squad_objection(view):
            planner.squad = ()

    def give(self, preview: ClickPreview) -> None:
        """Order the way or the squad's move that has been previewed."""
        if (view := self._runner.taking_orders) is None:
            return
        if preview.squad:
            self.of(view).move_squad(view, preview.squad)
        elif preview.way:
            self.of(view).move(view, preview.way)
        self._begin(view)

    def carry_on(self) -> None:
        if (view := self._entry.view_to_order()) is None:
            return
        try:
            self.of(view).carry_on(view)
        except IllegalCommand as error:
            self._viewport.show_error(f"Carry on: {error}")
        else:
            self._begin(view)

    def _begin(self, view: View) -> None:
        self._note_input(view)
        self._entry.planner.squad, self._entry.first_tap, self._viewport.layer.focus = (), None, None
        self.play_next(view)

    def choose_action(self, id: str) -> None:
        """Answer a standing order's button, and an End turn that came too late. Pass any other action on."""
        if (view := self._entry.view_to_order()) is None:
            return
        action = next((each for each in self._actions(view) if each.id == id), None)
        if action and action.reason:
            self._viewport.show_error(f"{action.label}: {action.reason}")
        elif id == HOLD.id:
            self.of(view).hold(view, self._entry.planner.squad)
            self._begin(view)
            # The player meant to end this turn, so their next End turn is for the next one.
            self.forget_ended_turn()
        elif id == KEEP_FIRING.id:
            self._keep_firing(view)
        elif id == SQUAD.id:
            self._toggle_squad(view)
        elif not (id == END_TURN and self._absorb_late_end_turn(view)):
            self._entry.choose_action(id)

    def _keep_firing(self, view: View) -> None:
        planner = self._entry.planner
        table = self._entry.preview(view).table
        legal = [shot.target.id for shot in planner.preview(view, None, None).shots if shot.command]
        only = legal[0] if len(legal) == 1 else None
        target = view.units.get(planner.focused or only or (table.target if table else 0))
        preview = planner.preview(view, None, target)
        if isinstance(preview.command, Targeted):
            self.of(view).keep_firing(view, preview.command)
            self._begin(view)
        else:
            self._viewport.show_error(f"{KEEP_FIRING.label}: {preview.objection or 'Choose a target first'}")

    def _toggle_squad(self, view: View) -> None:
        planner = self._entry.planner
        planner.squad = () if planner.squad else self.of(view).squad(view)
        planner.selected, planner.target, self._viewport.layer.focus = MOVE, None, None

    def _absorb_late_end_turn(self, view: View) -> bool:
        """If a turn has only just ended by itself, say so and return True."""
        ended, self._ended_by_itself = self._ended_by_itself, None
        if ended is None or self._window.seconds - ended[1] > LATE_END_TURN_SECONDS:
            return False
        self._viewport.notify(f"{ended[0]}'s turn ended by itself. It is now {view.actor.name}'s")
        return True

    def undo(self) -> None:
        """Take back the last command, or all the legs of the last move."""
        if self._entry.view_to_order() is None:
            return
        again = True
        while again:
            step = len(self._match.battle.steps)
            again = self._entry.submit(Undo()) and step in self._later_legs
            self._later_legs = {each for each in self._later_legs if each <= len(self._match.battle.steps)}
            again = again and bool((view := self._match.player) and view.can_undo)

    def cancel(self, units: Sequence[int]) -> None:
        if shown := self._shown:
            shown.cancel(units)
            self._viewport.layer.focus = None

    def go_back(self) -> bool:
        """Put the squad's move away, or stop the orders that are being played. Return whether it did."""
        if self._runner.waiting_on_person:
            was, self._entry.planner.squad = self._entry.planner.squad, ()
            return bool(was)
        if not ((shown := self._shown) and shown.are_playing(self._viewport.view)):
            return False
        shown.firing = None
        self.cancel(list(shown.orders))
        self._viewport.notify("Orders cancelled")
        return True

    def _actions(self, view: View) -> list[Action]:
        if view.queries.orders is None or view.resumes is not None:
            return []
        orders, lesson = self.of(view), NOT_YET if self._tutorial.strict else None
        hold = replace(HOLD, label="All hold") if self._entry.planner.squad else HOLD
        actions = [replace(hold, reason=lesson or orders.hold_objection(view))]
        if len(orders.squad(view)) > 1:
            reason = lesson or orders.squad_objection(view)
            actions.append(replace(SQUAD, reason=reason, urgent=bool(self._entry.planner.squad)))
        if view.preview(EndTurn()).final:
            actions.append(replace(KEEP_FIRING, reason=lesson or _why_no_attack(view)))
        return [replace(each, menu_group=ActionGroup.MORE) if each.reason else each for each in actions]

    def before_lay_out(self, view: View | None) -> None:
        """Give the action bar its buttons, and the board its marks."""
        viewport, shown = self._viewport, self._shown
        if view:
            viewport.hud.order_actions = self._actions(view)
        viewport.hud.stop = (shown.stopped, self.carry_on) if shown and shown.stopped else None
        orders = shown.orders if shown else {}
        viewport.board.order_marks.paths = {id: tuple(order.path(id)) for id, order in orders.items()}

    def lay_out(self) -> None:
        if (shown := self._shown) is None:
            return
        hud, build = self._viewport.hud, self._viewport.layer.build
        if listed := shown.in_words(self._viewport.view):
            hud.stack(build(orders_panel, listed, self.cancel, hud.room))


def _why_no_attack(view: View) -> str | None:
    if can_attack(view):
        return None
    attacks = (each for each in view.actions if each.menu_group is ActionGroup.ATTACK)
    return (view.enemies and next((each.reason for each in attacks), None)) or "No target"
