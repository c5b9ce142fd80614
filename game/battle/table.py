"""What every system works with: the world, the dice, and the events so far."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.battle.commands import Decision
from game.battle.components import (
    Aboard,
    Charge,
    Clock,
    Cloud,
    Course,
    Entity,
    Held,
    Home,
    Identity,
    Knowledge,
    Outcome,
    Standing,
    Suppressing,
    Thing,
)
from game.battle.events import Acted, Checked, Event
from game.battle.moments import Boundary, Moment, Order
from game.battle.objectives import Progress, tally
from game.battle.scenario import Setup
from game.battle.unit import Unit
from game.battle.view import Playbook, View
from game.battle.world import Processor, World
from game.grid.cells import Cell, Footprint
from game.grid.lookout import Lookout
from game.grid.terrain import Changes, Terrain
from rules.aegis.attack import sight_limit
from rules.aegis.book import open_book
from rules.aegis.checks import Check, Roll
from rules.aegis.combatant import Body, Character, Combatant, Frame, Loadout, Ride, Stance, Turn
from rules.aegis.options import Options
from rules.aegis.terms import Seat
from rules.aegis.vehicles import driven_by
from rules.dice import Dice, SeededDice

C = TypeVar("C")


class System(Processor):
    musters = False
    """Whether it runs before the battle starts."""

    def process(self, table: "Table", moment: Moment) -> None:
        raise NotImplementedError


class Undecided(Exception):
    """Unwinds a command that needs an answer. It is run again from the start once there is one."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class State(Struct, frozen=True):
    """Everything that a command can change."""

    entities: tuple[Entity, ...]
    open_rolls: int
    secret_rolls: int


