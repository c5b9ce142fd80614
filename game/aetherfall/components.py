"""This module defines the components that only Aetherfall has, beside the parts of the rules' own Figure."""

from typing import Generic

from msgspec import Struct

from game.aetherfall.commands import AetherfallCommand
from game.engine.commands import CommandT
from game.engine.components import Entity
from game.grid.cells import Cell
from rules.aetherfall.figure import Character, Loadout, Stance, Vitals


class TimingTrack(Struct, frozen=True):
    """This says where the timing track has got to, and the Aetheric balance."""

    count: int
    balance: int


class Token(Struct, Generic[CommandT], frozen=True):
    """This is a unit's place on the timing track."""

    label: str
    started: int
    lands: int
    command: CommandT | None = None
    """This is None for what comes unbidden, such as a death save."""
    path: tuple[Cell, ...] = ()
    blind: bool = False
    """Other sides are yet to be shown it."""
    reconsidered: bool = False


class AetherfallEntity(Entity, frozen=True):
    """This holds every component that an entity may hold, each under the key that it is stored by."""

    persona: Character | None = None
    vitals: Vitals | None = None
    harness: Loadout | None = None
    bearing: Stance | None = None
    token: Token[AetherfallCommand] | None = None
    timing: TimingTrack | None = None
