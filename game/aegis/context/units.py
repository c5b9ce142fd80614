"""This module says what an Ash & Aegis unit is made of."""

from msgspec.structs import replace

from game.aegis.components import Course, Held, Suppressing
from game.aegis.crew_and_ground_needs import starting_locomotion, usual_crew
from game.aegis.plans.boarding_plans import open_seats
from game.aegis.plans.ram_and_tread_plans import route
from game.aegis.unit import AegisUnit
from game.engine.components import Aboard, Home, Identity
from game.engine.context.side_knowledge import UNKNOWN
from game.engine.context.units import Units
from game.engine.scenario import Crew, Force
from game.grid.areas import Circle
from game.grid.cells import Footprint, distance
from game.grid.footing import Locomotion
from rules.aegis.book import Book
from rules.aegis.combat.to_hit_modifiers import sight_limit
from rules.aegis.health import injury
from rules.aegis.machines import frames, vehicles
from rules.aegis.machines.vehicles import driven_by
from rules.aegis.movement import stealth
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Instinct, Seat
from rules.aegis.units.body import Body
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Combatant, Frame, Ride, Stance, Turn
from rules.aegis.units.loadout import Loadout


class AegisUnits(Units[AegisUnit]):
    _book: Book

    def _assemble(self, id: int) -> AegisUnit:
        parts, state = self._world.components(id), self._combatant(id)
        held, suppressing, aboard = parts.get(Held), parts.get(Suppressing), parts.get(Aboard)
        if aboard:
            state = replace(state, ride=Ride(aboard.seat, self._combatant(aboard.carrier)))
        return AegisUnit(
            id,
            parts[Identity],
            self[aboard.carrier].footprint if aboard else parts[Footprint],
            parts.get(Home),
            aboard,
            self._crew(id) if state.character.machine else (),
            sight_limit(self._book, state),
            state=state,
            held_by=held.by if held else None,
            cone=suppressing.cone if suppressing else None,
            course=parts.get(Course),
        )

    def _combatant(self, id: int) -> Combatant:
        """Return a unit's state, with that of whoever is at its controls."""
        get = self._world.get
        state = Combatant(get(id, Character), get(id, Body), get(id, Loadout), get(id, Turn), get(id, Stance))
        if not state.character.machine:
            return state
        at_controls = self.at_controls(id)
        pilot = None if at_controls is None else self._combatant(at_controls)
        if state.character.vehicle:
            return driven_by(self._book, state, pilot)
        return replace(state, frame=get(id, Frame), pilot=pilot)

    def _crew(self, id: int) -> tuple[tuple[int, Seat], ...]:
        return tuple(
            (rider, aboard.seat) for rider, aboard in self._world.query(Aboard) if aboard.carrier == id
        )

    def at_controls(self, id: int) -> int | None:
        return next((rider for rider, seat in self._crew(id) if seat in (Seat.PILOT, Seat.DRIVER)), None)

    def store(self, id: int, state: Combatant) -> None:
        """Write a unit's state back into its components. A Frame's state includes its pilot's."""
        stance = state.stance
        if stance.grudge is not None or stance.dragging == UNKNOWN:
            # The state may come from a plan, which was made from a censored view.
            true = self._world.get(id, Stance)
            state = state.with_stance(
                grudge=true.grudge if stance.grudge == UNKNOWN else stance.grudge,
                battered_by=tuple(dict.fromkeys((*true.battered_by, *stance.battered_by))),
                dragging=true.dragging if stance.dragging == UNKNOWN else stance.dragging,
            )
        self._world.put(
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

    def _sheet(self, unit: str) -> Sheet:
        return self._setup.sheets.get(unit) or self._book.units[unit]

    def _muster(self, unit: str) -> Combatant:
        return build_combatant(self._book, self._sheet(unit))

    def with_own_looks(self, who: Identity) -> Identity:
        sheet = self._sheet(who.sheet)
        scars = tuple(each.value for each in sheet.scars)
        return replace(who, looks=sheet.looks, callsign=sheet.callsign, scars=scars)

    def usual_crew(self, unit: str) -> tuple[Crew, ...]:
        return usual_crew(self._sheet(unit))

    def locomotion(self, unit: str) -> Locomotion:
        return starting_locomotion(self._book, self._sheet(unit))

    def add_components(self, id: int, force: Force) -> None:
        state = self._muster(force.unit).with_stance(
            hidden=force.hidden, dormant=force.dormant, burrowed=force.burrowed
        )
        self.store(id, injury.as_casualty(state, force.dying) if force.casualty else state)

    def after_placing(self, id: int) -> None:
        """Give a Chimera its home, or its course, from where it now stands."""
        book, unit = self._book, self[id]
        character, side = unit.state.character, self._setup.scenario.side(unit.side)
        if character.form and (radius := book.forms[character.form].home):
            circle = Circle(*unit.footprint.centre, radius)
            self._world.put(id, Home(id, circle, Instinct.TERRITORIAL in character.instincts))
        goals = [*(each.area.middle for each in side.objectives if each.area), *side.hunt]
        if unit.behemoth and goals:
            self._world.put(id, Course(goals[0], route(book, self._field.terrain, unit, goals[0])))

    def embark(self, id: int, carrier: int) -> None:
        machine, state = self[carrier], self[id].state
        seat = open_seats(machine)[0]
        self._world.put(id, Aboard(carrier, seat))
        if machine.state.frame:
            self.store(carrier, frames.crewed_at_start(self._book, machine.state, state))
        else:
            for each, after in zip(
                (id, carrier), vehicles.take_seat(state, machine.state, seat), strict=True
            ):
                self.store(each, after)

    def heal(self, id: int) -> None:
        fresh = self._muster(self[id].identity.sheet)
        self._world.put(id, fresh.body, *filter(None, [fresh.frame]))

    def stop_dragging(self, id: int) -> None:
        self.store(id, self[id].state.with_stance(dragging=None))

    def stop_hiding(self, id: int) -> None:
        self.store(id, self[id].state.with_stance(hidden=False))

    def finds_within(self, seeker: AegisUnit) -> float:
        return stealth.finds_within(self._book, seeker.state)

    def finds_at(self, seeker: AegisUnit, metres: float) -> bool:
        return stealth.always_found(self._book, seeker.state, metres)

    def senses(self, seeker: AegisUnit, other: AegisUnit) -> bool:
        metres = distance(seeker.footprint, other.footprint)
        return stealth.senses(self._book, seeker.state, other.state, metres)
