"""This module defines the components that the engine's own systems read and write."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from game.engine.scenario import Force, Wave
from game.grid.areas import Circle
from game.grid.cells import Cell, Footprint
from game.grid.terrain import Changes
from rules.cached_property import once
from rules.looks import Looks

ORGANISER_WAVE = -1
"""This is the wave of a unit that an organiser has added."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


SeatT = TypeVar("SeatT", bound=str, default=Any, covariant=True)
WeaponT = TypeVar("WeaponT", bound=Named, default=Any, covariant=True)
KitT = TypeVar("KitT", bound=Named, default=Any, covariant=True)


class Identity(Struct, frozen=True):
    name: str
    side: str
    miniature: str
    number: int
    """This is its place on its side's roster, from 1.

    In an alias, it is its place in the order of meeting.
    """
    wave: int
    """This says which arrival it came with: 0 for those who start on the field, and in an alias."""
    group: str = ""
    """This is its name without the number that tells it from its namesakes."""
    stature: float = 1
    """This says how large its miniature is drawn."""
    sheet: str = ""
    """This is the id or file that it was mustered from."""
    role: str = ""
    """This is the name on a person's sheet, such as Rifleman. It is empty for anything but a person."""
    looks: Looks = Looks()
    callsign: str = ""
    scars: tuple[str, ...] = ()
    """These are locations of its body. An alias has no looks, callsign or scars."""

    @property
    def byline(self) -> str:
        """Return what a card says beside its name: its callsign, or else a role that the name leaves out."""
        if self.callsign:
            return f"“{self.callsign}”"
        return "" if self.role in self.name else self.role


class Aboard(Struct, Generic[SeatT], frozen=True):
    """The unit goes wherever its carrier does. Its own Footprint keeps only its size."""

    carrier: int
    seat: SeatT


class Withdrawn(Struct, frozen=True):
    """An organiser has taken it off the field. For an objective to drop it, it has been dropped."""

    machine: bool


class Casualty(Struct, frozen=True):
    """The unit was down when it arrived, so no bonus counts it as dropped."""


class Home(Struct, frozen=True):
    """This is the ground that a unit never leaves."""

    unit: int
    circle: Circle
    territory: bool


class CloudKind(StrEnum):
    SMOKE = "smoke"
    FIRE = "fire"
    TREMOR = "tremor"
    """Something is about to come up from underground."""
    CRACKS = "cracks"
    CAUSTIC = "caustic"
    """It lies round a corpse."""


class Cloud(Struct, frozen=True):
    """This is something that lingers on an area."""

    kind: CloudKind
    at: Cell
    cells: frozenset[Cell]
    by: int
    """This is its maker, or 0 as another side sees it."""
    until: int | None = None
    """This is the round in which it clears, as its maker's place in the order comes up."""

    def touches(self, footprint: Footprint) -> bool:
        return not self.cells.isdisjoint(footprint.cells())


class ThingKind(StrEnum):
    GEAR = "gear"
    LURE = "lure"
    TRIGGER = "trigger"


class Thing(Struct, Generic[WeaponT, KitT], frozen=True, omit_defaults=True):
    """This is something that lies in a cell.

    A game in which gear is dropped supplies the types of that gear.
    """

    kind: ThingKind
    cell: Cell
    side: str | None = None
    radius: float = 0
    weapon: WeaponT | None = None
    kit: KitT | None = None

    @property
    def item(self) -> WeaponT | KitT | None:
        return self.weapon or self.kit

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.kind.capitalize()


ThingT = TypeVar("ThingT", bound=Thing, default=Thing, covariant=True)


class Sighting(Struct, frozen=True):
    """This says where an enemy was last seen."""

    unit: int
    identity: Identity
    footprint: Footprint
    round: int
    able: bool
    burrowed: bool = False

    @property
    def id(self) -> int:
        return self.unit

    @property
    def name(self) -> str:
        return self.identity.name


class Knowledge(Struct, Generic[ThingT], frozen=True):
    side: str
    open_doors: frozenset[Cell]
    seen: frozenset[int] = frozenset()
    """These are the enemies in sight now."""
    sightings: tuple[Sighting, ...] = ()
    things: tuple[ThingT, ...] = ()
    homes: tuple[Home, ...] = ()
    met: frozenset[int] = frozenset()
    """These are the enemies that it has ever seen."""
    fallen: frozenset[int] = frozenset()
    """These are the ones that were out of the fight when it last saw them."""


class Aliases(Struct, frozen=True, dict=True):
    """This says what a side calls each enemy that it has met, by id.

    A side without fog uses their own names.
    """

    given: tuple[tuple[int, Identity], ...]

    @once
    def by_id(self) -> Mapping[int, Identity]:
        return dict(self.given)


