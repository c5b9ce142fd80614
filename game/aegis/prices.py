"""This module works out what a character or a Frame costs in points."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from statistics import fmean

from game.aegis.crew_and_ground_needs import usual_crew
from game.aegis.matchups.exchange import match_for
from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.book import Book, open_book
from rules.aegis.combat.attack_costs import attack_ap
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit, unaimed
from rules.aegis.health import drugs
from rules.aegis.machines import frames
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.options import Options
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute, DrugPhase, Location
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import Modifier


def unit_price(book: Book, sheet: Sheet, pilot: Sheet | None = None) -> int:
    """Return a unit's price, which follows what it is a match for.

    A Frame's includes its pilot, who is the usual one unless named. Raises RuleError.
    """
    terms = book.skirmish.worth
    least = max(terms.least, round(curve_price(book, fielded(book, sheet, pilot))))
    if sheet.platform:
        worth = _frame_price(book, sheet, pilot)
    else:
        worth = max(_worths(book, terms.rivals, sheet), default=0) * terms.markup
    return max(least, math.ceil(worth))


def _worths(
    book: Book, rivals: Iterable[Sequence[str]], sheet: Sheet, pilot: Sheet | None = None
) -> Iterator[float]:
    for rival in rivals:
        # House rules may give a rival Frame a pilot who can't get in.
        with suppress(RuleError):
            yield worth_against(book, rival, sheet, pilot)


def _frame_price(book: Book, sheet: Sheet, pilot: Sheet | None) -> float:
    """Price a Frame against Frames. Most people can't hurt a RIG, so no price would make that fight fair."""
    terms, rivals = book.skirmish.worth, stock_lineups(book, "frame")
    worths = [*_worths(book, rivals, sheet, pilot)] or [0]
    price = terms.frame_markup * (fmean(worths) + terms.best_fight * (max(worths) - fmean(worths)))
    listed = sorted(
        (cost, unit) for unit, cost in book.costs.items() if book.units[unit].platform == sheet.platform
    )
    if not listed:
        return price
    (least, _), (most, dearest) = listed[0], listed[-1]
    ceiling = _price_beside(book, worths, [*_worths(book, rivals, book.units[dearest])], most)
    return max(min(price, ceiling), terms.platform_least * least)


def _price_beside(book: Book, worths: Sequence[float], ready_made: Sequence[float], cost: int) -> float:
    """Return a price from a ready-made Frame's listed cost, and both Frames' worths against each rival.

    A loss saves little, because players give up what they don't need. A gain is paid for in full.
    """
    terms, pairs = book.skirmish.worth, list(zip(worths, ready_made, strict=False))
    kept = min([1, *(own / listed for own, listed in pairs if listed)])
    gain = max([0, *(own - listed for own, listed in pairs)])
    share = terms.platform_least + (terms.platform_most - terms.platform_least) * kept**2
    return share * cost + terms.frame_markup * gain


def stock_lineups(book: Book, kind: str) -> list[tuple[str, ...]]:
    """Return the rivals that are people, or those that are Frames."""
    return [each for each in book.skirmish.worth.rivals if book.units[each[0]].kind == kind]


def worth_against(book: Book, rival: Sequence[str], sheet: Sheet, pilot: Sheet | None = None) -> float:
    """Return the points of a force of ready-made units that a unit is a match for. Raises RuleError."""
    terms, rules = book.skirmish.worth, skirmish_book(book)
    who = at_its_best(rules, sheet, pilot)
    theirs = [at_its_best(rules, book.units[unit], stock_pilot(book, unit)) for unit in rival]
    count = match_for(rules, terms.matchup, [who], theirs)
    if who.pilot:
        count += terms.pilot * match_for(rules, terms.matchup, [start_turn(rules, who.pilot)], theirs)
    return count * fmean(book.costs[unit] for unit in rival)


def skirmish_book(book: Book) -> Book:
    """Return the book with the options that a skirmish starts with."""
    return open_book(Options.of(book.skirmish.options), book.house_rules)


def stock_pilot(book: Book, unit: str) -> Sheet | None:
    """Return the pilot of a Frame that doesn't have the usual one."""
    crews = book.skirmish.crews
    return book.units[crews[unit]] if unit in crews else None


def at_its_best(book: Book, sheet: Sheet, pilot: Sheet | None = None) -> Combatant:
    """Return a unit at the start of a turn, dosed with each drug that it has and linked as deep as it can."""
    who = fielded(book, sheet, pilot)
    for name in drugs.on_hand(who.mind):
        who = who.with_mind(drugs.with_drug_phase(book, who.mind, name, DrugPhase.DOSED))
    if who.frame:
        who = who.with_frame(link=link_states.deepest_state(book, who))
    return start_turn(book, who)


def curve_price(book: Book, who: Combatant) -> float:
    """Return the least that a unit costs for its raw figures, which count against Chimera too."""
    terms = book.skirmish.worth
    curve = terms.frame if who.frame else terms.character
    offence, defence = firepower(book, who) / 100, toughness(book, who) / 100
    return curve.scale * float(offence**curve.firepower * defence**curve.toughness)


def fielded(book: Book, sheet: Sheet, pilot: Sheet | None = None) -> Combatant:
    who = build_combatant(book, sheet)
    if who.frame:
        who = frames.crewed_at_start(
            book, who, build_combatant(book, pilot or book.units[usual_crew(sheet)[0].unit])
        )
    return start_turn(book, who)


def firepower(book: Book, who: Combatant) -> float:
    """Return the mean raw damage of a turn with its best weapon and fire mode."""
    return max(_damage_per_turn(book, who), default=0)


def _damage_per_turn(book: Book, who: Combatant) -> Iterator[float]:
    terms = book.skirmish.worth
    for weapon in (carried.weapon for carried in who.loadout.weapons):
        situation = Situation(0 if weapon.melee else terms.metres)
        damage = weapon.base + (weapon.die + 1) / 2 + who[Attribute.STR] * weapon.melee
        for mode in weapon.modes:
            row = book.core.fire_modes[mode]
            extras = Modifier("", terms.harder + row.tn), unaimed(weapon)
            try:
                check = to_hit(book, who, None, weapon, situation, extras)
            except RuleError:
                continue
            bullets = max(1, row.bullets[0] * (row.bullets[1] + 1) / 2)
            attacks = who.turn.ap / attack_ap(book, who, weapon, mode, aimed=False)
            yield check.chance * damage * bullets * attacks * (terms.melee if weapon.melee else 1)


def toughness(book: Book, who: Combatant) -> float:
    """Return the torso's HP, with the DR that a hit meets on average."""
    met = [who.body[location].dr for location, faces in book.core.hit_locations.items() for _ in faces]
    return sum(who.body[Location.TORSO].full) + book.skirmish.worth.dr * fmean(met)
