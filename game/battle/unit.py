"""A unit as anyone who sees it knows it."""

import math
from collections.abc import Mapping

from msgspec import Struct

from game.battle.components import Aboard, Course, Home, Identity
from game.grid.areas import Cone
from game.grid.cells import Footprint
from rules.aegis.behemoth import is_behemoth
from rules.aegis.combatant import Combatant, Life
from rules.aegis.terms import VITALS, Location, Seat
from rules.once import once


class Unit(Struct, frozen=True, dict=True):
    id: int
    identity: Identity
    footprint: Footprint
    state: Combatant
    """The ruleset's own record. Sight, objectives and drawing use the properties below instead."""
    held_by: int | None = None
    home: Home | None = None
    cone: Cone | None = None
    """Where it is laying down suppressing fire."""
    aboard: Aboard | None = None
    crew: tuple[tuple[int, Seat], ...] = ()
    course: Course | None = None
    sight: float = math.inf
    """The metres beyond which it is blind."""

    @once
    def name(self) -> str:
        return self.identity.name

    @once
    def side(self) -> str:
        return self.identity.side

    @once
    def able(self) -> bool:
        """Still in the fight."""
        return self.state.conscious

    @once
    def dead(self) -> bool:
        return self.state.body.life is Life.DEAD

    @once
    def hidden(self) -> bool:
        ride = self.state.ride
        return (ride.carrier if ride and ride.seat is Seat.PILOT else self.state).stance.hidden

    @once
    def burrowed(self) -> bool:
        return self.state.stance.burrowed

    @once
    def dormant(self) -> bool:
        return self.state.stance.dormant

    @once
    def standing(self) -> bool:
        """In the fight and on the ground: it bars an enemy's way."""
        return self.able and self.takes_room

    @once
    def machine(self) -> bool:
        return self.state.character.machine

    @once
    def behemoth(self) -> bool:
        return is_behemoth(self.state)

    @once
    def derelict(self) -> bool:
        """A machine with nobody in it."""
        return self.machine and all(seat is Seat.CARRIED for _, seat in self.crew)

    @once
    def shut_in(self) -> bool:
        return self.state.ride is not None and not self.state.ride.open

    @once
    def exposed(self) -> bool:
        """A blast or a bullet could reach it."""
        return not (self.dead or self.burrowed or self.shut_in)

    @once
    def threat(self) -> bool:
        """Worth attacking, and able to hold a place."""
        return self.able and self.exposed and not self.derelict

    @once
    def acts(self) -> bool:
        """Takes turns. A Frame takes its pilot's, and a vehicle leaves them to its crew."""
        piloting = self.aboard is not None and self.aboard.seat is Seat.PILOT
        return self.able and not (piloting or self.derelict or self.state.character.vehicle)

    @once
    def mover(self) -> int:
        """What goes when it moves."""
        return self.aboard.carrier if self.aboard else self.id

    @once
    def takes_room(self) -> bool:
        return not (self.dead or self.burrowed or self.aboard)

    @once
    def watching(self) -> bool:
        return self.acts and not (self.burrowed or self.dormant)

    @once
    def aspect(self) -> tuple[object, ...]:
        """All about it that bears on who sees whom on the surface, and on objectives."""
        stance, loadout = (self.hidden, self.burrowed, self.dormant, self.dead), self.state.loadout
        return (
            self.id,
            self.footprint,
            self.able,
            self.acts,
            stance,
            self.sight,
            self.aboard,
            self.home,
            self.crew,
            loadout.kits,
            loadout.offline,
        )

    @once
    def prone(self) -> bool:
        return self.state.stance.prone

    @once
    def health(self) -> float:
        """From 1 to 0: what is left of the head or the torso, whichever is nearer to dropping it."""
        vitals = (Location.TORSO,) if self.state.frame else VITALS
        return min(self.state.body[location].share for location in vitals) * self.able


def party(units: Mapping[int, Unit], unit: Unit) -> list[Unit]:
    """A unit, with all that it carries or drags."""
    others = [id for id in (*(id for id, _ in unit.crew), unit.state.stance.dragging) if id is not None]
    return [unit, *(each for id in others for each in party(units, units[id]))]
