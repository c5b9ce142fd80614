"""This module defines what is chosen for a skirmish."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.engine.match_config import Difficulty
from game.grid.generation.recipe import MapRecipe
from rules.looks import Looks
from rules.names import RuleError
from rules.terms import Light

SIDE_NAMES = ("Kestrel", "Jackal", "Viper", "Magpie")
MIN_SIDES, MAX_SIDES = 2, len(SIDE_NAMES)

MapSource = str | MapRecipe
"""This is a shipped map's id, a map file's path, or what a map is generated from."""


class CannotField(RuleError):
    """The message is the reason, in a player's words."""


class SkirmishMission(StrEnum):
    ELIMINATE = "eliminate"
    HOLD = "hold"
    BREAK_THROUGH = "break-through"


class Soldier(Struct, frozen=True):
    """This is one of a side's ready-made people."""

    unit: str
    number: int
    """This counts the side's people who are made from that unit, from 1."""
    name: str
    miniature: str
    callsign: str = ""
    looks: Looks = Looks()

    @property
    def place(self) -> tuple[str, int]:
        return self.unit, self.number

    @property
    def scars(self) -> tuple[str, ...]:
        return ()


class Roster(Struct, frozen=True):
    """This is one side's force."""

    name: str
    units: tuple[str, ...] = ()
    """These are ids, one for each unit."""
    person: bool = False
    """This says whether someone plays it, rather than a bot."""
    edited: tuple[Soldier, ...] = ()
    """The player has changed the names or the looks of these."""


class Skirmish(Struct, frozen=True):
    map: MapSource
    budget: int
    """Each side has this many points."""
    rosters: tuple[Roster, ...]
    mission: SkirmishMission = SkirmishMission.ELIMINATE
    light: Light = Light.DAY
    difficulty: Difficulty = Difficulty.NORMAL
    options: dict[str, str] = {}

    @property
    def versus(self) -> bool:
        """Say whether people play against each other."""
        return sum(roster.person for roster in self.rosters) > 1

    def with_roster(self, index: int, **changes: object) -> "Skirmish":
        changed = replace(self.rosters[index], **changes)
        return replace(self, rosters=(*self.rosters[:index], changed, *self.rosters[index + 1 :]))

    def without_side(self, index: int) -> "Skirmish":
        if len(self.rosters) <= MIN_SIDES:
            return self
        return replace(self, rosters=self.rosters[:index] + self.rosters[index + 1 :])
