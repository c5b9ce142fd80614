"""A trigger is what makes the systems run: a phase, a command or an organiser's edit."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.commands import Command
from game.engine.organiser_edits import Edit
from game.engine.plans import Plan


class Phase(Enum):
    """A phase is a point in the flow of a battle. A game may subclass this for phases of its own."""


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
    """This is a legal command, with the plan that its side was shown."""

    command: Command
    plan: Plan


Trigger = Phase | PlannedCommand | Edit
