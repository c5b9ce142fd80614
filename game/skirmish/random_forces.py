"""This module spends a side's points on units."""

from collections import Counter
from collections.abc import Container, Iterable

from msgspec.structs import replace

from game.engine.forces_protocol import Forces, PricedBook
from game.engine.scenario import MAX_UNITS, Crew, RulesetName
from game.rulesets import RULESETS
from game.skirmish.choices import MAX_SIDES, MIN_SIDES, SIDE_NAMES, CannotField, Roster, Skirmish
from rules.rulebook import Rulebook

DEFAULT_MAP = "dry-wells"


def forces_of(book: Rulebook) -> Forces:
    """Return how a book's game fields its units. Raises CannotField if it has no skirmishes."""
    ruleset = RULESETS[RulesetName(book.ruleset)]
    if ruleset.forces is None:
        raise CannotField(f"{ruleset.title} has no skirmishes.")
    return ruleset.forces


def default_skirmish(book: PricedBook) -> Skirmish:
    """Return the skirmish that is first offered: a person's force against a bot's."""
    forces, terms = forces_of(book), book.skirmish
    rosters = (
        Roster(SIDE_NAMES[0], auto_filled(book, (), terms.usual_budget, forces.usual_faction), person=True),
        Roster(SIDE_NAMES[1], auto_filled(book, (), terms.usual_budget, forces.usual_enemy)),
    )
    return Skirmish(DEFAULT_MAP, terms.usual_budget, rosters, options=dict(terms.options))


def cost(book: PricedBook, units: Iterable[str]) -> int:
    return sum(book.costs[unit] for unit in units)


def crew_of(book: PricedBook, unit: str) -> tuple[Crew, ...]:
    return forces_of(book).crew_of(book, unit)


def headcount(book: PricedBook, units: Iterable[str]) -> int:
    """Count the units in a force. A machine and each of its crew count as one each."""
    return sum(1 + len(crew_of(book, unit)) for unit in units)


def faction_of(book: PricedBook, units: Iterable[str]) -> str:
    """Return a force's faction, which is the kind of its dearest unit."""
    dearest = max(units, key=book.costs.__getitem__, default=None)
    return book.units[dearest].kind if dearest else forces_of(book).usual_faction


def title(book: PricedBook, roster: Roster) -> str:
    return f"{roster.name} {book.skirmish.factions[faction_of(book, roster.units)].band}"


def auto_filled(
    book: PricedBook, units: tuple[str, ...], budget: int, faction: str, barred: Container[str] = ()
) -> tuple[str, ...]:
    """Return the units, with the spare points spent on what such a force usually has and this one lacks."""
    force, unmatched = list(units), Counter(units)
    left, usual = budget - cost(book, units), book.skirmish.factions[faction]
    for picks in (usual.core, usual.spare):
        allowed = [unit for unit in picks if unit not in barred]
        while any(book.costs[unit] <= left for unit in allowed):
            for unit in allowed:
                if unmatched[unit]:
                    unmatched[unit] -= 1
                elif book.costs[unit] <= left:
                    force.append(unit)
                    left -= book.costs[unit]
    return tuple(force)


def with_unit_added(book: PricedBook, skirmish: Skirmish, index: int, unit: str) -> Skirmish:
    """Return the skirmish with a unit added to a side. Raises CannotField."""
    roster = skirmish.rosters[index]
    left = skirmish.budget - cost(book, roster.units)
    if book.costs[unit] > left:
        raise CannotField(
            f"{book.units[unit].name} costs {book.costs[unit]} points, and {title(book, roster)} has "
            f"{max(0, left)} left. Remove a unit, or raise the budget."
        )
    return skirmish.with_roster(index, units=(*roster.units, unit))


def with_unit_removed(skirmish: Skirmish, index: int, unit: str) -> Skirmish:
    """Return the skirmish with the last such unit taken from a side, if there is one."""
    units = list(reversed(skirmish.rosters[index].units))
    if unit in units:
        units.remove(unit)
    return skirmish.with_roster(index, units=tuple(reversed(units)))


def with_budget(book: PricedBook, skirmish: Skirmish, budget: int, barred: Container[str] = ()) -> Skirmish:
    """Return the skirmish with a new budget.

    A force that is just as auto-fill made it is made again. Any other is left as it is.
    """
    for index, roster in enumerate(skirmish.rosters):
        for faction in book.skirmish.factions:
            if roster.units in (
                auto_filled(book, (), skirmish.budget, faction, each) for each in (barred, ())
            ):
                skirmish = skirmish.with_roster(index, units=auto_filled(book, (), budget, faction, barred))
                break
    return replace(skirmish, budget=budget)


def with_another_side(book: PricedBook, skirmish: Skirmish) -> Skirmish:
    """Return the skirmish with a bot's squad added, if there is a place for it."""
    taken = {roster.name for roster in skirmish.rosters}
    faction = forces_of(book).usual_faction
    added = [
        Roster(name, auto_filled(book, (), skirmish.budget, faction))
        for name in SIDE_NAMES
        if name not in taken
    ]
    return replace(skirmish, rosters=(*skirmish.rosters, *added[:1]))


def check_forces(book: PricedBook, skirmish: Skirmish) -> None:
    """Raise CannotField unless every side's force can be fielded."""
    if not MIN_SIDES <= len(skirmish.rosters) <= MAX_SIDES:
        raise CannotField(f"A skirmish has {MIN_SIDES} to {MAX_SIDES} sides.")
    for roster in skirmish.rosters:
        if not roster.units:
            raise CannotField(f"{title(book, roster)} has no units. Add some, or use Auto-fill.")
        if unknown := [unit for unit in roster.units if unit not in book.costs]:
            raise CannotField(f"'{unknown[0]}' can't be fielded in a skirmish.")
        if (over := cost(book, roster.units) - skirmish.budget) > 0:
            raise CannotField(
                f"{title(book, roster)} is {over} {'point' if over == 1 else 'points'} over the budget. "
                "Remove a unit, or raise the budget."
            )
    if (count := sum(headcount(book, roster.units) for roster in skirmish.rosters)) > MAX_UNITS:
        raise CannotField(f"That is {count} units, counting crews, and a battle holds {MAX_UNITS}.")
