"""Standing orders play a person's turns for them with ordinary commands, until something changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.engine.commands import Command, EndTurn, IllegalCommand, Move, Targeted
from game.engine.recorded_steps import perceived_history
from game.engine.view import View
from game.grid.cells import Cell
from game.match.interruptions import contacts, interruption
from game.match.match import Match
from game.match.order_kinds import HoldOrder, MoveOrder, Order, SquadOrder
from game.match.repeated_attack import RepeatedAttack
from game.match.rides import Rides
from game.match.squad_moves import SquadMove
from game.match.ways import Way

MOST_IDLE_ROUNDS = 5
"""A side whose units all hold is asked again after so many rounds, or the battle would play itself out."""


class Stop(NamedTuple):
    """This says why some units' orders were stopped."""

    reason: str
    names: tuple[str, ...]
    resumable: Mapping[int, Order] = {}
    """These are the orders that the player may tell them to carry on with."""
    seen_at: Cell | None = None
    """This is the place to look at, if the cause is no longer on the board."""

    def followed_by(self, later: "Stop") -> "Stop":
        reason = self.reason if later.reason in self.reason else f"{self.reason.rstrip('.')}. {later.reason}"
        names = (*self.names, *(name for name in later.names if name not in self.names))
        return Stop(reason, names, {**self.resumable, **later.resumable}, later.seen_at or self.seen_at)


