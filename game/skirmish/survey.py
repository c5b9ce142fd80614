"""A survey works out whether the forces of a skirmish fit its map, and where they would start."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.forces_protocol import PricedBook
from game.skirmish import map_sources
from game.skirmish.choices import CannotField, Skirmish
from game.skirmish.deployment import StartingPlaces, barred_units, deploy, empty_zones


class Survey(NamedTuple):
    barred: Mapping[str, str] = {}
    """The units that can't get about on the map, each with the reason."""
    deployment: StartingPlaces | None = None
    problem: str = ""
    """Why the skirmish can't start, if it can't."""


def survey(book: PricedBook, skirmish: Skirmish) -> Survey:
    if error := map_sources.listing(skirmish.map).error:
        return Survey(problem=error)
    stuck = barred_units(book, skirmish.map)
    try:
        return Survey(stuck, deploy(book, skirmish))
    except CannotField as refusal:
        return Survey(stuck, empty_zones(skirmish), str(refusal))
