"""This module defines what reading files asks of a ruleset."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct, structs

from game.engine.scenario import Crew, Force, Setup
from game.files.reading import BadInput, Faults
from game.grid.footing import Locomotion
from game.grid.terrain import Terrain
from rules.house_rules import HouseRules
from rules.names import SheetError
from rules.rulebook import Rulebook, UnitDefinition

U = TypeVar("U", bound=Struct)

MAX_ENTRIES = 300
"""This is how many of a faulty unit's entries are tried."""


class UnitReport(NamedTuple):
    listing: UnitDefinition
    price: str
    figures: dict[str, object]
    """These are printed by `check --json`."""
    breaches: list[str]


class UnitLoader:
    """This reads and checks one game's units, by its tables with some house rules laid over them."""

    UNIT_TYPE: ClassVar[type[Struct]]
    """This is the shape of its unit files."""
    UNSUPPORTED_KEYS: ClassVar[tuple[str, ...]]
    """These are the keys of a scenario, a side or a force that mean nothing in this game."""
    book: Rulebook

    def __init__(self, rules: HouseRules) -> None:
        raise NotImplementedError

    def load(self, name: str) -> UnitDefinition:
        """Return a ready-made unit or a unit file.

        Raises BadInput, or UnknownName for an id that doesn't ship.
        """
        raise NotImplementedError

    def appraise(self, name: str) -> UnitReport:
        """Judge a unit by the rules for making one. Raises BadInput."""
        raise NotImplementedError

    @staticmethod
    def listings_in(setup: Setup) -> dict[str, UnitDefinition]:
        """Return the table of a setup in which this game stores its units."""
        return setup.sheets

    def locomotion(self, listing: Any) -> Locomotion:
        """Return how a unit moves, as far as that limits where it can start."""
        return Locomotion.FEET

    def check_force(self, path: Path, place: str, force: Force, setup: Setup, terrain: Terrain) -> None:
        """Check a force whose units are in the setup. Raises BadInput."""
        raise NotImplementedError

    def usual_crew(self, listing: Any) -> tuple[Crew, ...]:
        """Return who is aboard a machine that has just been put in a scenario."""
        return ()

    def item_names(self, listings: Iterable[Any]) -> list[str]:
        """Return what an objective could want carried out, in a scenario with these units."""
        raise NotImplementedError

    def hazard_sources(self) -> list[str]:
        return []

    def item(self, name: str, setup: Setup) -> str:
        """Return the proper spelling of what an objective wants. Raises UnknownName."""
        raise NotImplementedError

    def hazard(self, source: str) -> str:
        """Return the proper spelling of a hazard's source, in a game that has hazards."""
        raise NotImplementedError


def check_unit(
    path: Path, unit: U, muster: Callable[[U], object], defining: tuple[str, ...], faults: Faults
) -> None:
    """Note each fault that keeps a unit from being mustered.

    Mustering stops at its first fault, so the rest are found by building the unit up an entry at a time.
    The `defining` keys say what kind of unit it is, and are there from the start.
    """

    def passes(trial: U) -> bool:
        try:
            muster(trial)
        except SheetError as error:
            faults.add(BadInput(path, error.place, error.cause))
            return False
        return True

    fields = [each.name for each in structs.fields(unit) if not each.required and each.name not in defining]
    bare = type(unit)(**{name: value for name, value in structs.asdict(unit).items() if name not in fields})
    if passes(unit) or not passes(bare):
        return
    for name, entry in islice(_entries(unit, fields), MAX_ENTRIES):
        held = getattr(bare, name)
        value = held | entry if isinstance(held, dict) else held + entry if isinstance(held, tuple) else entry
        if passes(trial := structs.replace(bare, **{name: value})):
            bare = trial


def _entries(unit: Struct, fields: list[str]) -> Iterator[tuple[str, Any]]:
    for name in fields:
        match getattr(unit, name):
            case dict() as table:
                yield from ((name, {each: table[each]}) for each in table)
            case tuple() as items:
                yield from ((name, (each,)) for each in items)
            case value:
                yield name, value
