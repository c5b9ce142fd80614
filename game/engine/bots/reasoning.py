"""This module records what a veteran weighed. Scores are in hundredths of a soldier dropped."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.commands import Command
from game.engine.view import View


class WeighedTurn(NamedTuple):
    steps: tuple[Command, ...]
    dealt: float = 0
    taken: float = 0
    purpose: float = 0

    @property
    def score(self) -> float:
        return self.dealt - self.taken + self.purpose


@dataclass(frozen=True, eq=False)
class Reasoning:
    """This says why a veteran did what it did."""

    view: View
    options: list[WeighedTurn]
    """The chosen option comes first."""
    cells: NDArray[np.int64]
    merits: NDArray[np.float64]
    """Each scores ending the turn standing in one of `cells`, whatever is done on the way."""
