"""This module works out the exact odds of one attack, away from any battle."""

import math

from game.engine.attack_odds import OddsQuery, OddsReport
from game.files.reading import BadInput, blame
from game.rulesets import RULESETS, find_unit, options_for, ruleset_of


def answer(question: OddsQuery) -> OddsReport:
    """Return the odds between two fresh units, both of the attacker's game. Raises BadInput or RuleError."""
    ruleset = ruleset_of(question.attacker, question.rules)
    find_unit(ruleset, question.target, question.rules)
    if not 0 <= question.metres < math.inf:
        raise BadInput(f"{question.prefix}range", "", f"{question.metres:g} is not a distance in metres")
    with blame(f"{question.prefix}option"):
        options = options_for(ruleset, question.options)
    return RULESETS[ruleset].attack_odds(question._replace(options=options))
