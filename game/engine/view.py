"""This module defines what one side knows. The screen, the log and bots read nothing else."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self

import numpy as np
from msgspec import structs
from typing_extensions import TypeVar

from game.engine.bonus_progress import BonusProgress, Grade, grade_for
from game.engine.card_and_action_types import Action, Card
from game.engine.commands import (
    Answer,
    Command,
    Concede,
    IllegalCommand,
    Move,
    Place,
    Ready,
    Undo,
    with_typed_fields,
)
from game.engine.components import Cloud, CloudKind, Home, Identity, Outcome, Sighting, Signal, Thing
from game.engine.decisions import Decision
from game.engine.forecast import Forecast
from game.engine.match_config import Opposition
from game.engine.objective_progress import Progress
from game.engine.order_rules import OrderRules
from game.engine.plans import Plan, Route
from game.engine.routes import paths_from
from game.engine.scenario import Scenario
from game.engine.unit import Unit, stopping_places, with_carried_units
from game.engine.worker_threads import pause_point
from game.grid.areas import cells_within
from game.grid.cells import Cell, Footprint, distance
from game.grid.footing import burrowable_cells, fits, occupancy
from game.grid.line_of_sight import viewshed
from game.grid.pathfinding import PathField
from game.grid.terrain import Mask, Terrain
from rules.cached_property import once
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.rulebook import Rulebook
from rules.terms import Pace

U = TypeVar("U", bound=Unit, default=Unit, covariant=True)


@dataclass(frozen=True, eq=False)
class RulesetQueries:
    """This is the half of a ruleset that answers from a view. Each function takes that ruleset's own."""

    plan: Callable[[Any, Command], Plan]
    actions: Callable[[Any], list[Action]]
    card: Callable[[Any, Any], Card]
    cover: Callable[[Any, Any, Any], str | None]
    """This names a target's cover from a viewer: `none` in the open, and None with no
    line.
    """
    threats: Callable[[Any], list[str]]
    """This lists what will hurt the actor if it stays where it is."""
    warnings: Callable[[Any, Sequence[Cell]], tuple[str, ...]]
    """This lists the dangers to an actor who has come by a path."""
    command_types: Mapping[type, Any]
    """These are its commands, from `types_by_class`."""
    orders: OrderRules | None = None
    """Without these, a player can give no standing orders."""
    forecast: Callable[[Any, Opposition], Forecast] | None = None
    hazards: Callable[[Any], Iterable["HazardArea"]] = lambda view: ()
    """This lists the dangerous ground that is not a cloud."""
    conditions: Callable[[Any, Any], Iterable[str]] = lambda view, unit: ()
    """This lists the conditions on a unit's card, without the work of making the whole card."""


@bounded_cache(4096)
def _typed(queries: RulesetQueries, command: Command) -> Command:
    return with_typed_fields(command, queries.command_types)


class ReachRing(NamedTuple):
    """This says how far one cost in AP or counts takes the actor."""

    pace: Pace
    metres: float
    label: str
    cells: Mask


class HazardArea(NamedTuple):
    kind: str
    cells: frozenset[Cell]


class WaitingUnits(NamedTuple):
    """This is a side that has units waiting for room to arrive."""

    side: str
    forces: tuple[str, ...]
    """This says who they are.

    It is empty in the view of another side, which was only warned of their wave.
    """


