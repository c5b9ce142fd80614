"""This module defines an Ash & Aegis unit: a person, a machine or a Chimera."""

import math

from game.aegis.components import Course
from game.engine.unit import Unit, WeaponSummary
from game.grid.areas import Cone
from game.grid.footing import Locomotion
from rules.aegis.actions import item_use
from rules.aegis.chimera.behemoth import is_behemoth
from rules.aegis.machines import frames
from rules.aegis.terms import VITALS, Location, Seat
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.cached_property import once
from rules.names import RuleError

LIMB_WEIGHT = 0.7
"""Losing every limb takes this share off a health bar."""


class AegisUnit(Unit, frozen=True, kw_only=True):
    state: Combatant
    held_by: int | None = None
    cone: Cone | None = None
    """This says where it is laying down suppressing fire."""
    course: Course | None = None

    @once
    def able(self) -> bool:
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
    def machine(self) -> bool:
        return self.state.character.machine

    @once
    def behemoth(self) -> bool:
        return is_behemoth(self.state)

    @once
    def derelict(self) -> bool:
        return self.machine and all(seat is Seat.CARRIED for _, seat in self.crew)

    @once
    def passenger(self) -> bool:
        return self.aboard is not None and self.aboard.seat is not Seat.DRIVER

    @once
    def shut_in(self) -> bool:
        return self.state.ride is not None and not self.state.ride.open

    @once
    def acts(self) -> bool:
        """Say whether it takes turns.

        A Frame takes its pilot's turns, and a vehicle leaves them to its crew.
        """
        piloting = self.aboard is not None and self.aboard.seat is Seat.PILOT
        return self.able and not (piloting or self.derelict or self.state.character.vehicle)

    @once
    def sight_key(self) -> tuple[object, ...]:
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
        """Return a share that any damage lowers, and that only a vital location can bring to nothing."""
        body = self.state.body
        if not self.able or len(body.parts) == 1:
            return body.parts[0].share if self.able else 0.0
        vitals = (Location.TORSO,) if self.state.frame else VITALS
        others = [body[location].share for location in body.locations if location not in vitals]
        lost = LIMB_WEIGHT * (1 - sum(others) / len(others))
        return math.prod([body[location].share for location in vitals]) * (1 - lost)

    @once
    def dragging(self) -> int | None:
        return self.state.stance.dragging

    @once
    def ap(self) -> int:
        return self.state.turn.ap

    @once
    def tread(self) -> Locomotion:
        """Return how it moves, or how whatever it rides in does."""
        state = self.state.ride.carrier if self.state.ride else self.state
        if vehicle := state.character.vehicle:
            return Locomotion.HOVERS if vehicle.hover else Locomotion.WHEELS
        if state.frame:
            return Locomotion.CRUSHES
        return Locomotion.FLATTENS if is_behemoth(state) else Locomotion.FEET

    def strikes_with(self, weapon: int | None) -> bool:
        loadout = self.state.loadout
        return loadout.weapons[loadout.ready if weapon is None else weapon].weapon.melee

    @once
    def weapons(self) -> tuple[WeaponSummary, ...]:
        loadout = self.state.loadout
        return tuple(
            WeaponSummary(
                each.name,
                each.weapon.melee,
                each.weapon.modes,
                each.rounds if each.weapon.magazine else None,
                index == loadout.ready,
            )
            for index, each in enumerate(loadout.weapons)
        )

    @once
    def kind(self) -> str:
        character = self.state.character
        if character.machine:
            return "vehicle" if character.vehicle else "frame"
        return "chimera" if character.form else "character"

    @once
    def form(self) -> str | None:
        return self.state.character.form

    @once
    def can_pilot(self) -> bool:
        try:
            frames.require_can_pilot(self.state)
        except RuleError:
            return False
        return not self.machine

    @once
    def wounded(self) -> bool:
        return any(self.state.body[location].share < 1 for location in self.state.body.locations)

    def holding(self, item: str) -> int:
        return item_use.count(self.state, item)
