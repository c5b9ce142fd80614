"""This package holds the systems that only Aetherfall runs."""

from typing import Any

from game.aetherfall.systems.advancing_the_count import CountSystem, DeclarationSystem, TimingTrackSystem
from game.aetherfall.systems.landing_order_and_resolution import ActionResolutionSystem
from game.aetherfall.systems.upkeep import UpkeepSystem
from game.engine.system import System
from game.engine.systems.director import DirectorSystem
from game.engine.systems.fog_of_war import SightSystem
from game.engine.systems.manual_placement import DeploymentSystem, StagingSystem
from game.engine.systems.scoring_and_ending import ConcessionSystem, ObjectiveSystem
from game.engine.systems.waves_and_arrivals import ArrivalSystem

SYSTEMS: tuple[type[System[Any]], ...] = (
    CountSystem,
    DirectorSystem,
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
