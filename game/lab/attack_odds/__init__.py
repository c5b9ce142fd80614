"""The exact odds of one attack, away from any battle."""

import math

from game.aegis.ruleset import AEGIS
from game.aetherfall.ruleset import AETHERFALL
from game.files.reading import BadInput, blame
from game.lab.attack_odds import aegis, aetherfall
from game.lab.attack_odds.question import OddsQuery, OddsReport
from game.rulesets import find_unit, options_for, ruleset_of

ANSWERS = {AEGIS.name: aegis.answer, AETHERFALL.name: aetherfall.answer}


def answer(question: OddsQuery) -> OddsReport:
    """Both units are fresh, and of the attacker's game. Raises BadInput or RuleError."""
    ruleset = ruleset_of(question.attacker, question.rules)
    find_unit(ruleset, question.target, question.rules)
    if not 0 <= question.metres < math.inf:
        raise BadInput(f"{question.prefix}range", "", f"{question.metres:g} is not a distance in metres")
    with blame(f"{question.prefix}option"):
        options = options_for(ruleset, question.options)
    return ANSWERS[ruleset](question._replace(options=options))
