"""This module finds fair ground on any map: a middle, and deployment zones round it."""

import math
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from game.grid.cells import Area, Cell, Footprint
from game.grid.connected_ground import ON_FOOT, counts_by_square, playable_ground, starting_cells
from game.grid.line_of_sight import sees
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Mask, Terrain
from game.grid.tiles import TileKind
from rules.caches import bounded_cache

Party = frozenset[tuple[Mobility, int]]
"""This holds each mobility that a zone must serve, with the number of units that have it."""

MIDDLE = 8
FARTHEST = 55
"""A zone is at most this many metres from the middle, so that no battle starts with a long march."""
BEARINGS = 16
SHORTLIST = 60
OPEN_SHARE = 0.55
"""This much of a zone, or of the middle, must be dry ground to stand on."""
CROSSING_SHARE = 0.6
"""Something must be able to travel this much of the field's length, to be of use on it."""
HEAD_START_PENALTY, EXPOSURE_PENALTY = 0.8, 60
"""These price a metre's head start to the middle, and zones in full view, in metres of separation."""
VIEWER_SPREAD = ((0.5, 0.5), (0.15, 0.15), (0.85, 0.15), (0.15, 0.85), (0.85, 0.85))


class DeploymentZone(NamedTuple):
    area: Area
    heart: Cell
    """This is the cell nearest its centre that can be walked to."""


class ZoneLayout(NamedTuple):
    middle: DeploymentZone
    zones: tuple[DeploymentZone, ...]


def can_cross(terrain: Terrain, mobility: Mobility) -> bool:
    """Return whether something can travel enough of the field to be of use on it.

    The field is as long as the ground that people can reach, which indoors may be little of the map.
    """
    length = min(_length(playable_ground(terrain, ON_FOOT)), 2 * FARTHEST)
    return _length(starting_cells(terrain, mobility)) > CROSSING_SHARE * length


def _length(mask: Mask) -> int:
    rows, columns = np.nonzero(mask)
    return int(max(np.ptp(rows), np.ptp(columns))) + 1 if len(rows) else 0


def drawn_zones(terrain: Terrain, sides: int, party: Party) -> ZoneLayout | None:
    """Return the map's own zones, or None if there are too few, or one overlaps another or is cut off."""
    areas, ground = terrain.map.zones[:sides], playable_ground(terrain, ON_FOOT)
    claims = np.zeros(ground.shape, np.int8)
    for x, y, width, height in areas:
        claims[y : y + height, x : x + width] += 1
        if not ground[y : y + height, x : x + width].any():
            return None
    if len(areas) < sides or claims.max() > 1:
        return None
    middle = next(filter(None, (_middle(terrain, party, span) for span in (MIDDLE, 4, 2, 1))), None)
    return ZoneLayout(middle, tuple(_zone(terrain, area) for area in areas)) if middle else None


@bounded_cache(32)
def find_zones(terrain: Terrain, sides: int, span: int, party: Party) -> ZoneLayout | None:
    """Return square zones that all of a party can travel between, or None if the map has none.

    They are far apart, about as far as each other from the middle, and as far as may be out of sight.
    """
    middle = _middle(terrain, party, MIDDLE if span > MIDDLE else max(2, span - 2))
    candidates = _candidate_zones(terrain, middle, span, party) if middle else []
    if middle is None or len(candidates) < sides:
        return None
    corners = np.array([zone.area[:2] for zone in candidates])
    offsets = abs(corners[:, None] - corners[None])
    apart = np.where(offsets.max(axis=2) >= span, np.hypot(offsets[..., 0], offsets[..., 1]), -np.inf)
    way = distance_field(terrain, [middle.heart], ON_FOOT)
    walks = np.array([way[zone.heart[1], zone.heart[0]] for zone in candidates])
    groups = np.array(list(combinations(range(len(candidates)), sides)))
    scores = np.min([apart[groups[:, a], groups[:, b]] for a, b in combinations(range(sides), 2)], axis=0)
    scores -= HEAD_START_PENALTY * np.ptp(walks[groups], axis=1)
    shortlist = [each for each in np.argsort(-scores, kind="stable")[:SHORTLIST] if np.isfinite(scores[each])]

    @cache
    def exposure(a: int, b: int) -> float:
        ours, theirs = (sample_viewers(terrain, candidates[each].area) for each in (a, b))
        return sum(sees(terrain, one, other) for one in ours for other in theirs) / len(VIEWER_SPREAD) ** 2

    def score(group: int) -> float:
        return float(scores[group]) - EXPOSURE_PENALTY * max(
            exposure(*two) for two in combinations(groups[group], 2)
        )

    if not shortlist:
        return None
    first, *others = sorted(candidates[each] for each in groups[max(shortlist, key=score)])
    return ZoneLayout(middle, (first, *sorted(others, key=lambda zone: -math.dist(zone.heart, first.heart))))


