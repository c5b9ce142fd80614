"""This module finds fair ground on any map: a middle, zones round it, and a place in a zone for each unit."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.grid.cells import Area, Cell, Footprint
from game.grid.footing import occupancy, resting, room
from game.grid.paths import Mobility, distance_field
from game.grid.sight import sees, viewshed
from game.grid.terrain import Mask, Terrain
from game.grid.tiles import TileKind

Party = frozenset[tuple[Mobility, int]]
"""This holds each mobility that a zone must serve, with the number of units that have it."""

ON_FOOT = Mobility()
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
SPACING = 2
"""This many cells are left free between units, so that one grenade doesn't catch a whole squad."""
MAX_GAP, EXTRA_GAP_TO_HIDE = 5, 3
"""A unit starts within the first's metres on foot of an ally, or the second's more to stay unseen."""
CELLS_TRIED = 40
FORMATIONS_TRIED = 4
"""This many parts of a zone are tried, in looking for one that hides a whole side."""
MAX_REGIONS = 24
"""This many stretches of ground are measured, in looking for the one to fight on."""
INDOOR_CELLS, CAVE_SHARE = 30, 0.12
"""Ground is indoors if it has this many cells and a door, or is this walled-in share of a picture."""


class DeploymentZone(NamedTuple):
    area: Area
    heart: Cell
    """This is the cell nearest its centre that can be walked to."""


class ZoneLayout(NamedTuple):
    middle: DeploymentZone
    zones: tuple[DeploymentZone, ...]


@lru_cache(64)
def mainland(terrain: Terrain, mobility: Mobility) -> Mask:
    """Return the stretch of ground to fight on, within which something can get anywhere.

    It is usually the largest. But the rock round an imported dungeon is open ground too, and larger.
    """
    walkable = None if mobility == ON_FOOT else mainland(terrain, ON_FOOT)
    regions = _connected_regions(terrain, mobility)
    if walkable is not None:
        return max(regions, key=lambda each: (each & walkable).sum(), default=np.zeros_like(walkable))
    drawn, doors = (np.zeros((terrain.height, terrain.width), np.bool_) for _ in "ab")
    for x, y, width, height in terrain.map.zones:
        drawn[y : y + height, x : x + width] = True
    for x, y in terrain.doors:
        doors[y, x] = True

    def preference(ground: Mask) -> tuple[int, bool, bool, int]:
        cells = int(ground.sum())
        walled_in = not (ground[[0, -1]].any() or ground[:, [0, -1]].any())
        cave = bool(terrain.map.picture) and walled_in and cells >= CAVE_SHARE * ground.size
        return (
            int((ground & drawn).sum()),
            cells >= INDOOR_CELLS and bool((ground & doors).any()),
            cave,
            cells,
        )

    return max(regions, key=preference, default=np.zeros_like(drawn))


def _connected_regions(terrain: Terrain, mobility: Mobility) -> Iterator[Mask]:
    """Yield each connected stretch of ground, the most open first."""
    free = resting(terrain, mobility.size, mobility.tread)
    left, openness = free.copy(), _counts_by_square(np.pad(free, 3), 7)
    for _ in range(MAX_REGIONS):
        if not left.any():
            return
        y, x = divmod(int((openness * left).argmax()), terrain.width)
        found = free & np.isfinite(distance_field(terrain, [(x, y)], mobility))
        left &= ~found
        yield found


def can_cross(terrain: Terrain, mobility: Mobility) -> bool:
    """Return whether something can travel enough of the field to be of use on it.

    The field is as long as the ground that people can reach, which indoors may be little of the map.
    """
    length = min(_length(mainland(terrain, ON_FOOT)), 2 * FARTHEST)
    return _length(starting_cells(terrain, mobility)) > CROSSING_SHARE * length


def _length(mask: Mask) -> int:
    rows, columns = np.nonzero(mask)
    return int(max(np.ptp(rows), np.ptp(columns))) + 1 if len(rows) else 0


