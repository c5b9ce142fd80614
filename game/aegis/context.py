"""What an Ash & Aegis unit is made of."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.aegis.components import AegisEntity, Charge, Course, Held, Suppressing
from game.aegis.deployment import starting_locomotion, usual_crew
from game.aegis.events import Checked
from game.aegis.plans.boarding import open_seats
from game.aegis.plans.impacts import route
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import Aboard, Home, Identity
from game.engine.context import BattleContext, System
from game.engine.decisions import Decision
from game.engine.knowledge import UNKNOWN, if_known
from game.engine.scenario import Crew, Force
from game.grid.areas import Circle
from game.grid.cells import Footprint, distance
from game.grid.footing import Locomotion
from game.grid.terrain import Terrain
from rules.aegis.actions import stealth
from rules.aegis.actions.checks import Check, Roll
from rules.aegis.book import Book, open_book
from rules.aegis.combat.to_hit import sight_limit
from rules.aegis.health import injury
from rules.aegis.health.body import Body
from rules.aegis.machines import frames, vehicles
from rules.aegis.machines.vehicles import driven_by
from rules.aegis.options import Options
from rules.aegis.terms import Instinct, Seat
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Combatant, Frame, Ride, Stance, Turn
from rules.aegis.units.loadout import Loadout
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet


class AegisContext(BattleContext[AegisUnit]):
    book: Book
    VIEW = AegisView
    ENTITY = AegisEntity

    if TYPE_CHECKING:

        def view(
            self, side: str | None, decision: Decision | None = None, can_undo: bool = False
        ) -> AegisView: ...

    def _open(self) -> Terrain:
        setup = self.setup
        self.book = open_book(Options.of(setup.options), setup.rules)
        return Terrain.of(setup.map, setup.scenario.sight, self.book.core.rulings.smoke_hides)

    def _assemble(self, id: int) -> AegisUnit:
        find, state = self.world.find, self._crewed(id)
        held, suppressing, aboard = find(id, Held), find(id, Suppressing), find(id, Aboard)
        if aboard:
            state = replace(state, ride=Ride(aboard.seat, self._crewed(aboard.carrier)))
        return AegisUnit(
            id,
            self.world.get(id, Identity),
            self.unit(aboard.carrier).footprint if aboard else self.world.get(id, Footprint),
            find(id, Home),
            aboard,
            self._crew(id) if state.character.machine else (),
            sight_limit(self.book, state),
            state=state,
            held_by=held.by if held else None,
            cone=suppressing.cone if suppressing else None,
            course=find(id, Course),
        )

    def _particulars(self, side: str | None) -> dict[str, Any]:
        return {"charges": tuple(charge for charge in self.all(Charge) if self._shows(side, charge))}

    def _shows(self, side: str | None, charge: Charge) -> bool:
        if side is None or self.world.get(charge.by, Identity).side == side:
            return True
        return self.knows(side, charge.by) and self.watches(side)(charge.cell)

    def _censor(self, side: str | None, units: dict[int, AegisUnit]) -> dict[int, AegisUnit]:
        """Blank the ids of unseen units: those that hurt a Behemoth, and any that hold or are dragged."""
        if side is None:
            return units
        for id, unit in units.items():
            stance = unit.state.stance
            if not (stance.grudge or stance.dragging or unit.held_by):
                continue
            shown = replace(
                stance,
                grudge=if_known(stance.grudge, units),
                battered_by=tuple(frame if frame in units else UNKNOWN for frame in stance.battered_by),
                dragging=if_known(stance.dragging, units),
            )
            held_by = if_known(unit.held_by, units)
            if (shown, held_by) != (stance, unit.held_by):
                units[id] = replace(unit, state=replace(unit.state, stance=shown), held_by=held_by)
        return units

    def roll(self, id: int, check: Check) -> Roll:
        """Has a unit make a check in the open."""
        roll = check.roll(self.dice(id))
        self.emit(Checked(id, check.purpose, roll, check.chance, check), id)
        return roll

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

    def store(self, id: int, state: Combatant) -> None:
        """A Frame's state includes its pilot's."""
        stance = state.stance
        if UNKNOWN in (stance.grudge, stance.dragging, *stance.battered_by):
            # The state comes from a plan, which was made from a censored view.
            true = self.world.get(id, Stance)
            dragging = true.dragging if stance.dragging == UNKNOWN else stance.dragging
            state = state.with_stance(grudge=true.grudge, battered_by=true.battered_by, dragging=dragging)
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

    def _sheet(self, unit: str) -> Sheet:
        return self.setup.sheets.get(unit) or self.book.units[unit]

    def _fresh(self, unit: str) -> Combatant:
        return muster(self.book, self._sheet(unit))

    def usual_crew(self, unit: str) -> tuple[Crew, ...]:
        return usual_crew(self._sheet(unit))

    def locomotion(self, unit: str) -> Locomotion:
        return starting_locomotion(self.book, self._sheet(unit))

    def enlist(self, id: int, force: Force) -> None:
        state = self._fresh(force.unit).with_stance(
            hidden=force.hidden, dormant=force.dormant, burrowed=force.burrowed
        )
        self.store(id, injury.casualty(state) if force.casualty else state)

    def settle(self, id: int) -> None:
        """Gives a Chimera its home, or its course, from where it now stands."""
        book, unit = self.book, self.unit(id)
        character, side = unit.state.character, self.scenario.side(unit.side)
        if character.form and (radius := book.forms[character.form].home):
            circle = Circle(*unit.footprint.centre, radius)
            self.put(id, Home(id, circle, Instinct.TERRITORIAL in character.instincts))
        goals = [*(each.area.middle for each in side.objectives if each.area), *side.hunt]
        if unit.behemoth and goals:
            self.put(id, Course(goals[0], route(book, self.terrain, unit, goals[0])))

    def embark(self, id: int, carrier: int) -> None:
        machine, state = self.unit(carrier), self.unit(id).state
        seat = open_seats(machine)[0]
        self.put(id, Aboard(carrier, seat))
        if machine.state.frame:
            self.store(carrier, frames.ready(self.book, machine.state, state))
        else:
            for each, after in zip(
                (id, carrier), vehicles.take_seat(state, machine.state, seat), strict=True
            ):
                self.store(each, after)

    def heal(self, id: int) -> None:
        fresh = self._fresh(self.unit(id).identity.sheet)
        self.put(id, fresh.body, *filter(None, [fresh.frame]))

    def let_go(self, id: int) -> None:
        self.store(id, self.unit(id).state.with_stance(dragging=None))

    def reveal(self, id: int) -> None:
        self.store(id, self.unit(id).state.with_stance(hidden=False))
        self.announce(id, "is found")

    def finds_within(self, seeker: int) -> float:
        return stealth.finds_within(self.book, self.unit(seeker).state)

    def senses(self, seeker: int, other: int) -> bool:
        one, two = self.unit(seeker), self.unit(other)
        return stealth.senses(self.book, one.state, two.state, distance(one.footprint, two.footprint))


AegisSystem = System[AegisContext]
