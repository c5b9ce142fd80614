"""The data that entities hold, beside the parts of the rules' own Combatant and Figure."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from game.engine.commands import Command
from game.engine.scenario import Force
from game.grid.areas import Circle, Cone
from game.grid.cells import Cell, Footprint
from game.grid.terrain import Changes
from rules.aegis.health.body import Body
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Seat
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Frame, Stance, Turn
from rules.aegis.units.loadout import Carried, Kit, Loadout
from rules.aetherfall.figure import Bearing, Harness, Persona, Vitals
from rules.once import once

STAGED = -1
"""The wave of a unit that an organiser has added."""


class Identity(Struct, frozen=True):
    name: str
    side: str
    miniature: str
    number: int
    """Its place on its side's roster, from 1. In an alias, its place in the order of meeting."""
    wave: int
    """Which arrival it came with: 0 for those who start on the field, and in an alias."""
    group: str = ""
    """Its name without the number that tells it from its namesakes."""
    stature: float = 1
    """How large its miniature is drawn."""
    sheet: str = ""
    """The id or file that it was mustered from."""


class Aboard(Struct, frozen=True):
    """It goes wherever its carrier does. Its own Footprint keeps only its size."""

    carrier: int
    seat: Seat


class Slot(Struct, frozen=True):
    """The initiative total that placed it in the order."""

    total: int


class Course(Struct, frozen=True):
    """Where a Behemoth is bound, and the way that it will go next."""

    goal: Cell
    path: tuple[Cell, ...]


class Held(Struct, frozen=True):
    by: int


class Steadfast(Struct, frozen=True):
    """Its pack has had its first death, and won't fall back again."""


class Withdrawn(Struct, frozen=True):
    """An organiser has taken it off the field. For an objective to drop it, it has been dropped."""

    machine: bool


class Home(Struct, frozen=True):
    """The ground that a Warden or a Harvester never leaves."""

    unit: int
    circle: Circle
    territory: bool


class Suppressing(Struct, frozen=True):
    cone: Cone
    gun: str


class CloudKind(StrEnum):
    SMOKE = "smoke"
    FIRE = "fire"
    TREMOR = "tremor"
    """A Burrower is about to come up."""
    CRACKS = "cracks"
    CAUSTIC = "caustic"
    """Round a Behemoth's corpse."""


class Cloud(Struct, frozen=True):
    """Something that lingers on an area."""

    kind: CloudKind
    at: Cell
    cells: frozenset[Cell]
    by: int
    """Its maker, or 0 as another side sees it."""
    until: int | None = None
    """The round in which it clears, as its maker's place in the order comes up."""

    def touches(self, footprint: Footprint) -> bool:
        return not self.cells.isdisjoint(footprint.cells())


class ThingKind(StrEnum):
    GEAR = "gear"
    LURE = "lure"
    TRIGGER = "trigger"


class Thing(Struct, frozen=True, omit_defaults=True):
    """Something that lies in a cell."""

    kind: ThingKind
    cell: Cell
    side: str | None = None
    radius: float = 0
    weapon: Carried | None = None
    kit: Kit | None = None

    @staticmethod
    def dropped(item: Carried | Kit, cell: Cell) -> "Thing":
        return (
            Thing(ThingKind.GEAR, cell, kit=item)
            if isinstance(item, Kit)
            else Thing(ThingKind.GEAR, cell, weapon=item)
        )

    @property
    def item(self) -> Carried | Kit | None:
        return self.weapon or self.kit

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.kind.capitalize()


class Charge(Struct, frozen=True):
    """It goes off as the turn in which it was set ends."""

    name: str
    blast: Blast
    cell: Cell
    by: int


class Spent(Struct, frozen=True):
    """A corpse or a wreck that has left what it leaves."""


class Sighting(Struct, frozen=True):
    """Where an enemy was last seen."""

    unit: int
    identity: Identity
    footprint: Footprint
    round: int
    able: bool
    burrowed: bool = False


class Knowledge(Struct, frozen=True):
    side: str
    open_doors: frozenset[Cell]
    seen: frozenset[int] = frozenset()
    """The enemies in sight now."""
    sightings: tuple[Sighting, ...] = ()
    things: tuple[Thing, ...] = ()
    homes: tuple[Home, ...] = ()
    met: frozenset[int] = frozenset()
    """The enemies that it has ever seen."""
    fallen: frozenset[int] = frozenset()
    """Those of them that were out of the fight when it last saw them."""