def as_drawn(terrain: Terrain, sides: int, party: Party) -> ZoneLayout | None:
    """Return the map's own zones, or None if there are too few, or one overlaps another or is cut off."""
    areas, ground = terrain.map.zones[:sides], mainland(terrain, ON_FOOT)
    claims = np.zeros(ground.shape, np.int8)
    for x, y, width, height in areas:
        claims[y : y + height, x : x + width] += 1
        if not ground[y : y + height, x : x + width].any():
            return None
    if len(areas) < sides or claims.max() > 1:
        return None
    middle = next(filter(None, (_middle(terrain, party, span) for span in (MIDDLE, 4, 2, 1))), None)
    return ZoneLayout(middle, tuple(_zone(terrain, area) for area in areas)) if middle else None


@lru_cache(32)
def lay_out(terrain: Terrain, sides: int, span: int, party: Party) -> ZoneLayout | None:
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


def form_up(
    terrain: Terrain,
    zone: DeploymentZone,
    units: Sequence[tuple[Footprint, Mobility]],
    rivals: Sequence[DeploymentZone],
    enemies: Sequence[Footprint],
) -> list[Footprint | None]:
    """Return a place wholly inside the zone for each unit, or None for one that has no room.

    Each is a short walk from another, and among such places it is unseen by `enemies` if it can be.
    """
    rows, columns = np.indices((terrain.height, terrain.width))
    watchers = sum((_viewer_counts(terrain, rival.area) for rival in rivals), np.zeros_like(rows))
    cell_cost = np.hypot(columns - zone.heart[0], rows - zone.heart[1])
    cell_cost += zone.area.width * watchers
    starts = _rooms(terrain, zone.area, sum(shape.size**2 for shape, _ in units))
    tried = []
    for _ in range(FORMATIONS_TRIED):
        places = _place_together(terrain, zone.area, units, enemies, cell_cost, starts)
        taken = [place for place in places if place]
        seen = sum(sees(terrain, place, enemy) for place in taken for enemy in enemies)
        overlooked = sum(watchers[place.y, place.x] for place in taken)
        faults = places.count(None), seen, overlooked
        tried.append((faults, places))
        starts = starts & ~occupancy(terrain, map(_with_spacing, taken))
        if not any(faults) or not starts.any():
            break
    return min(tried, key=lambda each: each[0])[1]


def _place_together(
    terrain: Terrain,
    area: Area,
    units: Sequence[tuple[Footprint, Mobility]],
    enemies: Sequence[Footprint],
    cell_cost: NDArray[np.float64],
    starts: Mask,
) -> list[Footprint | None]:
    """Place one unit among `starts` if it can be, and each of the rest near those before it."""
    x, y, width, height = area
    rows, columns = np.indices(cell_cost.shape)
    places: list[Footprint | None] = [None] * len(units)
    taken: list[Footprint] = []
    # Those with the least ground to choose from choose first.
    for index in sorted(range(len(units)), key=lambda each: starting_cells(terrain, units[each][1]).sum()):
        shape, mobility = units[index]
        size = shape.size
        inside = (columns >= x) & (columns + size <= x + width) & (rows >= y) & (rows + size <= y + height)
        free = starting_cells(terrain, mobility) & ~occupancy(terrain, taken, size) & inside
        detour = _detours(terrain, taken, size) if taken else np.where(starts, 0.0, np.inf)
        least = detour[free].min(initial=np.inf)
        near, farther = detour <= least, (detour > least) & (detour <= least + EXTRA_GAP_TO_HIDE)
        crowded = occupancy(terrain, map(_with_spacing, taken), size)
        straggle = np.hypot(columns - taken[0].x, rows - taken[0].y) / 2 if taken else 0
        cost = cell_cost + straggle + width / 2 * crowded
        options = [shape.at(cell) for each in (near, farther) for cell in _cheapest(free & each, cost)]
        if options:
            unseen = (each for each in options if not any(sees(terrain, each, enemy) for enemy in enemies))
            places[index] = place = next(unseen, options[0])
            taken.append(place)
    return places


def _cheapest(mask: Mask, cost: NDArray[np.float64]) -> list[Cell]:
    rows, columns = np.nonzero(mask)
    best = np.argsort(cost[mask], kind="stable")[:CELLS_TRIED]
    return [(int(x), int(y)) for x, y in zip(columns[best], rows[best], strict=True)]


