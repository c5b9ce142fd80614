"""This module defines a unit as anyone who sees it knows it."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine.components import Aboard, Home, Identity
from game.grid.cells import Footprint
from game.grid.footing import Locomotion, burrowable_cells, occupancy, stopping_cells
from game.grid.terrain import Mask, Terrain
from rules.cached_property import once
from rules.terms import FireMode


class WeaponSummary(NamedTuple):
    name: str
    melee: bool
    modes: tuple[FireMode, ...]
    rounds: int | None
    """This is None for a weapon that never runs out."""
    in_hand: bool


class Unit(Struct, frozen=True, dict=True):
    """This is a unit on the board.

    Sight, objectives and drawing go by these properties. Each ruleset's own adds its `state`.
    """

    id: int
    identity: Identity
    footprint: Footprint
    home: Home | None = None
    aboard: Aboard | None = None
    crew: tuple[tuple[int, Any], ...] = ()
    """These are the id and the seat of each unit aboard it."""
    sight: float = math.inf
    """This is the distance in metres beyond which it is blind."""

    @once
    def able(self) -> bool:
        """Say whether it is still in the fight."""
        raise NotImplementedError

    @once
    def dead(self) -> bool:
        raise NotImplementedError

    @once
    def prone(self) -> bool:
        raise NotImplementedError

    @once
    def health(self) -> float:
        """Return how far it is from being dropped, from 1 to 0."""
        raise NotImplementedError

    @once
    def machine(self) -> bool:
        raise NotImplementedError

    @once
    def acts(self) -> bool:
        """Say whether it takes turns."""
        raise NotImplementedError

    @once
    def dragging(self) -> int | None:
        raise NotImplementedError

    @once
    def sight_key(self) -> tuple[object, ...]:
        """Return all about it that bears on who sees whom, and on objectives."""
        raise NotImplementedError

    def strikes_with(self, weapon: int | None) -> bool:
        """Say whether one of its weapons is for melee. None stands for the one in hand."""
        raise NotImplementedError

    @once
    def weapons(self) -> tuple[WeaponSummary, ...]:
        """Return its weapons, in the order by which commands index them."""
        raise NotImplementedError

    @once
    def kind(self) -> str:
        """Return the kind of its listing, such as `character`."""
        raise NotImplementedError

    @once
    def can_pilot(self) -> bool:
        return False

    @once
    def carrier(self) -> int | None:
        return self.aboard.carrier if self.aboard else None

    def holding(self, item: str) -> int:
        raise NotImplementedError

    def known_as(self, alias: Identity) -> Self:
        """Return it under another name, with all else that has been worked out about it."""
        copy = replace(self, identity=alias)
        vars(copy).update(vars(self), name=alias.name)
        return copy

    @once
    def wounded(self) -> bool:
        return self.health < 1

    @once
    def hidden(self) -> bool:
        return False

    @once
    def burrowed(self) -> bool:
        return False

    @once
    def dormant(self) -> bool:
        return False

    @once
    def derelict(self) -> bool:
        """Say whether it is a machine with nobody in it."""
        return False

    @once
    def passenger(self) -> bool:
        """Say whether it is aboard something that it doesn't steer."""
        return self.aboard is not None

    @once
    def shut_in(self) -> bool:
        return False

    @once
    def senses_life(self) -> bool:
        """Say whether it may know of those that it can't see."""
        return self.burrowed and self.able and not self.dormant

    @once
    def tread(self) -> Locomotion:
        return Locomotion.FEET

    @once
    def ap(self) -> int:
        """Return the Action Points that it has left, in a game that has them."""
        return 0

    @once
    def name(self) -> str:
        return self.identity.name

    @once
    def side(self) -> str:
        return self.identity.side

    @once
    def standing(self) -> bool:
        """Say whether it is in the fight and on the ground, where it bars an enemy's way."""
        return self.able and self.takes_room

    @once
    def exposed(self) -> bool:
        """Say whether a blast or a bullet could reach it."""
        return not (self.dead or self.burrowed or self.shut_in)

    @once
    def threat(self) -> bool:
        """Say whether it is worth attacking, and able to hold a place."""
        return self.able and self.exposed and not self.derelict

    @once
    def mover(self) -> int:
        """Return the id of the unit that moves when it does: its carrier, or itself."""
        return self.aboard.carrier if self.aboard else self.id

    @once
    def takes_room(self) -> bool:
        return not (self.dead or self.burrowed or self.aboard)

    @once
    def watching(self) -> bool:
        return self.acts and not (self.burrowed or self.dormant)


U = TypeVar("U", bound=Unit)


def with_carried_units(units: Mapping[int, U], unit: U) -> list[U]:
    """Return a unit, with all that it carries or drags."""
    others = [id for id in (*(id for id, _ in unit.crew), unit.dragging) if id is not None]
    return [unit, *(each for id in others for each in with_carried_units(units, units[id]))]


def stopping_places(terrain: Terrain, unit: Unit, units: Iterable[Unit]) -> Mask:
    """Return where a unit may end a move: not in a wall, and on nobody but the dead."""
    size = unit.footprint.size
    if unit.burrowed:
        return burrowable_cells(terrain.without_smoke, size).copy()
    others = [other.footprint for other in units if other.id != unit.mover and other.takes_room]
    ground = terrain.without_smoke.with_all_doors_open if size == 1 else terrain.without_smoke
    return stopping_cells(ground, size, unit.tread) & ~occupancy(terrain, others, size)


def destinations(terrain: Terrain, unit: Unit, units: Iterable[Unit]) -> Mask:
    """Return the cells in which a unit may end a move, leaving out the one that it is in."""
    free = stopping_places(terrain, unit, units)
    free[unit.footprint.y, unit.footprint.x] = False
    return free
