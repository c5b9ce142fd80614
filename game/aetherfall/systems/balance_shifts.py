"""This module moves the Aetheric balance."""

from game.aetherfall.components import TimingTrack
from game.aetherfall.context import AetherfallContext
from game.aetherfall.events import Tipped


def shift_balance(context: AetherfallContext, shift: int) -> None:
    """Move the balance, which everyone feels."""
    if shift:
        now = context.field.timing
        context.world.put(context.field.entity, TimingTrack(now.count, now.balance + shift))
        context.log.emit(Tipped(shift, now.balance + shift))
