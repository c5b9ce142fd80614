"""A combatant is all that the rules keep about one creature or machine.

Each part is a value, so rules return new ones.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.terms import (
    Attribute,
    Location,
    Quirk,
    RigSystem,
    Seat,
    Stability,
    SystemCondition,
    TalentEffect,
)
from rules.aegis.units.body import Body, Life
from rules.aegis.units.character import Character
from rules.aegis.units.loadout import Loadout
from rules.aegis.value import Value

_SYSTEMS = {system: index for index, system in enumerate(RigSystem)}


class Turn(Value, frozen=True):
    """This records what a creature has done in its latest turn. It lasts until its next one (SRD §3)."""

    ap: int = 0
    full_ap: int = 0
    run_ap: int = 0
    sprinted: bool = False
    stays_steady: bool = False
    metres: float = 0
    """These metres have been paid for and not yet moved."""
    limped: bool = False
    drew: bool = False
    taking_cover: bool = False
    attacks: int = 0
    began_steady: bool = True
    """Its turn before this one had no Run or Sprint in it."""
    snapped: bool = False
    overwatch: bool = False
    tapped: bool = False
    follow_up: tuple[int, ...] = ()
    """Its next shot at one of these units would be a Double Tap."""
    disengaging: bool = False
    """The metres that it has in hand draw no reaction."""
    sprayed: bool = False
    undermined: bool = False
    reared: bool = False
    """It has burst from the ground, and shows its underside."""
    moved: bool = False
    jumped: bool = False
    overclocked: bool = False
    rested: bool = False
    rammed: bool = False
    driven: int = 0
    """It has spent this many AP at the wheel."""

    @property
    def stability(self) -> Stability:
        return Stability.SPRINTING if self.sprinted else Stability.MOVING if self.run_ap else Stability.STEADY


class Stance(Value, frozen=True):
    """This holds a combatant's posture, its standing choices, and states that outlast a turn."""

    prone: bool = False
    hidden: bool = False
    handled: int = 0
    """Someone who has left this machine's controls worked it for this many AP this round."""
    choice: Location = Location.HEAD
    """Its hits land here when the location die gives it the choice."""
    mobbed_by: tuple[int, ...] = ()
    """These Pack Hunters have attacked it this round."""
    pinned: bool = False
    rattled: tuple[str, int] | None = None
    """A near miss adds this to the TN of its next attack this round."""
    kicks: bool = True
    """It tries to kick a grenade clear."""
    dragging: int | None = None
    burrowed: bool = False
    undermining: bool = False
    dormant: bool = False
    provoked: bool = False
    """It is Chimera-Touched, and has attacked a Chimera in this scene."""
    credits: tuple[str, ...] = ()
    """These talents have just made a difference, and are still to be reported."""
    reacts: bool = True
    """It spends Reactive Systems on the first bypass."""
    jolted: bool = False
    """It owes a Stability Check."""
    unstable: bool = False
    battered_by: tuple[int, ...] = ()
    """These Frames have bypassed its hide this round."""
    grudge: int | None = None
    """This is the unit that last hurt it."""
    roused: bool = False
    """It is a Chimera that one of the Chimera-Touched has caught in an attack which wasn't aimed at it."""
    dragged: bool = False
    """It has been dragged in this round."""


class Systems(Struct, frozen=True):
    """This is the state of a Frame's nine systems (SRD §15)."""

    conditions: tuple[SystemCondition, ...] = (SystemCondition.SOUND,) * len(RigSystem)
    grace: bool = False
    """Veteran Machine has yet to be used."""
    compensated: RigSystem | None = None
    pushed: RigSystem | None = None
    """Overclock Hardware has it working normally, and it will then be Destroyed."""
    arm_used: bool = False
    """The pushed system is an arm, and has made its attack."""

    def actual(self, system: RigSystem) -> SystemCondition:
        return self.conditions[_SYSTEMS[system]]

    def __getitem__(self, system: RigSystem) -> SystemCondition:
        """Return the condition at which a system works just now."""
        if system is self.pushed and self.actual(system) < SystemCondition.DESTROYED:
            return SystemCondition.SOUND
        return SystemCondition(max(0, self.actual(system) - (system is self.compensated)))

    def put(self, system: RigSystem, condition: SystemCondition) -> "Systems":
        index = _SYSTEMS[system]
        return replace(self, conditions=(*self.conditions[:index], condition, *self.conditions[index + 1 :]))


class Frame(Struct, frozen=True):
    systems: Systems = Systems()
    link: int = 0
    jumps: int = 0
    last_stand: bool = False
    cells_shaken: bool = False
    """A torso System Check has failed with its jump jets charged, and a breach is still to be rolled for."""


class Ride(Struct, frozen=True):
    seat: Seat
    carrier: "Combatant"

    @property
    def open(self) -> bool:
        vehicle = self.carrier.character.vehicle
        return vehicle.open if vehicle else self.seat is Seat.CARRIED


class Combatant(Value, frozen=True):
    character: Character
    body: Body
    loadout: Loadout
    turn: Turn = Turn()
    stance: Stance = Stance()
    frame: Frame | None = None
    pilot: "Combatant | None" = None
    """This is whoever is at a Frame's or a vehicle's controls."""
    ride: Ride | None = None

    @property
    def mind(self) -> "Combatant":
        """Return the one whose skills and talents count: the pilot, if there is one."""
        return self.pilot or self

    def system(self, system: RigSystem) -> SystemCondition:
        return self.frame.systems[system] if self.frame else SystemCondition.SOUND

    def has(self, quirk: Quirk) -> bool:
        return quirk in self.character.quirks

    @property
    def conscious(self) -> bool:
        return self.body.life is Life.CONSCIOUS

    def __getitem__(self, attribute: Attribute) -> int:
        """Return an attribute as contamination and an Exo-Frame have left it."""
        value = self.character[attribute]
        for stage in self.body.stages:
            value -= sum(loss for which, loss in stage.losses if which is attribute)
        return max(1, value) + self.loadout.boost(attribute)

    def credit(self, effect: TalentEffect, applies: object = True) -> "Combatant":
        """Note that its talents with this effect have made a difference, so that they are reported."""
        talents = self.mind.character.talents_for(effect) if applies else ()
        return self.cite(*(talent.name for talent in talents)) if talents else self

    def cite(self, *names: str) -> "Combatant":
        """Note that these talents or quirks have made a difference, so that they are reported."""
        fresh = [name for name in names if name not in self.stance.credits]
        return self.with_stance(credits=(*self.stance.credits, *fresh)) if fresh else self

    def with_frame(self, **changes: Any) -> "Combatant":
        assert self.frame is not None
        return replace(self, frame=replace(self.frame, **changes))

    def with_mind(self, mind: "Combatant") -> "Combatant":
        return replace(self, pilot=mind) if self.pilot else mind

    def with_lace(self, **changes: Any) -> "Combatant":
        return self.with_mind(self.mind.with_body(lace=replace(self.mind.body.lace, **changes)))

    def with_part(self, location: Location, **changes: Any) -> "Combatant":
        return replace(self, body=self.body.with_part(location, replace(self.body[location], **changes)))

    def with_body(self, **changes: Any) -> "Combatant":
        return replace(self, body=replace(self.body, **changes))

    def with_loadout(self, **changes: Any) -> "Combatant":
        return replace(self, loadout=replace(self.loadout, **changes))

    def with_turn(self, **changes: Any) -> "Combatant":
        return replace(self, turn=replace(self.turn, **changes))

    def with_stance(self, **changes: Any) -> "Combatant":
        return replace(self, stance=replace(self.stance, **changes))
