"""The questions that only Ash & Aegis asks in the middle of a command."""

from game.engine.decisions import Offer
from rules.aegis.terms import Spike

LIKELY = 0.5
BEARABLE_BLEED = 4


class OverclockOffer(Offer, frozen=True):
    """An Overclock that a pilot may take, by answering ACCEPT."""

    spike: Spike
    chance: float
    """The chance that it does any good."""
    bleed: int
    """What the pilot would then have."""
    strain: float | None
    """The chance of passing the FOR check, if it is past the limit."""

    @property
    def advisable(self) -> bool:
        """A bot Overclocks for a likely reroll, within the limit, while the Bleed is bearable."""
        return self.strain is None and self.chance >= LIKELY and self.bleed <= BEARABLE_BLEED
