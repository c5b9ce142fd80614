"""What Aetherfall answers from a view."""

from collections.abc import Iterator, Sequence

from game.battle.aetherfall.card import card
from game.battle.aetherfall.menu import actions
from game.battle.aetherfall.plans.attack import cover_from
from game.battle.aetherfall.plans.orders import plan
from game.battle.aetherfall.view import AetherView
from game.battle.commands import Targeted
from game.battle.view import Playbook
from game.grid.cells import Cell


def _coming(view: AetherView) -> Iterator[str]:
    for enemy in view.enemies:
        token = enemy.token
        if token and isinstance(token.command, Targeted) and token.command.target == view.active:
            yield f"{enemy.name}'s {token.label} on {token.lands}"


def _threats(view: AetherView) -> list[str]:
    """Waiting gives up only a count, so it is never worth a second thought."""
    return []


def _warnings(there: AetherView, path: Sequence[Cell]) -> tuple[str, ...]:
    return tuple(_coming(there))


PLAYBOOK = Playbook(plan, actions, card, cover_from, _threats, _warnings)