class Aliases(Struct, frozen=True, dict=True):
    """What a side calls each enemy that it has met, by id. A side without fog uses their own names."""

    given: tuple[tuple[int, Identity], ...]

    @once
    def by_id(self) -> Mapping[int, Identity]:
        return dict(self.given)


class Unnoticed(Struct, frozen=True):
    """The changes to the ground that a side has yet to see. A side that has seen them all has none."""

    rubble: frozenset[Cell] = frozenset()
    wrecks: frozenset[Cell] = frozenset()
    """The cells in which a wreck has been left, or from which one has gone."""
    formed: tuple[Cloud, ...] = ()
    cleared: tuple[Cloud, ...] = ()


class Scoreboard(Struct, frozen=True):
    """What a side has heard of every side's objectives, which are indexed in the order of the scenario."""

    reported: tuple[int, ...] = ()
    """The score of each, as it was last told to the side."""
    missed: tuple[int, ...] = ()
    """An objective's index for each point that it gained from a unit which left the field unseen."""


class Reserve(Struct, frozen=True):
    """The units of a force that are due on the field, and are waiting for room."""

    force: Force
    """Its `count` is how many are still waiting."""
    wave: int


class Standing(Struct, frozen=True):
    """How a side is doing."""

    progress: tuple[int, ...]
    """Toward each of its objectives."""
    waves_arrived: tuple[int, ...] = ()
    conceded: bool = False
    reserves: tuple[Reserve, ...] = ()


class Clock(Struct, frozen=True):
    round: int = 0
    order: tuple[int, ...] = ()
    active: int | None = None
    waiting: tuple[int, ...] = ()
    """Those still to act this round."""
    resumes: int | None = None
    """Whose turn it really is, while an ally answers its Voice of Command."""
    deploying: tuple[str, ...] = ()
    """The sides still to place their units, in turn."""
    open_table: bool = False
    """Whether its players all see everything, so that its record has no secrets once it has begun."""
    id_series: int = 1
    """How many series its entities' ids are dealt round. A stored battle goes on as it began."""
    aliases: bool = False
    """Whether a side with fog numbers its enemies as it meets them. A stored battle goes on as it began."""


class Timing(Struct, frozen=True):
    """Where the timing track has got to, and the Aetheric balance."""

    count: int
    balance: int


class Token(Struct, frozen=True):
    """A unit's place on the timing track."""

    label: str
    started: int
    lands: int
    command: Command | None = None
    """None for what comes unbidden, such as a death save."""
    path: tuple[Cell, ...] = ()
    blind: bool = False
    """Other sides are yet to be shown it."""
    reconsidered: bool = False


class Outcome(Struct, frozen=True):
    winner: str | None
    reason: str
    rounds: int


class Entity(Struct, frozen=True, omit_defaults=True):
    """Every component that an entity may hold, as it is stored."""

    identity: Identity | None = None
    footprint: Footprint | None = None
    character: Character | None = None
    body: Body | None = None
    loadout: Loadout | None = None
    turn: Turn | None = None
    stance: Stance | None = None
    frame: Frame | None = None
    aboard: Aboard | None = None
    slot: Slot | None = None
    course: Course | None = None
    held: Held | None = None
    steadfast: Steadfast | None = None
    withdrawn: Withdrawn | None = None
    knowledge: Knowledge | None = None
    aliases: Aliases | None = None
    unnoticed: Unnoticed | None = None
    scoreboard: Scoreboard | None = None
    standing: Standing | None = None
    clock: Clock | None = None
    changes: Changes | None = None
    home: Home | None = None
    suppressing: Suppressing | None = None
    spent: Spent | None = None
    cloud: Cloud | None = None
    thing: Thing | None = None
    charge: Charge | None = None
    outcome: Outcome | None = None
    persona: Persona | None = None
    vitals: Vitals | None = None
    harness: Harness | None = None
    bearing: Bearing | None = None
    token: Token | None = None
    timing: Timing | None = None
