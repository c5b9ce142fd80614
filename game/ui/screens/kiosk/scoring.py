"""A battle earns points for the day's board. The numbers are the kiosk's, and no rule of the game."""

from typing import NamedTuple

from game.engine.card_and_action_types import percent
from game.engine.components import Identity
from game.engine.match_config import Difficulty
from game.engine.objective_progress import victory_share
from game.engine.scenario import Controller
from game.match.match import Match
from game.match.unit_statistics import UnitStatistics, unit_statistics
from game.ui.rulesets import PRESENTATIONS

OBJECTIVES, VICTORY, STANDING, DROPPED, SPEED = 1000, 1000, 500, 500, 500
DIFFICULTY_BONUS = {Difficulty.EASY: -0.25, Difficulty.NORMAL: 0, Difficulty.HARD: 0.25}


class ScoreLine(NamedTuple):
    label: str
    points: int


def scoring_side(match: Match) -> str:
    """Return the winner if people played it, and otherwise the first side that they did play."""
    outcome, people = match.battle.outcome, match.config.people
    return outcome.winner if outcome and outcome.winner in people else people[0]


def score_lines(match: Match) -> list[ScoreLine]:
    """Return what was earned in a finished battle in which someone played."""
    config, view = match.config, match.battle.view(None)
    assert view.outcome is not None
    side, records = scoring_side(match), _records(match)
    ours = [not record.out_of_action for who, record in records if who.side == side]
    theirs = [record.out_of_action for who, record in records if who.side != side]
    progress = victory_share(view.scenario.side(side), view.objectives)
    lines = [
        ScoreLine(f"Objectives, {percent(progress)} done", round(OBJECTIVES * progress)),
        ScoreLine(f"{sum(theirs)} of {len(theirs)} enemies dropped", _share(DROPPED, theirs)),
        ScoreLine(f"{sum(ours)} of {len(ours)} still standing", _share(STANDING, ours)),
    ]
    if view.outcome.winner == side:
        spare = max(0, view.scenario.rounds - view.outcome.rounds)
        lines += [
            ScoreLine("Victory", VICTORY),
            ScoreLine(f"Rounds to spare: {spare}", round(SPEED * spare / view.scenario.rounds)),
        ]
    if DIFFICULTY_BONUS[config.difficulty] and any(
        each.controller is Controller.CHIMERA for each in config.players
    ):
        total = sum(points for _, points in lines)
        lines.append(
            ScoreLine(config.difficulty.capitalize(), round(total * DIFFICULTY_BONUS[config.difficulty]))
        )
    return lines


def why_unranked(match: Match) -> str:
    """Return why a battle stays off the board, or nothing if it may go on."""
    config, side = match.config, scoring_side(match)
    records = _records(match)
    standings = (each.standing for each in match.battle.snapshot().state.entities if each.standing)
    if config.setup.scenario.lessons:
        return "A tutorial stays off the board."
    if match.edited:
        return "A staged battle stays off the board."
    if any(each.controller is Controller.RANDOM for each in config.players):
        return "A battle against the random bot stays off the board."
    if any(each.conceded for each in standings):
        return "A conceded battle stays off the board."
    if not any(record.attacks for who, record in records if who.side == side):
        return "It takes at least one attack to get on the board."
    return ""


def _records(match: Match) -> list[tuple[Identity, UnitStatistics]]:
    presentation = PRESENTATIONS[match.config.setup.scenario.ruleset]
    return unit_statistics(match.battle.history(), presentation.count_event)


def _share(points: int, counted: list[bool]) -> int:
    return round(points * sum(counted) / max(1, len(counted)))