def _nearest(mask: Mask, point: tuple[float, float]) -> Cell:
    rows, columns = np.nonzero(mask)
    best = np.hypot(columns - point[0], rows - point[1]).argmin()
    return int(columns[best]), int(rows[best])


def _usable_squares(terrain: Terrain, span: int, party: Party) -> Mask:
    """Return the top left cells of the squares that are mostly open, and have room for a party."""
    if span > min(terrain.width, terrain.height) or any(mobility.size > span for mobility, _ in party):
        return np.zeros((0, 0), np.bool_)
    dry = playable_ground(terrain, ON_FOOT) & ~terrain.made_of(TileKind.WATER)
    good = counts_by_square(dry, span) >= OPEN_SHARE * span**2
    for mobility, count in party:
        needed = max(span // 2, (count - 1) * mobility.size**2)
        standing = starting_cells(terrain, mobility)
        good &= (
            counts_by_square(standing, span - mobility.size + 1)[: good.shape[0], : good.shape[1]] >= needed
        )
    return good


def _zone(terrain: Terrain, area: Area) -> DeploymentZone:
    x, y, width, height = area
    i, j = _nearest(playable_ground(terrain, ON_FOOT)[y : y + height, x : x + width], (width / 2, height / 2))
    return DeploymentZone(area, (x + i, y + j))


def _middle(terrain: Terrain, party: Party, span: int) -> DeploymentZone | None:
    # What is nearly as wide as the middle needn't fit inside it to contest it.
    good = _usable_squares(terrain, span, frozenset((each, 1) for each, _ in party if each.size <= span // 2))
    if not good.any():
        return None
    corner = _nearest(good, ((terrain.width - span) / 2, (terrain.height - span) / 2))
    return _zone(terrain, Area(*corner, span, span))


def _candidate_zones(
    terrain: Terrain, middle: DeploymentZone, span: int, party: Party
) -> list[DeploymentZone]:
    """Return, on each bearing from the middle, the farthest square and one somewhat nearer."""
    rows, columns = np.nonzero(_usable_squares(terrain, span, party))
    dx, dy = columns + span / 2 - middle.area.middle[0], rows + span / 2 - middle.area.middle[1]
    metres, bearings = np.hypot(dx, dy), np.round(np.arctan2(dy, dx) / math.tau * BEARINGS) % BEARINGS
    clear = np.maximum(abs(dx), abs(dy)) >= (span + middle.area.width) / 2
    found = []
    for bearing in range(BEARINGS):
        limit: float = FARTHEST
        for _ in range(2):
            if (within := clear & (bearings == bearing) & (metres <= limit)).any():
                best = np.where(within, metres, 0).argmax()
                found.append(_zone(terrain, Area(int(columns[best]), int(rows[best]), span, span)))
                limit = metres[best] - span / 3
    return found


@bounded_cache(128)
def sample_viewers(terrain: Terrain, area: Area) -> list[Footprint]:
    """Return the places of a few people, spread through an area."""
    x, y, width, height = area
    ground = playable_ground(terrain, ON_FOOT)[y : y + height, x : x + width]
    cells = (_nearest(ground, (width * across, height * down)) for across, down in VIEWER_SPREAD)
    return [Footprint(x + i, y + j) for i, j in cells]
