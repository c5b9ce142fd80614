"""This module cuts forces down to suit a map, however small."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.content.shipped import shipped_maps
from game.engine.forces_protocol import PricedBook
from game.grid.connected_ground import ON_FOOT, playable_ground
from game.skirmish.choices import CannotField, MapSource, Skirmish
from game.skirmish.deployment import barred_units, deploy
from game.skirmish.map_sources import terrain_of
from game.skirmish.random_forces import auto_filled, default_skirmish, faction_of

SMALL_MAP_AREA = 900
"""With less floor than this, in square metres, the usual budget makes a crowd."""


def skirmish_fitting_map(book: PricedBook, map: MapSource) -> Skirmish:
    """Return the usual skirmish, cut down until it fits.

    If nothing does, return the usual one, whose refusal says why.
    """
    usual = replace(default_skirmish(book), map=map)
    try:
        return next((each for each in _smaller_skirmishes(book, usual) if _fits(book, each)), usual)
    except CannotField:
        return usual


def with_forces_fitted(book: PricedBook, skirmish: Skirmish) -> Skirmish:
    """Cut the usual forces down to fit a map of the player's own. Forces that were chosen are left."""
    usual = default_skirmish(book)
    own = isinstance(skirmish.map, str) and skirmish.map not in shipped_maps()
    if (
        not own
        or (skirmish.rosters, skirmish.budget) != (usual.rosters, usual.budget)
        or _fits(book, skirmish)
    ):
        return skirmish
    smaller = skirmish_fitting_map(book, skirmish.map)
    return replace(skirmish, rosters=smaller.rosters, budget=smaller.budget)


def _fits(book: PricedBook, skirmish: Skirmish) -> bool:
    try:
        deploy(book, skirmish)
    except CannotField:
        return False
    return True


def _smaller_skirmishes(book: PricedBook, skirmish: Skirmish) -> Iterator[Skirmish]:
    factions = [faction_of(book, roster.units) for roster in skirmish.rosters]
    large = {unit for unit in book.costs if book.bulk(book.units[unit])[0] > 1}
    budgets = sorted((each for each in book.skirmish.budgets if each <= skirmish.budget), reverse=True)
    if playable_ground(terrain_of(skirmish.map), ON_FOOT).sum() < SMALL_MAP_AREA:
        budgets = budgets[-1:]
    for budget in budgets:
        for left_out in (set(barred_units(book, skirmish.map)), large):
            for index, faction in enumerate(factions):
                skirmish = skirmish.with_roster(index, units=auto_filled(book, (), budget, faction, left_out))
            yield (skirmish := replace(skirmish, budget=budget))
    for most in range(max(len(roster.units) for roster in skirmish.rosters) - 1, 0, -1):
        yield replace(skirmish, rosters=tuple(replace(r, units=r.units[:most]) for r in skirmish.rosters))
