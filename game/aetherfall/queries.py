"""This module gathers what Aetherfall answers from a view."""

from collections.abc import Iterator, Sequence

from game.aetherfall.actions import actions
from game.aetherfall.commands import AetherfallCommand
from game.aetherfall.forecast import AetherfallForecast
from game.aetherfall.order_rules import ORDER_RULES
from game.aetherfall.plans.attack_and_spell_plans import cover_from
from game.aetherfall.plans.dispatch import plan
from game.aetherfall.unit_card import card, card_conditions
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted, types_by_class
from game.engine.view import RulesetQueries
from game.grid.cells import Cell


def _incoming_actions(view: AetherfallView) -> Iterator[str]:
    for enemy in view.enemies:
        token = enemy.token
        if token and isinstance(token.command, Targeted) and token.command.target == view.active:
            yield f"{enemy.name}'s {token.label} on {token.lands}"


def _threats(view: AetherfallView) -> list[str]:
    """Return no threats. Waiting gives up only a count, so it is never worth a second thought."""
    return []


def _warnings(there: AetherfallView, path: Sequence[Cell]) -> tuple[str, ...]:
    return tuple(_incoming_actions(there))


QUERIES = RulesetQueries(
    plan,
    actions,
    card,
    cover_from,
    _threats,
    _warnings,
    types_by_class(AetherfallCommand),
    ORDER_RULES,
    forecast=AetherfallForecast,
    conditions=card_conditions,
)
