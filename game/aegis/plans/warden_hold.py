"""This module says when a Warden has the benefit of Hold Position (SRD §19)."""

from game.aegis.unit import AegisUnit
from game.grid.cells import Footprint


def holds_position(unit: AegisUnit, opponent: Footprint | None) -> bool:
    """Return whether a unit is a Warden inside its territory, with its opponent, if any, inside as well."""
    home = unit.home
    if home is None or not home.territory:
        return False
    return home.circle.holds(unit.footprint) and (opponent is None or home.circle.holds(opponent))