@dataclass(frozen=True, eq=False)
class View(Generic[U]):
    FREE: ClassVar[Plan] = Plan()
    """This is the plan for what costs nothing."""

    side: str | None
    """This is None for the open table, where everything is known."""
    scenario: Scenario
    """This leaves out the other sides' forces."""
    book: Rulebook
    queries: RulesetQueries
    terrain: Terrain
    """This has its doors, rubble, wrecks and smoke as they were last seen."""
    round: int
    units: Mapping[int, U]
    """These are the side's own units, and the enemies in sight."""
    last_known: tuple[Sighting, ...]
    order: tuple[int, ...]
    waiting: tuple[int, ...]
    """These units in `order` are still to act this round."""
    active: int | None
    objectives: tuple[Progress, ...]
    decision: Decision | None
    can_undo: bool
    outcome: Outcome | None
    clouds: tuple[Cloud, ...] = ()
    things: tuple[Thing, ...] = ()
    """These are the things on the ground, as they were last seen."""
    homes: tuple[Home, ...] = ()
    resumes: int | None = None
    """This says whose turn it really is, while the actor acts out of turn."""
    deploying: tuple[str, ...] = ()
    """These are the sides still to place their units, in turn."""
    queues: tuple[WaitingUnits, ...] = ()
    signals: tuple[Signal, ...] = ()
    """These are the arrivals that are due next round."""
    arrived: tuple[Signal, ...] = ()
    """These were due in this round or the last. Their units first act in the round after they come."""
    bonuses: tuple[BonusProgress, ...] = ()
    """These are the side's own bonus goals. The view of everything has each side's, as that knows them."""

    @property
    def grade(self) -> Grade | None:
        """Return the grade of the side's win, or in the view of everything the winner's.

        It is None without a win, and for a side that has no bonuses.
        """
        winner = self.outcome and self.outcome.winner
        return grade_for([row for row in self.bonuses if row.side == winner])

    @property
    def turn(self) -> tuple[int, int | None]:
        """Return a key that tells this turn from every other."""
        return self.round, self.active

    @once
    def my_turn(self) -> bool:
        return self.active is not None and self.units[self.active].side == self.side and not self.outcome

    @once
    def coming_turns(self) -> list[int | None]:
        """Return each unit's next turn in order, with None where the next round begins.

        The turn in progress comes first, unless it is this side's.
        """
        acting = [] if self.active is None or self.my_turn else [self.active]
        this_round = [*acting, *self.waiting]
        return [*this_round, None, *(id for id in self.order if id not in this_round)]

    @once
    def actor(self) -> U | Any:
        """Return the unit of this side whose turn it is, or None while it is not this side's turn.

        In the view of everything it may be of any side. The type spares the many callers that have already
        checked `my_turn`.
        """
        if self.active is None or self.outcome or not (self.my_turn or self.side is None):
            return None
        return self.units[self.active]

    @once
    def allies(self) -> list[U]:
        """Return the side's units that are still fighting, the actor included."""
        return [unit for unit in self.units.values() if unit.side == self.side and unit.able]

    @once
    def enemies(self) -> list[U]:
        """Return the enemies in sight that can fight, and are neither underground nor shut inside a
        machine.
        """
        return [unit for unit in self.units.values() if unit.side != self.side and unit.threat]

    @once
    def last_seen(self) -> list[Sighting]:
        """Return the enemies that are out of sight, and were still fighting when they were last seen."""
        return [each for each in self.last_known if each.able]

    @once
    def items(self) -> list[Thing]:
        """Return the gear that lies on the ground."""
        return [thing for thing in self.things if thing.item]

    @once
    def hazards(self) -> list[HazardArea]:
        clouds = (each for each in self.clouds if each.kind is not CloudKind.SMOKE)
        return [*(HazardArea(each.kind.value, each.cells) for each in clouds), *self.queries.hazards(self)]

    def route(self, to: Sequence[int]) -> tuple[Cell, ...] | None:
        """Return the actor's cheapest way to a cell, whatever its AP, with both ends included.

        Whoever stands on that cell doesn't bar the way to it. Return None if there is no way, or no actor.
        """
        cell, unit = (int(to[0]), int(to[1])), self.actor
        if unit is None or cell not in self.terrain or not self._open_ground[cell[1], cell[0]]:
            return None
        there = unit.footprint.at(cell)
        in_the_way = (each for each in self.units.values() if each.side != unit.side and each.standing)
        field = self._paths_through(
            frozenset(each.id for each in in_the_way if not distance(each.footprint, there))
        )
        return tuple(field.path(cell)) if field.metres[0, cell[1], cell[0]] < math.inf else None

    @once
    def _open_ground(self) -> Mask:
        return stopping_places(self.terrain, self.actor, ())

    def _paths_through(self, ignored: frozenset[int]) -> PathField:
        if (key := (paths_from, ignored)) not in self.notes:
            assert self.queries.orders is not None
            others = (each for each in self.units.values() if each.id not in ignored)
            self.notes[key] = paths_from(self.terrain, self.actor, self.queries.orders.mobility(self), others)
        field: PathField = self.notes[key]
        return field

    @once
    def open_objectives(self) -> list[Progress]:
        """This side's objectives that are unlocked, and not yet met."""
        return [row for row in self.objectives if row.side == self.side and row.open]

    @once
    def visible(self) -> Mask | None:
        """Return the cells in which a standing person would be seen, or None at the open table."""
        if self.side is None:
            return None
        seen = np.zeros((self.terrain.height, self.terrain.width), np.bool_)
        for place, metres in {(unit.footprint, unit.sight) for unit in self.allies if unit.watching}:
            shed = viewshed(self.terrain, place)
            if metres < math.inf:
                shed = shed & occupancy(
                    self.terrain, (Footprint(*cell) for cell in cells_within(self.terrain, place, metres))
                )
            seen |= shed
        return seen

    @property
    def paces(self) -> list[Pace]:
        """Return the ordinary ways of moving that are open to the actor, the steadiest first."""
        raise NotImplementedError

    def moves(self) -> list[Move]:
        raise NotImplementedError

    def rings(self, pace: Pace | None) -> list[ReachRing]:
        """Return a ring for one stride of each pace, or for each stride of one."""
        raise NotImplementedError

    @property
    def aimable(self) -> Sequence[Any]:
        """Return the parts of an enemy that can be aimed at."""
        return []

    @once
    def actions(self) -> list[Action]:
        return self.queries.actions(self) if self.my_turn and not self.decision else []

    def forecast(self, opposition: Opposition) -> Forecast | None:
        """Return what the enemies in sight will do next, or None in a game that makes no forecasts."""
        if self.queries.forecast and opposition not in self._forecasts:
            self._forecasts[opposition] = self.queries.forecast(self, opposition)
        return self._forecasts.get(opposition)

    @once
    def _forecasts(self) -> dict[Opposition, Forecast]:
        return {}

    def card(self, unit: int) -> Card:
        if unit not in self._cards:
            self._cards[unit] = self.queries.card(self, self.units[unit])
        return self._cards[unit]

    @once
    def _cards(self) -> dict[int, Card]:
        return {}

    def legal_commands(self) -> list[Command]:
        """Return each way to play on.

        Undo, Concede and Place are left out, and so are throws at empty ground.
        """
        if self.decision:
            return (
                [Answer(choice) for choice in self.decision.choices]
                if self.decision.side == self.side
                else []
            )
        if self.deploying[:1] == (self.side,):
            return [Ready()]
        if not self.my_turn:
            return []
        return [*self.moves(), *(command for action in self.actions for command in action.commands)]

    def preview(self, command: Command) -> Plan:
        """Return what a command would cost and risk. Raises IllegalCommand."""
        if self.outcome:
            raise IllegalCommand("The battle is over")
        if isinstance(command, Answer):
            return self._answer(command)
        if self.decision:
            raise IllegalCommand("A decision is pending")
        if self.deploying or isinstance(command, Place | Ready):
            return self._deployment(command)
        if isinstance(command, Concede):
            if command.side != self.side:
                raise IllegalCommand("A side concedes only for itself")
            return self.FREE
        if isinstance(command, Undo):
            if not self.can_undo:
                raise IllegalCommand("Nothing to undo since the turn began, or the last roll or discovery")
            return self.FREE
        if not self.my_turn:
            raise IllegalCommand("It is not your turn")
        types = self.queries.command_types
        try:
            plan = self._plans.get(command)
        except TypeError:
            return self.preview(with_typed_fields(command, types))  # A program has given a cell as a list.
        if plan is None:
            pause_point()
            try:
                plan = self._plans[command] = self.queries.plan(self, _typed(self.queries, command))
            except RuleError as error:
                raise IllegalCommand(str(error)) from None
        return plan

    @once
    def _plans(self) -> dict[Command, Plan]:
        return {}

    @once
    def notes(self) -> dict[object, Any]:
        """Return what planning has worked out from this view, kept for the next plan that needs it."""
        return {}

    def objection(self, command: Command) -> str | None:
        """Return why a command is illegal, or None if it is legal."""
        try:
            self.preview(command)
        except IllegalCommand as error:
            return str(error)
        return None

    def after(self, command: Command) -> Self:
        """This view with the actor having paid for a command, and moved. Nothing is rolled or discovered."""
        plan = self.preview(command)
        unit = self._having_paid(plan)
        terrain, units = self.terrain, {**self.units, unit.id: unit}
        if isinstance(plan, Route):
            there = unit.footprint.at(plan.path[-1])
            units |= {
                each.id: structs.replace(each, footprint=there)
                for each in with_carried_units(units, units[unit.mover])
                if each.able
            }
            terrain = terrain.with_open_doors(terrain.open_doors | terrain.doors.intersection(plan.path))
        return self.changed(terrain=terrain, units=MappingProxyType(units))

    def changed(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. It is several times as quick as `dataclasses.replace`."""
        copy, (names, values) = object.__new__(type(self)), self._fields()
        vars(copy).update(zip(names, values(self), strict=True), **changes)
        return copy

    @classmethod
    @cache
    def _fields(cls) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
        names = tuple(each.name for each in fields(cls))
        return names, attrgetter(*names)

    def renamed(self, identities: Mapping[int, Identity]) -> Self:
        """Return this view with the units under other names, to be shown beside those who use them."""
        units = {
            id: structs.replace(unit, identity=identities.get(id, unit.identity))
            for id, unit in self.units.items()
        }
        return self.changed(units=MappingProxyType(units))

    def _having_paid(self, plan: Any) -> U:
        raise NotImplementedError

    def next_turn(self) -> Self:
        """This view with the actor's next turn just begun, and nobody else having done anything."""
        return self

    def at_turn_of(self, friend: int) -> Self:
        """This view with a friend's next turn just begun, and nobody having done anything meanwhile."""
        turns = self.waiting if friend in self.waiting else self.order
        return self.changed(active=friend, waiting=turns[turns.index(friend) + 1 :], resumes=None).next_turn()

    def _deployment(self, command: Command) -> Plan:
        if not isinstance(command, Place | Ready):
            raise IllegalCommand("The battle has not begun")
        if self.deploying[:1] != (self.side,):
            raise IllegalCommand("It is not your turn to deploy")
        if isinstance(command, Place):
            unit, zone = self.units.get(command.unit), self.scenario.side(self.deploying[0]).zone
            if unit is None or unit.side != self.side or unit.aboard or not unit.able:
                raise IllegalCommand("That one is not yours to place")
            place = unit.footprint.at(command.to)
            if zone is None or not all(zone.touches(Footprint(*cell)) for cell in place.cells()):
                raise IllegalCommand("Outside your zone")
            self.check_room(place, unit)
        return self.FREE

    def check_room(self, place: Footprint, unit: Unit | None = None) -> None:
        """Raise IllegalCommand if there is no room to set a unit down by hand."""
        if not fits(self.terrain, place):
            raise IllegalCommand("No room to stand there")
        if unit and unit.burrowed and not burrowable_cells(self.terrain, place.size)[place.y, place.x]:
            raise IllegalCommand("It can't lie under rock or water")
        others = (other for other in self.units.values() if other is not unit and other.takes_room)
        if any(not distance(other.footprint, place) for other in others):
            raise IllegalCommand("Someone is there")

    def _answer(self, answer: Answer) -> Plan:
        if not self.decision or self.decision.side != self.side:
            raise IllegalCommand("There is nothing to answer")
        if answer.choice is not None and answer.choice not in self.decision.choices:
            raise IllegalCommand(f"{self.decision.prompt}: {answer.choice} is not possible")
        return self.FREE