class Unnoticed(Struct, frozen=True):
    """This holds the changes to the ground that a side has yet to see.

    A side that has seen them all has none.
    """

    rubble: frozenset[Cell] = frozenset()
    wrecks: frozenset[Cell] = frozenset()
    """These are the cells in which a wreck has been left, or from which one has gone."""
    formed: tuple[Cloud, ...] = ()
    cleared: tuple[Cloud, ...] = ()


class Scoreboard(Struct, frozen=True):
    """This holds what a side has heard of every side's objectives, indexed in the scenario's order."""

    reported: tuple[int, ...] = ()
    """This holds the score of each, as it was last told to the side."""
    missed: tuple[int, ...] = ()
    """This holds an objective's index for each point that it gained from a unit which left the field unseen.
    """


class Reserve(Struct, frozen=True):
    """This holds the units of a force that are due on the field, and are waiting for room."""

    force: Force
    """Its `count` is how many are still waiting."""
    wave: int


class Signal(Struct, frozen=True):
    """This tells every side where some of a side's units will arrive, and at the start of which round."""

    side: str
    cell: Cell
    round: int
    wave: int = 0
    """This is 0 in a view, as the number would tell how many waves there are."""


class Steering(Struct, frozen=True):
    """This holds what a side's director has drawn, and what it has noticed."""

    opening: tuple[Force, ...]
    waves: tuple[Wave, ...]
    """These are numbered on from the side's own."""
    signals: tuple[Signal, ...] = ()
    watched: tuple[tuple[int, Cell], ...] = ()
    """This says where it knew each enemy to be as the round began."""
    still: int = 0
    """The enemy has sat still for this many rounds."""
    lured: tuple[Cell, ...] = ()
    """It has laid a lure at the exits that have these middles."""


class Standing(Struct, frozen=True):
    """This says how a side is doing."""

    progress: tuple[int, ...]
    """This is its score toward each of its objectives."""
    waves_arrived: tuple[int, ...] = ()
    conceded: bool = False
    reserves: tuple[Reserve, ...] = ()
    steering: Steering | None = None


class BonusState(StrEnum):
    OPEN = "open"
    MET = "met"
    FAILED = "failed"


class BonusScore(Struct, frozen=True, omit_defaults=True):
    have: int = 0
    """This is the score as the side knows it."""
    state: BonusState = BonusState.OPEN
    secured: int = 0
    """This counts what has left the field, or has been seen to be destroyed."""
    unseen: int = 0
    """This counts what was destroyed out of the side's sight."""


class BonusTally(Struct, frozen=True):
    """This says how a side is doing with its bonus goals. A side that has none has no tally."""

    scores: tuple[BonusScore, ...]
    dropped: frozenset[int] = frozenset()
    """The side knows that these units, its own or not, have been dropped at some time."""


class Clock(Struct, frozen=True):
    round: int = 0
    order: tuple[int, ...] = ()
    active: int | None = None
    waiting: tuple[int, ...] = ()
    """These units are still to act this round."""
    resumes: int | None = None
    """This says whose turn it really is, while an ally acts out of turn."""
    deploying: tuple[str, ...] = ()
    """These are the sides still to place their units, in turn."""
    open_table: bool = False
    """This says whether its players all see everything, so that its record has no secrets once it has begun.
    """
    aliases: bool = False
    """This says whether a side with fog numbers its enemies as it meets them.

    A stored battle goes on as it began.
    """


class Outcome(Struct, frozen=True):
    winner: str | None
    reason: str
    rounds: int


class Entity(Struct, frozen=True, omit_defaults=True):
    """This holds the components that an entity may hold in any game, each under the key that it is stored by.

    Each game has a subclass, which adds a field for each component of its own.
    """

    id: int | None = None
    """Without one, an entity's id is its place among the battle's entities, counted from 1."""
    identity: Identity | None = None
    footprint: Footprint | None = None
    aboard: Aboard | None = None
    withdrawn: Withdrawn | None = None
    knowledge: Knowledge | None = None
    aliases: Aliases | None = None
    unnoticed: Unnoticed | None = None
    scoreboard: Scoreboard | None = None
    standing: Standing | None = None
    clock: Clock | None = None
    changes: Changes | None = None
    home: Home | None = None
    cloud: Cloud | None = None
    thing: Thing | None = None
    outcome: Outcome | None = None
    casualty: Casualty | None = None
    bonuses: BonusTally | None = None


EntityT = TypeVar("EntityT", bound=Entity, default=Entity, covariant=True)
