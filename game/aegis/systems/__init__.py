"""This package holds the systems that only Ash & Aegis runs."""

from typing import Any

from game.aegis.systems.attack import AttackSystem
from game.aegis.systems.blast_delivery import BlastDeliverySystem
from game.aegis.systems.bleed_and_overclock import LaceSystem
from game.aegis.systems.burrowing import BurrowingSystem
from game.aegis.systems.clouds import CloudSystem
from game.aegis.systems.crews import CrewSystem
from game.aegis.systems.frames import RepairSystem
from game.aegis.systems.grapple import GrappleSystem
from game.aegis.systems.harvester_pearls import PearlSystem
from game.aegis.systems.hazards import HazardSystem
from game.aegis.systems.machine_damage import MachineDamageSystem
from game.aegis.systems.movement import MovementSystem
from game.aegis.systems.overclock_hardware import PushedArmSystem, PushedHardwareSystem
from game.aegis.systems.pack_hunters import PackHunterSystem
from game.aegis.systems.rams_and_treads import ImpactSystem
from game.aegis.systems.simple_actions import SimpleActionSystem
from game.aegis.systems.sovereign_steering import SteeringSystem
from game.aegis.systems.spotting_hidden import DetectionSystem
from game.aegis.systems.suppression import SuppressionSystem
from game.aegis.systems.talents import TalentSystem
from game.aegis.systems.turns import RoundSystem, TurnSystem
from game.aegis.systems.wounds import WoundSystem
from game.engine.system import System
from game.engine.systems.arrivals import ArrivalSystem
from game.engine.systems.manual_placement import DeploymentSystem, StagingSystem
from game.engine.systems.objectives import ConcessionSystem, ObjectiveSystem
from game.engine.systems.sight import SightSystem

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
    BlastDeliverySystem,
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
    PearlSystem,
    PushedArmSystem,
    CloudSystem,
    TalentSystem,
    DetectionSystem,
    SightSystem,
    ObjectiveSystem,
    TurnSystem,
)
"""They run in this order."""
