"""This module defines the components that only Ash & Aegis has, beside the parts of a Combatant."""

from msgspec import Struct

from game.engine.components import Aboard, Entity, Knowledge, Thing, ThingKind
from game.grid.areas import Cone
from game.grid.cells import Cell
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Seat
from rules.aegis.units.body import Body
from rules.aegis.units.character import Character
from rules.aegis.units.combatant import Frame, Stance, Turn
from rules.aegis.units.loadout import CarriedWeapon, Kit, Loadout

AegisThing = Thing[CarriedWeapon, Kit]


def dropped_gear(item: CarriedWeapon | Kit, cell: Cell) -> AegisThing:
    """Return a weapon or a kit as a thing that lies in a cell."""
    if isinstance(item, Kit):
        return Thing(ThingKind.GEAR, cell, kit=item)
    return Thing(ThingKind.GEAR, cell, weapon=item)


class Initiative(Struct, frozen=True):
    """This is the initiative total that placed it in the order."""

    total: int


class Course(Struct, frozen=True):
    """This says where a Behemoth is bound, and the way that it will go next."""

    goal: Cell
    path: tuple[Cell, ...]


class Held(Struct, frozen=True):
    by: int


class Steadfast(Struct, frozen=True):
    """The unit's pack has had its first death, and won't fall back again."""


class Suppressing(Struct, frozen=True):
    cone: Cone
    gun: str


class Charge(Struct, frozen=True):
    """This is a Breaching Charge. It goes off as the turn in which it was set ends."""

    name: str
    blast: Blast
    cell: Cell
    by: int


class RemainsLeft(Struct, frozen=True):
    """This is a corpse or a wreck that has left what it leaves."""


class AegisEntity(Entity, frozen=True):
    """This holds every component that an entity may hold, each under the key that it is stored by."""

    aboard: Aboard[Seat] | None = None
    knowledge: Knowledge[AegisThing] | None = None
    thing: AegisThing | None = None
    character: Character | None = None
    body: Body | None = None
    loadout: Loadout | None = None
    turn: Turn | None = None
    stance: Stance | None = None
    frame: Frame | None = None
    slot: Initiative | None = None
    course: Course | None = None
    held: Held | None = None
    steadfast: Steadfast | None = None
    suppressing: Suppressing | None = None
    spent: RemainsLeft | None = None
    charge: Charge | None = None
