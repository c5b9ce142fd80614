"""What a battle is worth on the day's board. The numbers are the booth's, and no rule of the game."""

from game.engine.display import percent
from game.engine.match_config import Difficulty
from game.engine.objectives import headway
from game.engine.scenario import Controller
from game.match.match import Match
from game.match.unit_statistics import unit_statistics

OBJECTIVES, VICTORY, STANDING, DROPPED, SPEED = 1000, 1000, 500, 500, 500
DIFFICULTY = {Difficulty.EASY: -0.25, Difficulty.NORMAL: 0, Difficulty.HARD: 0.25}
UNBEATEN = ("Unhurt", "Wounded", "Got out")

Earning = tuple[str, int]


def scorer(match: Match) -> str:
    """The winner if people played it, and otherwise the first side that they did play."""
    outcome, people = match.battle.outcome, match.config.people
    return outcome.winner if outcome and outcome.winner in people else people[0]


def earnings(match: Match) -> list[Earning]:
    """For a finished battle in which someone played."""
    config, view = match.config, match.battle.view(None)
    assert view.outcome is not None
    side, records = scorer(match), unit_statistics(match.battle.history())
    ours = [record.fate in UNBEATEN for who, record in records if who.side == side]
    theirs = [record.fate not in UNBEATEN for who, record in records if who.side != side]
    progress = headway(view.scenario.side(side), view.objectives)
    lines = [
        (f"Objectives, {percent(progress)} done", round(OBJECTIVES * progress)),
        (f"{sum(theirs)} of {len(theirs)} enemies dropped", _share(DROPPED, theirs)),
        (f"{sum(ours)} of {len(ours)} still standing", _share(STANDING, ours)),
    ]
    if view.outcome.winner == side:
        spare = max(0, view.scenario.rounds - view.outcome.rounds)
        lines += [
            ("Victory", VICTORY),
            (f"Rounds to spare: {spare}", round(SPEED * spare / view.scenario.rounds)),
        ]
    if DIFFICULTY[config.difficulty] and any(
        each.controller is Controller.CHIMERA for each in config.players
    ):
        total = sum(points for _, points in lines)
        lines.append((config.difficulty.capitalize(), round(total * DIFFICULTY[config.difficulty])))
    return lines


def unranked(match: Match) -> str:
    """Why a battle stays off the board, if it does."""
    config, side = match.config, scorer(match)
    records = unit_statistics(match.battle.history())
    standings = (each.standing for each in match.battle.snapshot().state.entities if each.standing)
    reasons = {
        "A tutorial stays off the board.": config.setup.scenario.lessons,
        "A staged battle stays off the board.": match.edited,
        "A battle against the random bot stays off the board.": any(
            each.controller is Controller.RANDOM for each in config.players
        ),
        "A conceded battle stays off the board.": any(each.conceded for each in standings),
        "It takes at least one attack to get on the board.": not any(
            record.attacks for who, record in records if who.side == side
        ),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _share(points: int, counted: list[bool]) -> int:
    return round(points * sum(counted) / max(1, len(counted)))
