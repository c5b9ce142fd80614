"""This module builds a side's view of the battle, which holds only what that side knows."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from game.engine.bonus_progress import BonusProgress, bonus_progress
from game.engine.components import BonusTally, Cloud, Identity, Signal, Thing
from game.engine.context.battlefield import Battlefield
from game.engine.context.objective_scores import Scores
from game.engine.context.side_knowledge import Fog
from game.engine.context.sides import Sides
from game.engine.context.units import Units
from game.engine.decisions import Decision
from game.engine.scenario import Scenario
from game.engine.unit import Unit
from game.engine.view import RulesetQueries, View, WaitingUnits
from game.engine.world import World
from rules.rulebook import Rulebook

U = TypeVar("U", bound=Unit)
V = TypeVar("V", bound=View[Any], covariant=True)


class ViewBuilder(Generic[U, V]):
    """Each game has a subclass, which names its class of view and hides any secrets of its own."""

    VIEW: type[V]

    def __init__(
        self,
        world: World,
        scenario: Scenario,
        book: Rulebook,
        queries: RulesetQueries,
        field: Battlefield,
        sides: Sides,
        units: Units[U],
        fog: Fog,
        scores: Scores,
    ) -> None:
        self._world, self._scenario, self._book, self._queries = world, scenario, book, queries
        self._field, self._sides, self._units, self._fog, self._scores = field, sides, units, fog, scores
        self._known_scenarios = {side: scenario.known_to(side) for side in sides}
        self._directed = [side.id for side in scenario.sides if side.director]
        self._aliased: dict[tuple[str, int], tuple[U, U]] = {}
        """This holds, by side and id, a unit and its copy under that side's alias for it."""

    def build(self, side: str | None, decision: Decision | None = None, can_undo: bool = False) -> V:
        """Return what a side knows, or with None all that there is to know."""
        world, field, fog, clock = self._world, self._field, self._fog, self._field.clock
        known = fog.knowledge(side) if side else None
        units = self._known_units(side) if side else {unit.id: unit for unit in self._units.on_field()}
        homes = [unit.home for unit in units.values() if unit.home and unit.able]
        acting = {id for id, unit in units.items() if unit.acts}
        signals = list(self._signals())
        return self.VIEW(
            side=side,
            scenario=self._known_scenarios[side] if side else self._scenario,
            book=self._book,
            queries=self._queries,
            terrain=fog.known_terrain(known.side, known.open_doors) if known else field.terrain,
            round=clock.round,
            units=MappingProxyType(self._censor(side, units)),
            last_known=tuple([each for each in known.sightings if each.unit not in units]) if known else (),
            order=tuple([id for id in clock.order if id in acting]),
            waiting=tuple([id for id in clock.waiting if id in acting]),
            active=clock.active if clock.active in units else None,
            objectives=self._scores.known_to(side) if side else self._scores.actual(),
            decision=decision,
            can_undo=can_undo,
            outcome=field.outcome,
            clouds=fog.known_clouds(side) if side else world.all(Cloud),
            things=known.things if known else world.all(Thing),
            homes=tuple(dict.fromkeys([*(known.homes if known else ()), *homes])),
            resumes=clock.resumes if clock.resumes in units else None,
            deploying=clock.deploying,
            queues=tuple(self._waiting_units(side)),
            signals=tuple([each for each in signals if each.round > clock.round]),
            arrived=tuple([each for each in signals if each.round <= clock.round]),
            bonuses=tuple(self._bonuses(side)),
            **self._extra_fields(side),
        )

    def _extra_fields(self, side: str | None) -> dict[str, Any]:
        """Return the fields that the game's class of view adds."""
        return {}

    def _censor(self, side: str | None, units: dict[int, U]) -> dict[int, U]:
        """Return the units that a side knows of, less what it may not know about them."""
        return units

    def _known_units(self, side: str) -> dict[int, U]:
        seen, aliases = self._fog.knowledge(side).seen, self._fog.aliases(side)
        units = {unit.id: unit for unit in self._units.on_field() if unit.side == side or unit.id in seen}
        for id in aliases.keys() & units.keys():
            units[id] = self._under_alias(side, units[id], aliases[id])
        return units

    def _under_alias(self, side: str, unit: U, alias: Identity) -> U:
        """Return an enemy as a side knows it. The copy is kept, as a unit caches what is asked of it."""
        cached = self._aliased.get((side, unit.id))
        if cached is None or cached[0] is not unit:
            copy = unit if alias == unit.identity else unit.known_as(alias)
            cached = self._aliased[side, unit.id] = unit, copy
        return cached[1]

    def _bonuses(self, viewer: str | None) -> Iterator[BonusProgress]:
        for side in self._scenario.sides:
            if side.bonuses and viewer in (None, side.id):
                yield from bonus_progress(side, self._world.find(self._sides[side.id], BonusTally))

    def _signals(self) -> Iterator[Signal]:
        for standing in map(self._sides.standing, self._directed):
            if standing.steering and not standing.conceded:
                signals = {replace(each, wave=0) for each in standing.steering.signals}
                yield from sorted(signals, key=lambda each: (each.cell, each.round))

    def _waiting_units(self, viewer: str | None) -> Iterator[WaitingUnits]:
        for side in self._scenario.sides:
            reserves = self._sides.standing(side.id).reserves
            if not reserves:
                continue
            if viewer in (None, side.id):
                yield WaitingUnits(side.id, tuple(self._units.describe(each.force) for each in reserves))
            elif any(side.warns_of(each.wave) for each in reserves):
                yield WaitingUnits(side.id, ())
