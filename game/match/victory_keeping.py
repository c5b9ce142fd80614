"""This module decides which wins and grades go in the player's list of victories."""

from enum import Enum, auto

from game.content.won_scenarios import record_victory
from game.engine.bonus_progress import rank
from game.engine.bots.personality import DEFAULT_PERSONALITY
from game.engine.match_config import MatchConfig, Player, default_bot
from game.engine.scenario import Side
from game.match.match import Match
from game.rulesets import options_for


class Keeping(Enum):
    """This says what became of a win's grade."""

    NEW_BEST = auto()
    NO_BETTER = auto()
    TERMS_CHANGED = auto()


def people_beat_the_bots(match: Match) -> bool:
    outcome = match.battle.outcome
    return outcome is not None and match.config.people == [outcome.winner]


def keep_victory(match: Match) -> Keeping | None:
    """Record a win against the bots, and say what became of its grade if it has one. Raises BadInput."""
    if not people_beat_the_bots(match):
        return None
    config, grade = match.config, match.battle.view(None).grade
    as_written = _is_as_written(config)
    earlier = record_victory(config.setup, config.difficulty, grade if as_written else None)
    if grade is None or not config.setup.source:
        return None
    if not as_written:
        return Keeping.TERMS_CHANGED
    return Keeping.NEW_BEST if rank(grade) > rank(earlier) else Keeping.NO_BETTER


def _is_as_written(config: MatchConfig) -> bool:
    """Say whether the rules and the opposing bots are the scenario's own, so that grades can be compared."""
    setup, scenario = config.setup, config.setup.scenario
    opponents = (each for each in config.players if each.side not in config.people)
    return (
        not setup.rules
        and setup.options == options_for(scenario.ruleset, scenario.options)
        and all(_is_usual_bot(each, scenario.side(each.side)) for each in opponents)
    )


def _is_usual_bot(player: Player, side: Side) -> bool:
    chosen, usual = (each or DEFAULT_PERSONALITY for each in (player.personality, side.personality))
    return player.controller is default_bot(side) and chosen == usual
