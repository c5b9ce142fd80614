"""This module defines the questions that only Ash & Aegis asks in the middle of a command."""

from game.engine.decisions import Offer
from rules.aegis.terms import OverclockBenefit

LIKELY = 0.5
BEARABLE_BLEED = 4


class OverclockOffer(Offer, frozen=True):
    """This is an Overclock that a pilot may take, by answering ACCEPT."""

    spike: OverclockBenefit
    chance: float
    """This is the chance that it does any good."""
    bleed: int
    """This is what the pilot would then have."""
    strain: float | None
    """This is the chance of passing the FOR check, if it is past the limit."""
    severe: bool = False
    """That much Bleed calls for disorientation checks."""

    @property
    def advisable(self) -> bool:
        """Say whether a bot takes it.

        A bot Overclocks for a likely reroll, within the limit, while the Bleed is bearable.
        """
        return self.strain is None and self.chance >= LIKELY and self.bleed <= BEARABLE_BLEED
