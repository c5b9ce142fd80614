"""The window, the bots, the tests and the command line all play through `Battle`."""

from collections.abc import Iterable
from typing import Generic, Self

from msgspec import Struct

from game.engine.commands import (
    Answer,
    Command,
    CommandT,
    Concede,
    IllegalCommand,
    Undo,
    with_typed_fields,
)
from game.engine.components import EntityT, Outcome
from game.engine.context import BattleContext, BattleState
from game.engine.context.dice_and_decisions import DecisionNeeded
from game.engine.decisions import Decision, OfferT
from game.engine.events import (
    Event,
    Undone,
)
from game.engine.organiser_edit_checks import check_edit
from game.engine.organiser_edits import CallTime, Edit
from game.engine.plans import Plan
from game.engine.recorded_steps import Entities, HistoryStep, differences, perceived, perceived_history
from game.engine.ruleset import Ruleset
from game.engine.scenario import ListingT, Setup
from game.engine.systems.fog_of_war import update_sight
from game.engine.systems.waves_and_arrivals import ArrivalSystem
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.engine.undo import can_undo
from game.engine.view import View
from rules.names import UnknownName


class PendingCommand(Struct, Generic[CommandT, EntityT, OfferT], frozen=True):
    """A command that has stopped for a decision. With the answer it is run again from `before`."""

    decision: Decision[CommandT, OfferT]
    before: BattleState[EntityT]
    command: CommandT | Edit | None
    """None for the start of the battle."""
    answers: tuple[int | None, ...]
    reported: int
    """How many of its events have been given out already."""


class Snapshot(Struct, Generic[ListingT, CommandT, EntityT, OfferT], frozen=True):
    """A whole battle at one moment, as data."""

    setup: Setup[ListingT]
    seed: int
    typing_dice: frozenset[str]
    state: BattleState[EntityT]
    pending: PendingCommand[CommandT, EntityT, OfferT] | None
    open_table: frozenset[str] = frozenset()
    undo: tuple[BattleState[EntityT], ...] = ()


