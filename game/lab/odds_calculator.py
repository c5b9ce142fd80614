"""This module works out the exact odds of one attack, away from any battle."""

import math

from game.engine.odds_query import OddsQuery, OddsReport
from game.files.reading import BadInput, as_bad_input
from game.rulesets import RULESETS, find_unit, options_for, ruleset_of


def odds_report(query: OddsQuery) -> OddsReport:
    """Return the odds between two fresh units, both of the attacker's game. Raises BadInput or RuleError."""
    ruleset = ruleset_of(query.attacker, query.rules)
    find_unit(ruleset, query.target, query.rules)
    if not 0 <= query.metres < math.inf:
        raise BadInput(f"{query.prefix}range", "", f"{query.metres:g} is not a distance in metres")
    with as_bad_input(f"{query.prefix}option"):
        options = options_for(ruleset, query.options)
    return RULESETS[ruleset].attack_odds(query._replace(options=options))
