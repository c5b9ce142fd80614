"""A side's forces, each with its mark on the map and its names."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from game.engine.scenario import Force, Setup, Side, arrival_order


class Enlisted(NamedTuple):
    name: str
    force: Force
    crew: tuple["Enlisted", ...]


class Posting(NamedTuple):
    code: str
    force: Force
    wave: int
    """0 for those who start on the field."""
    units: tuple[Enlisted, ...]


def postings(setup: Setup, side: Side) -> list[Posting]:
    """Namesakes are numbered as a battle numbers them, if the waves come in order."""
    letter, numbers = chr(ord("A") + setup.scenario.sides.index(side)), count(1)
    fielded: set[str] = set()

    def enlisted(force: Force, wave: int) -> Iterator[Enlisted]:
        for _ in range(force.count):
            name, number = setup.name_of(force), next(numbers)
            numbered = setup.is_numbered(side, force, wave, fielded)
            fielded.add(name)
            crew = tuple(each for rider in force.riders for each in enlisted(rider, wave))
            yield Enlisted(f"{name} {number}" if numbered else name, force, crew)

    arrivals = enumerate([side.units, *(wave.units for wave in side.waves)])
    forces = [(force, wave) for wave, units in arrivals for force in sorted(units, key=arrival_order)]
    return [
        Posting(f"{letter}{index}", force, wave, tuple(enlisted(force, wave)))
        for index, (force, wave) in enumerate(forces, 1)
    ]