class Battle:
    def __init__(
        self,
        setup: Setup,
        seed: int = 0,
        *,
        ruleset: Ruleset,
        typing_dice: Iterable[str] = (),
        open_table: Iterable[str] = (),
        deploying: bool = False,
    ) -> None:
        """The sides in `typing_dice` are asked for each die that they roll in the open.

        Those in `open_table` have no fog: they know of every unit that isn't hidden.
        With `deploying`, each side that has a zone first places its units there, unseen.
        """
        self._open(ruleset, setup, seed, frozenset(typing_dice), frozenset(open_table))
        context = self._context
        with context.world.entered():
            zoned = tuple(side.id for side in setup.scenario.sides if side.zone and deploying)
            context.field.change_clock(deploying=zoned)
            self._state = BattleState((), 0, 0)
            self._run(None, context.save(), (), 0)

    @classmethod
    def resume(cls, snapshot: Snapshot, steps: Iterable[HistoryStep] = (), *, ruleset: Ruleset) -> Self:
        """Without its `steps`, it has no history."""
        battle = cls.__new__(cls)
        battle._open(ruleset, snapshot.setup, snapshot.seed, snapshot.typing_dice, snapshot.open_table)
        with battle._context.world.entered():
            battle._context.restore(snapshot.state)
        battle._state, battle._pending = snapshot.state, snapshot.pending
        battle._steps, battle._undo = list(steps), list(snapshot.undo)
        return battle

    def _open(
        self,
        ruleset: Ruleset,
        setup: Setup,
        seed: int,
        typing_dice: frozenset[str],
        open_table: frozenset[str],
    ) -> None:
        self.setup = setup
        self.seed = seed
        self._typing_dice = typing_dice
        self.ruleset, rules = ruleset, ruleset.battle
        systems = [system() for system in rules.systems]
        self._command_types = rules.queries.command_types
        self._context: BattleContext = rules.context(
            setup, seed, systems, rules.queries, typing_dice, open_table
        )
        self._pending: PendingCommand | None = None
        self._steps: list[HistoryStep] = []
        self._undo: list[BattleState] = []
        self._views: dict[str | None, View] = {}
        self._awaited: list[str | None] = []

    @property
    def outcome(self) -> Outcome | None:
        with self._context.world.entered():
            return self._context.field.outcome

    @property
    def to_act(self) -> str | None:
        """The side that the battle is waiting for, or None once it is over."""
        if not self._awaited:
            with self._context.world.entered():
                self._awaited.append(self._awaiting())
        return self._awaited[0]

    def _awaiting(self) -> str | None:
        if self._context.field.outcome:
            return None
        if self._pending:
            return self._pending.decision.side
        return next(iter(self._context.field.clock.deploying), None) or self._context.units.actor.side

    def view(self, side: str | None) -> View:
        """What a side knows, or with None all that there is to know."""
        if side not in self._views:
            self._check_side(side)
            with self._context.world.entered():
                self._views[side] = self._look(side)
        return self._views[side]

    def history(self, side: str | None = None) -> list[Event]:
        """The events that a side has perceived, or with None all of them. What was undone is gone."""
        self._check_side(side)
        return perceived_history(self._steps, side)

    def _check_side(self, side: str | None) -> None:
        if side is not None and side not in self._context.sides:
            raise UnknownName("side", side, self._context.sides)

    @property
    def steps(self) -> tuple[HistoryStep, ...]:
        return tuple(self._steps)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.setup,
            self.seed,
            self._typing_dice,
            self._state,
            self._pending,
            self._context.fog.open_table,
            tuple(self._undo),
        )

    def legal_commands(self) -> list[Command]:
        return self.view(self.to_act).legal_commands()

    def preview(self, command: Command) -> Plan:
        """Raises IllegalCommand."""
        return self._plan(with_typed_fields(command, self._command_types))

    def _plan(self, command: Command) -> Plan:
        if not isinstance(command, Concede):
            return self.view(self.to_act).preview(command)
        if command.side not in self._context.sides:
            raise IllegalCommand("There is no such side")
        plan = self.view(command.side).preview(command)
        with self._context.world.entered():
            if self._context.sides.standing(command.side).conceded:
                raise IllegalCommand("Already conceded")
        return plan

    def apply(self, command: Command) -> list[Event]:
        """Plays a command, as far as the next decision. Raises IllegalCommand, and then changes nothing."""
        self._plan(command := with_typed_fields(command, self._command_types))
        context, pending = self._context, self._pending
        with context.world.entered():
            if isinstance(command, Undo):
                self._state = self._undo.pop()
                self._rewind(self._state)
                undone, self._steps = self._steps[-1:], self._steps[:-1]
                aware = (
                    side
                    for side in context.sides
                    if side == self._acting_side() or perceived_history(undone, side)
                )
                return [Undone(seen_by=tuple(aware))]
            if pending and isinstance(command, Answer):
                self._rewind(pending.before)
                return self._run(
                    pending.command, pending.before, (*pending.answers, command.choice), pending.reported
                )
            before, side = self._state, self._acting_side()
            events = self._run(command, before, (), 0)
            if not self._pending and can_undo(context, command, before, perceived(events, side)):
                self._undo.append(before)
            else:
                self._undo.clear()
            return events

    def edit(self, edit: Edit) -> list[Event]:
        """Steps in from outside the rules, as an organiser does. Raises IllegalCommand."""
        if self._pending and not isinstance(edit, CallTime):
            raise IllegalCommand("A decision is pending")
        check_edit(self.setup, self.view(None), edit)
        with self._context.world.entered():
            self._undo.clear()
            self._pending = None
            return self._run(edit, self._state, (), 0)

    def _acting_side(self) -> str | None:
        return (
            self._context.units.actor.side
            if self._context.units.is_fighting(self._context.field.clock.active)
            else None
        )

    def _rewind(self, state: BattleState) -> None:
        self._context.restore(state)
        self._pending = None
        self._forget()

    def _forget(self) -> None:
        self._views.clear()
        self._awaited.clear()

    def _run(
        self,
        command: Command | Edit | None,
        before: BattleState,
        answers: tuple[int | None, ...],
        reported: int,
    ) -> list[Event]:
        context = self._context
        trigger: Trigger = BattlePhase.MUSTER
        if command is not None:
            trigger = command if isinstance(command, Edit) else PlannedCommand(command, self._plan(command))
        try:
            context.run(trigger, answers)
        except DecisionNeeded as stop:
            self._pending = PendingCommand(stop.decision, before, command, answers, len(context.log.events))
        self._forget()
        last, self._state = self._state.entities, context.save()
        now = self._state.entities
        self._steps.append(
            HistoryStep(tuple(context.log.events[reported:]), differences(last, now), len(now))
        )
        return context.log.events[reported:]

    def _look(self, side: str | None) -> View:
        decision = self._pending.decision if self._pending else None
        if decision and side not in (None, decision.side):
            decision = Decision(decision.side, "", ())
        return self._context.views.build(
            side, decision, can_undo=bool(self._undo) and self._acting_side() == side
        )


def opening_view(setup: Setup, side: str, ruleset: Ruleset) -> View:
    """Return what a side sees of a scenario as it is set out, before any die is rolled."""
    rules = ruleset.battle
    context = rules.context(setup, 0, [ArrivalSystem()], rules.queries, frozenset(), frozenset())
    with context.world.entered():
        context.run(BattlePhase.MUSTER, ())
        update_sight(context)
        return context.views.build(side)


class ReplayViewer:
    """Looks at a battle as it stood at any step of its record."""

    def __init__(self, setup: Setup, ruleset: Ruleset) -> None:
        rules = ruleset.battle
        self._context = rules.context(setup, 0, [], rules.queries, frozenset(), frozenset())

    def view(self, entities: Entities, side: str | None) -> View:
        with self._context.world.entered():
            self._context.restore(BattleState(entities, 0, 0))
            return self._context.views.build(side)
