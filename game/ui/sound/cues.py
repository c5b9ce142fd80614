"""This module lists the sounds."""

from enum import Enum, auto


class Cue(Enum):
    PRESS = auto()
    REFUSE = auto()
    YOUR_TURN = auto()
    DICE = auto()
    STEP = auto()
    RIG_STEP = auto()
    WHEELS = auto()
    HOVER = auto()
    JETS = auto()
    BURROW = auto()
    CHIMERA = auto()
    TREAD = auto()
    PISTOL = auto()
    RIFLE = auto()
    SHOTGUN = auto()
    AUTOMATIC = auto()
    """This is one round of a burst."""
    CANNON = auto()
    SWING = auto()
    THROW = auto()
    ARMOUR = auto()
    WOUND = auto()
    FALL = auto()
    FRIENDLY_FIRE = auto()
    EXPLOSION = auto()
    SMOKE = auto()
    EMP = auto()
    ACID = auto()
    RUBBLE = auto()
    DOOR = auto()
    ALERT = auto()
    OBJECTIVE = auto()
    VICTORY = auto()
    DEFEAT = auto()
    CASUALTY = auto()
    """This is the score's phrase for one of the viewer's own who falls."""


class Mood(Enum):
    """Each of these is a piece of the score."""

    CALM = auto()
    CONTACT = auto()
    VICTORY = auto()
    DEFEAT = auto()
