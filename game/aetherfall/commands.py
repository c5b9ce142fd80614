"""This module defines the commands that only Aetherfall has."""

from game.engine.commands import Attack, Command, SharedCommand, Targeted
from rules.aetherfall.terms import Guard


class TakeAim(Targeted, frozen=True, tag="takeaim"):
    """This is an aimed shot, with the weapon in hand."""

    target: int


class Cast(Targeted, frozen=True, tag="cast"):
    spell: str
    target: int


class Defend(Command, frozen=True, tag="defend"):
    """This command sets what this unit makes an active defence against."""

    against: Guard


class Abandon(Command, frozen=True, tag="abandon"):
    """This command has an ally drop the action that it has on the timing track, and declare again."""

    unit: int


AetherfallCommand = SharedCommand | Attack[str] | TakeAim | Cast | Defend | Abandon
"""This is the union of every command that an Aetherfall save may hold."""
