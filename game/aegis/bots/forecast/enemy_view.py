"""This module imagines the view that an enemy will act on, out of what our own side knows."""

from collections.abc import Mapping

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import Sighting
from game.grid.cells import distance
from game.grid.sight_cache import spots
from rules.aegis.movement import stealth

Units = Mapping[int, AegisUnit]


def view_of(
    view: AegisView, units: Units, enemy: AegisUnit, sightings: tuple[Sighting, ...] = ()
) -> AegisView:
    """Return an enemy's view on its turn, with the units as given and only those that its side could see."""
    known, side = {**units, enemy.id: enemy}, enemy.side
    # Its packmates come first, as they stand where they stood before and their lines of sight are cached.
    pack = [*[unit for unit in known.values() if unit.side == side and unit is not enemy], enemy]
    for unit in units.values():
        if unit.side != side and not is_noticed(view, pack, unit):
            del known[unit.id]
    return view.changed(
        side=enemy.side,
        units=known,
        active=enemy.id,
        last_known=tuple([each for each in sightings if each.unit not in known]),
        decision=None,
        deploying=(),
        resumes=None,
    )


def is_noticed(view: AegisView, watchers: list[AegisUnit], unit: AegisUnit) -> bool:
    if unit.hidden:
        return False
    for watcher in watchers:
        if watcher.watching and spots(view.terrain, (watcher.footprint, watcher.sight), unit.footprint):
            return True
        if watcher.senses_life:
            metres = distance(watcher.footprint, unit.footprint)
            if stealth.senses(view.book, watcher.state, unit.state, metres):
                return True
    return False


def sightings_of(view: AegisView, enemies: list[AegisUnit]) -> tuple[Sighting, ...]:
    """Return where some enemies now see the other units, which is where they would go looking."""
    return tuple(
        Sighting(unit.id, unit.identity, unit.footprint, view.round, unit.able)
        for unit in view.units.values()
        if unit.threat and is_noticed(view, [each for each in enemies if each.side != unit.side], unit)
    )
