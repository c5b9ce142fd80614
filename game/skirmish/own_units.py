"""The player's own characters and Frames, as units of a skirmish."""

import dataclasses
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.aegis.character_files import own_units
from game.aegis.deployment import usual_crew
from game.aegis.prices import worth
from game.files.reading import MAX_NAME
from game.skirmish.forces import cost
from rules.aegis.book import Book
from rules.aegis.units.sheet import Sheet
from rules.names import Catalogue, RuleError, slug

OWN = "own"
"""Their ids are `own/NAME`, and `own/PILOT+FRAME` for a Frame with one of them at its controls."""


def is_own(unit: str) -> bool:
    return unit.startswith(f"{OWN}/")


def own_files(book: Book) -> dict[str, tuple[Path, Sheet]]:
    """By id. Files that can't be fielded are left out."""
    own: dict[str, tuple[Path, Sheet]] = {}
    for path, sheet in own_units(book).items():
        if isinstance(sheet, Sheet):
            id = f"{OWN}/{slug(path.stem)}"
            while id in own:
                id += "-"
            own[id] = path, sheet
    return own


def with_own(book: Book) -> Book:
    own = {id: sheet for id, (_, sheet) in own_files(book).items()}
    units, costs, crews = {**book.units, **own}, dict(book.costs), dict(book.skirmish.crews)
    for id, sheet in own.items():
        with suppress(RuleError):
            costs[id] = worth(book, sheet)
    for frame in [id for id in costs if units[id].platform]:
        card = units[frame]
        usual = units[crews.get(frame) or usual_crew(card)[0].unit]
        for id, pilot in own.items():
            if pilot.skills.get(book.platforms[card.platform or ""].skill):
                # It is raised for a pilot who can't get in.
                with suppress(RuleError):
                    share, pair = worth(book, card, pilot) / worth(book, card, usual), f"{id}+{frame}"
                    costs[pair], crews[pair] = max(1, round(costs[frame] * share)), id
                    units[pair] = replace(card, name=f"{pilot.name}’s {card.name}"[:MAX_NAME])
    return dataclasses.replace(
        book,
        units=Catalogue("unit", units),
        costs=Catalogue("unit", costs),
        skirmish=replace(book.skirmish, crews=crews),
    )


def with_the_rest(book: Book, units: tuple[str, ...], budget: int) -> tuple[str, ...]:
    """With each of the player's characters who isn't yet fielded, while the points last."""
    for unit in filter(is_own, book.costs):
        fielded = unit in units or unit in map(book.skirmish.crews.get, units)
        if not (fielded or book.units[unit].machine) and cost(book, (*units, unit)) <= budget:
            units = (*units, unit)
    return units
