"""This module plays a bout: a skirmish between two bots, to the last unit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.battle import Battle
from game.engine.bots.play_out import play_out
from game.engine.forces_protocol import PricedBook
from game.rulesets import make_bot, ruleset_for
from game.skirmish.battle_setup import skirmish_setup
from game.skirmish.choices import SIDE_NAMES, Roster, Skirmish, SkirmishMission
from game.skirmish.random_forces import cost

MAPS = ("dry-wells", "ward-nine", "the-stacks", "levee-line", "cradle-sink")


class BoutResult(NamedTuple):
    score: float
    """This is the first force's score: 1 for a win, and a half for a draw."""
    left: tuple[float, ...]
    """Each force has this share of its health left."""


def graded_score(result: BoutResult) -> float:
    """Return a score that is nearer to a half for a narrow win, which tells more than 0 or 1."""
    if result.score == 0.5:
        return 0.5
    return 0.5 + (result.score - 0.5) * (1 + math.sqrt(max(result.left))) / 2


def fight(book: PricedBook, forces: Sequence[tuple[str, ...]], map: str, seed: int) -> BoutResult:
    """Play two forces against each other, each with its usual bot. Raises CannotField."""
    rosters = tuple(Roster(name, units) for name, units in zip(SIDE_NAMES, forces, strict=False))
    budget = max(cost(book, units) for units in forces)
    options = dict(book.skirmish.options)
    setup = skirmish_setup(book, Skirmish(map, budget, rosters, SkirmishMission.ELIMINATE, options=options))
    battle = Battle(setup, seed, ruleset=ruleset_for(setup))
    sides = battle.setup.scenario.sides
    fielded = [
        [unit.id for unit in battle.view(side.id).units.values() if unit.side == side.id and not unit.aboard]
        for side in sides
    ]
    for _ in play_out(battle, {side.id: make_bot(side.controller, side.id, seed) for side in sides}):
        pass
    assert battle.outcome is not None
    left = []
    for side, ids in zip(sides, fielded, strict=True):
        units = battle.view(side.id).units
        left.append(sum(units[id].health for id in ids if id in units and units[id].threat) / len(ids))
    return BoutResult({sides[0].id: 1, None: 0.5}.get(battle.outcome.winner, 0), tuple(left))
