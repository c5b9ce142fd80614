"""This module holds what the sight system last worked out, so that it redoes only what has changed."""

from dataclasses import dataclass, field

from game.engine.unit import Unit
from game.grid.cells import Footprint
from game.grid.sight_cache import SightCache
from game.grid.terrain import Terrain

Pose = tuple[int, Footprint, float, bool, bool]
"""This is a unit's id, footprint and range of sight, and whether it is watching and is burrowed."""


@dataclass
class SightMemo:
    """None of this is saved, as a new memo gives the same results more slowly."""

    scene: object = None
    """The sides' knowledge was last worked out from these facts."""
    unit_sight: dict[str, SightCache] = field(default_factory=dict)
    """This holds, by side, the places at which it last looked for units."""
    ground_tested: dict[str, tuple[object, set[Pose]]] = field(default_factory=dict)
    """This holds, by side, the changes that it had missed when it last looked, and how the units stood."""
    searched_terrain: Terrain | None = None
    searched_units: dict[int, Unit] = field(default_factory=dict)
    """These are the units, by id, as they were when the hidden were last looked for on that terrain."""

    def clear(self) -> None:
        """Forget what holds only while the sides' knowledge does."""
        self.scene = None
        self.ground_tested.clear()
