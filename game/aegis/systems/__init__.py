"""This package holds the systems that only Ash & Aegis runs."""

from typing import Any

from game.aegis.systems.attack_resolution import AttackSystem
from game.aegis.systems.blast_delivery import BlastDeliverySystem
from game.aegis.systems.boarding_resolution import CrewSystem
from game.aegis.systems.burrowing import BurrowingSystem
from game.aegis.systems.fire_acid_and_contamination import HazardSystem
from game.aegis.systems.frame_system_checks import RepairSystem
from game.aegis.systems.harvester_pearls import PearlSystem
from game.aegis.systems.lures_and_sleepers import SteeringSystem
from game.aegis.systems.moving_and_halting import MovementSystem
from game.aegis.systems.overclock_hardware_breakage import PushedArmSystem, PushedHardwareSystem
from game.aegis.systems.overclock_resolution import LaceSystem
from game.aegis.systems.pack_fall_back import PackHunterSystem
from game.aegis.systems.ram_and_tread_resolution import ImpactSystem
from game.aegis.systems.rend_and_disarm import GrappleSystem
from game.aegis.systems.rounds_and_turns import RoundSystem, TurnSystem
from game.aegis.systems.simple_actions import SimpleActionSystem
from game.aegis.systems.smoke_and_fire_clouds import CloudSystem
from game.aegis.systems.spotting_hidden import DetectionSystem
from game.aegis.systems.suppression import SuppressionSystem
from game.aegis.systems.talent_reports import TalentSystem
from game.aegis.systems.wound_resolution import WoundSystem
from game.aegis.systems.wrecks_and_breaches import MachineDamageSystem
from game.engine.system import System
from game.engine.systems.director import DirectorSystem
from game.engine.systems.fog_of_war import SightSystem
from game.engine.systems.manual_placement import DeploymentSystem, StagingSystem
from game.engine.systems.scoring_and_ending import ConcessionSystem, ObjectiveSystem
from game.engine.systems.waves_and_arrivals import ArrivalSystem

SYSTEMS: tuple[type[System[Any]], ...] = (
    RoundSystem,
    DirectorSystem,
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
