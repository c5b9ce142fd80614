"""This package holds the systems that only Aetherfall runs."""

from typing import Any

from game.aetherfall.systems.action_resolution import ActionResolutionSystem
from game.aetherfall.systems.timing_track import CountSystem, DeclarationSystem, TimingTrackSystem
from game.aetherfall.systems.upkeep import UpkeepSystem
from game.engine.system import System
from game.engine.systems.arrivals import ArrivalSystem
from game.engine.systems.manual_placement import DeploymentSystem, StagingSystem
from game.engine.systems.objectives import ConcessionSystem, ObjectiveSystem
from game.engine.systems.sight import SightSystem

SYSTEMS: tuple[type[System[Any]], ...] = (
    CountSystem,
    ArrivalSystem,
    DeploymentSystem,
    StagingSystem,
    ConcessionSystem,
    DeclarationSystem,
    ActionResolutionSystem,
    UpkeepSystem,
    SightSystem,
    ObjectiveSystem,
    TimingTrackSystem,
)
"""They run in this order."""
