"""This module lists a side's forces, each with its code on the map and its units' names."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from game.engine.scenario import Force, Setup, Side, arrival_order


class NamedUnit(NamedTuple):
    name: str
    force: Force
    crew: tuple["NamedUnit", ...]


class RosterEntry(NamedTuple):
    code: str
    force: Force
    wave: int
    """Those who start on the field are wave 0."""
    units: tuple[NamedUnit, ...]
    side_index: int


def roster_of(setup: Setup, side: Side) -> list[RosterEntry]:
    """List a side's forces. Namesakes are numbered as in a battle, if the waves come in order."""
    side_index = setup.scenario.sides.index(side)
    letter, numbers = chr(ord("A") + side_index), count(1)
    fielded: set[str] = set()

    def named_units(force: Force, wave: int) -> Iterator[NamedUnit]:
        for _ in range(force.count):
            name, number = setup.name_of(force), next(numbers)
            numbered = setup.is_numbered(side, force, wave, fielded)
            fielded.add(name)
            crew = tuple(each for rider in force.riders for each in named_units(rider, wave))
            yield NamedUnit(f"{name} {number}" if numbered else name, force, crew)

    arrivals = enumerate([side.units, *(wave.units for wave in side.waves)])
    forces = [(force, wave) for wave, units in arrivals for force in sorted(units, key=arrival_order)]
    return [
        RosterEntry(f"{letter}{index}", force, wave, tuple(named_units(force, wave)), side_index)
        for index, (force, wave) in enumerate(forces, 1)
    ]


def directed_roster(setup: Setup, side: Side) -> list[RosterEntry]:
    """List enough of each kind that a side's director may send to record one large wave of it."""
    if not (director := side.director):
        return []
    largest = max(director.opening, (director.budget - director.opening) // director.waves)
    entries = []
    for kind in director.units:
        force = kind.force(director.entrances_of(kind)[0], max(1, min(kind.most, largest // kind.cost)))
        units = (NamedUnit(setup.name_of(force), force, ()),) * force.count
        entries.append(RosterEntry("", force, 1, units, setup.scenario.sides.index(side)))
    return entries
