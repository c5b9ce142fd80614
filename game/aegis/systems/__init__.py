"""This package holds the systems that only Ash & Aegis runs."""

from typing import Any

from game.aegis.systems.attack import AttackSystem
from game.aegis.systems.burrowing import BurrowingSystem
from game.aegis.systems.clouds import CloudSystem
from game.aegis.systems.crews import CrewSystem
from game.aegis.systems.detection import DetectionSystem
from game.aegis.systems.frames import RepairSystem
from game.aegis.systems.grapple import GrappleSystem
from game.aegis.systems.hazards import HazardSystem
from game.aegis.systems.impacts import ImpactSystem
from game.aegis.systems.lace import LaceSystem
from game.aegis.systems.machine_damage import MachineDamageSystem
from game.aegis.systems.movement import MovementSystem
from game.aegis.systems.overclock_hardware import PushedArmSystem, PushedHardwareSystem
from game.aegis.systems.pack_hunters import PackHunterSystem
from game.aegis.systems.scatter import ScatterSystem
from game.aegis.systems.simple_actions import SimpleActionSystem
from game.aegis.systems.steering import SteeringSystem
from game.aegis.systems.suppression import SuppressionSystem
from game.aegis.systems.talents import TalentSystem
from game.aegis.systems.turns import RoundSystem, TurnSystem
from game.aegis.systems.wounds import WoundSystem
from game.engine.system import System
from game.engine.systems.arrivals import ArrivalSystem
from game.engine.systems.objectives import ConcessionSystem, ObjectiveSystem
from game.engine.systems.sight import SightSystem
from game.engine.systems.staging import DeploymentSystem, StagingSystem

SYSTEMS: tuple[type[System[Any]], ...] = (
    RoundSystem,
    ArrivalSystem,
    DeploymentSystem,
    StagingSystem,
    ConcessionSystem,
    MovementSystem,
    SimpleActionSystem,
    CrewSystem,
    LaceSystem,
    RepairSystem,
    AttackSystem,
    ScatterSystem,
    BurrowingSystem,
    ImpactSystem,
    WoundSystem,
    HazardSystem,
    GrappleSystem,
    PushedHardwareSystem,
    MachineDamageSystem,
    PackHunterSystem,
    SuppressionSystem,
    SteeringSystem,
    PushedArmSystem,
    CloudSystem,
    TalentSystem,
    DetectionSystem,
    SightSystem,
    ObjectiveSystem,
    TurnSystem,
)
"""They run in this order."""
