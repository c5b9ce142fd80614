"""This module works out where each force of a skirmish starts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from operator import or_
from statistics import fmean
from typing import NamedTuple

from game.engine.forces_protocol import PricedBook
from game.engine.scenario import Force
from game.grid.cells import Footprint
from game.grid.formation import place_units
from game.grid.line_of_sight import sees
from game.grid.terrain import Terrain
from game.grid.zones import DeploymentZone, Party, ZoneLayout, can_cross, drawn_zones, find_zones
from game.skirmish.choices import CannotField, MapSource, Roster, Skirmish
from game.skirmish.map_sources import terrain_of
from game.skirmish.random_forces import check_forces, forces_of, title

ZONE_WIDTHS = (14, 18, 24, 10, 7, 5, 4, 3, 2)
"""These are the widths of zone to try, until every force fits.

The narrow ones are for small maps and indoors.
"""
SPARE_ROOM = (0, 3)
"""Room for so many more large units is asked for, when a zone's free ground proves too awkward."""
MAX_EXPOSURE, LAYOUTS_COMPARED = 1 / 8, 4
"""If more than this share of two sides start in sight of each other, so many layouts are compared."""


class StartingPlaces(NamedTuple):
    layout: ZoneLayout
    places: Sequence[Sequence[Footprint]]
    """These are the places of each side's units, in the order of its roster."""


def barred_units(book: PricedBook, map: MapSource) -> dict[str, str]:
    """Return the units that can't get about on a map, each with the reason."""
    terrain = terrain_of(map)
    mobilities = {forces_of(book).mobility(book, unit) for unit in book.costs}
    stuck = {mobility for mobility in mobilities if mobility.size > 1 and not can_cross(terrain, mobility)}
    return {
        unit: f"{book.units[unit].name} is {mobility.size} m wide, "
        f"and has no route across {terrain.map.name}."
        for unit in book.costs
        if (mobility := forces_of(book).mobility(book, unit)) in stuck
    }


def empty_zones(skirmish: Skirmish) -> StartingPlaces | None:
    """Return the zones that the sides would have on foot, with nobody in them."""
    layout = next(_layouts(terrain_of(skirmish.map), len(skirmish.rosters), [frozenset()]), None)
    return StartingPlaces(layout, [()] * len(layout.zones)) if layout else None


def deploy(book: PricedBook, skirmish: Skirmish) -> StartingPlaces:
    """Choose the zones, and a place for every unit. Raises CannotField."""
    check_forces(book, skirmish)
    terrain, rosters = terrain_of(skirmish.map), skirmish.rosters
    mobilities = {unit: forces_of(book).mobility(book, unit) for roster in rosters for unit in roster.units}
    stuck = barred_units(book, skirmish.map)
    reason = next((stuck[unit] for unit in mobilities if unit in stuck), None)
    if reason and empty_zones(skirmish):
        raise CannotField(f"{reason} Remove it, or choose another map.")
    widest = book.units[max(mobilities, key=lambda unit: mobilities[unit].size)].name
    large = (
        Counter(mobilities[unit] for unit in each.units if mobilities[unit].size > 1) for each in rosters
    )
    most = reduce(or_, large)
    parties = dict.fromkeys(
        frozenset((mobility, count + spare) for mobility, count in most.items()) for spare in SPARE_ROOM
    )
    refusals, exposed = [], []
    for layout in _layouts(terrain, len(rosters), list(parties)):
        places: list[list[Footprint]] = []
        try:
            for roster, zone in zip(rosters, layout.zones, strict=True):
                places.append(_place_roster(book, terrain, roster, zone, layout, places))
        except CannotField as error:
            refusals.append(error)
        else:
            found = StartingPlaces(layout, places)
            if layout.zones[0].area in terrain.map.zones or _exposure(terrain, found) <= MAX_EXPOSURE:
                return found
            exposed.append(found)
            if len(exposed) == LAYOUTS_COMPARED:
                break
    if exposed:
        return min(exposed, key=lambda each: _exposure(terrain, each))
    if refusals:
        raise refusals[0]
    if not empty_zones(skirmish):
        raise CannotField(
            f"{terrain.map.name} has too little open ground for {len(rosters)} zones "
            "with a way between them. Choose another map."
        )
    raise CannotField(
        f"{terrain.map.name} has no {len(rosters)} zones with room for every {widest} "
        "and a route between them. Remove one, or choose another map."
    )


def _exposure(terrain: Terrain, deployment: StartingPlaces) -> float:
    """Return the largest share of pairs of units, from any two sides, that start in sight of each other."""
    return max(
        fmean(sees(terrain, one, other) for one, other in product(ours, theirs))
        for ours, theirs in combinations(deployment.places, 2)
    )


def _layouts(terrain: Terrain, sides: int, parties: Sequence[Party]) -> Iterator[ZoneLayout]:
    """Yield the layouts to try, with the map's own zones first."""
    if drawn := drawn_zones(terrain, sides, parties[0]):
        yield drawn
    yield from filter(None, (find_zones(terrain, sides, *each) for each in product(ZONE_WIDTHS, parties)))


def _place_roster(
    book: PricedBook,
    terrain: Terrain,
    roster: Roster,
    zone: DeploymentZone,
    layout: ZoneLayout,
    others: list[list[Footprint]],
) -> list[Footprint]:
    units = [
        (Force(unit, (0, 0)).footprint(book, book.units[unit]), forces_of(book).mobility(book, unit))
        for unit in roster.units
    ]
    rivals = [each for each in layout.zones if each != zone]
    places = place_units(terrain, zone, units, rivals, [place for side in others for place in side])
    if None in places:
        name = book.units[roster.units[places.index(None)]].name
        raise CannotField(
            f"{title(book, roster)} has no room for every {name} in its zone on {terrain.map.name}. "
            "Remove one, or choose another map."
        )
    return [place for place in places if place]