class StandingOrders:
    """These are one side's orders. They read only its view and its events, and are not saved."""

    def __init__(self, match: Match, side: str) -> None:
        self.orders: dict[int, Order] = {}
        self.firing: RepeatedAttack | None = None
        self.stopped: Stop | None = None
        """This is kept until the player next does something."""
        self.rides = Rides()
        self._match, self._side = match, side
        self._reviewed: tuple[View, int] | None = None
        """This is the view that was last checked for changes, and how many steps the battle had."""
        self._turn: object = None
        self._commands: list[Command] = []
        """These are still to be played in that turn."""
        self._expected: dict[int, Cell] = {}
        self._left_open: object = None
        """The player ends this turn, so that a long move which was ordered in contact can be undone."""
        self._busy_round = 0

    def hold_objection(self, view: View) -> str | None:
        return next(iter(view.queries.threats(view)), None)

    def squad(self, view: View) -> tuple[int, ...]:
        """Return the units that the actor's player commands."""
        owner = self._match.config.owner
        player = owner(self._side, view.actor.identity.number)
        acting = (unit for unit in view.allies if unit.acts and not unit.dormant)
        return tuple(unit.id for unit in acting if owner(self._side, unit.identity.number) == player)

    def squad_objection(self, view: View) -> str | None:
        return "In contact" if contacts(view) else None

    def hold(self, view: View, units: Sequence[int] = ()) -> None:
        """Have some units hold, or else the actor."""
        for id in units or [view.actor.id]:
            self._give(view, [id], HoldOrder(view.changed(active=id)))

    def keep_firing(self, view: View, attack: Targeted) -> None:
        self._review(view)
        self.note_own_command(view, attack)
        self.firing = RepeatedAttack(attack, view.turn)

    def carry_on(self, view: View) -> None:
        """Give again the orders that were last interrupted. Raise IllegalCommand if one can't be given."""
        stopped = _by_order(self.stopped.resumable if self.stopped else {}, view)
        for units, order in [(units, order.resumed(view, units)) for order, units in stopped.items()]:
            self._give(view, units, order)

    def move(self, view: View, way: Way) -> None:
        self._give(view, [view.actor.id], MoveOrder(way))
        self._left_open = view.turn if contacts(view) and view.preview(EndTurn()).final else None

    def move_squad(self, view: View, move: SquadMove) -> None:
        self._give(view, [id for id in self.squad(view) if id not in move.pilots], SquadOrder(move))

    def _give(self, view: View, units: Sequence[int], order: Order) -> None:
        self._review(view)
        self.cancel(units)
        self.orders |= dict.fromkeys(units, order)
        self.stopped, self._turn, self._left_open, self._busy_round = None, None, None, view.round

    def cancel(self, units: Sequence[int]) -> None:
        """Drop the orders of some units, and of any that share one with them."""
        dropped = [self.orders[id] for id in units if id in self.orders]
        self.orders = {id: order for id, order in self.orders.items() if order not in dropped}
        self._expected = {id: cell for id, cell in self._expected.items() if id in self.orders}

    def are_playing(self, view: View) -> bool:
        """Return whether an order has the present turn, or the side has no unit left to be asked about."""
        acting = {unit.id for unit in view.units.values() if unit.side == self._side and unit.acts}
        return bool(self.firing or view.active in self.orders or (acting and acting <= self.orders.keys()))

    def note_own_command(self, view: View, command: Command) -> None:
        """Take note that the player has given a command, which replaces any order of the actor's."""
        self.stopped, self._busy_round = None, view.round
        if view.active is not None and not isinstance(command, EndTurn):
            self.cancel([view.active])

    def next_command(self, view: View) -> Command | None:
        """Return the actor's next command under its order, or None if the player is to choose."""
        self._review(view)
        if self.firing and (command := self.firing.next_command(view)):
            self.firing = None if isinstance(command, EndTurn) else self.firing
            return command
        unit, self.firing = view.actor, None
        if (order := self.orders.get(unit.id)) is None or view.resumes is not None:
            return None
        try:
            return self._follow(view, order)
        except IllegalCommand as error:
            self._stop(view, [unit.id], str(error))
            return None

    def _follow(self, view: View, order: Order) -> Command | None:
        unit = view.actor
        if self._expected.pop(unit.id, unit.footprint.cell) != unit.footprint.cell:
            raise IllegalCommand(f"{unit.name} was stopped short")
        if self._turn != view.turn and not order.is_done(view):
            self._turn, self._commands = view.turn, []
            self._commands = order.commands(view)
        if self._turn == view.turn and self._commands:
            view.preview(command := self._commands.pop(0))
            if isinstance(command, Move):
                self._expected[unit.id], self._busy_round = command.to, view.round
            return command
        if order.is_done(view):
            self.cancel([unit.id])
            return None
        return None if self._left_open == view.turn else EndTurn()

    def _review(self, view: View) -> None:
        """Stop the orders that anything since the last review should interrupt."""
        if self._reviewed and self._reviewed[0] is view:
            return
        steps = self._match.battle.steps
        last, self._reviewed = self._reviewed, (view, len(steps))
        if not (last and (self.orders or self.firing)):
            return
        if change := interruption(last[0], perceived_history(steps[last[1] :], self._side), view):
            units = list(self.orders) if change.stops_moves else self._holding()
            self._stop(view, units, change.reason, resumable=True, seen_at=change.seen_at)
            if change.stops_moves and self.firing and self.firing.turn == view.turn:
                self.firing = None
                self._report(view, Stop(change.reason, (view.actor.name,), seen_at=change.seen_at))
        elif view.round >= self._busy_round + MOST_IDLE_ROUNDS:
            self._stop(
                view, list(self.orders), f"Nothing has changed for {MOST_IDLE_ROUNDS} rounds", resumable=True
            )
        acting = {unit.id for unit in view.allies if unit.acts}
        self.orders = {id: order for id, order in self.orders.items() if id in acting}

    def _holding(self) -> list[int]:
        return [id for id, order in self.orders.items() if isinstance(order, HoldOrder)]

    def _stop(
        self,
        view: View,
        units: Sequence[int],
        reason: str,
        resumable: bool = False,
        seen_at: Cell | None = None,
    ) -> None:
        before = self.orders
        self.cancel(units)
        if stopped := [unit for unit in view.allies if unit.id in before.keys() - self.orders.keys()]:
            orders = {unit.id: before[unit.id] for unit in stopped if resumable}
            self._report(view, Stop(reason, tuple(unit.name for unit in stopped), orders, seen_at))

    def _report(self, view: View, stop: Stop) -> None:
        """Add a stop to any that the player has yet to answer."""
        stop = self.stopped.followed_by(stop) if self.stopped else stop
        if self.squad_objection(view):
            orders = {id: order for id, order in stop.resumable.items() if not isinstance(order, SquadOrder)}
            stop = stop._replace(resumable=orders)
        self.stopped = stop

    def in_words(self, view: View) -> list[tuple[str, tuple[int, ...]]]:
        """Return each order in a few words, with the units that have it."""
        shared = _by_order(self.orders, view)
        return [(order.in_words(view.units[units[0]].name), units) for order, units in shared.items()]


def _by_order(orders: Mapping[int, Order], view: View) -> dict[Order, tuple[int, ...]]:
    units: dict[Order, tuple[int, ...]] = {}
    for id, order in orders.items():
        if id in view.units and view.units[id].acts:
            units[order] = (*units.get(order, ()), id)
    return units
