"""The seam between the board and a tabletop game: its turn order, its actions and its cards."""

from dataclasses import dataclass

from game.battle import menu
from game.battle.plans import aegis, card
from game.battle.scenario import RulesetName
from game.battle.systems.aftermath import Aftermath
from game.battle.systems.arrivals import Arrivals
from game.battle.systems.attack import Attacks
from game.battle.systems.burrowing import Burrowing
from game.battle.systems.clouds import Clouds
from game.battle.systems.crews import Crews
from game.battle.systems.deeds import Deeds
from game.battle.systems.detection import Detection
from game.battle.systems.frames import Repairs
from game.battle.systems.grapple import Grapple
from game.battle.systems.hazards import Hazards
from game.battle.systems.impacts import Impacts
from game.battle.systems.lace import Lace
from game.battle.systems.movement import Movement
from game.battle.systems.objectives import Concessions, Objectives
from game.battle.systems.pack import Packs
from game.battle.systems.scatter import Scatter
from game.battle.systems.sight import Sight
from game.battle.systems.staging import Deployment, Staging
from game.battle.systems.steering import Steering
from game.battle.systems.suppression import Suppression
from game.battle.systems.talents import Talents
from game.battle.systems.turns import Rounds, Turns
from game.battle.systems.wounds import Wounds
from game.battle.table import System
from game.battle.view import Playbook


@dataclass(frozen=True)
class Ruleset:
    systems: tuple[type[System], ...]
    """In the order in which they run, on every moment."""
    playbook: Playbook


RULESETS = {
    RulesetName.AEGIS: Ruleset(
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
            Aftermath,
            Packs,
            Suppression,
            Steering,
            Clouds,
            Talents,
            Detection,
            Sight,
            Objectives,
            Turns,
        ),
        Playbook(aegis.plan, menu.actions, card.card, aegis.refresh),
    ),
}
