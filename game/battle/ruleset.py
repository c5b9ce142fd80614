"""The seam between the board and a tabletop game: its turn order, its actions and its cards."""

from dataclasses import dataclass

from game.battle.plans import actions, aegis, card
from game.battle.scenario import RulesetName
from game.battle.systems.arrivals import Arrivals
from game.battle.systems.attack import Attacks
from game.battle.systems.deeds import Deeds
from game.battle.systems.detection import Detection
from game.battle.systems.grapple import Grapple
from game.battle.systems.movement import Movement
from game.battle.systems.objectives import Concessions, Objectives
from game.battle.systems.pack import Packs
from game.battle.systems.sight import Sight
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
            Concessions,
            Movement,
            Deeds,
            Attacks,
            Wounds,
            Grapple,
            Packs,
            Detection,
            Sight,
            Objectives,
            Turns,
        ),
        Playbook(aegis.plan, actions.actions, card.card, aegis.refresh),
    ),
}
