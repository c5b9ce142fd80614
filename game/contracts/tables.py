"""This module reads the tables from which contracts are drawn, which are in assets/contracts."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from game.contracts.terms import Complication, Kind
from game.engine.scenario import MAX_UNITS, Controller, FileTable
from game.grid.generation.recipe import Landscape
from game.grid.generation.sites import Site


class Story(FileTable, frozen=True):
    """A story gives a contract its words and its sites."""

    title: str
    summary: str
    briefing: str
    sites: tuple[Site, ...]
    places: tuple[str, ...]
    """These name the sites, and then any exit."""
    tasks: tuple[str, ...]
    """These label the objectives."""
    landscapes: tuple[Landscape, ...]
    foes: tuple[str, ...]
    charge: str = ""
    """This is the unit that is to be rescued or escorted."""


class Recruitable(FileTable, frozen=True):
    """This is a kind of unit that a foe's director may send."""

    unit: str
    name: str | None = None
    most: int = MAX_UNITS
    hidden: bool = False
    burrowed: bool = False


class Foe(FileTable, frozen=True):
    title: str
    name: str
    """This is what a sentence calls them."""
    advice: tuple[str, ...]
    units: tuple[Recruitable, ...]
    quarry: str
    """This is the unit that a hunt is for."""
    quarry_names: tuple[str, ...]
    budget: float
    controller: Controller = Controller.CHIMERA


class KindTerms(FileTable, frozen=True):
    budget: float
    par: int
    """A squad that loses no time finishes in this many rounds."""
    minutes: int
    dilemmas: tuple[str, ...]


class ComplicationTerms(FileTable, frozen=True):
    label: str
    budget: float
    sentences: tuple[str, ...]


class Tables(FileTable, frozen=True):
    budget: tuple[float, float, float, float]
    """The enemy has this many points for each of the squad's, at each threat."""
    squad: tuple[tuple[str, ...], ...]
    """One unit is drawn from each of these."""
    kinds: dict[Kind, KindTerms]
    complications: dict[Complication, ComplicationTerms]
    foes: dict[str, Foe]
    rivals: str
    """This is the foe that a rival crew is drawn from."""
    stories: dict[Kind, tuple[Story, ...]]
    locations: tuple[str, ...]
    clients: tuple[str, ...]
    squad_names: tuple[str, ...]


@cache
def tables() -> Tables:
    rows: dict[str, Any] = {}
    for name in ("forces", "stories"):
        rows |= tomllib.loads((files("assets") / "contracts" / f"{name}.toml").read_text("utf-8"))
    return msgspec.convert(rows, Tables)
