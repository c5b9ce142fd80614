"""The seam between the board and a tabletop game: its turn order, its actions and its cards."""

from dataclasses import dataclass
from typing import Any

from game.battle.aegis import menu
from game.battle.aegis.plans import attack, card, dangers, orders
from game.battle.aegis.systems.aftermath import Aftermath
from game.battle.aegis.systems.attack import Attacks
from game.battle.aegis.systems.burrowing import Burrowing
from game.battle.aegis.systems.clouds import Clouds
from game.battle.aegis.systems.crews import Crews
from game.battle.aegis.systems.deeds import Deeds
from game.battle.aegis.systems.detection import Detection
from game.battle.aegis.systems.frames import Repairs
from game.battle.aegis.systems.grapple import Grapple
from game.battle.aegis.systems.hardware import PushedArms, PushedSystems
from game.battle.aegis.systems.hazards import Hazards
from game.battle.aegis.systems.impacts import Impacts
from game.battle.aegis.systems.lace import Lace
from game.battle.aegis.systems.movement import Movement
from game.battle.aegis.systems.pack import Packs
from game.battle.aegis.systems.scatter import Scatter
from game.battle.aegis.systems.steering import Steering
from game.battle.aegis.systems.suppression import Suppression
from game.battle.aegis.systems.talents import Talents
from game.battle.aegis.systems.turns import Rounds, Turns
from game.battle.aegis.systems.wounds import Wounds
from game.battle.aegis.table import AegisTable
from game.battle.aetherfall.playbook import PLAYBOOK
from game.battle.aetherfall.systems.landings import Landings
from game.battle.aetherfall.systems.track import Counts, Declarations, Track
from game.battle.aetherfall.systems.upkeep import Upkeep
from game.battle.aetherfall.table import AetherTable
from game.battle.scenario import RulesetName
from game.battle.systems.arrivals import Arrivals
from game.battle.systems.objectives import Concessions, Objectives
from game.battle.systems.sight import Sight
from game.battle.systems.staging import Deployment, Staging
from game.battle.table import System, Table
from game.battle.view import Playbook


@dataclass(frozen=True)
class Ruleset:
    table: type[Table]
    systems: tuple[type[System[Any]], ...]
    """In the order in which they run, on every moment."""
    playbook: Playbook


RULESETS = {
    RulesetName.AEGIS: Ruleset(
        AegisTable,
        (
            Rounds,
            Arrivals,
            Deployment,
            Staging,
            Concessions,
            Movement,
            Deeds,
            Crews,
            Lace,
            Repairs,
            Attacks,
            Scatter,
            Burrowing,
            Impacts,
            Wounds,
            Hazards,
            Grapple,
            PushedSystems,
            Aftermath,
            Packs,
            Suppression,
            Steering,
            PushedArms,
            Clouds,
            Talents,
            Detection,
            Sight,
            Objectives,
            Turns,
        ),
        Playbook(orders.plan, menu.actions, card.card, attack.cover_from, dangers.threats, dangers.warnings),
    ),
    RulesetName.AETHERFALL: Ruleset(
        AetherTable,
        (
            Counts,
            Arrivals,
            Deployment,
            Staging,
            Concessions,
            Declarations,
            Landings,
            Upkeep,
            Sight,
            Objectives,
            Track,
        ),
        PLAYBOOK,
    ),
}
