"""The seam between the board and a tabletop game: its turn order, its actions and its cards."""

from dataclasses import dataclass
from typing import Any

from game.aegis import actions, unit_card
from game.aegis.context import AegisContext
from game.aegis.plans import attack, danger_warnings, dispatch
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
from game.aegis.systems.overclock_hardware import PushedArms, PushedSystems
from game.aegis.systems.pack_hunters import PackHunterSystem
from game.aegis.systems.scatter import ScatterSystem
from game.aegis.systems.simple_actions import SimpleActionSystem
from game.aegis.systems.steering import SteeringSystem
from game.aegis.systems.suppression import SuppressionSystem
from game.aegis.systems.talents import TalentSystem
from game.aegis.systems.turns import RoundSystem, TurnSystem
from game.aegis.systems.wounds import WoundSystem
from game.aetherfall.context import AetherfallContext
from game.aetherfall.queries import QUERIES
from game.aetherfall.systems.action_resolution import ActionResolutionSystem
from game.aetherfall.systems.timing_track import CountSystem, DeclarationSystem, TimingTrackSystem
from game.aetherfall.systems.upkeep import UpkeepSystem
from game.engine.context import BattleContext, System
from game.engine.scenario import RulesetName
from game.engine.systems.arrivals import ArrivalSystem
from game.engine.systems.objectives import ConcessionSystem, ObjectiveSystem
from game.engine.systems.sight import SightSystem
from game.engine.systems.staging import DeploymentSystem, StagingSystem
from game.engine.view import RulesetQueries


@dataclass(frozen=True)
class Ruleset:
    context: type[BattleContext]
    systems: tuple[type[System[Any]], ...]
    """In the order in which they run, on every moment."""
    queries: RulesetQueries


RULESETS = {
    RulesetName.AEGIS: Ruleset(
        AegisContext,
        (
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
            PushedSystems,
            MachineDamageSystem,
            PackHunterSystem,
            SuppressionSystem,
            SteeringSystem,
            PushedArms,
            CloudSystem,
            TalentSystem,
            DetectionSystem,
            SightSystem,
            ObjectiveSystem,
            TurnSystem,
        ),
        RulesetQueries(
            dispatch.plan,
            actions.actions,
            unit_card.card,
            attack.cover_from,
            danger_warnings.threats,
            danger_warnings.warnings,
        ),
    ),
    RulesetName.AETHERFALL: Ruleset(
        AetherfallContext,
        (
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
        ),
        QUERIES,
    ),
}