def _detours(terrain: Terrain, taken: Sequence[Footprint], size: int) -> NDArray[np.float64]:
    """Return the metres by which each cell is too far on foot from the units that are already placed."""
    # The toll puts the other side of a door or a low wall out of reach.
    cells = [cell for place in taken for cell in place.cells()]
    walk = distance_field(terrain, cells, ON_FOOT, toll=MAX_GAP + EXTRA_GAP_TO_HIDE)
    return np.maximum(walk - (MAX_GAP + size - 1), 0)


@lru_cache(16)
def _rooms(terrain: Terrain, area: Area, cells: int) -> Mask:
    """Return the parts of an area that have so many cells, with no wall or door to divide them."""
    x, y, width, height = area
    barred = np.ones((terrain.height, terrain.width), np.bool_)
    barred[y : y + height, x : x + width] = False
    for column, row in terrain.doors:
        barred[row, column] = True
    left = mainland(terrain, ON_FOOT) & ~barred
    rooms = np.zeros_like(left)
    while left.sum() >= max(cells, 1):
        row, column = divmod(int(left.argmax()), terrain.width)
        found = left & np.isfinite(distance_field(terrain, [(column, row)], ON_FOOT, barred=barred))
        left &= ~found
        if found.sum() >= cells:
            rooms |= found
    return rooms


def _with_spacing(place: Footprint) -> Footprint:
    return Footprint(place.x - SPACING, place.y - SPACING, place.size + 2 * SPACING)


def starting_cells(terrain: Terrain, mobility: Mobility) -> Mask:
    """Return the cells where something can start, with nothing crushed beneath it."""
    return mainland(terrain, mobility) & room(terrain, mobility.size)


def _nearest(mask: Mask, point: tuple[float, float]) -> Cell:
    rows, columns = np.nonzero(mask)
    best = np.hypot(columns - point[0], rows - point[1]).argmin()
    return int(columns[best]), int(rows[best])


def _counts_by_square(mask: Mask, span: int) -> NDArray[np.int64]:
    """Count the set cells in each square of `span`, by its top left cell."""
    across = sliding_window_view(mask, span, axis=1).sum(axis=2)
    return np.asarray(sliding_window_view(across, span, axis=0).sum(axis=2))


def _usable_squares(terrain: Terrain, span: int, party: Party) -> Mask:
    """Return the top left cells of the squares that are mostly open, and have room for a party."""
    if span > min(terrain.width, terrain.height) or any(mobility.size > span for mobility, _ in party):
        return np.zeros((0, 0), np.bool_)
    dry = mainland(terrain, ON_FOOT) & ~terrain.made_of(TileKind.WATER)
    good = _counts_by_square(dry, span) >= OPEN_SHARE * span**2
    for mobility, count in party:
        needed = max(span // 2, (count - 1) * mobility.size**2)
        standing = starting_cells(terrain, mobility)
        good &= (
            _counts_by_square(standing, span - mobility.size + 1)[: good.shape[0], : good.shape[1]] >= needed
        )
    return good


def _zone(terrain: Terrain, area: Area) -> DeploymentZone:
    x, y, width, height = area
    i, j = _nearest(mainland(terrain, ON_FOOT)[y : y + height, x : x + width], (width / 2, height / 2))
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


@lru_cache(128)
def sample_viewers(terrain: Terrain, area: Area) -> list[Footprint]:
    """Return the places of a few people, spread through an area."""
    x, y, width, height = area
    ground = mainland(terrain, ON_FOOT)[y : y + height, x : x + width]
    cells = (_nearest(ground, (width * across, height * down)) for across, down in VIEWER_SPREAD)
    return [Footprint(x + i, y + j) for i, j in cells]


@lru_cache(16)
def _viewer_counts(terrain: Terrain, area: Area) -> NDArray[np.int64]:
    """Count how many of an area's lookouts see each cell."""
    return np.asarray(np.sum([viewshed(terrain, each) for each in sample_viewers(terrain, area)], axis=0))
