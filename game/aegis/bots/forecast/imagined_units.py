"""These functions return units as they would be after something that has yet to happen."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis.bots.forecast.enemy_view import Units
from game.aegis.unit import AegisUnit
from game.engine.room_for_units import nearest_of
from game.grid.cells import Cell
from game.grid.footing import occupancy, standable_cells
from game.grid.terrain import Terrain
from rules.aegis.actions import initiative_and_ap
from rules.aegis.book import Book
from rules.aegis.chimera import form_abilities
from rules.aegis.health import injury
from rules.aegis.terms import Seat
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache


@bounded_cache(256)
def at_start_of_turn(book: Book, unit: AegisUnit) -> AegisUnit:
    """Return a unit with its AP, and without what lasts only until then, such as its suppressing fire."""
    return replace(unit, state=initiative_and_ap.start_turn(book, unit.state), cone=None)


@bounded_cache(512)
def having_acted(unit: AegisUnit, state: Combatant, cell: Cell) -> AegisUnit:
    """Return a unit in another state and place. The cache keeps the properties of the result too."""
    return replace(unit, state=state, footprint=unit.footprint.at(cell))


@bounded_cache(512)
def mobbed(target: AegisUnit, attacker: AegisUnit) -> AegisUnit:
    return replace(target, state=form_abilities.mob(attacker.id, attacker.state, target.state))


@bounded_cache(64)
def fallen(unit: AegisUnit) -> AegisUnit:
    return replace(unit, state=injury.fall(unit.state), cone=None)


def thrown_out(terrain: Terrain, units: Units, wreck: AegisUnit) -> Iterator[AegisUnit]:
    """Yield a wrecked vehicle's riders, each prone on the nearest free cell."""
    taken = [unit.footprint for unit in units.values() if unit.takes_room]
    riders = (units[id] for id, seat in wreck.crew if id in units and seat not in (Seat.PILOT, Seat.CARRIED))
    for rider in riders:
        free = standable_cells(terrain, 1) & ~occupancy(terrain, taken)
        if place := nearest_of(terrain, rider.footprint._replace(size=1), free):
            taken.append(place)
            state = injury.knock_down(replace(rider.state, ride=None))
            yield replace(rider, state=state, aboard=None, footprint=place)
