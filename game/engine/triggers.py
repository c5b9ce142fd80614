"""The points at which the systems run."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.commands import Command
from game.engine.edits import Edit
from game.engine.plans import Plan


class Phase(Enum):
    """A point in the flow of a battle. A game may subclass this for phases of its own."""


class BattlePhase(Phase):
    MUSTER = auto()
    """The units are put on the field. Until the battle starts, nobody sees or does anything."""
    BATTLE_START = auto()
    ROUND_START = auto()
    TURN_START = auto()
    TURN_END = auto()
    ROUND_END = auto()


@dataclass(frozen=True)
class PlannedCommand:
    """A legal command, with the plan that its side was shown."""

    command: Command
    plan: Plan


Trigger = Phase | PlannedCommand | Edit