class Table:
    def __init__(
        self,
        setup: Setup,
        seed: int,
        systems: Sequence[System],
        playbook: Playbook,
        typing_dice: frozenset[str],
        open_table: frozenset[str],
    ) -> None:
        self.setup = setup
        self.scenario = setup.scenario
        self.open_table = open_table
        self.book = open_book(Options.of(setup.options), setup.rules)
        self.world = World(systems)
        self._mustering = [system for system in systems if system.musters]
        self.open_dice = SeededDice(seed, "open")
        self.secret_dice = SeededDice(seed, "secret")
        self.events: list[Event] = []
        self.coming: deque[Moment] = deque()
        self._playbook = playbook
        self._typing_dice = typing_dice
        self._answers: Iterator[int | None] = iter(())
        self._terrain = Terrain.of(setup.map, setup.scenario.sight, self.book.core.rulings.smoke_hides)
        self._units: dict[int, Unit] = {}
        self._roll: list[Unit] | None = None
        self._aspects: tuple[object, list[tuple[object, ...]]] = None, []
        self._tally: tuple[object, tuple[Progress, ...]] = None, ()
        self._scenarios = {None: self.scenario} | {
            each.id: self.scenario.as_told_to(each.id) for each in self.scenario.sides
        }
        self.surveyed: object = None
        """What the sides' knowledge was last worked out from."""
        self.judged: object = None
        """What the objectives were last scored from."""
        self.lookouts: dict[str, Lookout] = {}
        doors = self._terrain.open_doors
        with self.world.entered():
            self.field = self.world.create(Clock(), self._terrain.changes)
            self.sides = {
                side.id: self.world.create(Knowledge(side.id, doors), Standing((0,) * len(side.objectives)))
                for side in self.scenario.sides
            }

    def run(self, moment: Moment, answers: Iterable[int | None]) -> None:
        """Runs the systems on a moment, and on each that follows from it. Raises Undecided."""
        self.events = []
        self._answers = iter(answers)
        self.coming = deque([moment])
        while self.coming and not self.outcome:
            moment = self.coming.popleft()
            if moment is Boundary.MUSTER or (isinstance(moment, Order) and self.clock.deploying):
                for system in self._mustering:
                    system.process(self, moment)
            else:
                self.world.process(self, moment)

    def save(self) -> State:
        return State(self.world.dump(), self.open_dice.rolled, self.secret_dice.rolled)

    def restore(self, state: State) -> None:
        self.world.load(state.entities)
        self.open_dice.rolled, self.secret_dice.rolled = state.open_rolls, state.secret_rolls
        self._units.clear()
        self._roll = None
        self.surveyed = self.judged = None

    def ask(self, decision: Decision) -> int | None:
        for answer in self._answers:
            return answer
        raise Undecided(decision)

    def dice(self, unit: int) -> Dice:
        """For a roll that a unit's side makes for it in the open."""
        side = self.world.get(unit, Identity).side
        return _TypedDice(self, side, unit) if side in self._typing_dice else self.open_dice

    def emit(self, event: Event, *about: int) -> None:
        """Records an event, for the sides that know of every unit that it is about."""
        self.tell(event, [side for side in self.sides if all(self.knows(side, unit) for unit in about)])

    def tell(self, event: Event, sides: Iterable[str]) -> None:
        self.events.append(replace(event, seen_by=tuple(sides)))

    def announce(self, id: int, deed: str, *others: int) -> None:
        """Reports something that a unit does without a roll."""
        self.emit(Acted(id, deed, self.unit(id).state.turn.ap), id, *others)

    def roll(self, id: int, check: Check) -> Roll:
        """Has a unit make a check in the open."""
        roll = check.roll(self.dice(id))
        self.emit(Checked(id, check.purpose, roll, check.chance, check), id)
        return roll

    def knows(self, side: str, unit: int) -> bool:
        return self.world.get(unit, Identity).side == side or unit in self.knowledge(side).seen

    def knowledge(self, side: str) -> Knowledge:
        return self.world.get(self.sides[side], Knowledge)

    def standing(self, side: str) -> Standing:
        return self.world.get(self.sides[side], Standing)

    @property
    def clock(self) -> Clock:
        return self.world.get(self.field, Clock)

    @property
    def outcome(self) -> Outcome | None:
        return self.world.find(self.field, Outcome)

    @property
    def terrain(self) -> Terrain:
        return self._terrain.changed(self.world.get(self.field, Changes))

    def reshape(self, **changes: frozenset[Cell]) -> None:
        self.put(self.field, self.terrain.changes._replace(**changes))

    def all(self, kind: type[C]) -> tuple[C, ...]:
        return tuple([component for _, component in self.world.each(kind)])

    def view(self, side: str | None, decision: Decision | None = None, can_undo: bool = False) -> View:
        clock, terrain = self.clock, self.terrain
        known = self.knowledge(side) if side else None
        units = {
            each.id: each for each in self.units() if not known or each.side == side or each.id in known.seen
        }
        homes = [unit.home for unit in units.values() if unit.home and unit.able]
        return View(
            side=side,
            scenario=self._scenarios[side],
            book=self.book,
            playbook=self._playbook,
            terrain=terrain.with_open_doors(known.open_doors) if known else terrain,
            round=clock.round,
            units=MappingProxyType(units),
            last_known=tuple(each for each in known.sightings if each.unit not in units) if known else (),
            order=tuple(id for id in clock.order if id in units and units[id].acts),
            waiting=tuple(id for id in clock.waiting if id in units and units[id].acts),
            active=clock.active if clock.active in units else None,
            objectives=self.objectives,
            decision=decision,
            can_undo=can_undo,
            outcome=self.outcome,
            clouds=self.all(Cloud),
            things=known.things if known else self.all(Thing),
            charges=tuple(charge for charge in self.all(Charge) if charge.by in units),
            homes=tuple(dict.fromkeys([*(known.homes if known else ()), *homes])),
            resumes=clock.resumes if clock.resumes in units else None,
            deploying=clock.deploying,
        )

    @property
    def objectives(self) -> tuple[Progress, ...]:
        if (standings := self.world.each(Standing)) is not self._tally[0]:
            self._tally = (
                standings,
                tally(self.setup, {side: self.standing(side).progress for side in self.sides}),
            )
        return self._tally[1]

    @property
    def actor(self) -> Unit:
        """The unit whose turn it is."""
        assert self.clock.active is not None
        return self.unit(self.clock.active)

    def unit(self, id: int) -> Unit:
        if id not in self._units:
            find, state = self.world.find, self._crewed(id)
            held, suppressing, aboard = find(id, Held), find(id, Suppressing), find(id, Aboard)
            if aboard:
                state = replace(state, ride=Ride(aboard.seat, self._crewed(aboard.carrier)))
            self._units[id] = Unit(
                id,
                self.world.get(id, Identity),
                self.unit(aboard.carrier).footprint if aboard else self.world.get(id, Footprint),
                state,
                held.by if held else None,
                find(id, Home),
                suppressing.cone if suppressing else None,
                aboard,
                self._crew(id) if state.character.machine else (),
                find(id, Course),
                sight_limit(self.book, state),
            )
        return self._units[id]

    def _crewed(self, id: int) -> Combatant:
        """With whoever is at its controls."""
        get = self.world.get
        state = Combatant(get(id, Character), get(id, Body), get(id, Loadout), get(id, Turn), get(id, Stance))
        if not state.character.machine:
            return state
        at_controls = self.at_controls(id)
        pilot = None if at_controls is None else self._crewed(at_controls)
        if state.character.vehicle:
            return driven_by(self.book, state, pilot)
        return replace(state, frame=get(id, Frame), pilot=pilot)

    def _crew(self, id: int) -> tuple[tuple[int, Seat], ...]:
        return tuple(
            (rider, aboard.seat) for rider, aboard in self.world.each(Aboard) if aboard.carrier == id
        )

    def at_controls(self, id: int) -> int | None:
        return next((rider for rider, seat in self._crew(id) if seat in (Seat.PILOT, Seat.DRIVER)), None)

    def units(self) -> list[Unit]:
        """All that are on the field, the fallen included."""
        placed = self.world.each(Footprint)
        if self._roll is None or len(self._roll) != len(placed):
            built = self._units
            self._roll = [built.get(id) or self.unit(id) for id, _ in placed]
        return self._roll

    def aspects(self) -> list[tuple[object, ...]]:
        """While they stay the same, so do sight and objectives."""
        if (units := self.units()) is not self._aspects[0]:
            self._aspects = units, [unit.aspect for unit in units]
        return self._aspects[1]

    def fighting(self, id: int | None) -> bool:
        return id is not None and self.world.find(id, Footprint) is not None and self.unit(id).able

    def put(self, entity: int, *components: object) -> None:
        world = self.world
        if changed := [each for each in components if each is not world.find(entity, type(each))]:
            for component in changed:
                world.put(entity, component)
            self._forget(entity)

    def _forget(self, entity: int) -> None:
        """A unit is built from its carrier's components and its crew's, as well as its own."""
        if (character := self.world.find(entity, Character)) is None:
            return
        self._units.pop(entity, None)
        self._roll = None
        if aboard := self.world.find(entity, Aboard):
            entity = aboard.carrier
        elif not character.machine:
            return
        riders = self.world.each(Aboard)
        linked = {entity}
        for _ in range(2):
            linked |= {
                id for rider, each in riders if linked & {rider, each.carrier} for id in (rider, each.carrier)
            }
        for id in linked:
            self._units.pop(id, None)

    def change(self, entity: int, kind: type[Struct], **changes: Any) -> None:
        self.put(entity, replace(self.world.get(entity, kind), **changes))

    def remove(self, entity: int, kind: type) -> None:
        self._forget(entity)
        self.world.remove(entity, kind)

    def store(self, id: int, state: Combatant) -> None:
        """A Frame's state includes its pilot's."""
        self.put(
            id,
            state.character,
            state.body,
            state.loadout,
            state.turn,
            state.stance,
            *filter(None, [state.frame]),
        )
        if state.frame and state.pilot and (pilot := self.at_controls(id)) is not None:
            self.store(pilot, state.pilot)


class _TypedDice:
    def __init__(self, table: Table, side: str, unit: int) -> None:
        self._table = table
        self._side = side
        self._unit = unit

    def roll(self, sides: int, purpose: str) -> int:
        faces = tuple(range(1, sides + 1))
        face = self._table.ask(Decision(self._side, f"{purpose}: roll a d{sides}", faces, roller=self._unit))
        return self._table.open_dice.roll(sides) if face is None else face
