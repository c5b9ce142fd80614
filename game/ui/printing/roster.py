"""A side's forces, each with its mark on the map, its names and its sheets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.scenario import Force, Setup, Side
from game.ui.printing.subject import Subject
from rules.aegis.book import Book


class Posting(NamedTuple):
    code: str
    force: Force
    wave: int
    """0 for those who start on the field."""
    units: tuple[Subject, ...]


def postings(book: Book, setup: Setup, side: Side) -> list[Posting]:
    """Namesakes are numbered as a battle numbers them, if the waves come in order."""
    letter, numbers = chr(ord("A") + setup.scenario.sides.index(side)), count(1)
    namesakes: Counter[str] = Counter()
    for force in side.forces:
        namesakes[setup.name_of(force)] += force.count

    def enlisted(force: Force) -> Iterator[Subject]:
        for _ in range(force.count):
            name, number = setup.name_of(force), next(numbers)
            sheet = replace(
                setup.sheets[force.unit], name=f"{name} {number}" if namesakes[name] > 1 else name
            )
            crew = [each for rider in force.riders for each in enlisted(rider)]
            yield Subject.of(book, sheet, crew, force.casualty)._replace(role=setup.sheets[force.unit].name)

    arrivals = enumerate([side.units, *(wave.units for wave in side.waves)])
    forces = [(force, wave) for wave, units in arrivals for force in units]
    return [
        Posting(f"{letter}{index}", force, wave, tuple(enlisted(force)))
        for index, (force, wave) in enumerate(forces, 1)
    ]


def subjects(setup: Setup, posted: Sequence[Posting]) -> Iterator[Subject]:
    """A sheet for each person and machine, and one for all the Chimera of a kind."""
    packs: dict[str, list[Subject]] = {}
    for posting in posted:
        for unit in posting.units:
            if unit.sheet.form:
                packs.setdefault(posting.force.unit, []).append(unit)
            else:
                yield from (unit, *unit.crew)
    for id, (first, *others) in packs.items():
        names = tuple(each.sheet.name for each in (first, *others))
        yield first._replace(sheet=setup.sheets[id], pack=names) if others else first
