"""This module works out what a place is like: the light, and what is in the air or underfoot."""

from collections.abc import Iterable

from game.engine.components import Cloud, CloudKind
from game.engine.scenario import Scenario
from game.grid.areas import cells_within
from game.grid.cells import Cell, Footprint, distance
from game.grid.maps import Map
from game.grid.terrain import Terrain
from rules.aegis.book import Book
from rules.aegis.health.contamination import ACID
from rules.terms import Light

UNDERMINED = (CloudKind.TREMOR, CloudKind.CRACKS)


def light_at(book: Book, scenario: Scenario, map: Map, clouds: Iterable[Cloud], place: Footprint) -> Light:
    if scenario.light is Light.DAY:
        return Light.DAY
    lights = [(lamp.at, lamp.radius) for lamp in scenario.lamps]
    lights += [(prop.middle, prop.glow) for prop in map.props if prop.glow]
    lights += [(cloud.at, book.core.rulings.firelight) for cloud in clouds if cloud.kind is CloudKind.FIRE]
    return (
        Light.DAY
        if any(distance(Footprint(*at), place) <= radius for at, radius in lights)
        else scenario.light
    )


def contaminants_at(scenario: Scenario, clouds: Iterable[Cloud], place: Footprint) -> list[str]:
    zones = (zone for zone in scenario.hazards if distance(Footprint(*zone.at), place) <= zone.radius)
    sources = [zone.source for zone in zones]
    if is_in_cloud(clouds, place, CloudKind.CAUSTIC):
        sources.append(ACID)
    return list(dict.fromkeys(sources))


def is_in_cloud(clouds: Iterable[Cloud], place: Footprint, *kinds: CloudKind) -> bool:
    return any(cloud.kind in kinds and cloud.touches(place) for cloud in clouds)


def loosened_cells(book: Book, terrain: Terrain, burrower: Footprint) -> frozenset[Cell]:
    """Return the ground that trembles when a Burrower digs in, and cracks when it comes up."""
    cells = cells_within(terrain, burrower, book.core.cards.surge.core)
    return frozenset(cell for cell in cells if terrain.diggable[cell[::-1]])
