"""This module gathers what Ash & Aegis answers from a view."""

from game.aegis.actions import actions
from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.commands import AegisCommand
from game.aegis.known_hazards import known_hazards
from game.aegis.order_rules import ORDER_RULES
from game.aegis.plans.attack_plans import cover_from
from game.aegis.plans.danger_warnings import threats, warnings
from game.aegis.plans.dispatch import plan
from game.aegis.unit_card import card, card_conditions
from game.engine.commands import types_by_class
from game.engine.view import RulesetQueries

QUERIES = RulesetQueries(
    plan,
    actions,
    card,
    cover_from,
    threats,
    warnings,
    types_by_class(AegisCommand),
    ORDER_RULES,
    AegisForecast,
    known_hazards,
    card_conditions,
)
