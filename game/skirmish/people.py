"""The ready-made people of a skirmish get names of their own, which the player can change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from game.content.soldier_names import draw_names
from game.engine.forces_protocol import PricedBook
from game.engine.scenario import Crew, Force, Setup
from game.skirmish.choices import Roster, Skirmish, Soldier
from game.skirmish.own_units import is_own
from game.skirmish.random_forces import crew_of
from rules.looks import Looks

Entry = TypeVar("Entry", Force, Crew)


def people_of(book: PricedBook, skirmish: Skirmish) -> list[list[Soldier]]:
    """Return each side's ready-made people, crews included, in the order in which they are fielded."""
    fielded = [list(_units_and_crews(book, roster)) for roster in skirmish.rosters]
    everyone = {book.units[unit].name for units in fielded for unit in units if is_own(unit)}
    sides = []
    for roster, units in zip(skirmish.rosters, fielded, strict=True):
        edited = {each.place: each for each in roster.edited}
        generated = _generated(
            book, roster.name, [each for each in units if _takes_a_name(book, each)], everyone
        )
        everyone |= {each.name for each in generated}
        sides.append([edited.get(each.place, each) for each in generated])
    return sides


def with_soldier(skirmish: Skirmish, side: int, soldier: Soldier) -> Skirmish:
    """Return the skirmish with one of its people as the player has edited them."""
    others = (each for each in skirmish.rosters[side].edited if each.place != soldier.place)
    return skirmish.with_roster(side, edited=(*others, soldier))


def with_people(book: PricedBook, skirmish: Skirmish, setup: Setup) -> Setup:
    """Return a skirmish's setup with its people's names, callsigns and looks."""

    def named(entry: Entry, people: Iterator[Soldier]) -> Entry:
        if not _takes_a_name(book, entry.unit):
            return entry
        who = next(people)
        looks = None if who.looks == Looks() else who.looks
        return replace(entry, name=who.name, callsign=who.callsign or None, looks=looks)

    sides = []
    for side, people in zip(setup.scenario.sides, map(iter, people_of(book, skirmish)), strict=True):
        forces = (
            replace(named(force, people), crew=tuple(named(each, people) for each in force.crew))
            for force in side.units
        )
        sides.append(replace(side, units=tuple(forces)))
    return replace(setup, scenario=replace(setup.scenario, sides=tuple(sides)))


def _units_and_crews(book: PricedBook, roster: Roster) -> Iterator[str]:
    for unit in roster.units:
        yield unit
        yield from (each.unit for each in crew_of(book, unit))


def _takes_a_name(book: PricedBook, unit: str) -> bool:
    return book.units[unit].kind == "character" and not is_own(unit)


def _generated(book: PricedBook, side: str, units: Sequence[str], taken: set[str]) -> list[Soldier]:
    """Name a side's people. Each has dice of their own, so that adding one renames nobody before them."""
    people: list[Soldier] = []
    counts: Counter[str] = Counter()
    for unit in units:
        counts[unit] += 1
        draws, comrades = Random(f"{side} {unit} {counts[unit]}"), {each.name for each in people}
        [name] = draw_names(draws, 1, comrades)
        if name in taken:
            [name] = draw_names(draws, 1, comrades | taken)
        people.append(Soldier(unit, counts[unit], name, book.miniature_and_scale(book.units[unit])[0]))
    return people
