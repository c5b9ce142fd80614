"""This module lists what a side of an Aetherfall battle has before it that a tip could explain."""

from collections.abc import Iterator

from game.aetherfall.commands import TakeAim
from game.aetherfall.view import AetherfallView
from game.engine.commands import Attack


def tip_subjects(view: AetherfallView) -> Iterator[str]:
    """Yield the subjects. It must be the side's turn."""
    yield "timing-track"
    if any(unit.token and isinstance(unit.token.command, Attack | TakeAim) for unit in view.enemies):
        yield "incoming"
    if view.actor.state.character.spells:
        yield "spells"
    if view.balance != view.scenario.baseline:
        yield "balance"
