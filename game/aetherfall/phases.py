"""This module defines the phases that only Aetherfall has."""

from enum import auto

from game.engine.triggers import Phase


class TrackPhase(Phase):
    COUNT = auto()
    """The timing track moves on."""
    LANDING = auto()
    """The actions that are next on it take effect."""
